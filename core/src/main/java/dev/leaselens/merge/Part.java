package dev.leaselens.merge;

import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Majority;
import dev.leaselens.event.SpanRole;
import dev.leaselens.input.Input;
import dev.leaselens.order.EventCodec;
import dev.leaselens.store.RecordStore;
import dev.leaselens.store.SpillFile;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** One process's events of one format: from one file or, once its rotations are added, several. */
final class Part {
  /** Bounds the work of comparing two files. */
  private static final int MOST_COMPARED = 2000;

  final String name;
  final RecordStore<Event> events;
  final FailureTimes times = new FailureTimes();
  final Set<Input> inputs = new HashSet<>();

  /** Empty unless its events were made from spans. */
  final Set<SpanRole> roles = EnumSet.noneOf(SpanRole.class);

  boolean numbersAttempts;

  /** Equal for two files that say the same. */
  private long digest;

  Part(String name, SpillFile spill) {
    this.name = name;
    events = new RecordStore<>(spill, new EventCodec());
  }

  /** A time that no stamp gave is exact. */
  void add(Event event, StampStyle stamps) {
    times.style = stamps == StampStyle.NONE ? StampStyle.ZONED : stamps;
    add(event);
  }

  void add(Event event) {
    events.add(event, 0, 0);
    times.see(event, event.time);
    digest += identity(event).hashCode();
  }

  /**
   * Equal for the same words in two copies of a log, though one may be cut within a stack trace.
   */
  static List<?> identity(Event event) {
    return event.has(Field.OBSTACLE) && event.lease == null
        ? Arrays.asList(event.time, event.pool, event.thread, event.count(Field.WAITING))
        : event.content();
  }

  /** Whether the other is a rotation or a copy of this one. */
  boolean isSameProcess(Part other) {
    StampStyle style = times.style();
    if (style != other.times.style() || !Collections.disjoint(inputs, other.inputs)) {
      return false;
    } else if (digest == other.digest || style == StampStyle.NONE) {
      return digest == other.digest;
    }
    long from = Math.max(times.first(), other.times.first());
    long to = Math.min(times.last(), other.times.last());
    // Only dates tell the order of rotations; and pod-1.log beside pod-2.log is none.
    if (from >= to && style != StampStyle.TIME_OF_DAY && path().equals(other.path())) {
      return true;
    }
    Set<List<?>> own = identities(from, to);
    Set<List<?>> others = other.identities(from, to);
    long shared = own.stream().filter(others::contains).count();
    return Majority.isMost(shared, Math.min(own.size(), others.size()));
  }

  /** Whether one file names both, and by different names. */
  boolean isBesideOtherProcess(Part other) {
    return !name.equals(other.name)
        && inputs.stream()
            .filter(other.inputs::contains)
            .map(Input::defaultSource)
            .anyMatch(file -> !file.equals(name) && !file.equals(other.name));
  }

  private String path() {
    return inputs.iterator().next().folder() + name;
  }

  private Set<List<?>> identities(long from, long to) {
    Set<List<?>> identities = new HashSet<>();
    for (Iterator<Event> each = events.iterator();
        from <= to && each.hasNext() && identities.size() < MOST_COMPARED; ) {
      Event event = each.next();
      if (event.time >= from && event.time <= to) {
        identities.add(identity(event));
      }
    }
    return identities;
  }

  void addAll(Part other) {
    other.events.forEach(this::add);
    inputs.addAll(other.inputs);
  }
}
