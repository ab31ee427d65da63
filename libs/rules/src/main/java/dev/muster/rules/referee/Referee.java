package dev.muster.rules.referee;

import dev.muster.rules.Description;
import dev.muster.rules.Game;
import dev.muster.rules.IllegalMove;
import dev.muster.rules.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.exc.InvalidTypeIdException;

/** One game's rules, on JSON. A method that calls them throws {@link BrokenRules} if they fail. */
public final class Referee<S, M, V> {
  public static final int MAX_STATE_LENGTH = 256 << 10;
  public static final int MAX_VIEW_LENGTH = 60_000;

  /**
   * A move that has been played.
   *
   * @param shown for each viewer who may not see the move as it is, what they see, or empty for
   *     nothing
   */
  public record Played(Position position, String move, Map<Integer, String> shown) {}

  private final Game<S, M, V> game;
  private final JavaType[] types;

  public Referee(Game<S, M, V> game) {
    this.game = game;
    var factory = GameJson.MAPPER.getTypeFactory();
    types = factory.findTypeParameters(factory.constructType(game.getClass()), Game.class);
  }

  /** Throws {@link IllegalArgumentException} for seats or options that the game does not take. */
  public Position setUp(int seats, Map<String, Object> options, RandomGenerator random) {
    Description about = guarded(game::description);
    if (seats < about.minSeats() || seats > about.maxSeats()) {
      throw new IllegalArgumentException(
          "This game has %d to %d seats.".formatted(about.minSeats(), about.maxSeats()));
    }
    if (!about.options().containsAll(options.keySet())) {
      throw new IllegalArgumentException(
          "This game's options are: " + new TreeSet<>(about.options()) + ".");
    }
    S state = guarded(() -> game.setUp(seats, options, random), IllegalArgumentException.class);
    return guarded(() -> positionOf(state, seats));
  }

  public Position look(String state, int seats) {
    return guarded(() -> positionOf(stateIn(state), seats));
  }

  /** Throws {@link IllegalMove} for a move that the game does not take. */
  public Played play(String state, int seats, int seat, String moveJson, RandomGenerator random) {
    M move = moveIn(moveJson);
    return guarded(
        () -> {
          S before = stateIn(state);
          String whole = GameJson.MAPPER.writeValueAsString(move);
          var shown = new TreeMap<Integer, String>();
          S after = game.play(before, seat, move, random);
          for (int viewer = Game.SPECTATOR; viewer < seats; viewer++) {
            Object part = viewer == seat ? move : game.showMove(before, seat, move, viewer);
            if (!move.equals(part)) {
              shown.put(viewer, part == null ? "" : text(part, MAX_VIEW_LENGTH));
            }
          }
          return new Played(positionOf(after, seats), whole, shown);
        },
        IllegalMove.class);
  }

  /** Empty if the others cannot play on without the seat. */
  public Optional<Position> withdraw(String state, int seats, int seat) {
    return guarded(() ->
        Optional.ofNullable(game.withdraw(stateIn(state), seat))
            .map(after -> positionOf(after, seats)));
  }

  /** As {@link #play}, but an illegal move is the game's own fault. */
  public Played playBot(
      String state, int seats, int seat, RandomGenerator botsRandom, RandomGenerator random) {
    return guarded(() ->
        play(
            state,
            seats,
            seat,
            GameJson.MAPPER.writeValueAsString(
                game.botMove(game.view(stateIn(state), seat), seat, botsRandom)),
            random));
  }

  /** Whether two states are equal, in whichever order their maps were written. */
  public boolean areSame(String state, String other) {
    return guarded(() ->
        GameJson.MAPPER
            .valueToTree(stateIn(state))
            .equals(GameJson.MAPPER.valueToTree(stateIn(other))));
  }

  public S stateIn(String json) {
    return GameJson.MAPPER.readValue(json, types[0]);
  }

  public M moveIn(String json) {
    try {
      if (GameJson.STRICT.readValue(json, types[1]) instanceof Object move) {
        @SuppressWarnings("unchecked")
        M typed = (M) move;
        return typed;
      }
      throw new IllegalMove("malformed", "A move cannot be null.");
    } catch (InvalidTypeIdException e) {
      throw new IllegalMove(
          "malformed",
          "'type' must be one of: %s."
              .formatted(String.join(", ", GameJson.typeNamesOf(e.getBaseType().getRawClass()))));
    } catch (JacksonException e) {
      String field = e.getPath().isEmpty() ? null : e.getPath().getLast().getPropertyName();
      throw new IllegalMove(
          "malformed",
          (field == null
                  ? "That is no move of this game"
                  : "'%.40s' is missing, unknown or wrong".formatted(field))
              + ". See match/game for its help.");
    }
  }

  private Position positionOf(S state, int seats) {
    Outcome outcome = game.outcome(state);
    Set<Integer> turn = outcome == null ? game.turn(state) : Set.of();
    if (outcome == null && turn.isEmpty()) {
      throw new IllegalStateException("Nobody may move, but there is no outcome.");
    }
    (outcome == null ? turn : outcome.winners()).forEach(seat -> Objects.checkIndex(seat, seats));
    List<String> views =
        IntStream.rangeClosed(0, seats)
            .mapToObj(seat ->
                text(game.view(state, seat == seats ? Game.SPECTATOR : seat), MAX_VIEW_LENGTH))
            .toList();
    return new Position(
        text(state, MAX_STATE_LENGTH), turn.stream().sorted().toList(), outcome, views);
  }

  private static String text(Object value, int maxLength) {
    String json = GameJson.MAPPER.writeValueAsString(value);
    if (json.length() > maxLength) {
      throw new IllegalStateException(
          "A %s has over %d characters of JSON."
              .formatted(value.getClass().getSimpleName(), maxLength));
    }
    return json;
  }

  private static <T> T guarded(Supplier<T> rules) {
    return guarded(rules, BrokenRules.class);
  }

  private static <T> T guarded(Supplier<T> rules, Class<? extends RuntimeException> expected) {
    try {
      return rules.get();
    } catch (Throwable e) { // A stack overflow or a missing class is the game's fault too.
      throw expected.isInstance(e) ? expected.cast(e) : new BrokenRules(e);
    }
  }
}
