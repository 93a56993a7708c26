package dev.leaselens.replay;

import com.carrotsearch.hppc.IntLongHashMap;

/**
 * Learns whether callers wait for their answer before they ask again, from the pauses of threads
 * between their calls. An executor gives new work to its idle threads in a fixed order, while
 * threads that loop by themselves come back in any order.
 */
final class Callers {
  /** More threads than this are made for single requests, and are no fixed set of workers. */
  private static final int MOST_THREADS = 20_000;

  /** A share that counts as nearly all. */
  private static final double NEARLY_ALL = 0.8;

  /** A share that is clearly more than half. */
  private static final double BEYOND_CHANCE = 2 / 3.0;

  /** Threads that ask again before this share of their calls are done do not wait for them. */
  private static final double NOT_WAITING = 0.01;

  /** So many pairs of pauses show an order. */
  private static final int ENOUGH = 20;

  /** Pauses that vary by less than this part of their mean are a sleep, and no wait for work. */
  private static final double STEADY = 0.02;

  /** Pauses that vary by more than their mean would let the newest back first half of the time. */
  private static final double UNEVEN = 1;

  /** Whether the next call comes regardless of the last one's answer (open), or after it. */
  enum Loop {
    OPEN,
    LIKELY_OPEN,
    LIKELY_CLOSED,
    CLOSED;

    boolean isClosed() {
      return this == CLOSED || this == LIKELY_CLOSED;
    }

    boolean isSure() {
      return this == OPEN || this == CLOSED;
    }
  }

  private final IntLongHashMap doneAt = new IntLongHashMap();
  private long calls;
  private long early;
  private long pauses;
  private double paused;
  private double pausedSquares;
  private double busy;
  private long lastFrom;
  private long lastTo = Long.MIN_VALUE;
  private long overlaps;
  private long newestFirst;

  void add(Call call) {
    calls++;
    long asked = call.asked();
    int thread = call.checkout().caller().thread();
    if (thread == 0 || doneAt.size() > MOST_THREADS) {
      return;
    }
    long from = doneAt.getOrDefault(thread, Long.MAX_VALUE);
    doneAt.put(thread, call.done());
    if (from > asked) {
      early += from == Long.MAX_VALUE ? 0 : 1;
      return;
    }
    pauses++;
    double pause = (double) (asked - from);
    paused += pause;
    pausedSquares += pause * pause;
    busy += (double) (call.done() - asked);
    if (from < lastTo) {
      overlaps++;
      newestFirst += from < lastFrom ? 1 : 0;
    }
    lastFrom = from;
    lastTo = asked;
  }

  Loop loop() {
    boolean ordered = overlaps >= ENOUGH;
    boolean reused = pauses >= NEARLY_ALL * calls && doneAt.size() <= MOST_THREADS;
    if (!reused || (ordered && newestFirst > NEARLY_ALL * overlaps)) {
      return Loop.OPEN;
    } else if (early > NOT_WAITING * calls) {
      return Loop.LIKELY_OPEN;
    }
    double variance = (double) pauses * pausedSquares / (paused * paused) - 1; // Of pause / mean.
    boolean steady = paused == 0 || variance <= STEADY * STEADY;
    double oldestFirst = variance > UNEVEN * UNEVEN ? BEYOND_CHANCE : NEARLY_ALL;
    boolean inTurn = ordered && !steady && overlaps - newestFirst > oldestFirst * overlaps;
    if (busy > paused) {
      // An executor whose threads are all busy may hide a backlog.
      return inTurn ? Loop.LIKELY_CLOSED : Loop.CLOSED;
    }
    return inTurn ? Loop.LIKELY_OPEN : Loop.LIKELY_CLOSED;
  }
}
