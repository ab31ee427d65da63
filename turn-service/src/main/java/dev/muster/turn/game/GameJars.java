package dev.muster.turn.game;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.muster.cluster.StartupException;
import dev.muster.rules.Game;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Loads games from jars, each with a class loader of its own. */
public final class GameJars {
  private GameJars() {}

  /** The jars in a folder, which need not exist. */
  static List<Path> jarsIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new StartupException("The games in %s cannot be listed: %s".formatted(folder, e), e);
    }
  }

  public static List<Game<?, ?, ?>> inJar(Path jar) {
    var games = new ArrayList<Game<?, ?, ?>>();
    try {
      new JarFile(jar.toFile()).close(); // A class loader would pass over a damaged jar in silence.
      for (Game<?, ?, ?> game :
          ServiceLoader.load(
              Game.class,
              new URLClassLoader(new URL[] {jar.toUri().toURL()}, Game.class.getClassLoader()))) {
        requireNonNull(game.description(), "Its description is null.");
        games.add(game);
      }
    } catch (IOException | ServiceConfigurationError | LinkageError | RuntimeException e) {
      throw new StartupException(
          "The game in %s cannot be loaded: %s".formatted(jar, Throwables.getRootCause(e)), e);
    }
    if (games.isEmpty()) {
      throw new StartupException(
          "%s has no game. Name its class in META-INF/services/%s."
              .formatted(jar, Game.class.getName()));
    }
    return games;
  }
}
