package dev.leaselens.fact;

import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.Wait;
import dev.leaselens.store.Sorted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds whether idle holders went on just as waiters gave up, as if they had waited for those. */
final class IdleHolders {
  /** An instant is just after a failure if a random one is that close once in a hundred times. */
  private static final double BY_CHANCE = 0.01;

  /** Saves memory; and among so many, every instant is just after one. */
  private static final int MOST_FAILURES = 2_000;

  private final List<Long> failures = new ArrayList<>();
  private Example longest = Example.NONE;
  private double idle;
  private double untilFailure;

  /** Of the long idle stretches after which a holder went on, the share that a failure ended. */
  Reading wentOnAtFailures(IncidentData in) {
    long stall = in.window.timeline().stall();
    long from = in.window.from();
    long to = in.window.to() + stall;
    for (Wait wait : in.source.waits().around(from, to)) {
      boolean within = wait.end() >= from && wait.end() <= to;
      if (within && wait.failed() && wait.pool() == in.pool.index()) {
        failures.add(wait.end());
        if (failures.size() > MOST_FAILURES) {
          return Reading.none();
        }
      }
    }
    Collections.sort(failures);
    in.leases(from, to, lease -> add(lease.segments(), from, to, stall));
    return in.cited(untilFailure / idle, longest);
  }

  private void add(List<Segment> steps, long from, long to, long stall) {
    for (int i = 0; i + 1 < steps.size(); i++) {
      Segment step = steps.get(i);
      Segment next = steps.get(i + 1);
      boolean wentOn = step.state().isIdle() && next.state().isStatement();
      if (wentOn && step.to() > from && step.to() <= to && step.length() > stall) {
        idle += (double) step.length();
        if (chance(step) <= BY_CHANCE) {
          untilFailure += (double) step.length();
          longest =
              longest.orLonger(new Example(step.length(), step.from(), step.line(), next.line()));
        }
      }
    }
  }

  /** The part of the stretch that lies as close behind a failure as its end does. */
  private double chance(Segment step) {
    int first = Sorted.firstFrom(failures, time -> time, step.from());
    int last = Sorted.firstFrom(failures, time -> time, step.to() + 1) - 1;
    if (last < first) {
      return 1;
    }
    long behind = step.to() - failures.get(last);
    double close = (double) behind;
    for (int i = first; i < last; i++) {
      close += (double) Math.min(behind, failures.get(i + 1) - failures.get(i));
    }
    return close / (double) step.length();
  }
}
