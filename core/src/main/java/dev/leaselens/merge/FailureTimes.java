package dev.leaselens.merge;

import dev.leaselens.api.BadInputException;
import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Words;
import dev.leaselens.store.Sorted;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When some evidence begins and ends, and when its checkouts failed: what files are aligned on. */
final class FailureTimes {
  private static final int MOST_FAILURES = 500_000;
  private static final int MOST_COMPARED = 300;

  /** One exception reaches the last of its loggers and spans within this time. */
  private static final long PROPAGATION = 2_000_000_000;

  record Failure(long time, @Nullable String thread) {
    /** Spring Boot's layout keeps only the end of a thread's name. */
    boolean mayBeOn(@Nullable String other) {
      return thread == null || other == null || thread.endsWith(other) || other.endsWith(thread);
    }
  }

  StampStyle style = StampStyle.ZONED;
  private final List<Failure> failures = new ArrayList<>();
  private final BitSet claimed = new BitSet();
  private boolean sorted;
  private long first = Long.MAX_VALUE;
  private long last;

  /** The time of the last snapshot that shows trouble, or zero. */
  long snapshot;

  void see(Event event, long time) {
    if (time > 0) {
      first = Math.min(first, time);
      last = Math.max(last, time);
      snapshot = event.kind == Kind.SNAPSHOT && event.count(Field.STALLED) > 0 ? time : snapshot;
    }
    if (event.isFailedCheckout() && failures.size() <= MOST_FAILURES) {
      failures.add(new Failure(time, event.thread == null ? null : event.thread.intern()));
      sorted = false;
    }
  }

  StampStyle style() {
    return last == 0 ? StampStyle.NONE : style;
  }

  /** Zero if nothing has a time. */
  long first() {
    return Math.min(first, last);
  }

  long last() {
    return last;
  }

  List<Failure> failures() {
    if (!sorted) {
      failures.sort(Comparator.comparingLong(Failure::time));
      sorted = true;
    }
    return failures;
  }

  List<Failure> between(long from, long to) {
    return failures().subList(firstFrom(from), Math.max(firstFrom(from), firstFrom(to + 1)));
  }

  List<Failure> timed() {
    return between(1, last);
  }

  private int firstFrom(long time) {
    return Sorted.firstFrom(failures(), Failure::time, time);
  }

  /** Whether that failure is one of these. Each of these answers for one only. */
  boolean claim(Event failure) {
    if (failures.size() > MOST_FAILURES) {
      throw new BadInputException(
          "more than %s failed checkouts in a run that several files tell of, which is the limit; analyze one of the files alone"
              .formatted(Words.number(MOST_FAILURES)));
    }
    int chosen = -1;
    int end = firstFrom(failure.time + PROPAGATION);
    int place = claimed.nextClearBit(firstFrom(failure.time - PROPAGATION));
    for (int compared = 0; compared < MOST_COMPARED && place < end; compared++) {
      Failure own = failures.get(place);
      if (own.mayBeOn(failure.thread)) {
        chosen = place;
        break;
      } else if (chosen < 0 && Math.abs(own.time() - failure.time) <= Alignment.SAME_MOMENT) {
        chosen = place;
      }
      place = claimed.nextClearBit(place + 1);
    }
    if (chosen >= 0) {
      claimed.set(chosen);
    }
    return chosen >= 0;
  }
}
