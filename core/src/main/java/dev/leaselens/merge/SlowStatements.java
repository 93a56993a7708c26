package dev.leaselens.merge;

import dev.leaselens.api.Gap;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.input.Input;
import dev.leaselens.store.Sorted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/** The statements that servers logged as slow, by start and once each. */
final class SlowStatements {
  /** How far the server's clock and its whole seconds may put an entry from its statement. */
  static final long ROUGHLY = 2_000_000_000;

  /** A result this large fills the socket, and the server then waits for the reader. */
  private static final int MANY_ROWS = 1000;

  private static final int MOST = 50_000;

  /** Sources share this, as one entry is one statement. */
  final Set<Event> claimed = new HashSet<>();

  private final Set<String> files = new LinkedHashSet<>();
  private final PriorityQueue<Event> slowest =
      new PriorityQueue<>(Comparator.comparingLong(entry -> entry.nanos(Field.DURATION_NS)));
  private final List<Event> all = new ArrayList<>();
  private boolean cut;
  private long longest;

  /** A log does not state its threshold, but it is no higher than this. */
  long shortest = Long.MAX_VALUE;

  /** Takes a statement, or the {@code log_start} of a log that may have none. */
  void add(Event event, Input input) {
    files.add(input.name());
    if (event.kind == Kind.SLOW_STATEMENT && slowest.add(event) && slowest.size() > MOST) {
      slowest.remove();
      cut = true;
    }
  }

  void finish(List<Gap> gaps) {
    Map<List<?>, Integer> firstFile = new HashMap<>();
    List<Event> inOrder = new ArrayList<>(slowest);
    inOrder.sort(EventSort.BY_TIME.thenComparingLong(entry -> entry.at));
    for (Event entry : inOrder) {
      int file = Lines.file(entry.at);
      if (firstFile.computeIfAbsent(List.of(entry.rareFields(), "" + entry.sql), key -> file)
          == file) {
        all.add(entry);
        shortest = Math.min(shortest, entry.nanos(Field.DURATION_NS));
        longest = Math.max(longest, entry.nanos(Field.DURATION_NS));
      }
    }
    if (cut) {
      String text = ": only the slowest %s entries were used, which is the limit.";
      gaps.add(gap(Gap.Kind.SLOW_LOG_CUT, text.formatted(Words.number(MOST))));
    }
  }

  boolean isGiven() {
    return !files.isEmpty();
  }

  List<Event> all() {
    return all;
  }

  static boolean mayHaveWaitedForReader(Event entry) {
    return entry.rows >= MANY_ROWS;
  }

  /** Those that began roughly in the range. */
  List<Event> begun(long from, long to) {
    int first = Sorted.firstFrom(all, entry -> entry.time, from - ROUGHLY);
    return all.subList(
        first, Math.max(first, Sorted.firstFrom(all, entry -> entry.time, to + ROUGHLY + 1)));
  }

  /** Those that ran at some time roughly in the range. */
  List<Event> around(long from, long to) {
    return begun(from - longest, to).stream()
        .filter(entry -> entry.end() >= from - ROUGHLY)
        .toList();
  }

  /** What they did and did not add. */
  Gap gap(boolean anySource) {
    if (!anySource) {
      return gap(
          Gap.Kind.SLOW_LOG,
          ": a slow query log shows no checkout. Give it beside an event log, an application log or spans.");
    } else if (all.isEmpty()) {
      return gap(
          Gap.Kind.SLOW_LOG_EMPTY,
          " has no entries that can be used. That does not rule out slow queries: the log may be sampled, be from another server, or have a higher threshold.");
    }
    return gap(
        Gap.Kind.SLOW_LOG,
        (": %s of %s entries fit a connection of this pool, by their time and, where known, their connection id and query."
                + (claimed.size() < all.size() ? " The others may be from other clients." : "")
                + " A slow query may have waited for a lock, even if its entry does not say so.")
            .formatted(claimed.size(), Words.number(all.size())));
  }

  private Gap gap(Gap.Kind kind, String text) {
    return new Gap(kind, null, String.join(", ", files) + text);
  }
}
