package dev.leaselens.input.threads;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.ThreadDump;
import dev.leaselens.event.ThreadDump.Doing;
import dev.leaselens.event.ThreadDump.Group;
import dev.leaselens.input.Stamps;
import dev.leaselens.input.threads.DumpedThread.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Groups one dump's threads as they are read, so that memory does not grow with their number. */
final class Dump {
  private static final int MOST_GROUPS = 500;

  /** More than most pools have connections. */
  private static final int MOST_MARKS = 200;

  /** One or two callers open or test a connection in a healthy pool too. */
  private static final int MANY_CALLERS = 3;

  private final long at;
  Stamps.Written time;

  /** The JVM has virtual threads, and this kind of dump leaves them out. */
  boolean omitsVirtualThreads;

  private final Map<Place, Group> groups = new LinkedHashMap<>();

  /** A large dump has few different stacks, and placing one is slow. */
  private final Map<Long, Place> placeOfStack = new HashMap<>();

  private int threads;

  Dump(long at, Stamps.Written time) {
    this.at = at;
    this.time = time;
  }

  void add(DumpedThread thread) {
    threads += thread.hasFrames() ? 1 : 0;
    if (placeOfStack.size() == MOST_GROUPS) {
      placeOfStack.clear();
    }
    Place place = placeOfStack.computeIfAbsent(thread.stackKey(), unused -> thread.place());
    if (place == null) {
      return;
    } else if (groups.size() >= MOST_GROUPS && !groups.containsKey(place)) {
      place = new Place(place.doing(), "other code", place.blockedOn());
    }
    Group same = groups.get(place);
    int count = same == null ? 1 : same.threads() + 1;
    long first = same == null ? thread.at : same.at();
    List<String> marks = same == null ? new ArrayList<>() : same.marks();
    if (count <= MOST_MARKS) {
      marks.add(thread.mark());
    }
    groups.put(
        place, new Group(place.doing(), place.frame(), place.blockedOn(), count, first, marks));
  }

  boolean isEmpty() {
    return threads == 0;
  }

  /** Its stalled threads are those that asked for a connection and were held up. */
  Event snapshot(Stamps stamps) {
    List<Group> largestFirst = new ArrayList<>(groups.values());
    largestFirst.sort(Comparator.comparingInt(Group::threads).reversed());
    ThreadDump dump = new ThreadDump(largestFirst);
    int busy = dump.threads(Doing.CONNECTING, Doing.TESTING);
    return Event.of(Kind.SNAPSHOT, stamps.read(time), at)
        .set(Field.STALLED, dump.waiting() + (busy >= MANY_CALLERS ? busy : 0))
        .set(Field.THREADS, dump.encoded());
  }
}
