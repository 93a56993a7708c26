package dev.leaselens.fact;

import static dev.leaselens.event.Majority.isMost;
import static dev.leaselens.fact.SlowStatements.locks;
import static java.util.Objects.requireNonNull;

import dev.leaselens.api.SlotState;
import dev.leaselens.event.SqlShape;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.Segment;
import dev.leaselens.profile.Holding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The writes to one table that went ahead while a slow write to it stood. Those that want the same
 * rows go on at their usual pace, each as another lets go; slow ones go on at any time.
 */
final class Turns {
  /** Fewer can follow one another by chance. */
  private static final int FEWEST = 5;

  /** Saves memory: no queue for a few rows is this long. */
  private static final int MOST = 10_000;

  /**
   * A moment is one such part of the time from one turn to the next. By chance, at most a quarter
   * of the writes end that near to the end of a transaction.
   */
  private static final int MOMENTS = 8;

  private final Segment waiter;
  private final String table;
  private final Blame blame;

  /** By time: how many transactions got past their write, less how many of those ended. */
  private final TreeMap<Long, Integer> holders = new TreeMap<>();

  /** When those transactions ended. */
  private final TreeSet<Long> ends = new TreeSet<>();

  private final List<Segment> ahead = new ArrayList<>();

  /** Empty unless the statement that is blamed takes locks. */
  static Optional<Turns> of(IncidentData in) {
    return in.blaming(Holding.SQL)
        .first()
        .flatMap(blame -> blame.longestWithLocks().map(longest -> new Turns(longest, blame, in)));
  }

  private Turns(Segment longest, Blame blame, IncidentData in) {
    this.blame = blame;
    String sql = requireNonNull(longest.sql());
    table = SqlShape.subject(sql);
    // The longest may have been first in the queue, with nobody ahead; so the last to join it.
    waiter =
        in.slow.largest.members().stream()
            .filter(each -> sql.equals(each.sql()))
            .max(Comparator.comparingLong(Segment::from))
            .orElse(longest);
    in.leases(waiter.from(), waiter.to(), this::add);
  }

  boolean areEnough() {
    return ahead.size() >= FEWEST;
  }

  private void add(Lease lease) {
    if (ahead.size() >= MOST) {
      return;
    }
    Segment write = null;
    for (Segment each : lease.segments()) {
      String sql = each.state().isStatement() ? each.sql() : null;
      if (each.state() == SlotState.HELD || (sql != null && SqlShape.endsTransaction(sql))) {
        heldAfter(write, sql == null ? each.from() : each.to());
        write = null;
      } else if (write == null
          && sql != null
          && each.mark() == Segment.Mark.NONE
          && locks(table, each)) {
        write = each;
        if (each.to() > waiter.from() && each.to() < waiter.to()) {
          ahead.add(each);
        }
      }
    }
    heldAfter(write, lease.end());
  }

  private void heldAfter(@Nullable Segment write, long until) {
    if (write != null && Math.max(write.to(), waiter.from()) < Math.min(until, waiter.to())) {
      holders.merge(Math.max(write.to(), waiter.from()), 1, Integer::sum);
      holders.merge(Math.min(until, waiter.to()), -1, Integer::sum);
      ends.add(until);
    }
  }

  /** The waiter's time for each that went ahead, over the usual hold of its site. */
  double pace() {
    return ahead.size() >= MOST
        ? Double.NaN
        : (double) waiter.length() / ahead.size() / blame.culprit().usualHold();
  }

  double oneAtATime() {
    return timeWith(open -> open == 1);
  }

  /** The share of the writes that stood, and then went on just as another transaction ended. */
  double handedOver() {
    long turn = waiter.length() / ahead.size();
    long moment = turn / MOMENTS;
    List<Segment> stood = ahead.stream().filter(write -> write.length() > turn).toList();
    // Or a moment before: the answer to a commit can come after that to the write which it let go.
    long handed =
        stood.stream()
            .filter(write -> !ends.subSet(write.to() - moment, write.to() + moment).isEmpty())
            .count();
    // Writes that are slow side by side also end close together, but leave the table unlocked.
    double share = Math.min((double) handed / stood.size(), timeWith(open -> open > 0));
    // A write does its own work once it has the lock, and that may take more than a moment.
    boolean inDoubt = isMost((long) blame.usualSql(), moment) && Shares.isMuch(1 - share);
    return stood.size() < FEWEST || inDoubt ? Double.NaN : share;
  }

  /** From the first turn on, the share of the waiter's time in which so many had their turn. */
  private double timeWith(IntPredicate many) {
    long time = 0;
    long since = 0;
    int open = 0;
    for (Map.Entry<Long, Integer> change : holders.entrySet()) {
      time += many.test(open) ? change.getKey() - since : 0;
      since = change.getKey();
      open += change.getValue();
    }
    return holders.isEmpty()
        ? Double.NaN
        : (double) time / (double) (waiter.to() - holders.firstKey());
  }
}
