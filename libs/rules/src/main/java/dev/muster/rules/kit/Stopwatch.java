package dev.muster.rules.kit;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs a game's code on a thread of its own, and gives up on it once a call takes too long. */
final class Stopwatch {
  private static final int LOOK_MS = 250;

  /** Five seconds, as on the server. Counting looks forgives a pause of the whole process. */
  private static final int MAX_LOOKS = 20;

  private final AtomicInteger looks = new AtomicInteger();

  /** Gives one call the whole time for itself. */
  <T> T time(Supplier<T> call) {
    looks.set(0);
    T result = call.get();
    looks.set(0);
    return result;
  }

  /** Throws what the work throws, or else an exception with the stack at which it hangs. */
  <T> T run(Callable<T> work) {
    var task = new FutureTask<>(work);
    Thread thread = Thread.ofPlatform().daemon().name("game-kit").start(task);
    try {
      while (!thread.join(Duration.ofMillis(LOOK_MS))) {
        if (looks.incrementAndGet() >= MAX_LOOKS) {
          var hang = new IllegalStateException("the rules hang");
          hang.setStackTrace(thread.getStackTrace());
          thread.interrupt();
          throw hang;
        }
      }
      return task.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException(requireNonNull(e.getCause()).getMessage(), e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the check was interrupted", e);
    }
  }
}
