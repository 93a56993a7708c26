package dev.leaselens.merge;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Gap;
import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Lines;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Input;
import dev.leaselens.input.PerProcess;
import dev.leaselens.input.Stamps;
import dev.leaselens.merge.Format.Origin;
import dev.leaselens.order.EventLogs;
import dev.leaselens.store.SpillFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the inputs that are no event logs, and decides which source each belongs to. The most exact
 * file of a process supplies its times: an event log, else spans, else the application's log.
 */
public final class Merge implements AutoCloseable {

  private final List<Format> formats;
  private final boolean keepLiterals;
  private final SpillFile spill = new SpillFile();
  private final Map<Part, Origin> parts = new LinkedHashMap<>();
  private final Traces traces = new Traces(spill);
  private final SlowStatements slow = new SlowStatements();
  private final Map<String, RecordedSource> recorded = new TreeMap<>();
  private final Map<String, MergedSource> merged = new LinkedHashMap<>();
  private final List<Gap> gaps = new ArrayList<>();
  private @Nullable String nextStep;

  public Merge(boolean keepLiterals) {
    this(Format.ALL, keepLiterals);
  }

  Merge(List<Format> formats, boolean keepLiterals) {
    this.formats = formats;
    this.keepLiterals = keepLiterals;
  }

  /** What is read besides lease events, in users' words. */
  public static List<String> formats() {
    return Format.ALL.stream().map(Format::name).toList();
  }

  public List<FormatReader> readers(Input input) {
    return formats.stream()
        .map(format -> format.reader().apply(evidence(input, format.origin())))
        .toList();
  }

  private Evidence evidence(Input input, Origin origin) {
    Map<@Nullable String, Part> processes = new HashMap<>();
    BiConsumer<Event, Stamps> events =
        (event, stamps) -> {
          if (event.kind == Kind.SPAN) {
            traces.add(event, input);
          } else if (event.kind == Kind.SLOW_STATEMENT || event.has(Field.SLOW_LOG)) {
            slow.add(event, input);
          } else {
            PerProcess.checkLimit(processes.size(), input.name());
            processes
                .computeIfAbsent(event.source, name -> open(name, input, origin))
                .add(event, stamps.style());
          }
        };
    return new Evidence(input, keepLiterals, events, gaps::add);
  }

  private Part open(@Nullable String process, Input input, Origin origin) {
    Part part = new Part(process != null ? process : input.defaultSource(), spill);
    part.inputs.add(input);
    parts.put(part, origin);
    return part;
  }

  /**
   * Gives each part its source, once the readers have had all lines. Returns whether the event logs
   * have to be read again, through {@link #enriching}.
   */
  public boolean assign(EventLogs logs) {
    List<Part> traced = traces.finish(gaps);
    slow.finish(gaps);
    if (!parts.isEmpty() || !traced.isEmpty() || slow.isGiven()) {
      logs.read(
          () -> {
            recorded.clear();
            slow.claimed.clear();
            return (name, wallClockOnly) ->
                recorded.computeIfAbsent(name, unused -> new RecordedSource(name, slow));
          });
    }
    traced.forEach(spans -> begin(spans, Alignment.best(spans.times, recorded.values())));
    List<MergedSource> withSpans = List.copyOf(merged.values());
    List<Part> processes = processes(Origin.LOG);
    for (Part log : processes) {
      align(log, processes, withSpans)
          .ifPresentOrElse(
              match -> match.source().add(log, time -> time + match.shift()),
              () -> begin(log, align(log, processes, recorded.values())));
    }
    for (Origin origin : List.of(Origin.SNAPSHOT, Origin.SERVER)) {
      // Those with times come first, as the first may begin a source and supply its times.
      processes(origin).stream()
          .sorted(Comparator.comparing(part -> part.times.style() == StampStyle.NONE))
          .forEach(part -> attach(part, origin == Origin.SNAPSHOT));
    }
    return slow.isGiven() || recorded.values().stream().anyMatch(source -> !source.parts.isEmpty());
  }

