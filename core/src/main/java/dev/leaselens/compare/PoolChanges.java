package dev.leaselens.compare;

import dev.leaselens.api.Comparison.Change;
import dev.leaselens.api.Comparison.Measure;
import dev.leaselens.api.Comparison.Result;
import dev.leaselens.ledger.LeaseSums;
import dev.leaselens.ledger.SiteRoute;
import dev.leaselens.store.Distribution;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Judges one pool's figures. Stalls come in bursts and machines differ, so a difference counts only
 * if it is large, and not merely unlikely by chance.
 */
final class PoolChanges {
  /** Runs of one workload differ in load by less. */
  private static final double OTHER_LOAD = 1.3;

  /** Near its limit, a pool's share of stalls can double from one run to the next. */
  private static final int MORE_STALLS = 3;

  /** One hiccup of the machine stalls a smaller share of a run's checkouts. */
  private static final double NO_HICCUP = 0.02;

  /** Fewer stalls, or leases of one site, may all be a run's first and slowest. */
  private static final int FEWEST = 10;

  /** A cold JIT or a slower machine stretches a lease by less. */
  private static final int LONGER = 3;

  /** One more query in a lease is ordinary work. A loop adds half as many again, and several. */
  private static final double MORE_STATEMENTS = 1.5;

  private static final int SEVERAL = 2;

  /** Standard deviations for a mean, and cases expected but unseen for a hazard. */
  private static final int BEYOND_CHANCE = 3;

  private final String pool;
  private final PoolRun before;
  private final PoolRun after;
  private final List<Change> changes = new ArrayList<>();

  /** How a figure grew from one side to the other. Being better is being worse backwards. */
  private interface Growth<T> {
    Result of(T from, T to, double loadRatio);
  }

  private record Share(double count, double of) {
    double value() {
      return count / of;
    }
  }

  private PoolChanges(String pool, PoolRun before, PoolRun after) {
    this.pool = pool;
    this.before = before;
    this.after = after;
  }

  static List<Change> of(String pool, PoolRun before, PoolRun after) {
    PoolChanges found = new PoolChanges(pool, before, after);
    found.ofPool();
    before.callers.forEach(
        (key, old) -> {
          LeaseSums now = after.callers.get(key);
          if (now != null && old.holds().count() > 0 && now.holds().count() > 0) {
            found.ofSite(key, old, now);
          }
        });
    found.ofHazards();
    return found.changes;
  }

  private void ofPool() {
    add(Measure.LOAD, before.load(), after.load(), Result.SHOWN);
    addShare(Measure.FAILED_SHARE, before.failed, after.failed);
    addShare(Measure.STALLED_SHARE, before.stalled, after.stalled);
    addPercentile(Measure.WAIT_P50_NS, 50);
    addPercentile(Measure.WAIT_P99_NS, 99);
  }

  private void addPercentile(Measure measure, int percent) {
    double old = (double) before.waits.percentile(percent);
    add(measure, old, (double) after.waits.percentile(percent), Result.SHOWN);
  }

  private void addShare(Measure measure, long countBefore, long countAfter) {
    Share old = new Share((double) countBefore, before.checkouts());
    Share now = new Share((double) countAfter, after.checkouts());
    add(measure, old.value(), now.value(), judge(old, now, PoolChanges::stalls));
  }

  private void add(Measure measure, double old, double now, Result result) {
    changes.add(new Change(pool, null, null, null, measure, old, now, result));
  }

  private void ofSite(SiteRoute key, LeaseSums old, LeaseSums now) {
    Result usual = judge(old.holds(), now.holds(), PoolChanges::usualHold);
    boolean byTail = usual == Result.SAME;
    int percent = byTail ? 99 : 50;
    addIfChanged(
        key,
        byTail ? Measure.HOLD_P99_NS : Measure.HOLD_P50_NS,
        (double) old.holds().percentile(percent),
        (double) now.holds().percentile(percent),
        byTail ? judge(old.holds(), now.holds(), PoolChanges::longHolds) : usual);
    if (before.seesSql && after.seesSql) {
      Result result = judge(old, now, (from, to, load) -> statements(from, to));
      addIfChanged(
          key, Measure.STATEMENTS_PER_LEASE, old.meanStatements(), now.meanStatements(), result);
    }
  }

