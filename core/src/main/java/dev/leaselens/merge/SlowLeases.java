package dev.leaselens.merge;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.store.Sorted;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Takes slow statements for leases, in a source whose log shows none. */
final class SlowLeases {
  /** With this many entries before any trouble, the slow log records ordinary statements too. */
  private static final int ORDINARY = 20;

  /** A statement is then unusual if it took this many times their median. */
  private static final int FAR_SLOWER = 3;

  /** A zone is believed if it puts this many times more statements in the waits than any other. */
  private static final int STANDS_OUT = 2;

  private static final int SAMPLES = 30;
  private static final int MOST_COMPARED = 500;

  private SlowLeases() {}

  /** An entry names no client, so it is put on a pool only if one of known size is in question. */
  static void add(SlowStatements slow, FailureTimes log, Summary summary, Consumer<Event> to) {
    String pool = summary.failingPools.size() == 1 ? summary.failingPools.iterator().next() : null;
    Long shift =
        pool != null && summary.mostConnections(pool) > 0
            ? shift(slow, log, summary.longestWait)
            : null;
    if (shift == null) {
      return;
    }
    int leases = 0;
    for (Event entry : unusual(slow, summary.firstFailure + shift, summary.lastFailure + shift)) {
      slow.claimed.add(entry);
      long start = entry.time - shift;
      WarnedLeases.Lease warned = warnedLease(start, entry.end() - shift, summary.warned.all);
      if (warned != null) {
        warned.statement = entry;
        if (!warned.startIsKnown()) {
          long latest = requireNonNull(warned.end).time - entry.nanos(Field.DURATION_NS);
          warned.start = Math.min(warned.start, latest);
        }
      } else {
        Event open = Event.of(Kind.LEASE_OPEN, start, entry.at).set(Field.SLOW_ENTRY, "");
        open.pool = pool;
        lease("slow-" + ++leases, open, entry, open, to);
      }
    }
  }

  /** What to add to the times of a log that may have no zone. Null if no zone stands out. */
  private static @Nullable Long shift(SlowStatements slow, FailureTimes log, long longestWait) {
    List<Long> ends = Alignment.spread(slow.all(), SAMPLES).stream().map(Event::end).toList();
    Long best = null;
    int most = 0;
    int second = 0;
    for (long shift : Alignment.shifts(log.style(), log, ends).toList()) {
      int overlap = 0;
      for (FailureTimes.Failure failure : Alignment.spread(log.timed(), SAMPLES)) {
        overlap += slow.around(failure.time() + shift - longestWait, failure.time() + shift).size();
      }
      second = Math.max(second, Math.min(most, overlap));
      best = overlap > most ? Long.valueOf(shift) : best;
      most = Math.max(most, overlap);
    }
    return most > STANDS_OUT * second ? best : null;
  }

  /** The entries that ran while checkouts failed, less those that are as slow as ever. */
  private static List<Event> unusual(SlowStatements slow, long from, long to) {
    long[] calm =
        slow.all().stream()
            .filter(entry -> entry.end() < from - SlowStatements.ROUGHLY)
            .mapToLong(entry -> entry.nanos(Field.DURATION_NS))
            .sorted()
            .toArray();
    long floor = calm.length < ORDINARY ? 0 : FAR_SLOWER * calm[calm.length / 2];
    return slow.around(from, to).stream()
        .filter(entry -> entry.nanos(Field.DURATION_NS) >= floor)
        .filter(entry -> !SlowStatements.mayHaveWaitedForReader(entry))
        .toList();
  }

  /** The warned lease that ended with the statement and, if its start is known, began with it. */
  private static WarnedLeases.@Nullable Lease warnedLease(
      long start, long end, List<WarnedLeases.Lease> all) {
    int first = Sorted.firstFrom(all, lease -> lease.warning.time, start - SlowStatements.ROUGHLY);
    ToLongFunction<WarnedLeases.Lease> misfit =
        lease ->
            Math.max(
                Math.abs(requireNonNull(lease.end).time - end),
                lease.startIsKnown() ? Math.abs(lease.start - start) : 0);
    return all.subList(first, Math.min(all.size(), first + MOST_COMPARED)).stream()
        .filter(lease -> lease.statement == null && lease.end != null)
        .filter(lease -> misfit.applyAsLong(lease) <= SlowStatements.ROUGHLY)
        .min(Comparator.comparingLong(misfit))
        .orElse(null);
  }

  /** The events of a lease that ran at most one known statement, and lasted at least that long. */
  static void lease(
      String id, Event open, @Nullable Event statement, @Nullable Event end, Consumer<Event> to) {
    open.lease = id;
    open.connection = id;
    to.accept(open);
    long busyUntil = statement == null ? open.time : SlowMatcher.statement(statement, open, to);
    if (end != null) {
      Event checkin = Event.of(Kind.CHECKIN, Math.max(busyUntil, end.time), end.at);
      checkin.lease = id;
      to.accept(checkin);
    }
  }
}