  /** One part for each process, with its rotations and copies. */
  private List<Part> processes(Origin origin) {
    List<Part> processes = new ArrayList<>();
    for (Part part : parts.keySet()) {
      if (parts.get(part) == origin && part.events.size() > 0) {
        // A later file may be the link between two earlier ones.
        List<Part> same = new ArrayList<>(processes.stream().filter(part::isSameProcess).toList());
        same.add(part);
        processes.add(part);
        for (Part later : same.subList(1, same.size())) {
          same.get(0).addAll(later);
          processes.remove(later);
        }
        PerProcess.checkLimit(processes.size(), part.name);
      }
    }
    return processes;
  }

  /**
   * Pods in one incident fail at much the same times, so of two that overlap only one can be it.
   */
  private static Optional<Alignment> align(
      Part log, List<Part> logs, Collection<? extends Source> sources) {
    Stream<FailureTimes> rivals =
        logs.stream()
            .map(other -> other.times)
            .filter(other -> other.first() < log.times.last() && log.times.first() < other.last());
    return Alignment.best(log.times, sources)
        .filter(
            match ->
                rivals
                    .flatMap(rival -> Alignment.best(rival, List.of(match.source())).stream())
                    .noneMatch(rival -> rival.score() > match.score()));
  }

  private void begin(Part part, Optional<Alignment> eventLog) {
    String name = part.name;
    for (int i = 2; recorded.containsKey(name) || merged.containsKey(name); i++) {
      name = part.name + "#" + i;
    }
    merged.put(name, new MergedSource(name, part, eventLog.orElse(null), slow));
  }

  private void attach(Part part, boolean isOfOneProcess) {
    List<Source> sources = new ArrayList<>(recorded.values());
    merged.values().stream().filter(source -> !source.isBesideEventLog()).forEach(sources::add);
    if (sources.stream().anyMatch(source -> source.sharesFileWith(part))) {
      sources.removeIf(source -> !source.sharesFileWith(part));
    }
    // A file of several pods names them.
    if (sources.contains(merged.get(part.name))
        || (isOfOneProcess && parts.keySet().stream().anyMatch(part::isBesideOtherProcess))) {
      sources.removeIf(source -> !source.name.equals(part.name));
    }
    Map<Source, LongUnaryOperator> fits = new LinkedHashMap<>();
    for (Source source : sources) {
      Alignment.nearby(part.times, source).ifPresent(clock -> fits.put(source, clock));
    }
    if (fits.isEmpty() || (isOfOneProcess && fits.size() > 1)) {
      begin(part, Optional.empty());
    } else {
      fits.forEach((source, clock) -> source.add(part, clock));
    }
  }

  /** The sinks for the event logs, with what the other inputs add to their events. */
  public EventSink.Factory enriching(EventSink.Factory sinks) {
    return (name, wallClockOnly) -> {
      EventSink sink = sinks.open(name, wallClockOnly);
      RecordedSource source = recorded.get(name);
      return source == null ? sink : source.enriching(sink, spill);
    };
  }

  /** Feeds the sources that have no event log, after those that have. Returns all gaps. */
  public List<Gap> feed(EventSink.Factory sinks, Lines lines) {
    boolean alone = merged.size() == 1 && recorded.isEmpty();
    boolean anySource = !merged.isEmpty() || !recorded.isEmpty();
    // Each is let go once it is fed, as its summary may be large.
    for (String name : List.copyOf(merged.keySet())) {
      Summary summary = requireNonNull(merged.remove(name)).feed(sinks, alone);
      if (summary != null) {
        gaps.addAll(SourceGaps.of(name, summary, lines));
        if (nextStep == null || !summary.failingPools.isEmpty()) {
          nextStep = NextStep.of(summary);
        }
      }
    }
    if (slow.isGiven()) {
      gaps.add(slow.gap(anySource));
    }
    return gaps;
  }

  /** The step that would settle what the fed sources leave open; null if there were none. */
  public @Nullable String nextStep() {
    return nextStep;
  }

  @Override
  public void close() {
    traces.close();
    spill.close();
  }
}
