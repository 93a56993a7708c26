package dev.leaselens.recorder.log;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Consumer;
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

  /** Writes to shared memory only now and then, as each such write stalls the offering threads. */
  void drainTo(Consumer<Event> taker) {
    Event last = taken;
    try {
      for (Event event = last.next; event != null; event = last.next) {
        NEXT.lazySet(
            last, null); // An old event must not keep every later one from being collected.
        last = event;
        if (last.bytesSoFar - takenBytes.get() > limitBytes / 64) {
          takenBytes.lazySet(last.bytesSoFar);
        }
        taker.accept(event);
      }
    } finally {
      taken = last;
      takenBytes.lazySet(last.bytesSoFar);
    }
  }

  /** Unlike {@link #drainTo}, this allows for an offer that is half done. */
  boolean isEmpty() {
    return newest.get() == taken;
  }
}
