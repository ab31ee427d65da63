package dev.muster.system;

import static dev.muster.system.Client.Kind.ENET;
import static dev.muster.system.Client.Kind.WEBSOCKET;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Execution(ExecutionMode.CONCURRENT)
class MatchesTest extends MatchScene {
  private final Client ann = guest();
  private final Client bob = guest(ENET);
  private final Client cat = guest();

  @Test
  void seatsMoveInTurnAndAMoveWithAKeyIsMadeOnce() {
    JsonNode match = start(freeform(), ann, bob);
    assertThat(bob.refusal("match/move", at(match, "move", 1))).isEqualTo("not_your_turn");
    assertThat(cat.refusal("match/move", at(match, "move", 1))).isEqualTo("forbidden");
    assertThat(ann.refusal("match/move", at(match, "move", "x".repeat(16 << 10))))
        .isEqualTo("too_large");
    assertThat(ann.refusal("match/move", at(match, "move", 1, "moveCount", 2)))
        .isEqualTo("conflict");
    assertThat(ann.refusal("match/move", at(match))).isEqualTo("bad_request");

    JsonNode first = ann.call("match/move", at(match, "move", Map.of("say", "\"é\n"), "key", "k"));
    assertThat(ann.refusal("match/move", at(match, "move", 2))).isEqualTo("not_your_turn");
    move(bob, match, null);

    assertThat(ann.call("match/move", at(match, "move", 3, "key", "k"))).isEqualTo(first);
    assertThat(bob.event("match/changed").at("/view/lastMove/say").asString()).isEqualTo("\"é\n");
    assertThat(bob.call("match/history", at(match)))
        .hasToString(
            "{\"moves\":[{\"playerId\":\"%s\",\"move\":{\"say\":\"\\\"é\\n\"}},{\"playerId\":\"%s\",\"move\":null}]}",
            ann.playerId(), bob.playerId());
  }

  @Test
  void aMatchEndsOnceAllHaveConfirmedOneResultSinceTheLastMove() {
    JsonNode match = start(freeform(), ann, bob);
    bob.call("match/result", at(match, "winners", ids(ann)));
    move(ann, match, 1);
    ann.call("match/result", at(match, "winners", ids(ann)));
    assertThat(bob.call("match/result", at(match, "winners", ids())).has("outcome")).isFalse();

    bob.call("match/result", at(match, "winners", ids(ann)));

    assertThat(outcome(ann, match).toString()).contains(ann.playerId(), "agreement");
    assertThat(bob.refusal("match/move", at(match, "move", 1))).isEqualTo("conflict");
  }

  @Test
  void othersPlayOnAfterAResignationAndARematchMovesTheSeatsOn() {
    JsonNode match = start(freeform("seats", 3), ann, bob, cat);
    assertThat(strings(ann.call("match/resign", at(match)).get("turn"))).isEqualTo(ids(bob));
    assertThat(ann.refusal("match/rematch", at(match))).isEqualTo("conflict");
    move(bob, match, "on");
    JsonNode lastView = cat.call("match/resign", at(match)).get("view");
    assertThat(cat.call("match/replay", at(match)).at("/frames/1/views/2")).isEqualTo(lastView);
    assertThat(strings(outcome(ann, match).get("winners"))).isEqualTo(ids(bob));

    Stream.of(ann, ann, bob, cat, cat).forEach(player -> player.call("match/rematch", at(match)));

    JsonNode rematch = bob.event("match/started");
    assertThat(strings(rematch.get("players"))).isEqualTo(ids(bob, cat, ann));
    assertThat(ann.call("match/list", Map.of()).findValues("matchId"))
        .containsExactly(rematch.get("matchId"));
    assertThat(ann.call("match/list", Map.of("finished", true)).findValues("rematchId"))
        .containsExactly(rematch.get("matchId"));
  }

  @Test
  void aClockForTheWholeMatchRunsOnlyInOnesOwnTurnsAndEndsIt() {
    JsonNode match =
        start(freeform("clock", Map.of("matchSeconds", 7, "incrementSeconds", 600)), ann, bob);

    assertThat(move(ann, match, 1).at("/bankMs/0").asLong()).isBetween(600_000L, 607_000L);

    assertThat(outcome(ann, match).toString()).contains(ann.playerId(), "timeout");
  }

  @Test
  void aPlayerWhoReturnsFindsTheMatchAsItStands() {
    var account = httpGuest();
    ok(as(account, "queue/join", freeform()));
    JsonNode match = start(freeform(), ann);
    ok(as(account, "match/move", at(match, "move", "e4")));

    assertThat(
            signedIn(ENET, account.text("token"))
                .event("match/started")
                .at("/view/lastMove")
                .asString())
        .isEqualTo("e4");
  }

