package dev.leaselens.recorder.log;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Carries events from many threads to one, within a limit on memory. The events are their own
 * links, so an offer costs one atomic step and no allocation.
 */
final class EventQueue {
  static final int EVENT_BYTES = 256;

  private static final AtomicReferenceFieldUpdater<Event, @Nullable Event> NEXT =
      AtomicReferenceFieldUpdater.newUpdater(Event.class, Event.class, "next");

  private final long limitBytes;
  private Event taken = Event.at(0, "");
  private final AtomicReference<Event> newest = new AtomicReference<>(taken);
  private final AtomicLong takenBytes = new AtomicLong();

  EventQueue(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  boolean offer(Event event) {
    // However large one event is, it fits an empty queue.
    long weight = EVENT_BYTES + Math.min(event.extraBytes, limitBytes / 4);
    while (true) {
      Event last = requireNonNull(newest.get());
      event.bytesSoFar = last.bytesSoFar + weight;
      if (event.bytesSoFar - takenBytes.get() > limitBytes) {
        return false;
      }
      if (newest.compareAndSet(last, event)) {
        NEXT.lazySet(last, event);
        return true;
      }
    }
  }

  @Nullable Event poll() {
    Event event = taken.next;
    if (event != null) {
      NEXT.lazySet(taken, null); // An old event must not keep every later one from being collected.
      taken = event;
      takenBytes.lazySet(event.bytesSoFar);
    }
    return event;
  }

  /** Unlike an empty {@link #poll}, this allows for an offer that is half done. */
  boolean isEmpty() {
    return newest.get() == taken;
  }
}
