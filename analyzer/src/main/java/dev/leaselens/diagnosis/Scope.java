package dev.leaselens.diagnosis;

import dev.leaselens.event.BadInputException;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.rule.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The part of the input to report on. All of it is still read, so earlier leases are not lost. */
public record Scope(
    List<String> sources, List<String> pools, @Nullable Moment since, @Nullable Moment until) {
  public static final Scope ALL = new Scope(List.of(), List.of(), null, null);

  /** A time as a user gives it. */
  public sealed interface Moment {
    /** Nanoseconds from each source's first event. */
    record Offset(long nanos) implements Moment {}

    /** A wall time. */
    record Wall(Instant instant) implements Moment {}
  }

  /** The scope within one source, on its timeline. */
  record Within(long from, long to, List<String> pools, Source source) {
    boolean isWhole() {
      return from == Long.MIN_VALUE && to == Long.MAX_VALUE && pools.isEmpty();
    }

    boolean has(int pool, long start, long end) {
      return start <= to
          && end >= from
          && (pools.isEmpty() || (pool >= 0 && pools.contains(source.pools().get(pool).id())));
    }
  }

  /** The chosen sources. A name that matches nothing is a mistake, not a clean bill of health. */
  List<Source> choose(List<Source> all) {
    List<Source> chosen = new ArrayList<>();
    Set<String> sourceNames = new TreeSet<>();
    Set<String> poolNames = new TreeSet<>();
    for (Source source : all) {
      sourceNames.add(source.name());
      if (sources.isEmpty() || sources.contains(source.name())) {
        chosen.add(source);
        for (Pool pool : source.pools()) {
          poolNames.add(pool.id());
        }
      }
    }
    check("source", sources, sourceNames);
    check("pool", pools, poolNames);
    return chosen;
  }

  private static void check(String what, List<String> wanted, Set<String> valid) {
    for (String name : wanted) {
      if (!valid.contains(name)) {
        throw new BadInputException("--" + what + ": " + Names.unknown(what, name, valid));
      }
    }
  }

  Within within(Source source) {
    long from = since == null ? Long.MIN_VALUE : time(since, source);
    long to = until == null ? Long.MAX_VALUE : time(until, source);
    if (from > to) {
      throw new BadInputException("--since is later than --until");
    }
    return new Within(from, to, pools, source);
  }

  private static long time(Moment moment, Source source) {
    if (moment instanceof Moment.Offset offset) {
      return offset.nanos();
    }
    Long time = source.clock().timeOf(((Moment.Wall) moment).instant());
    if (time == null) {
      throw new BadInputException(
          "source '"
              + source.name()
              + "' has no wall times; give --since and --until as offsets, such as 90s");
    }
    return time;
  }
}
