package dev.muster.realtime.room;

import dev.muster.api.room.RoomCall;
import dev.muster.cluster.loop.Loop;

/** A room's time and ticks, which count from its creation on whichever instance. */
final class RoomClock {
  /** A room that forwards at once counts its ticks in milliseconds. */
  private static final int IMMEDIATE_TICK_RATE = 1000;

  /** Rooms start on a grid, so that many tick in the same turn of their loop. */
  private static final int GRID_MS = Loop.MAX_STEP_MS;

  /** Clear of when a busy gateway on the same machine passes its states on. */
  private static final int GRID_OFFSET_MS = 4;

  final Loop loop;
  final boolean immediate;
  private final int tickRate;
  private final long startMs;

  RoomClock(Loop loop, int tickRate, long roomAgeMs) {
    this.loop = loop;
    immediate = tickRate == 0;
    this.tickRate = immediate ? IMMEDIATE_TICK_RATE : tickRate;
    startMs =
        Math.floorDiv(loop.nowMs() - Math.max(0, roomAgeMs) - GRID_OFFSET_MS, GRID_MS) * GRID_MS
            + GRID_OFFSET_MS;
  }

  long tickAt(long nowMs) {
    return (nowMs - startMs) * tickRate / 1000;
  }

  /** When the next tick begins, on the loop's clock. */
  long nextTickMs() {
    return startMs + Math.ceilDiv((tickAt(loop.nowMs()) + 1) * 1000, tickRate);
  }

  RoomCall.Time read() {
    long nowMs = loop.nowMs();
    return new RoomCall.Time(nowMs - startMs, tickAt(nowMs));
  }
}
