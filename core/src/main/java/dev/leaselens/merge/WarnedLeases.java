package dev.leaselens.merge;

import dev.leaselens.api.Outcome;
import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.store.Sorted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The leases that a pool warned of or took back. A warning is only a timer: it shows that a lease
 * was out that long, and nothing of what it did.
 */
final class WarnedLeases {
  private static final int MOST = 100_000;

  /** One of them. Its start is the warning's time if the log does not say how long the timer is. */
  static final class Lease {
    final Event warning;
    long start;
    @Nullable Event end;
    @Nullable Event statement;

    /** The grant in the spans that fits it best. */
    private @Nullable Event grant;

    private Lease(Event warning, long held) {
      this.warning = warning;
      start = warning.time - held;
    }

    boolean startIsKnown() {
      return start < warning.time;
    }
  }

  final List<Lease> all = new ArrayList<>();
  private final Map<@Nullable String, Long> thresholds = new HashMap<>();
  private final Map<@Nullable String, Lease> out = new HashMap<>();
  private final Map<@Nullable String, List<Lease>> byThread = new HashMap<>();
  private final Map<@Nullable String, Lease> byGrant = new HashMap<>();

  /** Takes events in time order. */
  void see(Event event, StampStyle stamps) {
    if (event.has(Field.LEAK_THRESHOLD_NS) && stamps != StampStyle.NONE) {
      thresholds.put(event.pool, event.nanos(Field.LEAK_THRESHOLD_NS));
    } else if (event.kind == Kind.POOL_START) {
      List.copyOf(out.values()).stream()
          .filter(lease -> Objects.equals(lease.warning.pool, event.pool))
          .forEach(lease -> end(lease.warning.connection, event));
    } else if (event.kind == Kind.WARNED_LEASE_RETURNED) {
      end(event.connection, event);
    } else if (event.kind == Kind.LEASE_ABANDONED && all.size() < MOST) {
      all.add(new Lease(event, event.nanos(Field.HELD_NS)));
      all.get(all.size() - 1).end = event;
    } else if (event.kind == Kind.LEASE_WARNING && all.size() < MOST) {
      Lease lease = new Lease(event, thresholds.getOrDefault(event.pool, 0L));
      end(event.connection, event);
      out.put(event.connection, lease);
      all.add(lease);
      if (lease.startIsKnown()) {
        byThread.computeIfAbsent(event.thread, unused -> new ArrayList<>()).add(lease);
      }
    }
  }

  private void end(@Nullable String connection, Event end) {
    Lease lease = out.remove(connection);
    if (lease != null) {
      lease.end = end;
    }
  }

  /** Finds them among the leases that spans show, and adds the returns that the log shows. */
  void findIn(Iterable<Event> traced, PoolNames names, Consumer<Event> to) {
    for (Event event : all.isEmpty() ? List.<Event>of() : traced) {
      if (event.kind == Kind.CHECKOUT_END && event.outcome == Outcome.OK) {
        offer(event);
      }
    }
    for (Lease lease : all) {
      if (lease.grant != null) {
        byGrant.put(lease.grant.lease, lease);
        names.learnCode(lease.grant.site, lease.warning.site);
      }
    }
    for (Event use : byGrant.isEmpty() ? List.<Event>of() : traced) {
      Lease lease = use.kind == Kind.LAST_USE ? byGrant.get(use.lease) : null;
      if (lease != null && lease.end != null) {
        Event checkin = Event.of(Kind.CHECKIN, Math.max(use.time, lease.end.time), lease.end.at);
        checkin.lease = use.lease;
        to.accept(checkin);
      }
    }
  }

  /** A timer starts just before the checkout's span ends. It may fire late, but never early. */
  private void offer(Event grant) {
    List<Lease> onThread = byThread.getOrDefault(grant.thread, List.of());
    int first =
        Sorted.firstFrom(onThread, lease -> lease.start, grant.time - Alignment.SAME_MOMENT);
    for (Lease lease : onThread.subList(first, onThread.size())) {
      long late = lease.start - grant.time;
      long timer = lease.warning.time - lease.start;
      if (late > timer) {
        return; // This grant would have been warned of long before.

      } else if (lease.grant == null || Math.abs(late) < Math.abs(lease.start - lease.grant.time)) {
        lease.grant = grant;
      }
    }
  }

  boolean isWarned(@Nullable String tracedLease) {
    return byGrant.containsKey(tracedLease);
  }

  /** Makes their events, where no spans show them. */
  void asLeases(Consumer<Event> to) {
    for (int i = 0; i < all.size(); i++) {
      Lease lease = all.get(i);
      Event open = lease.warning.derive(Kind.LEASE_OPEN);
      open.time = lease.start;
      open.site = lease.warning.site;
      SlowLeases.lease("warned-" + (i + 1), open, lease.statement, lease.end, to);
    }
  }
}
