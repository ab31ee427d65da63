package dev.muster.rules.kit;

import dev.muster.rules.Description;
import dev.muster.rules.Game;
import dev.muster.rules.IllegalMove;
import dev.muster.rules.Outcome;
import dev.muster.rules.referee.Chance;
import dev.muster.rules.referee.GameJson;
import dev.muster.rules.referee.Position;
import dev.muster.rules.referee.Referee;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Plays seeded games with a game's own bot, mixed with altered moves and withdrawals. It checks
 * that the rules are deterministic and change no state, that every game ends, that a bad move is
 * only ever refused, and that views and the history hide what they should.
 *
 * <p>In a test: {@code GameKit.of(new Nim()).check(100)}.
 */
public final class GameKit<S, M, V> {
  private static final int MAX_MOVES = 20_000;

  private final Game<S, M, V> game;
  private final Referee<S, M, V> referee;
  private Disguise<S, M> disguise = new Disguise<>() {};
  private Map<String, Object> options = Map.of();
  private int stopAfter = Integer.MAX_VALUE;

  private GameKit(Game<S, M, V> game) {
    this.game = game;
    referee = new Referee<>(game);
  }

  public static <S, M, V> GameKit<S, M, V> of(Game<S, M, V> game) {
    return new GameKit<>(game);
  }

  public GameKit<S, M, V> hiding(Disguise<S, M> secrets) {
    disguise = secrets;
    return this;
  }

  public GameKit<S, M, V> withOptions(Map<String, Object> chosen) {
    options = chosen;
    return this;
  }

  /** For a game whose rules have no end of their own. */
  public GameKit<S, M, V> stoppingAfter(int moves) {
    stopAfter = moves;
    return this;
  }

  /**
   * Plays so many games, with each number of seats in turn. Returns the outcomes that the rules
   * gave.
   */
  public List<Outcome> check(int games) {
    Description about = game.description();
    var outcomes = new ArrayList<Outcome>();
    for (int seed = 0; seed < games; seed++) {
      var run = new Run(seed, about.minSeats() + seed % (about.maxSeats() - about.minSeats() + 1));
      try {
        run.stopwatch.run(run::play).ifPresent(outcomes::add);
      } catch (RuntimeException e) {
        throw new AssertionError(
            "Game %d, with %d seats, after %d moves%s: %s"
                .formatted(
                    seed,
                    run.seats,
                    run.moveCount,
                    run.trying == null ? "" : ", at the move " + run.trying,
                    e.getMessage()),
            e);
      }
    }
    return outcomes;
  }

  private final class Run {
    final String seed;
    final int seats;
    final RandomGenerator random;
    final Stopwatch stopwatch = new Stopwatch();
    int moveCount;

    /** The altered move that is being played. */
    @Nullable String trying;

    Run(int seed, int seats) {
      this.seed = String.valueOf(seed);
      this.seats = seats;
      random = new SplittableRandom(seed);
    }

    Optional<Outcome> play() {
      Position position =
          twice("setUp", () -> referee.setUp(seats, options, Chance.forSetUp(seed)));
      int withdrawAt = random.nextInt(4) == 0 ? random.nextInt(30) : -1;
      for (; position.outcome() == null && moveCount < stopAfter; moveCount++) {
        trying = null;
        require(moveCount < MAX_MOVES, "the game does not end");
        require(
            referee.look(position.state(), seats).equals(position),
            "the state is not the same after a trip through JSON");
        checkViews(position);
        int seat = position.turn().get(random.nextInt(position.turn().size()));
        Optional<Position> without =
            moveCount == withdrawAt
                ? referee.withdraw(position.state(), seats, seat)
                : Optional.empty();
        require(
            without.isEmpty() || !without.get().turn().contains(seat),
            "it is the turn of a seat that has withdrawn");
        position = without.isPresent() ? without.get() : move(position.state(), seat);
      }
      return Optional.ofNullable(position.outcome());
    }

    Position move(String state, int seat) {
      Referee.Played played =
          twice(
              "play or botMove",
              () ->
                  referee.playBot(
                      state,
                      seats,
                      seat,
                      Chance.forBot(seed, moveCount),
                      Chance.forMove(seed, moveCount)));
      S before = referee.stateIn(state);
      M move = referee.moveIn(played.move());
      String untouched = json(before);
      var _ = stopwatch.time(() -> game.play(before, seat, move, Chance.forMove(seed, moveCount)));
      require(json(before).equals(untouched), "play changes the state that it is given");
      for (int viewer = Game.SPECTATOR; viewer < seats; viewer++) {
        Object other =
            game.showMove(
                disguise.state(before, viewer, random),
                seat,
                disguise.move(before, seat, move, viewer, random),
                viewer);
        require(
            viewer == seat || json(other).equals(json(game.showMove(before, seat, move, viewer))),
            "the history gives a secret away to " + nameOf(viewer));
      }
      trying = json(Alterations.of(GameJson.MAPPER.readTree(played.move()), random));
      try {
        Position altered =
            referee.play(state, seats, seat, trying, Chance.forMove(seed, moveCount)).position();
        return random.nextInt(8) == 0 ? altered : played.position();
      } catch (IllegalMove _) {
        return played.position();
      }
    }

    <T> T twice(String method, Supplier<T> call) {
      T first = stopwatch.time(call);
      require(first.equals(stopwatch.time(call)), method + " is not deterministic");
      return first;
    }

    void checkViews(Position position) {
      S state = referee.stateIn(position.state());
      for (int viewer = Game.SPECTATOR; viewer < seats; viewer++) {
        require(
            json(game.view(disguise.state(state, viewer, random), viewer))
                .equals(position.viewOf(viewer)),
            "the view gives a secret away to " + nameOf(viewer));
      }
    }
  }

  private static String json(@Nullable Object value) {
    return GameJson.MAPPER.writeValueAsString(value);
  }

  private static String nameOf(int viewer) {
    return viewer == Game.SPECTATOR ? "spectators" : "seat " + viewer;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalStateException(otherwise);
    }
  }
}
