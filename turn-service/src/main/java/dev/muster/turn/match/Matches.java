package dev.muster.turn.match;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.muster.api.CallException;
import dev.muster.api.ErrorCode;
import dev.muster.api.Json;
import dev.muster.api.Player;
import dev.muster.api.Raw;
import dev.muster.api.match.Entrant;
import dev.muster.api.match.Match;
import dev.muster.cluster.chore.Agenda;
import dev.muster.cluster.chore.Chores;
import dev.muster.cluster.discovery.Discovery;
import dev.muster.cluster.events.Letter;
import dev.muster.cluster.redis.KeptAnswer;
import dev.muster.cluster.redis.Once;
import dev.muster.cluster.redis.Redis;
import dev.muster.turn.TurnSettings;
import dev.muster.turn.game.Games;
import dev.muster.turn.game.Worker;
import dev.muster.turn.store.Commit;
import dev.muster.turn.store.MatchStore;
import dev.muster.turn.store.Stored;
import dev.muster.turn.table.Letters;
import dev.muster.turn.table.Table;
import dev.muster.turn.table.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Opens and changes matches: each change runs on its game's thread, and again if another was
 * faster.
 */
@Component
public final class Matches {
  private static final int MAX_TRIES = 100;

  private static final Duration LEASE = Duration.ofSeconds(10);

  /** Who gets the answer to a change, and the key under which it is kept. */
  public record Asker(Player player, @Nullable Once once) {
    public static Asker of(Player player, String operation, @Nullable String key) {
      return new Asker(player, key == null ? null : Once.of(player, "match/" + operation, key));
    }
  }

  /** A change that has been worked out. It has no commit if it changes nothing. */
  private record Step(@Nullable Commit commit, String answer, List<String> dueAtOnce) {}

  private final MatchStore store;
  private final Games games;
  private final Discovery discovery;
  private final Duration keep;

  Matches(
      MatchStore store,
      Games games,
      Discovery discovery,
      TurnSettings settings,
      Redis redis,
      Chores chores) {
    this.store = store;
    this.games = games;
    this.discovery = discovery;
    keep = settings.keep();
    var agenda = new Agenda(redis, MatchStore.AGENDA, LEASE, discovery::nowMs);
    agenda.keep(chores, Mono::empty, this::serve);
  }

  /** Opens a match for waiting tickets. False if one of them has gone. */
  public Mono<Boolean> open(
      Terms terms,
      List<Entrant> entrants,
      Set<String> allowing,
      Commit.Tickets tickets,
      Letter first) {
    return games
        .require(terms.game())
        .run(game ->
            stepOf(
                Table.open(terms, entrants, allowing, game, discovery.nowMs()), null, false, null))
        .map(step ->
            new Step(
                requireNonNull(step.commit).using(tickets, first), step.answer, step.dueAtOnce))
        .flatMap(this::commit)
        .hasElement();
  }

  Mono<Raw<Match>> open(Asker asker, Terms terms, List<Entrant> entrants) {
    return games
        .require(terms.game())
        .run(game ->
            stepOf(
                Table.open(terms, entrants, Set.of(), game, discovery.nowMs()), null, false, asker))
        .flatMap(this::commit)
        .switchIfEmpty(earlierAnswer(asker))
        .map(Raw::of);
  }

  /** Returns the match as the asker sees it after the change. */
  Mono<Raw<Match>> change(String id, @Nullable Asker asker, Consumer<Table> change) {
    Mono<String> fromRedis =
        earlierAnswer(asker)
            .switchIfEmpty(
                store
                    .load(id)
                    .flatMap(stored -> attempt(stored, asker, change))
                    .flatMap(this::commit))
            // A refusal may come from the same call, which has landed between the two reads.
            .onErrorResume(
                error -> !CallException.is(error, ErrorCode.UNAVAILABLE),
                refusal -> earlierAnswer(asker).switchIfEmpty(Mono.error(refusal)))
            .repeatWhenEmpty(tries -> tries.take(MAX_TRIES))
            .switchIfEmpty(
                Mono.error(
                    () -> ErrorCode.UNAVAILABLE.because("The match keeps changing. Try again.")));
    // Only a commit can confirm what the cache has, so any other outcome is worked out again.
    return Mono.justOrEmpty(store.guess(id))
        .flatMap(stored -> attempt(stored, asker, change))
        .onErrorComplete(
            error -> error instanceof CallException && !CallException.is(error, Worker.HUNG))
        .filter(step -> step.commit != null)
        .flatMap(this::commit)
        .switchIfEmpty(Mono.defer(() -> fromRedis))
        .onErrorResume(
            error -> CallException.is(error, Worker.HUNG),
            hung -> abandon(id).then(Mono.error(hung)))
        .map(Raw::of);
  }