  private void addIfChanged(SiteRoute key, Measure measure, double old, double now, Result result) {
    if (result != Result.SAME) {
      changes.add(new Change(pool, key.site(), key.route(), null, measure, old, now, result));
    }
  }

  private void ofHazards() {
    Set<PoolRun.HazardKey> all = new LinkedHashSet<>(after.hazards.keySet());
    all.addAll(before.hazards.keySet());
    for (PoolRun.HazardKey key : all) {
      Share old = new Share((double) before.hazards.getOrDefault(key, 0L), before.checkouts());
      Share now = new Share((double) after.hazards.getOrDefault(key, 0L), after.checkouts());
      Result result = judge(old, now, (from, to, load) -> hazard(from, to));
      changes.add(
          new Change(
              pool, key.site(), null, key.id(), Measure.HAZARD, old.count, now.count, result));
    }
  }

  private <T> Result judge(T old, T now, Growth<T> growth) {
    double loadRatio = before.load() > 0 && after.load() > 0 ? after.load() / before.load() : 1;
    Result up = growth.of(old, now, loadRatio);
    Result down = growth.of(now, old, 1 / loadRatio);
    return up != Result.SAME ? up : down == Result.WORSE ? Result.BETTER : down;
  }

  private static Result stalls(Share from, Share to, double loadRatio) {
    if (to.value() <= MORE_STALLS * from.value()) {
      return Result.SAME;
    } else if (loadRatio >= OTHER_LOAD) {
      return Result.MAYBE_LOAD;
    }
    // A much shorter run may have ended before the first stall was due.
    boolean clear = Math.min(to.count, to.value() * from.of) >= FEWEST;
    return clear && to.value() >= NO_HICCUP ? Result.WORSE : Result.MAYBE_CHANCE;
  }

  private static Result usualHold(Distribution from, Distribution to, double loadRatio) {
    double ratio = (double) to.percentile(50) / (double) Math.max(1, from.percentile(50));
    // Where quick and slow leases are mixed, the median can jump from one kind to the other.
    if (ratio < LONGER || to.percentile(25) <= from.percentile(75)) {
      return Result.SAME;
    } else if (loadRatio >= OTHER_LOAD && ratio < LONGER * loadRatio) {
      return Result.MAYBE_LOAD;
    }
    return Math.min(from.count(), to.count()) >= FEWEST ? Result.WORSE : Result.MAYBE_CHANCE;
  }

  /** Leases far longer than nearly any of the other run count as stalls do. */
  private static Result longHolds(Distribution from, Distribution to, double loadRatio) {
    long far = LONGER * LONGER * from.percentile(99);
    Share old = new Share((double) from.countAbove(far), (double) from.count());
    Share now = new Share((double) to.countAbove(far), (double) to.count());
    Result result = stalls(old, now, loadRatio);
    return now.count < BEYOND_CHANCE || now.value() < NO_HICCUP ? Result.SAME : result;
  }

  private static Result statements(LeaseSums from, LeaseSums to) {
    double more = to.meanStatements() - from.meanStatements();
    if (more < SEVERAL || to.meanStatements() < MORE_STATEMENTS * from.meanStatements()) {
      return Result.SAME;
    }
    double chance = Math.sqrt(from.varianceOfMeanStatements() + to.varianceOfMeanStatements());
    return more >= BEYOND_CHANCE * chance && Math.min(from.leases(), to.leases()) >= FEWEST
        ? Result.WORSE
        : Result.MAYBE_CHANCE;
  }

  private static Result hazard(Share from, Share to) {
    if (from.count > 0 || to.count == 0) {
      return Result.SAME;
    }
    boolean clear = Math.min(to.count, to.value() * from.of) >= BEYOND_CHANCE;
    return clear ? Result.WORSE : Result.MAYBE_CHANCE;
  }
}
