package dev.leaselens.fleet;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Incident;
import dev.leaselens.api.StampStyle;
import dev.leaselens.api.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Incidents that overlap in wall time. Wall times only align them, and give no duration.
 *
 * @param incidents by their starts
 * @param atOnce the most sources that were in one of them at once
 */
record Overlap(List<Incident> incidents, int atOnce) {
  /** Hosts' clocks differ, and each process meets a shared fault only with its next request. */
  private static final Duration CLOCK_SKEW = Duration.ofSeconds(2);

  /** A stretch of wall time with a zone, which alone can be compared between hosts. */
  record WallSpan(Instant start, Instant end) {
    static @Nullable WallSpan of(TimeSpan span) {
      return span.stamps() == StampStyle.ZONED && span.start() != null && span.end() != null
          ? new WallSpan(span.start(), span.end())
          : null;
    }

    boolean touches(WallSpan other) {
      return !start.isAfter(other.end.plus(CLOCK_SKEW))
          && !other.start.isAfter(end.plus(CLOCK_SKEW));
    }

    boolean coversMiddleOf(WallSpan other) {
      Instant middle = other.start.plus(Duration.between(other.start, other.end).dividedBy(2));
      return !middle.isBefore(start) && !middle.isAfter(end);
    }
  }

  /** Puts each incident into one. Incidents of a single source are not joined by their times. */
  static List<Overlap> among(List<Incident> incidents) {
    List<Overlap> all = new ArrayList<>();
    close(incidents.stream().filter(each -> WallSpan.of(each.span()) == null).toList(), 1, all);
    List<Incident> placed =
        incidents.stream()
            .filter(each -> WallSpan.of(each.span()) != null)
            .sorted(Comparator.comparing(each -> wall(each).start))
            .toList();
    List<Incident> open = new ArrayList<>();
    int first = 0;
    int atOnce = 1;
    for (int i = 0; i < placed.size(); i++) {
      WallSpan next = wall(placed.get(i));
      open.removeIf(earlier -> !wall(earlier).touches(next));
      if (open.isEmpty()) {
        close(placed.subList(first, i), atOnce, all);
        first = i;
        atOnce = 1;
      }
      open.add(placed.get(i));
      atOnce = Math.max(atOnce, (int) open.stream().map(Incident::source).distinct().count());
    }
    close(placed.subList(first, placed.size()), atOnce, all);
    return all;
  }

  private static void close(List<Incident> incidents, int atOnce, List<Overlap> all) {
    if (atOnce > 1) {
      all.add(new Overlap(incidents, atOnce));
    } else {
      incidents.forEach(incident -> all.add(new Overlap(List.of(incident), 1)));
    }
  }

  private static WallSpan wall(Incident incident) {
    return requireNonNull(WallSpan.of(incident.span()));
  }

  /** Only for incidents that have wall times. */
  WallSpan span() {
    List<Instant> ends = incidents.stream().map(each -> wall(each).end).toList();
    return new WallSpan(wall(incidents.get(0)).start, Collections.max(ends));
  }
}
