package dev.leaselens.read;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import dev.leaselens.event.Gap;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Lines;
import dev.leaselens.store.ExternalSort;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Reads the inputs that hold lease events. A log that is nearly in order is read once. Should one
 * turn out not to be, that pass is abandoned, and the next goes through an external sort.
 */
public final class EventLogs {
  /** An input without lease events, and why it has none. Another reader may know its format. */
  public record Unread(Input input, List<Gap> why) {}

  private record Log(Input input, Event first, String defaultSource) {}

  private final ReadOptions options;
  private final Lines lines;
  private final List<Log> logs = new ArrayList<>();
  private final List<Unread> unread = new ArrayList<>();
  private final Lessons lessons = new Lessons();
  private long totalBytes;
  private long bytesRead;

  public EventLogs(Inputs inputs, ReadOptions options) {
    this.options = options;
    lines = inputs.lines();
    DefaultSources names = new DefaultSources();
    for (Input input : inputs.all()) {
      List<Event> first = new ArrayList<>();
      Skipped skipped =
          EventFile.read(input, 1, false, bytes -> {}, e -> e.kind == Kind.OTHER || !first.add(e));
      if (first.isEmpty()) {
        unread.add(new Unread(input, skipped.gaps(input.name())));
      } else {
        logs.add(new Log(input, first.get(0), names.of(input, first.get(0))));
        totalBytes += input.size();
      }
    }
    // Rotated files then follow each other, whatever their names.
    logs.sort((a, b) -> Long.compare(startOf(a.first()), startOf(b.first())));
  }

  private static long startOf(Event first) {
    return first.wall != Event.ABSENT ? first.wall : first.time;
  }

  public List<Unread> unread() {
    return unread;
  }

  /**
   * Feeds every source to a sink, and returns the gaps of the files.
   *
   * @param freshSinks asked once a pass; whatever it made for an earlier pass is void
   */
  public List<Gap> read(Supplier<EventSink.Factory> freshSinks) {
    while (true) {
      try {
        return pass(freshSinks.get());
      } catch (Lessons.StartOver e) {
        bytesRead = 0;
      }
    }
  }

  private List<Gap> pass(EventSink.Factory sinks) {
    Runs runs = new Runs(lessons, lines);
    Window window = new Window(sinks, runs);
    List<Gap> gaps = new ArrayList<>();
    if (lessons.needsSort) {
      try (ExternalSort<Event> sort = new ExternalSort<>(new EventCodec(), EventLogs::compare)) {
        readFiles(runs, gaps, event -> sort.add(event, EventCodec.weight(event)));
        sort.drain(window::add);
      }
    } else {
      readFiles(runs, gaps, event -> addInOrder(window, event));
    }
    window.finish();
    gaps.addAll(runs.gaps());
    return gaps;
  }

  private void addInOrder(Window window, Event event) {
    if (!window.add(event)) {
      lessons.needsSort = true;
      throw new Lessons.StartOver();
    }
  }

  private static int compare(Event a, Event b) {
    String source = requireNonNull(a.source);
    return source.equals(b.source)
        ? SourceOrder.compare(a, b)
        : source.compareTo(requireNonNull(b.source));
  }

  private void readFiles(Runs runs, List<Gap> gaps, Consumer<Event> to) {
    for (Log log : logs) {
      Skipped offClock = new Skipped();
      Predicate<Event> assign =
          event -> {
            if (runs.assign(event, log.defaultSource(), offClock)) {
              to.accept(event);
            }
            return true;
          };
      Skipped skipped =
          EventFile.read(
              log.input(), options.threads(), options.keepLiterals(), this::advance, assign);
      skipped.addAll(offClock, 0);
      gaps.addAll(skipped.gaps(log.input().name()));
    }
  }

  private void advance(long bytes) {
    bytesRead += bytes;
    options.progress().accept((double) bytesRead / totalBytes);
  }
}
