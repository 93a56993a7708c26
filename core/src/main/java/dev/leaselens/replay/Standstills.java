package dev.leaselens.replay;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.ledger.Pool;
import dev.leaselens.store.Sorted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The times in which statements that then ended together, as behind one lock, filled the pool. No
 * call was served meanwhile, so none shows that further connections would have been caught too.
 */
final class Standstills {
  /** A lease stood still if its statements took this many usual holds. */
  private static final int FAR = 10;

  /** Bounds the memory. */
  private static final int MOST_LEASES = 20_000;

  /** A lease that stood still, and how many were asked for before it. */
  private record Stuck(Checkout lease, long place) {}

  /** From when it filled the pool, and which part of the calls it caught until then. */
  private record Standstill(long from, long to, double caught) {}

  private final Pool pool;
  private final long longSql;
  private final List<Stuck> stuck = new ArrayList<>();
  private final List<Standstill> found = new ArrayList<>();
  private long served;

  Standstills(Pool pool) {
    this.pool = pool;
    longSql = FAR * pool.holds().usual();
  }

  /** Takes the served checkouts in the order that they were asked for. */
  void add(Checkout lease) {
    if (lease.sql() > longSql && isMost(lease.sql(), lease.held()) && stuck.size() < MOST_LEASES) {
      stuck.add(new Stuck(lease, served));
    }
    served++;
  }

  void finish() {
    stuck.sort(Comparator.comparingLong(each -> each.lease.done()));
    for (int first = 0, end; first < stuck.size(); first = end) {
      Checkout earliest = stuck.get(first).lease;
      end = first + 1;
      while (end < stuck.size() && earliest.endsWith(stuck.get(end).lease)) {
        end++;
      }
      keepIfFull(stuck.subList(first, end), earliest.done());
    }
  }

  private void keepIfFull(List<Stuck> group, long to) {
    long from = group.stream().mapToLong(each -> each.lease.answered()).max().orElseThrow();
    if (group.size() > 1 && group.size() >= pool.slotsAt(from)) {
      var places = group.stream().mapToLong(Stuck::place).summaryStatistics();
      found.add(new Standstill(from, to, group.size() / (places.getMax() - places.getMin() + 1.0)));
    }
  }

  boolean any() {
    return !found.isEmpty();
  }

  /** For how long the statements of a call that gets its connection now would stand still. */
  long delay(long now, Outlook outlook, SplittableRandom random) {
    int next = any() ? Sorted.firstFrom(found, Standstill::to, now) : 0;
    if (next == found.size() || found.get(next).from >= now || outlook == Outlook.BEST) {
      return 0;
    }
    Standstill still = found.get(next);
    return outlook == Outlook.WORST || random.nextDouble() < still.caught ? still.to - now : 0;
  }
}
