package dev.muster.standalone;

import com.google.common.base.Throwables;
import dev.muster.rules.Game;
import dev.muster.rules.kit.Disguise;
import dev.muster.rules.kit.GameKit;
import dev.muster.rules.referee.BrokenRules;
import dev.muster.turn.game.GameJars;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command that runs the test kit on a jar. */
@Command(
    name = "check",
    description = "Plays a jar's games with their bots, and checks their rules.")
final class CheckGame implements Callable<Integer> {
  @Parameters(paramLabel = "JAR")
  Path jar = Path.of("");

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "How many games to play (default: 100).")
  int count = 100;

  @Override
  public Integer call() {
    for (Game<?, ?, ?> game : GameJars.inJar(jar)) {
      try {
        check(game);
      } catch (AssertionError e) {
        System.err.printf("%s fails. %s%n", game.description().name(), e.getMessage());
        BrokenRules.placeIn(Throwables.getRootCause(e).getStackTrace())
            .forEach(frame -> System.err.println("  at " + frame));
        return 1;
      }
    }
    return 0;
  }

  @SuppressWarnings("unchecked") // A game can disguise only its own states and moves.
  private <S, M, V> void check(Game<S, M, V> game) {
    GameKit<S, M, V> kit = GameKit.of(game);
    (game instanceof Disguise<?, ?> disguise ? kit.hiding((Disguise<S, M>) disguise) : kit)
        .check(count);
    System.out.printf(
        "%s passes %d games.%s%n",
        game.description().name(),
        count,
        game instanceof Disguise
            ? " It gives away nothing that its Disguise alters."
            : " It implements no Disguise, so what it hides is unchecked.");
  }
}
