package dev.leaselens.merge;

import dev.leaselens.event.Event;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/** One run of one process, and the parts that tell of it. */
abstract sealed class Source permits RecordedSource, MergedSource {
  final String name;

  /** Its clock, on which the parts are placed. */
  final FailureTimes times;

  /** Each with what puts its times on that clock. */
  final Map<Part, LongUnaryOperator> parts = new LinkedHashMap<>();

  final PoolNames pools = new PoolNames();
  final SlowMatcher matcher;

  Source(String name, FailureTimes times, SlowStatements slow) {
    this.name = name;
    this.times = times;
    matcher = new SlowMatcher(slow);
  }

  abstract boolean sharesFileWith(Part part);

  void add(Part part, LongUnaryOperator clock) {
    parts.put(part, clock);
  }

  /** Where a file with no times goes: people take their snapshots together, during trouble. */
  long likeliestMoment() {
    List<FailureTimes.Failure> failures = times.timed();
    return parts.entrySet().stream()
        .filter(part -> part.getKey().times.snapshot > 0)
        .mapToLong(part -> part.getValue().applyAsLong(part.getKey().times.snapshot))
        .max()
        .orElse(failures.isEmpty() ? times.last() : failures.get(failures.size() - 1).time());
  }

  void forEachOfParts(Consumer<Event> to) {
    parts.forEach(
        (part, clock) -> {
          for (Event event : part.events) {
            // Lines before the first stamp, as where a file begins mid-trace, take that stamp.
            event.time = clock.applyAsLong(Math.max(event.time, part.times.first()));
            to.accept(event);
          }
        });
  }
}
