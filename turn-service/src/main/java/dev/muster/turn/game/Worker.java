package dev.muster.turn.game;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.muster.api.CallException;
import dev.muster.api.ErrorCode;
import dev.muster.api.Failure;
import dev.muster.api.Json;
import dev.muster.rules.Description;
import dev.muster.rules.Game;
import dev.muster.rules.referee.BrokenRules;
import dev.muster.rules.referee.GameJson;
import dev.muster.rules.referee.Referee;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/** One game, and the one thread that runs its rules. */
public final class Worker {
  /** The failure of the call in which the rules hang. */
  public static final Failure HUNG =
      new Failure(ErrorCode.UNAVAILABLE, "The game's rules hang, and it has been switched off.");

  private static final Logger log = LoggerFactory.getLogger(Worker.class);

  private record Job<T>(Function<Worker, T> work, MonoSink<T> output) {}

  public final Description description;
  public final Referee<?, ?, ?> referee;
  public final long botDelayMs;
  final String material;
  final Path jar;
  private final BlockingQueue<Job<?>> jobs = new LinkedBlockingQueue<>();
  private final AtomicReference<@Nullable Job<?>> running = new AtomicReference<>();
  private final Thread thread;
  private volatile boolean off;
  private @Nullable Job<?> lastSeen;
  private int timesSeen;

  Worker(Game<?, ?, ?> game, Path jar) {
    this.jar = jar;
    description = game.description();
    referee = new Referee<>(game);
    botDelayMs = game.botDelay().toMillis();
    material = GameJson.MAPPER.writeValueAsString(game.material());
    thread = Thread.ofPlatform().daemon().name("rules-" + description.name()).unstarted(this::work);
  }

  /**
   * The work must change nothing outside itself, since its result is dropped if it takes too long.
   */
  public <T> Mono<T> run(Function<Worker, T> work) {
    return Mono.create(output -> {
      jobs.add(new Job<>(work, output));
      if (off) {
        turnAllAway();
      }
    });
  }

  public boolean isOff() {
    return off;
  }

  /** One line, since the message may quote a player. */
  public void report(String matchId, RuntimeException failure) {
    Throwable cause = Throwables.getRootCause(failure);
    log.warn(
        "The rules of {} failed in match {}: {} at {}",
        description.name(),
        matchId,
        Json.text(cause.toString()),
        BrokenRules.placeIn(cause.getStackTrace()));
  }

  static CallException offError(String game) {
    return ErrorCode.UNAVAILABLE.because(
        "The game %s is switched off, because its rules hang.".formatted(game));
  }

  void start() {
    thread.start();
  }

  /** Counts looks and not time, so that a pause of the whole process switches nothing off. */
  void watch(int patience) {
    Job<?> job = running.get();
    timesSeen = job != null && job.equals(lastSeen) ? timesSeen + 1 : 0;
    lastSeen = job;
    if (job != null && timesSeen >= patience) {
      off = true;
      if (running.compareAndSet(job, null)) {
        log.warn(
            "The game {} is switched off, because its rules hang at {}",
            description.name(),
            BrokenRules.placeIn(thread.getStackTrace()));
        job.output.error(new CallException(HUNG));
        turnAllAway();
      } else {
        off = false;
      }
    }
  }

  private void work() {
    while (true) {
      finish(Uninterruptibles.takeUninterruptibly(jobs));
    }
  }

  private <T> void finish(Job<T> job) {
    running.set(job);
    Runnable answer;
    try {
      T result = job.work.apply(this);
      answer = () -> job.output.success(result);
    } catch (RuntimeException e) {
      answer = () -> job.output.error(e);
    }
    if (running.compareAndSet(job, null)) {
      answer.run();
    } else {
      log.warn(
          "The rules of {} have returned after all, and the game is on again.", description.name());
      off = false;
    }
  }

  private void turnAllAway() {
    while (jobs.poll() instanceof Job<?> job) {
      job.output.error(offError(description.name()));
    }
  }
}
