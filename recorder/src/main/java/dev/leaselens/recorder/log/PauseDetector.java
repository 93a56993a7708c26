package dev.leaselens.recorder.log;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finds stretches in which the whole process stood still. A ticking thread and every event are
 * signs of life, so a ticker that is merely starved while requests go on reports nothing.
 */
final class PauseDetector {
  static final long TICK_NS = TimeUnit.MILLISECONDS.toNanos(20);
  private static final long SHORTEST_NS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long GRAIN_NS = TimeUnit.MILLISECONDS.toNanos(1);

  private final AtomicLong lastSignNs;

  PauseDetector(long nowNs) {
    lastSignNs = new AtomicLong(nowNs);
  }

  /** Notes a sign of life. Returns the length of the pause that it ends, or 0. */
  long alive(long nowNs) {
    long lastNs = lastSignNs.get();
    long silenceNs = nowNs - lastNs;
    if (silenceNs < GRAIN_NS || !lastSignNs.compareAndSet(lastNs, nowNs)) {
      return 0;
    }
    long stillNs = silenceNs - TICK_NS; // Up to one tick of silence is ordinary.
    return stillNs >= SHORTEST_NS ? stillNs : 0;
  }
}
