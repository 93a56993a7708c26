package dev.leaselens.merge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Outcome;
import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Checkouts;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import dev.leaselens.event.SpanRole;
import dev.leaselens.sql.Dialect;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What must be known of all of a source's evidence before it is gone through in order. */
final class Summary {
  final StampStyle stamps;
  final Set<SpanRole> spans;
  final boolean besideEventLog;
  final WarnedLeases warned = new WarnedLeases();
  final LockTimeouts lockTimeouts = new LockTimeouts();
  final Set<String> failingPools = new HashSet<>();

  /** By pool, the first line with its counts. */
  final Map<@Nullable String, Event> firstCounts = new HashMap<>();

  /** The earliest time that anything refers to. */
  long begin = Long.MAX_VALUE;

  long firstFailure = Long.MAX_VALUE;
  long lastFailure;
  long longestWait;
  boolean uncountedFailures;
  String language = "java";
  boolean pgBouncer;
  boolean hasThreadDump;
  boolean stalledSnapshot;
  @Nullable Event longestLockWait;
  Dialect database = Dialect.UNKNOWN;

  private record Sort(Kind kind, boolean failed, boolean traced) {}

  private final Map<Sort, Long> counts = new HashMap<>();
  private final Map<@Nullable String, Integer> mostConnections = new HashMap<>();
  private final Map<@Nullable String, Long> timeouts = new HashMap<>();
  private long firstAt;

  Summary(StampStyle stamps, Set<SpanRole> spans, boolean besideEventLog) {
    this.stamps = stamps;
    this.spans = spans;
    this.besideEventLog = besideEventLog;
  }

  /** Takes events in time order. A timeout that does not say its length gets the pool's setting. */
  void see(Event event) {
    boolean failed = event.outcome != null && event.outcome != Outcome.OK;
    counts.merge(
        new Sort(event.kind, failed, event.lease != null || event.request != null), 1L, Long::sum);
    mostConnections.merge(
        event.pool, Math.max(event.count(Field.TOTAL), event.count(Field.CAPACITY)), Math::max);
    warned.see(event, stamps);
    if (event.kind == Kind.LOCK_TIMEOUT) {
      lockTimeouts.add(event);
    } else if (event.kind == Kind.POOL_SAMPLE && event.has(Field.ACTIVE)) {
      firstCounts.putIfAbsent(event.pool, event);
    }
    if (event.has(Field.CHECKOUT_TIMEOUT_MS)) {
      timeouts.put(event.pool, event.nanos(Field.CHECKOUT_TIMEOUT_MS));
    }
    if (event.isFailedCheckout()) {
      if (event.outcome == Outcome.TIMEOUT && !event.has(Field.WAITED_NS)) {
        event.set(Field.WAITED_NS, (double) timeouts.getOrDefault(event.pool, 0L));
      }
      failingPools.add(requireNonNull(event.pool));
      firstFailure = Math.min(firstFailure, event.time - event.nanos(Field.WAITED_NS));
      lastFailure = event.time;
      longestWait = Math.max(longestWait, event.nanos(Field.WAITED_NS));
      uncountedFailures |= !event.has(Field.ACTIVE) && Obstacle.of(event) == Obstacle.UNSAID;
      pgBouncer = "pgbouncer".equals(event.text(Field.POOL_KIND));
      language = requireNonNullElse(event.text(Field.LANGUAGE), language);
    }
    stalledSnapshot |= event.count(Field.STALLED) > 0;
    if (event.kind == Kind.SESSION
        && event.has(Field.WAIT)
        && (longestLockWait == null
            || event.nanos(Field.AGE_NS) > longestLockWait.nanos(Field.AGE_NS))) {
      longestLockWait = event;
    }
    hasThreadDump |= event.has(Field.THREADS);
    if (database == Dialect.UNKNOWN && event.has(Field.DATABASE)) {
      database = Dialect.named(event.text(Field.DATABASE));
    }
    reaches(event);
  }

  void reaches(Event event) {
    // A snapshot, or a failure of unknown length, stands for the instant before it.
    boolean reachesBack = event.isFailedCheckout() || event.kind == Kind.SNAPSHOT;
    long since = event.time - (reachesBack ? Math.max(1, event.nanos(Field.WAITED_NS)) : 0);
    if (since < begin) {
      begin = since;
      firstAt = event.at;
    }
  }

  /** How many such events the logs have, apart from the spans. */
  long logged(Kind kind, boolean failed) {
    return counts.getOrDefault(new Sort(kind, failed, false), 0L);
  }

  boolean traces(Kind kind) {
    return counts.keySet().stream().anyMatch(sort -> sort.kind == kind && sort.traced);
  }

  boolean hasSpans() {
    return !spans.isEmpty();
  }

  /** The most connections that a pool ever says it has or may have; zero if it never does. */
  int mostConnections(@Nullable String pool) {
    return Math.max(0, mostConnections.getOrDefault(pool, 0));
  }

  /** Tells the ledger what the source can show. */
  Event logStart() {
    boolean whole = spans.contains(SpanRole.CHECKOUT);
    Checkouts checkouts =
        whole ? Checkouts.ALL : hasSpans() ? Checkouts.INFERRED : Checkouts.FAILED_ONLY;
    // Only a driver that traces its own traffic shows streamed results.
    boolean driver = spans.stream().anyMatch(role -> role.compareTo(SpanRole.AUTOCOMMIT) >= 0);
    String observes =
        "checkout,checkin"
            + (logged(Kind.CONNECT_START, false) > 0 ? ",connect" : "")
            + (hasSpans() ? ",request" : "")
            + (whole ? ",sql" : "")
            + (whole && traces(Kind.TX_END) ? ",tx" : "")
            + (whole && driver ? ",result" : "");
    Event start = Event.of(Kind.LOG_START, begin, firstAt).set(Field.OBSERVES, observes);
    start.wall = stamps.compareTo(StampStyle.LOCAL) >= 0 ? begin : Event.ABSENT;
    return start.set(Field.CHECKOUTS, checkouts.name()).set(Field.STAMPS, stamps.name());
  }
}
