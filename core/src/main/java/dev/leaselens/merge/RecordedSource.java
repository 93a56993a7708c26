package dev.leaselens.merge;

import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Activity;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Lines;
import dev.leaselens.order.EventCodec;
import dev.leaselens.store.RecordStore;
import dev.leaselens.store.SpillFile;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** One source of an event log: first a look at its events, then the same with what others add. */
final class RecordedSource extends Source implements EventSink {
  /** Bounds the work of placing a list. */
  private static final int MOST_PLACED = 500;

  private final Set<Integer> files = new HashSet<>();
  private long wallOffset;

  RecordedSource(String name, SlowStatements slow) {
    super(name, new FailureTimes(), slow);
    times.style = StampStyle.NONE;
  }

  @Override
  public void accept(Event event) {
    if (event.time == Event.ABSENT) {
      return;
    }
    times.style = event.wall != Event.ABSENT ? StampStyle.ZONED : times.style;
    times.see(event, wall(event));
    matcher.match(event, wall(event));
    if (event.kind == Kind.CHECKOUT_END) {
      files.add(Lines.file(event.at));
      pools.see(event);
    } else if (event.kind == Kind.POOL_CONFIG) {
      pools.see(event); // A pool that is dry may have no checkout in the log.
    }
  }

  private long wall(Event event) {
    wallOffset = event.wall != Event.ABSENT ? event.wall - event.time : wallOffset;
    return event.time + wallOffset;
  }

  @Override
  public void finish() {}

  @Override
  boolean sharesFileWith(Part part) {
    return part.inputs.stream().anyMatch(input -> files.contains(input.index()));
  }

  @Override
  void add(Part part, LongUnaryOperator clock) {
    super.add(part, part.times.style() == StampStyle.NONE ? byItsSessions(part, clock) : clock);
  }

  /** A session list with no time is placed where the log has the statements that it shows. */
  private LongUnaryOperator byItsSessions(Part list, LongUnaryOperator otherwise) {
    List<Long> moments =
        StreamSupport.stream(list.events.spliterator(), false)
            .filter(event -> event.kind == Kind.SESSION && Activity.of(event).runsStatement())
            .limit(MOST_PLACED)
            .flatMap(session -> matcher.whenSeen(session).stream())
            .sorted()
            .toList();
    return moments.isEmpty() ? otherwise : time -> moments.get(moments.size() / 2);
  }

  /** An added event takes the time of the log's nearest end if it lies outside the log. */
  EventSink enriching(EventSink sink, SpillFile spill) {
    RecordStore<Event> store = new RecordStore<>(spill, new EventCodec());
    try (EventSort sort = new EventSort()) {
      forEachOfParts(sort);
      sort.drain(event -> store.add(event, 0, 0));
    }
    Iterator<Event> added = store.iterator();
    Consumer<Event> to = matcher.enriching(sink::accept);
    return new EventSink() {
      private @Nullable Event next = following();
      private @Nullable Event last;

      private @Nullable Event following() {
        return added.hasNext() ? added.next() : null;
      }

      @Override
      public void accept(Event event) {
        if (event.time != Event.ABSENT) {
          long wall = wall(event);
          for (; last != null && next != null && next.time < wall; next = following()) {
            insert(next, Math.max(last.time, next.time - wallOffset), last);
          }
          last = event;
        }
        to.accept(event);
      }

      @Override
      public void finish() {
        for (; last != null && next != null; next = following()) {
          long age = Math.max(next.nanos(Field.SINCE_NS), next.nanos(Field.BLOCKER_AGE_NS));
          // A session whose trouble began after the log's end explains nothing in it.
          if (next.kind != Kind.SESSION || next.time - age <= last.time + wallOffset) {
            insert(next, last.time, last);
          }
        }
        sink.finish();
      }

      private void insert(Event event, long time, Event after) {
        event.time = time;
        event.seq = after.seq;
        event.pool = pools.of(event);
        to.accept(event);
      }
    };
  }
}
