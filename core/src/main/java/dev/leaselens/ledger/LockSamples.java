package dev.leaselens.ledger;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.SlotState;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.ledger.Observation.What;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ties the server's samples of lock waits to the leases on either side of the lock. */
final class LockSamples {
  /** Waiters queue behind each other; a deadlock would make that a ring. */
  private static final int LONGEST_CHAIN = 100;

  private static final int MOST_SESSIONS = 1000;

  private record Seen(Event event, long at) {}

  /** The latest lock wait of each session, for chains that lead through other processes. */
  private final Map<@Nullable String, Seen> latest = new HashMap<>();

  /** Takes the lease that the event names, if any. */
  void record(Event event, @Nullable OpenLease named, long now, List<OpenPool> pools) {
    boolean forLock = "lock".equalsIgnoreCase(event.text(Field.WAIT));
    if (named != null) {
      named.pool.observe(What.ASKED, now, now, event.at, forLock);
    }
    if (forLock) {
      lockWait(event, named, now, pools);
    }
  }

  void lockWait(Event event, @Nullable OpenLease named, long now, List<OpenPool> pools) {
    String session = event.text(Field.SERVER_CONNECTION_ID);
    if (latest.size() == MOST_SESSIONS) {
      latest.clear();
    }
    latest.put(session, new Seen(event, now));
    OpenLease waiter = named != null ? named : lease(event.connection, session, event.pool, pools);
    waiter = waiter != null ? waiter : unidentified(event, pools);
    if (waiter == null) {
      // It may be a lease from before the log, which will show itself when its statement ends.
      for (OpenPool pool : pools) {
        pool.strayLockSeenAt = now;
      }
      return;
    }
    long since = Math.max(waiter.since, Math.min(now, waiter.statements.lockSeenAt));
    waiter.statements.lockSeenAt = now;
    waiter.lockedBy = lease(null, event.text(Field.BLOCKED_BY), event.pool, pools);
    OpenLease holder = waiter.lockedBy;
    for (int i = 0; holder != null && holder.lockedBy != null && i < LONGEST_CHAIN; i++) {
      holder = holder.lockedBy;
    }

    recordHolder(event, waiter, since, now, pools);
    boolean idle = holder != null && holder.isOut() && holder.state.isIdle();
    // Between two quick statements every transaction is idle for a moment.
    if (holder != null && idle && isMost(now - holder.since, now - waiter.since)) {
      String sql = holder.statements.current();
      waiter.pool.observe(
          What.LOCK_BEHIND_IDLE_LEASE, since, now, event.at, false, holder.site, sql);
    } else if (holder == null || holder.statements.lockSeenAt == Long.MIN_VALUE) {
      waiter.pool.observe(What.LOCK_SAMPLE, since, now, event.at, false);
    }
  }

  /** Follows the waits that were seen since that time to the session at their root. */
  private void recordHolder(
      Event event, OpenLease waiter, long since, long now, List<OpenPool> pools) {
    Event last = event;
    String root = event.text(Field.BLOCKED_BY);
    for (int i = 0; root != null; i++) {
      Seen next = latest.get(root);
      if (next == null || next.at < since) {
        break;
      }
      last = next.event;
      root = i < LONGEST_CHAIN ? last.text(Field.BLOCKED_BY) : null;
    }
    String detail =
        root == null ? null : holder(root, last, lease(null, root, event.pool, pools)).detail();
    boolean inferred = "true".equals(last.text(Field.BLOCKER_INFERRED));
    waiter.pool.observe(What.LOCK_HOLDER, now, now, event.at, inferred, waiter.site, detail);
  }

  /** The session with that id, as the wait directly behind it describes it. */
  static Sample holder(String id, Event wait, @Nullable OpenLease own) {
    String about =
        Stream.of(
                wait.text(Field.BLOCKER_STATE),
                own == null || own.site == null ? null : "taken by " + own.site)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(", "));
    String name = "session " + id + (about.isEmpty() ? "" : " (" + about + ")");
    double age =
        wait.has(Field.BLOCKER_AGE_NS) ? (double) wait.nanos(Field.BLOCKER_AGE_NS) : Double.NaN;
    return new Sample(name, "", age, Objects.toString(wait.text(Field.BLOCKER_SQL), ""));
  }

  /**
   * Connections opened before the log have no known server id. Each id that matches none is taken
   * for one of those: the one whose statement has run the longest.
   */
  private static @Nullable OpenLease unidentified(Event event, List<OpenPool> pools) {
    String id = event.text(Field.SERVER_CONNECTION_ID);
    OpenLease longest = null;
    for (OpenPool pool : pools) {
      boolean concerned = event.pool == null || event.pool.equals(pool.summary.id());
      for (OpenLease lease = pool.leases.first();
          concerned && id != null && lease != null;
          lease = lease.later) {
        if (id.equals(lease.statements.assumedServerId)) {
          return lease;
        } else if (lease.state == SlotState.SQL
            && lease.statements.assumedServerId == null
            && (lease.connection == null || lease.connection.serverId == null)
            && (longest == null || lease.since < longest.since)) {
          longest = lease;
        }
      }
    }
    if (longest != null) {
      longest.statements.assumedServerId = id;
    }
    return longest;
  }

  /** Two servers may use one id, so the event's own pool is asked first. */
  private static @Nullable OpenLease lease(
      @Nullable String id,
      @Nullable String serverId,
      @Nullable String poolId,
      List<OpenPool> pools) {
    OpenLease found = null;
    for (OpenPool pool : pools) {
      Connections.Connection connection = pool.connections.find(id, serverId);
      if (connection != null && (found == null || pool.summary.id().equals(poolId))) {
        found = connection.lease;
      }
    }
    return found;
  }
}
