package dev.leaselens.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.SlotState;
import dev.leaselens.event.Activity;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.SqlShape;
import dev.leaselens.ledger.Observation.What;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a server's list or log says of its sessions. They are those of all its clients, so
 * where the source shows its leases, only a session that is one of them counts.
 */
record ServerSessions(Source source, OpenPools pools, LockSamples locks) {
  /** A list's time is rough, so a statement may seem up to this many times too young. */
  private static final int ROUGH_AGE = 2;

  void session(Event event, long now) {
    OpenPool unseen = withUnseenLeases(event);
    if (unseen != null) {
      observe(event, unseen, now);
      return;
    }
    Activity activity = Activity.of(event);
    OpenLease lease = activity.runsStatement() ? lease(event, now) : null;
    if (lease == null) {
      return;
    }
    observe(event, lease.pool, now);
    if (event.has(Field.LIST) && activity != Activity.RUNNING_OR_LOCKED) {
      // A log is no such answer: it tells of no statement that did not wait.
      lease.pool.observe(What.ASKED, lease.since, now, event.at, activity == Activity.LOCKED);
    }
    if (activity == Activity.LOCKED) {
      locks.lockWait(event, lease, now, pools.all());
      // A log tells how long the wait went on; a list does not.
      lease.statements.lockSeenAt =
          now + (event.has(Field.LIST) ? 0 : event.nanos(Field.DURATION_NS));
    }
  }

  /** A pool with more leases than the input shows, so that any session may be one of them. */
  private @Nullable OpenPool withUnseenLeases(Event event) {
    if (source.coverage().showsOnlyFailures()) {
      return pools.namedOrAny(event);
    }
    return pools.all().stream()
        .filter(pool -> source.coverage().isAttached() && pool.lastExcess > pool.leases.size())
        .max(Comparator.comparingInt(pool -> pool.queue.size()))
        .orElse(null);
  }

  private void observe(Event event, OpenPool pool, long now) {
    long from = now - event.nanos(Field.SINCE_NS);
    long to = now + event.nanos(Field.DURATION_NS);
    double age = event.number(Field.AGE_NS, Double.NaN);
    source.add(
        new Observation(
            What.SESSION,
            pool.index(),
            from,
            to,
            event.at,
            age,
            null,
            ServerSession.detail(event)));
  }

  /** The lease whose running statement agrees with it in two of connection, text and age. */
  private @Nullable OpenLease lease(Event session, long now) {
    String id = session.text(Field.SERVER_CONNECTION_ID);
    OpenLease unidentified = null;
    for (OpenPool pool : pools.all()) {
      for (OpenLease lease = pool.leases.first(); lease != null; lease = lease.later) {
        String own = lease.connection == null ? null : lease.connection.serverId;
        own = own != null ? own : lease.statements.assumedServerId;
        if (lease.state != SlotState.SQL || (own != null && !own.equals(id))) {
          continue;
        }
        String sql = lease.statements.current();
        boolean sameText = sql != null && session.sql != null && SqlShape.isSame(sql, session.sql);
        boolean oldEnough =
            session.has(Field.AGE_NS)
                && ROUGH_AGE * (now - lease.since) >= session.nanos(Field.AGE_NS);
        if (own != null && (sameText || oldEnough)) {
          return lease;
        } else if (own == null && unidentified == null && sameText && oldEnough) {
          unidentified = lease;
        }
      }
    }
    if (unidentified != null) {
      unidentified.statements.assumedServerId = requireNonNullElse(id, "");
    }
    return unidentified;
  }

  void refusal(Event event, long now) {
    pools
        .namedOrAny(event)
        .observe(What.REFUSAL, now, now, event.at, false, null, ConnectErrors.of(event));
  }
}
