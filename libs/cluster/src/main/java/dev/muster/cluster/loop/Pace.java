package dev.muster.cluster.loop;

import static dev.muster.cluster.loop.Loop.MAX_STEP_MS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.SelectStrategy;
import io.netty.util.IntSupplier;
import io.netty.util.concurrent.Ticker;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes a busy loop look at its sockets in steps, not once per datagram, since waking up costs more
 * than relaying a frame does. A step is as long as the least patient of the recent frames can wait,
 * and timers wait for it too. Only {@link Loop#execute} from another thread cuts it short. A quiet
 * loop wakes at once.
 */
final class Pace implements SelectStrategy {
  private static final long WINDOW_NS = MILLISECONDS.toNanos(100);
  private static final int BUSY_FRAMES_PER_STEP = 3;

  private final Ticker ticker;
  private final long phaseNs;
  private long windowStartNs;
  private int frames;
  private int leastPatienceMs = MAX_STEP_MS;
  private long stepNs = MILLISECONDS.toNanos(MAX_STEP_MS);
  private long nextLookNs;

  /** The loop's thread, while the loop is busy. */
  private volatile @Nullable Thread pacing;

  /**
   * {@code phase} is where in a step this loop looks, from 0 to 1. If loops looked together, one's
   * batch of states would race another's tick, and a batch that just missed one tick would be
   * replaced before the next.
   */
  Pace(Ticker ticker, double phase) {
    phaseNs = (long) (phase * MILLISECONDS.toNanos(MAX_STEP_MS));
    this.ticker = ticker;
    windowStartNs = ticker.nanoTime();
    nextLookNs = windowStartNs;
  }

  void countFrame(int patienceMs) {
    frames++;
    if (patienceMs < leastPatienceMs) {
      leastPatienceMs = Math.max(1, patienceMs);
      stepNs = Math.min(stepNs, MILLISECONDS.toNanos(leastPatienceMs));
    }
  }

  void wake() {
    if (pacing instanceof Thread thread && !thread.equals(Thread.currentThread())) {
      LockSupport.unpark(thread);
    }
  }

  @Override
  public int calculateStrategy(IntSupplier selectNow, boolean hasTasks) throws Exception {
    long nowNs = ticker.nanoTime();
    if (nowNs - windowStartNs >= WINDOW_NS) {
      closeWindow(nowNs);
    }
    if (pacing == null) {
      return hasTasks ? selectNow.get() : SELECT;
    }
    if (!hasTasks && nowNs < nextLookNs) {
      LockSupport.parkNanos(nextLookNs - nowNs);
      nowNs = ticker.nanoTime();
    }
    if (nowNs < nextLookNs) {
      return CONTINUE;
    }
    nextLookNs = nowNs - Math.floorMod(nowNs - phaseNs, stepNs) + stepNs;
    return selectNow.get();
  }

  private void closeWindow(long nowNs) {
    stepNs = MILLISECONDS.toNanos(leastPatienceMs);
    pacing =
        frames >= BUSY_FRAMES_PER_STEP * (nowNs - windowStartNs) / stepNs
            ? Thread.currentThread()
            : null;
    windowStartNs = nowNs;
    frames = 0;
    leastPatienceMs = MAX_STEP_MS;
  }
}
