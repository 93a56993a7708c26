package dev.leaselens.order;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.leaselens.api.BadInputException;
import dev.leaselens.api.Gap;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Input;
import dev.leaselens.input.Inputs;
import dev.leaselens.input.ReadOptions;
import dev.leaselens.input.Readers;
import dev.leaselens.input.events.ChunkParser;
import dev.leaselens.input.events.EventFile;
import dev.leaselens.input.events.Skipped;
import dev.leaselens.store.ExternalSort;
import dev.leaselens.store.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Reads the inputs, and puts their lease events in order. Logs that are nearly in order are read
 * once, and those of different sources side by side. Should they turn out otherwise, that pass
 * ends, and the next reads one file at a time and, if need be, through an external sort.
 */
public final class EventLogs {
  /** An archive may hold thousands of files that are no logs. */
  private static final int MOST_FILE_GAPS = 20;

  /** An input with events. Its source is that of the first, and of any that names none. */
  private record Log(Input input, Readers readers, long start, String source) {}

  private final ReadOptions options;
  private final ThreadLocal<ChunkParser> parsers;
  private final Lines lines;
  private final List<Log> logs = new ArrayList<>();
  private final List<Gap> otherFiles = new ArrayList<>();
  private final ReadHints hints = new ReadHints();
  private final Map<Integer, List<Gap>> fileGaps = new ConcurrentHashMap<>();
  private boolean sideBySide;

  /**
   * Reads each input as far as its first event, and so the whole of one that has none.
   *
   * @param formats makes the readers for an input's other lines
   */
  public EventLogs(
      Inputs inputs, ReadOptions options, Function<Input, List<FormatReader>> formats) {
    this.options = options;
    parsers = ThreadLocal.withInitial(() -> new ChunkParser(options.keepLiterals()));
    lines = inputs.lines();
    otherFiles.addAll(inputs.unusable());
    DefaultSources names = new DefaultSources();
    for (Input input : inputs.all()) {
      Readers readers = new Readers(input, formats);
      List<Event> found = new ArrayList<>();
      BiPredicate<Event, Skipped> untilFirst =
          (event, skipped) -> event.kind == Kind.OTHER || !found.add(event);
      otherFiles.addAll(new EventFile(input, readers, parsers, () -> 1, untilFirst).read());
      for (Event first : found) {
        long start = first.wall != Event.ABSENT ? first.wall : first.time;
        logs.add(new Log(input, readers, start, names.of(input, first)));
      }
    }
    // Rotated files then follow each other, whatever their names.
    logs.sort((a, b) -> Long.compare(a.start(), b.start()));
    sideBySide = logs.size() > 1 && bySource().size() > 1;
  }

  /**
   * Feeds every source to a sink, and returns the gaps of the files. After the first call, the
   * other readers have had all their lines.
   *
   * @param freshSinks asked once a pass; whatever it made for an earlier pass is void
   */
  public List<Gap> read(Supplier<EventSink.Factory> freshSinks) {
    List<Gap> sourceGaps;
    do {
      hints.changed = false;
      EventSink.Factory sinks = freshSinks.get();
      sourceGaps =
          sideBySide && sinks.isConcurrent()
              ? readSideBySide(sinks)
              : pass(logs, sinks, hints, Log::readers, options::threads);
    } while (hints.changed);
    List<Gap> gaps = new ArrayList<>();
    logs.forEach(log -> gaps.addAll(requireNonNull(fileGaps.get(log.input().index()))));
    gaps.addAll(sourceGaps);
    gaps.addAll(otherFiles.subList(0, Math.min(otherFiles.size(), MOST_FILE_GAPS)));
    if (otherFiles.size() > MOST_FILE_GAPS) {
      String more = Words.count(otherFiles.size() - MOST_FILE_GAPS, "more such gap");
      gaps.add(
          new Gap(Gap.Kind.UNUSABLE_FILE, null, "Files without lease events have " + more + "."));
    }
    return gaps;
  }

  private List<List<Log>> bySource() {
    return List.copyOf(
        logs.stream().collect(groupingBy(Log::source, TreeMap::new, toList())).values());
  }

  /**
   * Reads each source's files in a pass of their own. If they hold another's source too, or any of
   * those passes is void, all are. So no result depends on which thread came first.
   */
  private List<Gap> readSideBySide(EventSink.Factory sinks) {
    List<List<Log>> groups = bySource();
    Set<String> opened = ConcurrentHashMap.newKeySet();
    EventSink.Factory onceEach =
        (source, wallOnly) -> {
          if (!opened.add(source) || opened.size() > SourceRuns.MOST_SOURCES) {
            throw new BadInputException("the sources cannot be read side by side");
          }
          return sinks.open(source, wallOnly);
        };
    Set<Input> mixed = ConcurrentHashMap.newKeySet();
    Function<Log, Readers> noteOtherLines =
        log ->
            new Readers(
                log.input(),
                input -> {
                  mixed.add(input);
                  return List.of();
                });
    AtomicInteger unfinished = new AtomicInteger(groups.size());
    IntSupplier threadsEach = () -> options.threads() / unfinished.get();
    List<Gap> gaps = new ArrayList<>();
    Function<List<Log>, List<Gap>> read =
        group -> {
          ReadHints own = new ReadHints();
          try {
            return pass(group, onceEach, own, noteOtherLines, threadsEach);
          } catch (BadInputException metAgainIfReal) {
            own.changed = true;
            return List.of();
          } finally {
            unfinished.decrementAndGet();
            if (own.changed) {
              hints.changed = true;
            }
          }
        };
    new Parallel(options.threads(), groups.size()).map(groups, read, gaps::addAll);
    sideBySide = !hints.changed;
    for (Log log : sideBySide ? logs : List.<Log>of()) {
      if (mixed.contains(log.input())) {
        offerOtherLines(log);
      }
    }
    return gaps;
  }

  /** The other formats' readers share their findings, so they take one file at a time. */
  private void offerOtherLines(Log log) {
    new EventFile(log.input(), log.readers(), parsers, options::threads, (event, skipped) -> true)
        .read();
    if (log.readers().finish()) {
      requireNonNull(fileGaps.get(log.input().index()))
          .removeIf(gap -> gap.kind() == Gap.Kind.NO_EVENT);
    }
  }

  /** Reads those logs one after the other. Keeps their gaps, and returns those of their sources. */
  private List<Gap> pass(
      List<Log> some,
      EventSink.Factory sinks,
      ReadHints own,
      Function<Log, Readers> readers,
      IntSupplier threads) {
    SourceRuns runs = new SourceRuns(sinks, own, lines);
    try (ExternalSort<Event> sort = new ExternalSort<>(new EventCodec(), EventLogs::compare)) {
      for (Log log : some) {
        BiPredicate<Event, Skipped> take =
            (event, skipped) -> {
              SourceOrder run = runs.assign(event, log.source(), skipped);
              if (run != null && own.needsSort) {
                sort.add(event, EventCodec.weight(event));
              } else if (run != null) {
                runs.add(run, event);
              }
              return !own.changed && !hints.changed;
            };
        if (own.changed || hints.changed) {
          break;
        }
        EventFile file = new EventFile(log.input(), readers.apply(log), parsers, threads, take);
        fileGaps.put(log.input().index(), file.read());
      }
      sort.drain(event -> runs.add(runs.of(event), event));
    }
    return runs.finish();
  }

  private static int compare(Event a, Event b) {
    String source = requireNonNull(a.source);
    return source.equals(b.source)
        ? SourceOrder.compare(a, b)
        : source.compareTo(requireNonNull(b.source));
  }
}