  /** Works on the match as Redis has it, and stores nothing. */
  <T> Mono<T> read(String id, Function<Table, T> reader) {
    return store.load(id).flatMap(stored -> atTable(stored, reader));
  }

  Mono<String> earlierAnswer(@Nullable Asker asker) {
    if (asker == null || asker.once == null) {
      return Mono.empty();
    }
    return store
        .keptAnswer(asker.once)
        .flatMap(kept -> KeptAnswer.read(kept, id -> read(id, table -> answerOf(table, asker))));
  }

  /** Returns when the match is next due, unless it has ended. */
  private Mono<Long> serve(String id) {
    var dueMs = new AtomicLong();
    return change(
            id,
            null,
            table -> {
              table.serve();
              dueMs.set(table.isChanged() ? Long.MAX_VALUE : table.dueMs());
            })
        .map(_ -> dueMs.get())
        .filter(next -> next != Long.MAX_VALUE)
        .onErrorComplete(error -> CallException.is(error, ErrorCode.NOT_FOUND));
  }

  /**
   * Ends the match in which the rules hang, so that it cannot take the game down on every instance.
   */
  private Mono<?> abandon(String id) {
    return change(id, null, table -> table.abort(Match.Reason.ERROR, "The game's rules hang."));
  }

  private Mono<Step> attempt(Stored stored, @Nullable Asker asker, Consumer<Table> change) {
    return atTable(
        stored,
        table -> {
          boolean wasOver = table.match.ending != null;
          change.accept(table);
          return stepOf(table, stored, wasOver, asker);
        });
  }

  private <T> Mono<T> atTable(Stored stored, Function<Table, T> work) {
    Function<@Nullable Worker, T> withGame =
        game -> work.apply(new Table(stored.read(), stored.state(), game, discovery.nowMs()));
    return games
        .running(stored.game())
        .map(game -> game.run(_ -> withGame.apply(game)))
        .orElseGet(() -> Mono.fromSupplier(() -> withGame.apply(null)));
  }

  private Step stepOf(
      Table table, @Nullable Stored before, boolean wasOver, @Nullable Asker asker) {
    var saves = Lists.newArrayList(Commit.Save.of(table, before, wasOver, keep));
    var letters =
        new ArrayList<>(
            table.isChanged()
                ? Letters.about(table, before == null ? "match/started" : "match/changed")
                : List.of());
    String answer =
        asker == null ? "" : letterFor(asker, letters).orElseGet(() -> answerOf(table, asker));
    if (table.rematch() instanceof Table rematch) {
      saves.add(Commit.Save.of(rematch, null, false, keep));
      letters.addAll(Letters.about(rematch, "match/started"));
    }
    Commit.Kept kept =
        asker == null || asker.once == null
            ? null
            : new Commit.Kept(asker.once, KeptAnswer.of(answer, table.match.fixture.id()));
    boolean isSame =
        kept == null && before != null && before.match().equals(saves.getFirst().stored().match());
    List<String> dueAtOnce =
        Stream.of(table, table.rematch())
            .filter(each -> each != null && each.isChanged() && each.dueMs() <= each.nowMs)
            .map(each -> each.match.fixture.id())
            .toList();
    return new Step(
        isSame
            ? null
            : new Commit(saves, null, kept, letters.stream().map(Letter::encode).toList()),
        answer,
        dueAtOnce);
  }

  /** Empty if it has to be worked out again. */
  private Mono<String> commit(Step step) {
    return step.commit == null
        ? Mono.just(step.answer)
        : store
            .commit(step.commit)
            .filter(done -> done)
            .doOnNext(_ -> step.dueAtOnce.forEach(id -> serve(id).onErrorComplete().subscribe()))
            .map(_ -> step.answer);
  }

  /** It says what the asker would be answered, which spares writing that again. */
  private static Optional<String> letterFor(Asker asker, List<Letter> letters) {
    return letters.stream()
        .filter(letter -> letter.envelope().to().contains(asker.player.id()))
        .findAny()
        .map(Letter::data);
  }

  private static String answerOf(Table table, Asker asker) {
    return Json.text(table.show(table.match.viewerOf(asker.player)));
  }
}
