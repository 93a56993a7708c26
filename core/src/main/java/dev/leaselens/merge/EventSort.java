package dev.leaselens.merge;

import dev.leaselens.event.Event;
import dev.leaselens.order.EventCodec;
import dev.leaselens.store.ExternalSort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Puts any number of events in order. */
final class EventSort implements Consumer<Event>, AutoCloseable {
  static final Comparator<Event> BY_TIME = Comparator.comparingLong(event -> event.time);

  /** Bounds the memory for one trace, or for text that has no times. */
  private static final int LARGEST_GROUP = 50_000;

  /** Within an instant, a lease's events come as the ledger needs them, and others as written. */
  private static final Comparator<Event> AS_TOLD =
      BY_TIME
          .thenComparingInt(event -> event.lease != null ? event.kind.ordinal() : Integer.MAX_VALUE)
          .thenComparingLong(event -> event.at)
          .thenComparing(event -> event.kind);

  private final ExternalSort<Event> sort;

  EventSort() {
    this(AS_TOLD);
  }

  EventSort(Comparator<Event> order) {
    sort = new ExternalSort<>(new EventCodec(), order);
  }

  @Override
  public void accept(Event event) {
    sort.add(event, EventCodec.weight(event));
  }

  void drain(Consumer<Event> to) {
    sort.drain(to);
  }

  /** Hands on each run of events that are the same in some way, a longer one in pieces. */
  void drainInGroups(Comparator<Event> same, Consumer<List<Event>> to) {
    List<Event> group = new ArrayList<>();
    sort.drain(
        event -> {
          if (group.size() == LARGEST_GROUP
              || (!group.isEmpty() && same.compare(group.get(0), event) != 0)) {
            to.accept(group);
            group.clear();
          }
          group.add(event);
        });
    if (!group.isEmpty()) {
      to.accept(group);
    }
  }

  @Override
  public void close() {
    sort.close();
  }
}
