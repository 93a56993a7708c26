package dev.leaselens.merge;

import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import dev.leaselens.order.Duplicates;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One process that has no event log, or those failures of a process that its event log lacks. */
final class MergedSource extends Source {
  private static final Comparator<Event> FOR_THE_LEDGER =
      EventSort.BY_TIME.thenComparing(event -> event.kind).thenComparingLong(event -> event.at);

  /** The part that supplies the times. */
  private final Part main;

  private final @Nullable Source eventLog;
  private final SlowStatements slow;
  private final Summary summary;

  MergedSource(String name, Part main, @Nullable Alignment onEventLog, SlowStatements slow) {
    super(name, main.times, slow);
    this.main = main;
    this.slow = slow;
    eventLog = onEventLog == null ? null : onEventLog.source();
    add(main, time -> onEventLog == null ? time : time + onEventLog.shift());
    summary =
        eventLog == null
            ? new Summary(times.style(), main.roles, false)
            : new Summary(StampStyle.ZONED, Set.of(), true);
  }

  @Override
  boolean sharesFileWith(Part part) {
    return parts.keySet().stream().anyMatch(own -> !Collections.disjoint(own.inputs, part.inputs));
  }

  boolean isBesideEventLog() {
    return eventLog != null;
  }

  /**
   * Returns null if it has nothing to add to its event log.
   *
   * @param alone whether no other process could have sent the slow log's statements
   */
  @Nullable Summary feed(EventSink.Factory sinks, boolean alone) {
    try (EventSort told = new EventSort();
        EventSort complete = new EventSort(FOR_THE_LEDGER)) {
      readParts(told);
      if (eventLog != null && summary.failingPools.isEmpty()) {
        return null;
      }
      Consumer<Event> inferred = told.andThen(summary::reaches);
      if (summary.hasSpans()) {
        summary.warned.findIn(main.events, pools, inferred);
      } else {
        if (alone) {
          SlowLeases.add(slow, times, summary, inferred);
        }
        summary.warned.asLeases(inferred);
      }
      Inference inference = new Inference(summary, pools, complete);
      told.drain(inference::accept);
      inference.finish();

      EventSink sink = sinks.open(name, true);
      Consumer<Event> to = matcher.enriching(sink::accept);
      Event start = summary.logStart();
      to.accept(main.numbersAttempts ? start.set(Field.NUMBERS_ATTEMPTS, 1) : start);
      complete.drain(to);
      sink.finish();
      return summary;
    }
  }

  /** Hands on the parts' events in order, once each, and each with its pool. */
  private void readParts(Consumer<Event> to) {
    // Two rows of a list are two sessions, even if no column tells them apart.
    Duplicates copies =
        new Duplicates(event -> event.has(Field.LIST) ? List.of(event) : Part.identity(event));
    try (EventSort sort = new EventSort()) {
      forEachOfParts(sort.andThen(pools::see));
      sort.drainInGroups(
          EventSort.BY_TIME,
          instant -> {
            for (Event event : instant.size() > 1 ? copies.distinct(instant) : instant) {
              if (admit(event)) {
                event.pool = pools.of(event);
                summary.see(event);
                matcher.match(event, event.time);
                to.accept(event);
              }
            }
          });
    }
  }

  /**
   * A failure that spans have too keeps only its counts. One that the event log has is left to it.
   */
  private boolean admit(Event event) {
    if (!event.isFailedCheckout()) {
      return eventLog == null || (event.lease == null && event.request == null);
    } else if (event.lease == null && !main.roles.isEmpty() && times.claim(event)) {
      event.kind = Kind.POOL_SAMPLE;
      return Obstacle.UNSAID.setOn(event).has(Field.ACTIVE);
    } else if (eventLog != null && event.lease != null) {
      event.lease = null;
      event.request = null;
      event.site = event.text(Field.CALLER);
    }
    return eventLog == null || !eventLog.times.claim(event);
  }
}
