package dev.muster.standalone;

import static java.util.Objects.requireNonNullElse;

import dev.muster.cluster.StartupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.convert.support.DefaultConversionService;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of {@code muster up}. Each is also an environment variable. */
final class Options {
  @Option(
      names = "--port",
      paramLabel = "N",
      defaultValue = "${env:MUSTER_PORT:-4545}",
      description = "The gateway's port, TCP and UDP (default: 4545).")
  int port;

  @Option(
      names = "--lan",
      defaultValue = "${env:MUSTER_LAN:-false}",
      converter = Switch.class,
      description = "Listen on all addresses, not only on loopback.")
  boolean lan;

  @Mixin final Storage storage = new Storage();

  @Option(
      names = "--redis-may-lose-writes",
      defaultValue = "${env:MUSTER_REDIS_MAY_LOSE_WRITES:-false}",
      converter = Switch.class,
      description = "Use that Redis even if it does not sync every write to disk.")
  boolean mayLoseWrites;

  @Option(
      names = "--only",
      paramLabel = "LIST",
      split = ",",
      converter = Part.Named.class,
      defaultValue = "${env:MUSTER_ONLY}",
      description = "Run only some of: ${COMPLETION-CANDIDATES}.")
  @Nullable Set<Part> only;

  @Option(
      names = "--advertise",
      paramLabel = "HOST",
      defaultValue = "${env:MUSTER_ADVERTISE}",
      description =
          "With --lan and --redis, how other processes reach this one (default: its address towards Redis).")
  @Nullable String advertise;

  @Option(
      names = "--internal-port",
      paramLabel = "N",
      defaultValue = "${env:MUSTER_INTERNAL_PORT:-0}",
      description = "The port for calls between processes and for /healthz (default: a free one).")
  int internalPort;

  @Option(
      names = "--games",
      paramLabel = "DIR",
      defaultValue = "${env:MUSTER_GAMES}",
      description = "A folder of jars that add games (default: games in the data folder).")
  @Nullable Path games;

  @Option(
      names = "--log-format",
      paramLabel = "text|json",
      defaultValue = "${env:MUSTER_LOG_FORMAT:-text}",
      description = "How log lines look (default: text).")
  LogFormat logFormat = LogFormat.TEXT;

  enum LogFormat {
    TEXT,
    JSON
  }

  /** The bundled games' folder, then the operator's. */
  List<String> gameFolders() {
    if (games != null && !Files.isDirectory(games)) {
      throw new StartupException("--games names %s, which is no folder.".formatted(games));
    }
    return List.of(
        Path.of(System.getProperty("muster.home"), "games").toString(),
        requireNonNullElse(games, storage.data.resolve("games")).toString());
  }

  Set<Part> parts() {
    return only == null || only.isEmpty() ? EnumSet.allOf(Part.class) : EnumSet.copyOf(only);
  }

  /** An environment variable is as often 1 or 0 as true or false. */
  static final class Switch implements ITypeConverter<Boolean> {
    @Override
    public Boolean convert(String value) {
      return Boolean.TRUE.equals(
          DefaultConversionService.getSharedInstance().convert(value, Boolean.class));
    }
  }
}
