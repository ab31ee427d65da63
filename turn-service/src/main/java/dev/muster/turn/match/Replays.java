package dev.muster.turn.match;

import com.google.common.collect.Lists;
import dev.muster.api.CallException;
import dev.muster.api.ErrorCode;
import dev.muster.api.Json;
import dev.muster.api.match.MatchCalls.ReadLog;
import dev.muster.api.match.MatchCalls.Replay;
import dev.muster.rules.Game;
import dev.muster.rules.IllegalMove;
import dev.muster.rules.referee.BrokenRules;
import dev.muster.rules.referee.Chance;
import dev.muster.rules.referee.Position;
import dev.muster.turn.game.Games;
import dev.muster.turn.game.Worker;
import dev.muster.turn.store.Commit;
import dev.muster.turn.store.MatchStore;
import dev.muster.turn.table.LoggedMove;
import dev.muster.turn.table.MatchRecord;
import dev.muster.turn.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * Plays a finished match again from its log. A page is given out only once it has led to a state
 * that was stored at the time, since rules that have changed could tell of another game.
 */
@Component
final class Replays {
  private static final int MOVES_PER_PAGE = 2 * Commit.SNAPSHOT_PERIOD;
  private static final int MAX_PAGE_LENGTH = 1 << 20;

  /**
   * A match after so many moves.
   *
   * @param positions after the last move, and then after each withdrawal that came before the next
   */
  private record Moment(int moveCount, @Nullable LoggedMove move, List<Position> positions) {
    Position position() {
      return positions.getLast();
    }
  }

  private final MatchStore store;
  private final Games games;

  Replays(MatchStore store, Games games) {
    this.store = store;
    this.games = games;
  }

  Mono<Replay> page(ReadLog request, Consumer<MatchRecord> checkAccess) {
    return store
        .load(request.matchId())
        .flatMap(stored -> {
          MatchRecord match = stored.read();
          checkAccess.accept(match);
          if (match.ending == null) {
            throw ErrorCode.CONFLICT.because("Only a finished match can be replayed.");
          }
          return new Rerun(match, stored.state()).pageFrom(Archive.skipped(request.cursor()));
        })
        .onErrorMap(
            error ->
                error instanceof BrokenRules
                    || error instanceof IllegalMove
                    || error instanceof IllegalArgumentException,
            _ -> rulesHaveChanged());
  }

  private static CallException rulesHaveChanged() {
    return ErrorCode.CONFLICT.because(
        "The game's rules as they are now cannot play this match again. match/history has its moves.");
  }

  /**
   * Each move is a job of its own, so that a replay neither holds up running matches nor looks like
   * a hang.
   */
  private final class Rerun {
    final MatchRecord match;
    final String lastState;
    final Worker game;
    final int seats;
    final List<Replay.Frame> frames = new ArrayList<>();
    int pageLength;

    Rerun(MatchRecord match, String lastState) {
      this.match = match;
      this.lastState = lastState;
      game = games.require(match.fixture.terms().game());
      seats = match.entrants.size();
    }

    Mono<Replay> pageFrom(int from) {
      // The page's first frame needs the move that led to it.
      int before = Math.max(0, Math.min(from, match.moveCount) - 1);
      return momentsFrom(before - before % Commit.SNAPSHOT_PERIOD)
          .filter(moment -> moment.moveCount >= from)
          .concatMap(moment -> wasStored(moment) ? verified(moment) : Mono.just(moment))
          .doOnNext(this::addIfItFits)
          .takeUntil(moment -> pageLength >= MAX_PAGE_LENGTH && wasStored(moment))
          .then(Mono.fromSupplier(() -> from + frames.size()))
          .map(next -> new Replay(frames, next <= match.moveCount ? String.valueOf(next) : null));
    }

    void addIfItFits(Moment moment) {
      if (pageLength < MAX_PAGE_LENGTH) {
        frames.add(frameOf(moment));
        pageLength += moment.position().views().stream().mapToInt(String::length).sum();
      }
    }

    Flux<Moment> momentsFrom(int start) {
      String id = match.fixture.id();
      Mono<Moment> first =
          start == 0
              ? game.run(_ -> momentOf(0, null, Table.setUp(game.referee, match)))
              : store
                  .snapshot(id, start)
                  .flatMap(state ->
                      game.run(
                          _ -> new Moment(start, null, List.of(game.referee.look(state, seats)))));
      return store
          .moves(id, start, MOVES_PER_PAGE)
          .flatMapMany(moves ->
              first.expand(moment ->
                  moment.moveCount - start == moves.size()
                      ? Mono.empty()
                      : game.run(_ -> after(moment, moves.get(moment.moveCount - start)))));
    }

    Moment after(Moment moment, LoggedMove move) {
      var chance = Chance.forMove(match.fixture.seed(), moment.moveCount);
      var played =
          game.referee.play(moment.position().state(), seats, move.seat(), move.move(), chance);
      return momentOf(moment.moveCount + 1, move, played.position());
    }

    Moment momentOf(int moveCount, @Nullable LoggedMove move, Position played) {
      var positions = Lists.newArrayList(played);
      for (MatchRecord.Withdrawal withdrawal : match.withdrawals) {
        if (withdrawal.moveCount() == moveCount && positions.getLast().outcome() == null) {
          game.referee
              .withdraw(positions.getLast().state(), seats, withdrawal.seat())
              .ifPresent(positions::add);
        }
      }
      return new Moment(moveCount, move, positions);
    }

    boolean wasStored(Moment moment) {
      return moment.moveCount == match.moveCount
          || (moment.moveCount > 0 && moment.moveCount % Commit.SNAPSHOT_PERIOD == 0);
    }

    /** A match that a withdrawal ends may keep its state from before that. */
    Mono<Moment> verified(Moment moment) {
      return (moment.moveCount == match.moveCount
              ? Mono.just(lastState)
              : store.snapshot(match.fixture.id(), moment.moveCount))
          .flatMap(stored ->
              game.run(_ ->
                  moment.positions.stream()
                      .filter(position -> game.referee.areSame(position.state(), stored))
                      .findAny()))
          .flatMap(Mono::justOrEmpty)
          .map(position -> new Moment(moment.moveCount, moment.move, List.of(position)))
          .switchIfEmpty(Mono.error(Replays::rulesHaveChanged));
    }

    Replay.Frame frameOf(Moment moment) {
      List<JsonNode> views = moment.position().views().stream().map(Json::raw).toList();
      return new Replay.Frame(
          moment.moveCount,
          moment.move == null ? null : Archive.entryOf(moment.move, match, Game.SPECTATOR),
          views.subList(0, views.size() - 1),
          views.getLast());
    }
  }
}
