package dev.leaselens.merge;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.input.applog.ThreadNames;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a source's evidence in time order, and makes the events that an event log would have
 * had: settings, returns, pauses and connects. Events of any other kind pass as they are.
 */
final class Inference {
  private final Summary summary;
  private final PoolNames names;
  private final Consumer<Event> to;
  private final Pauses pauses = new Pauses();
  private final boolean logsConnects;
  private final Map<@Nullable String, Occupancy> pools = new HashMap<>();
  private final Map<@Nullable String, Occupancy> poolOfLease = new HashMap<>();
  private final Map<@Nullable String, String> connecting = new HashMap<>();

  Inference(Summary summary, PoolNames names, Consumer<Event> to) {
    this.summary = summary;
    this.names = names;
    this.to = to;

    logsConnects = summary.logged(Kind.CONNECT_START, false) > 0;
  }

  void accept(Event event) {
    pauses.see(event.time);
    switch (event.kind) {
      case POOL_START, LEASE_WARNING, WARNED_LEASE_RETURNED, LEASE_ABANDONED, LOCK_TIMEOUT -> {}
      case POOL_CONFIG, POOL_SAMPLE -> pool(event).report(event);
      case SNAPSHOT -> {
        pool(event).report(event);
        to.accept(event);
      }
      case REFUSAL -> {
        pool(event).counts.lastRefusal = event.time;
        to.accept(event);
      }
      case LATE_HOUSEKEEPER -> {
        if (summary.stamps != StampStyle.NONE) {
          pauses.behind(event, summary.hasSpans()).ifPresent(to);
        }
      }
      case CONNECT_START, CONNECT_END -> connect(event);
      case VALIDATION -> validation(event);
      case CHECKOUT_START, CHECKOUT_END, LEASE_OPEN -> checkout(event);
      case LAST_USE, CHECKIN -> leaseEnd(event);
      default -> {
        if (event.lease == null || poolOfLease.containsKey(event.lease)) {
          to.accept(event);
        }
      }
    }
  }

  private Occupancy pool(Event event) {
    Occupancy pool =
        pools.computeIfAbsent(
            event.pool, name -> new Occupancy(summary.mostConnections(name), summary.begin, to));
    pool.advance(event.time);
    return pool;
  }

  private void checkout(Event event) {
    Occupancy pool = pool(event);
    event.site = names.codeAt(event.site);
    if (event.isFailedCheckout()) {
      pool.counts.complete(event, summary.firstCounts.get(event.pool));
      pool.report(event);
      Event sample = pool.counts.sample(event, logsConnects);
      long locked = summary.lockTimeouts.around(event);
      to.accept(locked > 0 ? sample.set(Field.LOCK_TIMEOUTS, (double) locked) : sample);
      event.thread = event.lease == null ? ThreadNames.shown(event.thread) : event.thread;
      event.sql = null;
    } else if (event.has(Field.SLOW_ENTRY) && !pool.hasRoom()) {
      // The server's log has other clients' statements too, and the pool cannot have run them all.
      return;
    } else if (event.kind != Kind.CHECKOUT_START) {
      pool.granted();
      poolOfLease.put(event.lease, pool);
    }
    to.accept(event);
  }

  private void leaseEnd(Event event) {
    // A lease that the pool warned of is out until the pool says otherwise.
    boolean stillOut = event.kind == Kind.LAST_USE && summary.warned.isWarned(event.lease);
    Occupancy pool = stillOut ? null : poolOfLease.remove(event.lease);
    if (pool != null) {
      pool.advance(event.time);
      pool.end(event);
    }
  }

  /** HikariCP opens one connection at a time, and tells of each end twice. */
  private void connect(Event event) {
    boolean traced = event.request != null;
    // Druid tells only of the connects that fail, which would then seem to fail for good.
    boolean useLog =
        logsConnects
            || (summary.logged(Kind.CONNECT_END, false) > 0 && !summary.traces(Kind.CONNECT_END));
    if (!traced) {
      boolean ends = logsConnects && event.kind == Kind.CONNECT_END;
      event.connection = ends ? connecting.remove(event.pool) : "connect-" + event.at;
    }
    if (!traced && event.kind == Kind.CONNECT_START) {
      connecting.put(event.pool, requireNonNull(event.connection));
    }
    if (traced != useLog && event.connection != null && event.pool != null) {
      event.request = null;
      event.thread = null;
      to.accept(event);
    }
  }

  private void validation(Event test) {
    if (test.request == null) {
      pool(test).counts.learn(test);
    }
    if (test.request != null || !summary.traces(Kind.VALIDATION)) {
      test.request = null;
      test.thread = null;
      to.accept(test);
    }
  }

  void finish() {
    pools.values().forEach(Occupancy::finish);
  }
}
