package dev.leaselens.merge;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import java.util.Collections;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts one pool's leases as time passes. It decides when those that spans show were returned, and
 * compares the count with the pool's own.
 *
 * <p>Spans show a lease's last use and not its return. It is taken to stay out until its request
 * ends, unless the pool shows that it cannot have: by a grant beyond its size, or by its counts.
 */
final class Occupancy {
  private static final int MOST_UNSURE = 500;

  final PoolCounts counts = new PoolCounts();

  /** The last uses of the leases that may still be out. */
  private final PriorityQueue<Event> unsure =
      new PriorityQueue<>(Comparator.comparingLong(Event::end));

  private final Consumer<Event> to;
  private final int mostConnections;
  private final long begin;
  private int open;
  private long now;
  private long lastReport = Event.ABSENT;
  private double leasedSinceReport;
  private boolean lastWasFailure;

  /** The last report's, held back in case a failure at the same time replaces it. */
  private @Nullable Event sample;

  Occupancy(int mostConnections, long begin, Consumer<Event> to) {
    this.mostConnections = mostConnections;
    this.begin = begin;
    this.to = to;
    now = begin;
    counts.hasAtLeast(mostConnections);
  }

  /** Zero if unknown. */
  private int size() {
    return counts.capacity > 0 ? counts.capacity : mostConnections;
  }

  void advance(long time) {
    while (!unsure.isEmpty() && unsure.peek().end() <= time) {
      Event lastUse = unsure.remove();
      pass(lastUse.end());
      close(lastUse, lastUse.end());
    }
    pass(time);
  }

  private void pass(long time) {
    leasedSinceReport += open * (double) Math.max(0, time - now);
    now = Math.max(now, time);
  }

  boolean hasRoom() {
    return open < size();
  }

  void granted() {
    shrinkTo(size() - 1);
    open++;
    counts.hasAtLeast(open - unsure.size());
  }

  /** Takes a lease's return or its last use. */
  void end(Event event) {
    if (size() == 0 || event.end() == event.time || unsure.size() == MOST_UNSURE) {
      close(event, event.time);
    } else {
      unsure.add(event);
    }
  }

  /** Ends the leases whose last use or request's end is nearest to now. */
  private void shrinkTo(int most) {
    while (open > most && !unsure.isEmpty()) {
      Event nearest =
          Collections.min(
              unsure, Comparator.comparingLong(use -> Math.min(now - use.time, use.end() - now)));
      long end = now - nearest.time <= nearest.end() - now ? nearest.time : now;
      unsure.remove(nearest);
      leasedSinceReport -= (double) (now - Math.max(end, lastReport));
      close(nearest, end);
    }
  }

  private void close(Event last, long time) {
    Event checkin = Event.of(Kind.CHECKIN, time, last.at);
    checkin.lease = last.lease;
    open--;
    to.accept(last.kind == Kind.LAST_USE ? checkin.set(Field.INFERRED, 1) : checkin);
  }

  /**
   * The pool's own settings and counts. A count is of now, but stands for the time since its last.
   */
  void report(Event event) {
    if (counts.learn(event) && counts.capacity > 0) {
      Event config = event.derive(Kind.POOL_CONFIG).set(Field.CAPACITY, counts.capacity);
      to.accept(config.set(Field.CHECKOUT_TIMEOUT_MS, (double) counts.timeout / 1e6));
    }
    // Text without stamps of its own shares one time, and then only the failure is of the wait.
    if (event.isFailedCheckout() && lastReport == now && !lastWasFailure) {
      lastReport = sample == null ? Event.ABSENT : now - sample.nanos(Field.DURATION_NS);
      sample = null;
    }
    if (!counts.standsForTheWait(event)) {
      return;
    }
    int active = (int) event.number(Field.ACTIVE, Math.max(open, counts.slots()));
    shrinkTo(active);
    // A pool with a connection to spare would have ended a wait, so it was like this throughout.
    boolean waited = event.isFailedCheckout() || event.count(Field.WAITING) > 0;
    long from = lastReport != Event.ABSENT ? lastReport : waited ? begin : now;
    if (now > from) {
      flush();
      double known = Math.max(open, leasedSinceReport / (double) (now - from));
      sample = event.derive(Kind.POOL_SAMPLE).set(Field.DURATION_NS, (double) (now - from));
      sample.set(Field.UNLISTED, (double) Math.max(0, Math.round(active - known)));
      sample.set(Field.FREE, Math.max(0, counts.slots() - active));
    }
    lastWasFailure = event.isFailedCheckout() || (lastWasFailure && lastReport == now);
    lastReport = now;
    leasedSinceReport = 0;
  }

  private void flush() {
    if (sample != null) {
      to.accept(sample);
    }
  }

  void finish() {
    advance(Long.MAX_VALUE);
    flush();
  }
}