  @Test
  void untilTheEndViewsHistoryAndEventsShowOnlyWhatTheRulesAllowAndNeverTheSeed() {
    JsonNode match = start(Map.of("game", "battleships"), ann, bob);
    cat.call("match/watch", at(match));
    Map<String, Object> place =
        args("type", "place", "ship", "carrier", "x", 3, "y", 4, "direction", "down");
    assertThat(ann.refusal("match/move", at(match, "move", Map.of("type", "place"))))
        .isEqualTo("illegal_move");

    assertThat(move(ann, match, place).toString()).contains("carrier");

    for (Client other : List.of(bob, cat)) {
      assertThat(
              ""
                  + other.event("match/changed")
                  + other.call("match/get", at(match))
                  + other.call("match/history", at(match)))
          .doesNotContain("carrier", "seed");
      assertThat(other.refusal("match/replay", at(match))).isEqualTo("conflict");
    }
    ann.call("match/resign", at(match));
    assertThat(cat.call("match/history", at(match)).toString()).contains("carrier", "seed");
  }

  @Test
  void aPrivateMatchHasSpectatorsOnlyWhileAllItsPlayersAllowThem() {
    bob.call(
        "queue/join",
        Map.of(
            "code",
            ann.call("queue/join", freeform("private", true, "spectators", true)).get("code")));
    JsonNode match = ann.event("match/started");
    Stream.of("get", "watch", "history", "resign")
        .forEach(op -> assertThat(cat.refusal("match/" + op, at(match))).isEqualTo("not_found"));

    bob.call("match/allow", at(match, "spectators", true));
    cat.call("match/watch", at(match));
    move(ann, match, "seen");
    assertThat(cat.event("match/changed").at("/view/lastMove").asString()).isEqualTo("seen");
    ann.call("match/allow", at(match, "spectators", false));
    move(bob, match, "unseen");

    assertThat(cat.refusal("match/get", at(match))).isEqualTo("not_found");
    assertThat(cat.untakenEvents()).isEmpty();
  }

  @Test
  void aLongMatchIsReadAndReplayedInPagesFromAnyMove() {
    JsonNode match = start(freeform(), ann, bob);
    IntStream.range(0, 250).forEach(n -> move(n % 2 == 0 ? ann : bob, match, n));
    ann.call("match/resign", at(match));

    assertThat(
            cat.call(
                    "match/history",
                    at(match, "cursor", cat.call("match/history", at(match)).get("cursor")))
                .findValues("move"))
        .map(JsonNode::asInt)
        .hasSize(50)
        .startsWith(200);
    JsonNode first = cat.call("match/replay", at(match));
    JsonNode second = cat.call("match/replay", at(match, "cursor", first.get("cursor")));

    assertThat(
            Stream.of(first, second)
                .flatMap(page -> page.get("frames").valueStream())
                .map(frame -> frame.at("/views/1/lastMove").asInt(-1)))
        .isEqualTo(IntStream.range(-1, 250).boxed().toList());
    assertThat(second.has("cursor")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"tron, direction, up", "sokoban, step, restart"})
  void aBundledGameIsPlayedToItsEndAgainstBotsAndReplaysAsItWent(
      String game, String field, String value) {
    JsonNode match =
        start(
            args(
                "game",
                game,
                "botsAfterSeconds",
                0,
                "options",
                game.equals("tron") ? Map.of() : Map.of("level", 1)),
            ann);

    JsonNode end =
        Muster.eventually()
            .pollInterval(Duration.ofMillis(50))
            .until(
                () -> {
                  ann.refusal("match/move", at(match, "move", Map.of(field, value)));
                  return ann.call("match/get", at(match));
                },
                now -> now.has("outcome"));

    assertThat(end.at("/outcome/reason").asString()).isEqualTo("rules");
    assertThat(
            ann.call("match/replay", at(match, "cursor", end.get("moveCount").asString()))
                .at("/frames/0/views/0"))
        .isEqualTo(end.get("view"));
  }

  @Test
  void aDeletedPlayerResignsAndLosesNameAndRating() {
    var account = ok(muster().call("auth/guest", Map.of("app", app, "name", login)));
    Client doomed = signedIn(WEBSOCKET, account.text("token"));
    Client other = player();
    other.call("match/resign", at(start(freeform(), doomed, other)));
    JsonNode match = start(freeform(), doomed, other);

    ok(as(account, "auth/delete", Map.of()));

    assertThat(strings(outcome(other, match).get("winners"))).isEqualTo(ids(other));
    Muster.eventually()
        .pollInterval(Duration.ofMillis(50))
        .untilAsserted(() ->
            assertThat(
                    ""
                        + other.call("match/list", Map.of("finished", true))
                        + other.call("match/leaderboard", Map.of("game", "freeform")))
                .doesNotContain(login));
  }

  @Test
  void equalRatingsShareARank() {
    for (int pair = 0; pair < 2; pair++) {
      Client loser = player();
      loser.call("match/resign", at(start(freeform(), player(), loser)));
    }

    assertThat(ann.call("match/leaderboard", Map.of("game", "freeform")).findValuesAsString("rank"))
        .containsExactly("1", "1", "3", "3");
  }

  @Test
  void anOperatorEndsAMatchWithoutAResult() {
    JsonNode match = start(freeform(), ann, bob);

    ok(muster().call("admin/match/close", at(match), muster().operatorToken()));

    assertThat(outcome(ann, match).get("reason").asString()).isEqualTo("closed");
  }
}
