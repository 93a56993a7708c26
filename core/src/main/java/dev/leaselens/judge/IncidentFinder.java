package dev.leaselens.judge;

import static java.util.Objects.requireNonNull;

import dev.leaselens.incident.Timeline;
import dev.leaselens.incident.Window;
import dev.leaselens.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Decides where one incident ends and the next begins. An unbroken episode is cut where a different
 * fault takes over; separate episodes are joined when they are close and tell the same story.
 */
final class IncidentFinder {
  /** Recurrences are close if the calm between is at most this many times as long as they are. */
  private static final int CLOSE = 5;

  /** An episode with under this part of its neighbour's stalls is that one's prelude or echo. */
  private static final int MINOR = 8;

  private final Function<Window, Judged> judge;

  IncidentFinder(Function<Window, Judged> judge) {
    this.judge = judge;
  }

  List<Judged> find(Timeline timeline) {
    List<Judged> parts = new ArrayList<>();
    for (List<Window> slices : timeline.episodes()) {
      cut(slices, parts);
    }
    // Failures that take no time make tiny episodes, which are close only once some are joined.
    return join(join(parts));
  }

  private List<Judged> join(List<Judged> parts) {
    List<Judged> incidents = new ArrayList<>();
    for (int start = 0, end; start < parts.size(); start = end) {
      Judged main = parts.get(start);
      for (end = start + 1;
          end < parts.size() && belongTogether(main, parts.get(end - 1), parts.get(end));
          end++) {
        main = parts.get(end).stalls() > main.stalls() ? parts.get(end) : main;
      }
      incidents.addAll(joined(parts.subList(start, end), main));
    }
    return incidents;
  }

  /** Joins the parts, unless that would blur what their main one shows. */
  private List<Judged> joined(List<Judged> parts, Judged main) {
    if (parts.size() == 1) {
      return parts;
    }
    Judged whole = judge.apply(parts.get(0).window().through(parts.get(parts.size() - 1).window()));
    return whole.winner() != null || main.winner() == null ? List.of(whole) : parts;
  }

  private static boolean belongTogether(Judged main, Judged previous, Judged next) {
    long gap = next.window().from() - previous.window().to();
    long longest = Math.max(main.window().length(), next.window().length());
    if (main.sameStory(next)) {
      return gap <= CLOSE * longest || gap <= CLOSE * previous.window().timeline().stall();
    }
    Judged smaller = next.stalls() <= main.stalls() ? next : main;
    boolean minor = MINOR * smaller.stalls() <= Math.max(main.stalls(), next.stalls());
    boolean sameCause = main.verdict().equals(next.verdict()) && gap > 0;
    return gap <= longest
        && (smaller.winner() == null
            || (minor && smaller.mayBeAftermath())
            || (minor && sameCause));
  }

  /** Cuts where two slices running tell a new story that is no aftermath of the one before. */
  private void cut(List<Window> slices, List<Judged> parts) {
    Judged whole = judge(slices, 0, slices.size());
    if (whole.leavesNoRoom() || !tellSeveralStories(slices)) {
      parts.add(whole);
      return;
    }
    int start = 0;
    Judged story = null;
    Judged previous = null;
    for (int i = 0; i < slices.size(); i++) {
      Judged slice = judge.apply(slices.get(i));
      if (previous != null && slice.winner() != null && slice.sameStory(previous)) {
        if (story != null && isNewFault(slice, story)) {
          parts.add(judge(slices, start, i - 1));
          start = i - 1;
          story = slice;
        }
        story = story == null ? slice : story;
      }
      previous = slice;
    }
    parts.add(start == 0 ? whole : judge(slices, start, slices.size()));
  }

  private Judged judge(List<Window> slices, int from, int to) {
    return judge.apply(slices.get(from).through(slices.get(to - 1)));
  }

  /** A story takes two slices running, so every second slice is enough to meet each one. */
  private boolean tellSeveralStories(List<Window> slices) {
    return IntStream.range(0, slices.size() > 2 ? slices.size() / 2 : 0)
            .mapToObj(i -> judge.apply(slices.get(2 * i + 1)))
            .filter(slice -> slice.winner() != null)
            .map(Judged::verdict)
            .distinct()
            .count()
        > 1;
  }

  /** Evidence of a deeper cause may come late, as a lock timeout does; that is the same fault. */
  private static boolean isNewFault(Judged slice, Judged story) {
    Rule before = requireNonNull(story.winner());
    Rule now = requireNonNull(slice.winner());
    boolean related = before.explains().contains(now.id()) || now.explains().contains(before.id());
    boolean otherCulprit = slice.site() != null && !slice.site().equals(story.site());
    return !slice.mayBeAftermath()
        && !slice.supports(before)
        && !before.id().equals(now.id())
        && (story.mayBeAftermath()
            ? otherCulprit
            : !related && (otherCulprit || slice.site() == null));
  }
}
