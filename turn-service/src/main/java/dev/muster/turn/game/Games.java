package dev.muster.turn.game;

import com.google.common.collect.Maps;
import dev.muster.api.ErrorCode;
import dev.muster.api.Json;
import dev.muster.api.match.MatchCalls.GameInfo;
import dev.muster.api.match.MatchCalls.GameList;
import dev.muster.cluster.StartupException;
import dev.muster.cluster.chore.Chores;
import dev.muster.cluster.vitals.Vitals;
import dev.muster.rules.Description;
import dev.muster.rules.Game;
import dev.muster.turn.TurnSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** All games of this instance. */
@Component
public final class Games {
  private static final Duration WATCH_PERIOD = Duration.ofMillis(250);

  private final SortedMap<String, Worker> workers = new TreeMap<>();

  Games(TurnSettings settings, Chores chores, Vitals vitals) {
    settings.gameFolders().stream()
        .flatMap(folder -> GameJars.jarsIn(Path.of(folder)).stream())
        .forEach(this::load);
    workers.values().forEach(Worker::start);
    vitals.watchHungGames(() -> Maps.filterValues(workers, Worker::isOff).keySet());
    int patience = (int) Math.max(1, settings.hangAfter().dividedBy(WATCH_PERIOD));
    chores.every(
        WATCH_PERIOD,
        () -> Mono.fromRunnable(() -> workers.values().forEach(worker -> worker.watch(patience))));
  }

  /** Empty if the game is switched off, or this instance does not have it. */
  public Optional<Worker> running(String game) {
    return Optional.ofNullable(workers.get(game)).filter(worker -> !worker.isOff());
  }

  public Worker require(String game) {
    return running(known(game).description.name()).orElseThrow(() -> Worker.offError(game));
  }

  public Worker known(String game) {
    if (workers.get(game) instanceof Worker worker) {
      return worker;
    }
    throw ErrorCode.NOT_FOUND.because(
        "There is no such game. There are: %s.".formatted(String.join(", ", workers.keySet())));
  }

  private void load(Path jar) {
    for (Game<?, ?, ?> game : GameJars.inJar(jar)) {
      var worker = new Worker(game, jar);
      if (workers.put(worker.description.name(), worker) instanceof Worker first) {
        throw new StartupException(
            "%s and %s both have a game named %s. Remove or rename one."
                .formatted(first.jar, jar, first.description.name()));
      }
    }
  }

  GameList list() {
    return new GameList(workers.values().stream().map(worker -> describe(worker, null)).toList());
  }

  GameInfo describe(String game) {
    return describe(known(game), Json.raw(known(game).material));
  }

  private static GameInfo describe(Worker worker, @Nullable JsonNode material) {
    Description about = worker.description;
    return new GameInfo(
        about.name(),
        about.help(),
        about.minSeats(),
        about.defaultSeats(),
        about.maxSeats(),
        about.options(),
        !worker.isOff(),
        material);
  }
}
