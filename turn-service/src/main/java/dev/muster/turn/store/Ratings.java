package dev.muster.turn.store;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.App;
import dev.muster.api.Json;
import dev.muster.api.match.Entrant;
import dev.muster.api.match.MatchCalls.Leaderboard;
import dev.muster.api.match.MatchCalls.ReadBoard;
import dev.muster.cluster.redis.Redis;
import dev.muster.cluster.redis.Script;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads the ratings that commits have made. They hold for all versions of an app. */
@Component
public final class Ratings {
  private static final double FIRST_RATING = 1500;
  private static final int DEFAULT_LIMIT = 100;
  private static final Script BOARD = Script.of(Ratings.class, "board.lua");
  private static final Script FORGET = Script.of(Ratings.class, MatchStore.TICKETS, "forget.lua");

  private final Redis redis;

  Ratings(Redis redis) {
    this.redis = redis;
  }

  public Mono<Double> meanOf(List<Entrant> entrants, App app, String game) {
    return Flux.fromIterable(entrants)
        .flatMap(entrant ->
            redis
                .run(commands ->
                    commands.opsForZSet().score(keysOf(app, game).getFirst(), entrant.playerId()))
                .defaultIfEmpty(FIRST_RATING))
        .collect(Collectors.averagingDouble(rating -> rating));
  }

  public Mono<Leaderboard> leaderboard(App app, String playerId, ReadBoard request) {
    return redis
        .run(
            BOARD,
            keysOf(app, request.game()),
            playerId,
            requireNonNullElse(request.cursor(), "0"),
            requireNonNullElse(request.limit(), DEFAULT_LIMIT))
        .map(json -> Json.read(json, Leaderboard.class));
  }

  public Mono<Void> reset(App app, String game) {
    return redis.run(commands -> commands.unlink(keysOf(app, game).toArray(String[]::new))).then();
  }

  public Mono<Void> forget(String playerId) {
    return redis.run(FORGET, List.of(MatchStore.PREFIX + "boards:" + playerId), playerId).then();
  }

  static String boardOf(App app, String game) {
    return app.name() + ":" + game;
  }

  private static List<String> keysOf(App app, String game) {
    return List.of(
        MatchStore.PREFIX + "board:" + boardOf(app, game),
        MatchStore.PREFIX + "records:" + boardOf(app, game));
  }
}
