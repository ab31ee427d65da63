package dev.muster.turn.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.muster.api.App;
import dev.muster.api.CallException;
import dev.muster.api.ErrorCode;
import dev.muster.api.Failure;
import dev.muster.api.Json;
import dev.muster.api.admin.Browse;
import dev.muster.api.admin.Page;
import dev.muster.api.match.Entrant;
import dev.muster.cluster.redis.Batches;
import dev.muster.cluster.redis.Once;
import dev.muster.cluster.redis.Redis;
import dev.muster.cluster.redis.Register;
import dev.muster.cluster.redis.Script;
import dev.muster.cluster.vitals.Vitals;
import dev.muster.turn.table.LoggedMove;
import dev.muster.turn.table.MatchRecord;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Reads matches, and commits changes. Those that wait go to Redis together, and share one sync to
 * disk.
 */
@Component
public final class MatchStore {
  public static final String PREFIX = "muster:{turn}:";
  public static final String AGENDA = PREFIX + "due:matches";

  public static final int MAX_RUNNING = 100;
  public static final Failure TOO_MANY =
      new Failure(
          ErrorCode.TOO_LARGE,
          "A player may be in 100 running matches. Finish or resign one first.");

  /** For other scripts that touch tickets. */
  public static final String TICKETS = "/dev/muster/turn/store/tickets.lua";

  private static final Script COMMIT =
      Script.of(MatchStore.class, TICKETS, "ratings.lua", "commit.lua");
  private static final Script LIST = Script.of(MatchStore.class, TICKETS, "list.lua");
  private static final Register RUNNING = new Register(PREFIX + "running", keyOf(""), "match");
  private static final Register FINISHED = new Register(PREFIX + "finished", keyOf(""), "match");
  private static final int CACHED_CHARACTERS = 32 << 20;

  private final Redis redis;
  private final Batches<MatchStore, List<String>, Boolean> commits =
      new Batches<>((_, jobs) -> send(jobs));

  /** Spares a move the read. A stale entry costs only a commit that fails. */
  private final Cache<String, Stored> cache =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .<String, Stored>weigher((_, stored) -> stored.match().length() + stored.state().length())
          .expireAfterWrite(Duration.ofMinutes(10))
          .executor(Runnable::run)
          .build();

  MatchStore(Redis redis, Vitals vitals) {
    this.redis = redis;
    vitals.countMembers(Vitals.Count.MATCHES, redis, RUNNING.key());
  }

  /** A key under which a script keeps its result, in case Lettuce sends it again. */
  public static String newReceipt() {
    return PREFIX + Once.forResends().name();
  }

  public Mono<Page<MatchRecord>> browse(boolean finished, Browse request) {
    return (finished ? FINISHED : RUNNING).browse(redis, request, MatchRecord.class);
  }

  /** The match as this instance last wrote it, which may be out of date. */
  public @Nullable Stored guess(String id) {
    return cache.getIfPresent(id);
  }

  public Mono<Stored> load(String id) {
    return redis
        .run(commands ->
            commands
                .<String, String>opsForHash()
                .multiGet(keyOf(id), List.of("revision", "game", "match", "state")))
        .filter(fields -> fields.getFirst() != null)
        .map(fields -> new Stored(fields.get(0), fields.get(1), fields.get(2), fields.get(3)))
        .switchIfEmpty(Mono.error(MatchRecord::notFound));
  }

  public Mono<String> keptAnswer(Once once) {
    return redis.run(commands -> commands.opsForValue().get(PREFIX + once.name()));
  }

  /** False if a match has changed, a ticket has gone, or the call has an answer already. */
  public Mono<Boolean> commit(Commit commit) {
    commit.saves().forEach(save -> cache.invalidate(save.id()));
    return commits
        .submit(this, commit.toArguments())
        .doOnNext(done ->
            commit.saves().stream()
                .filter(save -> done && save.dueMs() != null)
                .forEach(save -> cache.put(save.id(), save.stored())));
  }

  public Mono<List<LoggedMove>> moves(String id, int from, int count) {
    return count <= 0
        ? Mono.just(List.of())
        : redis
            .run(commands ->
                commands
                    .opsForList()
                    .range(PREFIX + "log:" + id, from, from + count - 1L)
                    .collectList())
            .publishOn(Schedulers.parallel())
            .map(moves -> moves.stream().map(json -> Json.read(json, LoggedMove.class)).toList());
  }

  /**
   * The state from which the move after so many was made. Empty unless a snapshot was kept there.
   */
  public Mono<String> snapshot(String id, int moveCount) {
    return redis.run(
        commands -> commands.<String, String>opsForHash().get(keyOf(id), "at:" + moveCount));
  }

  /**
   * A page of a player's running or finished matches, from the newest. Without an app, those of all
   * apps.
   */
  public Mono<List<MatchRecord>> matchesOf(
      String playerId, @Nullable App app, boolean finished, int skip, int count) {
    return redis
        .run(
            LIST,
            List.of(listKey(playerId, finished)),
            app == null ? "" : app.id() + " ",
            skip,
            count)
        .map(json -> List.of(Json.read(json, MatchRecord[].class)));
  }

  public Mono<Void> requireRoomForAnother(List<Entrant> party) {
    return Flux.fromIterable(party)
        .flatMap(entrant ->
            redis.run(commands -> commands.opsForZSet().size(listKey(entrant.playerId(), false))))
        .filter(running -> running >= MAX_RUNNING)
        .flatMap(_ -> Mono.error(new CallException(TOO_MANY)))
        .then();
  }

  public Mono<Void> forgetMatchesOf(String playerId) {
    return redis.run(commands -> commands.delete(listKey(playerId, true))).then();
  }

  private Mono<Void> send(List<Batches.Job<List<String>, Boolean>> jobs) {
    return redis
        .run(
            COMMIT,
            List.of(newReceipt()),
            jobs.stream().flatMap(job -> job.input().stream()).toList())
        .doOnNext(results ->
            IntStream.range(0, jobs.size())
                .forEach(i -> jobs.get(i).output().success(results.charAt(i) == '1')))
        .then();
  }

  private static String listKey(String playerId, boolean finished) {
    return PREFIX + (finished ? "played:" : "playing:") + playerId;
  }

  private static String keyOf(String id) {
    return PREFIX + "match:" + id;
  }
}
