package dev.muster.cluster.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.muster.api.Failure;
import dev.muster.cluster.call.Failures;
import io.netty.channel.EventLoop;
import java.util.concurrent.ScheduledFuture;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/** One event loop, with its clock and its timers. */
public final class Loop {
  /** The longest that a busy loop goes without looking at its sockets and timers. */
  public static final int MAX_STEP_MS = 5;

  private static final int LAG_CHECK_MS = 100;

  /** So that one long pause does not pass for a load that lasts. */
  private static final int MAX_LAG_SAMPLE_MS = 500;

  public final Traffic traffic = new Traffic();
  private final int index;
  private final EventLoop executor;
  private final Pace pace;

  private volatile double meanLagMs;

  Loop(int index, EventLoop executor, Pace pace) {
    this.index = index;
    this.executor = executor;
    this.pace = pace;
  }

  /** A loop on its own, such as one whose clock a test moves. */
  public Loop(EventLoop executor) {
    this(0, executor, new Pace(executor.ticker(), 0));
  }

  public int index() {
    return index;
  }

  public EventLoop executor() {
    return executor;
  }

  /** Milliseconds on a clock that never jumps. */
  public long nowMs() {
    return NANOSECONDS.toMillis(executor.ticker().nanoTime());
  }

  public void execute(Runnable task) {
    executor.execute(task);
    pace.wake();
  }

  public ScheduledFuture<?> at(long timeMs, Runnable task) {
    return executor.schedule(
        task, MILLISECONDS.toNanos(timeMs) - executor.ticker().nanoTime(), NANOSECONDS);
  }

  public ScheduledFuture<?> after(long delayMs, Runnable task) {
    return executor.schedule(task, delayMs, MILLISECONDS);
  }

  public ScheduledFuture<?> every(long periodMs, Runnable task) {
    return executor.scheduleWithFixedDelay(task, periodMs, periodMs, MILLISECONDS);
  }

  /** Hands the outcome of work done elsewhere back to this loop. */
  public <T> void await(Mono<T> work, Consumer<T> onResult, Consumer<Failure> onFailure) {
    work.single()
        .subscribe(
            result -> execute(() -> onResult.accept(result)),
            error -> execute(() -> onFailure.accept(Failures.of(error))));
  }

  /** How late timers have been in the last second or so. */
  public double lagMs() {
    return meanLagMs;
  }

  void measureLag(double meanMs) {
    meanLagMs = meanMs;
    long dueMs = nowMs() + LAG_CHECK_MS;
    at(dueMs, () -> measureLag(0.9 * meanMs + 0.1 * Math.min(nowMs() - dueMs, MAX_LAG_SAMPLE_MS)));
  }

  /**
   * Counts a frame from a client, by which the loop knows how busy it is and how long such frames
   * can wait to be read.
   */
  public void countFrame(int patienceMs) {
    pace.countFrame(patienceMs);
  }
}
