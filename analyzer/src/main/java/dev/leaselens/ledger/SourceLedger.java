package dev.leaselens.ledger;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.BadInputException;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands each event of one source to the book that it belongs in. */
final class SourceLedger implements EventSink {
  private static final int MOST_POOLS = 200;

  /** About 36 years; a stamp further on is corrupt, and would overflow sums of time. */
  private static final long LONGEST_LOG = 1L << 60;

  private final Source source;
  private final Ledger ledger;
  private final Coverage coverage;
  private final List<OpenPool> pools = new ArrayList<>();
  private final Threads threads = new Threads();
  private final AttemptBook attempts;
  private final WaitBook waits;
  private final LeaseBook leases;
  private final Silences silences;
  private long now;

  SourceLedger(Source source, Ledger ledger) {
    this.source = source;
    this.ledger = ledger;
    coverage = source.coverage();
    attempts = new AttemptBook(source, ledger);
    waits = new WaitBook(source, ledger, attempts, threads);
    leases = new LeaseBook(source, ledger, attempts, waits, threads);
    silences = new Silences(source.stops(), pools);
  }

  @Override
  public void accept(Event event) {
    tick(event);
    switch (event.kind) {
      case REQUEST_START -> attempts.requestStart(event, now);
      case REQUEST_END -> requestEnd(event);
      case CHECKOUT_START -> checkoutStart(event, now);
      case CHECKOUT_END -> checkoutEnd(event);
      case SQL_START, SQL_END, FIRST_ROW, RESULT_END, TX_BEGIN, TX_END, CHECKIN, DISCARD ->
          leaseEvent(event);
      default -> rareEvent(event);
    }
    ledger.watch(source, event, now, leases);
  }

  private void tick(Event event) {
    long before = now;
    if (event.time != Event.ABSENT) {
      now = Math.max(before, source.clock().see(event));
      if (now > LONGEST_LOG || source.clock().relative(event.time) < 0) {
        throw new BadInputException(
            ledger.lines().resolve(event.at)
                + ": its time is decades after the log's start; one of the two stamps is wrong");
      }
    }
    coverage.see(event, now);
    silences.between(before, now, event);
  }

  private void rareEvent(Event event) {
    switch (event.kind) {
      case LOG_START -> coverage.logStart(event);
      case LOG_END -> coverage.logEnd(event);
      case POOL_CONFIG -> pool(event).pool.configure(event, now, coverage.hasHead());
      case POOL_SAMPLE -> sample(event);
      case LEASE_OPEN -> leaseOpen(event);
      case CONNECT_START -> {
        OpenAttempt caller = attempts.find(event);
        poolOfConnection(event)
            .connections
            .connectStart(event, now, caller != null && !caller.waits.isEmpty() ? caller : null);
      }
      case CONNECT_END -> poolOfConnection(event).connections.connectEnd(event, now);
      case VALIDATION -> poolOfConnection(event).connections.validation(event, now);
      case CONNECTION_CLOSE -> connectionClose(event);
      case DB_WAIT -> LockSamples.record(event, now, pools, source.notes);
      case PAUSE ->
          source
              .stops()
              .add(
                  new Stops.Stop(
                      Stops.Why.PAUSE, now - event.nanos(Field.DURATION_NS), now, event.at));
      default -> {}
    }
  }

  private void requestEnd(Event event) {
    OpenAttempt attempt = attempts.take(event, now);
    if (attempt.ended) {
      attempts.settle(attempt);
      return;
    }
    for (int i = attempt.waits.size() - 1; i >= 0; i--) {
      OpenWait wait = attempt.waits.get(i);
      boolean gaveUp = event.outcome != null && event.outcome != Outcome.OK;
      if (!gaveUp && (wait.lossMark != coverage.lossMark || waits.mayBeLost(wait))) {
        waits.drop(wait);
      }
    }
    attempts.requestEnd(attempt, event, now);
    for (int i = attempt.leases.size() - 1; i >= 0; i--) {
      leases.requestEnded(attempt.leases.get(i), now);
    }
    attempts.settle(attempt);
  }

  private OpenWait checkoutStart(Event event, long start) {
    silences.arrival(now);
    OpenWait wait = waits.start(pool(event), event, start, now);
    if (wait.attempt.key == null) {
      wait.attempt.label = "checkout " + ledger.lines().resolve(event.at).line();
    }
    return wait;
  }

  private void checkoutEnd(Event event) {
    OpenWait wait = waits.find(event);
    if (wait == null && event.request == null) {
      wait = WaitBook.findAnonymous(pool(event), event);
    }
    if (wait == null && (event.has(Field.WAITED_NS) || event.outcome != Outcome.OK)) {
      coverage.unpairedCheckouts += event.has(Field.WAITED_NS) ? 0 : 1;
      wait = checkoutStart(event, now - event.nanos(Field.WAITED_NS));
    }
    OpenPool pool = wait != null ? wait.pool : pool(event);
    OpenAttempt attempt = wait != null ? wait.attempt : attempts.take(event, now);
    if (wait != null) {
      Connections.Connection connection = pool.connections.find(event.connection, null);
      waits.end(
          wait,
          requireNonNull(event.outcome),
          now,
          event.at,
          connection != null && connection.warmUp);
    } else if (attempt.failure != null) {
      waits.lateAnswer(pool, attempt.site, attempt, true, now, event.at);
    } else {
      coverage.unpairedCheckouts++;
      pool.wasInUse = true;
    }
    String id = event.lease != null || wait == null ? event.lease : wait.lease;
    if (event.outcome == Outcome.OK && id != null) {
      OpenLease lease = new OpenLease(pool, id, now, true, event.at);
      lease.site = wait != null && wait.site != null ? wait.site : event.site;
      pool.grants++;
      leases.open(lease, attempt, event, now);
    }
    attempt.leased |= event.outcome == Outcome.OK;
    attempts.settle(attempt);
  }

  private void leaseEvent(Event event) {
    boolean ends = event.kind == Kind.CHECKIN || event.kind == Kind.DISCARD;
    OpenLease lease = leases.find(event.lease);
    if (lease == null) {
      lease = adopt(event, ends);
    }
    if (lease != null && ends) {
      leases.end(lease, event, now);
    } else if (lease != null) {
      leases.use(lease, event, now);
    }
  }

  /** A lease that the log does not show being granted: from before its start, or in a lost line. */
  private @Nullable OpenLease adopt(Event event, boolean ends) {
    OpenWait wait = waits.find(event);
    if (wait == null && ends && leases.forgotSome()) {
      return null;
    }
    boolean fromBefore = wait == null && coverage.holes() == 0 && attempts.find(event) == null;
    OpenPool pool =
        wait != null ? wait.pool : event.pool != null || pools.size() > 1 ? pool(event) : anyPool();
    OpenAttempt attempt =
        wait != null ? wait.attempt : event.request != null ? attempts.take(event, now) : null;
    if (wait != null) {
      waits.drop(wait);
    }
    if (!coverage.isNumbered() && !(fromBefore && pool.grants == 0)) {
      coverage.lossMark++;
    }
    coverage.leasesFromBefore += fromBefore ? 1 : 0;
    pool.wasInUse = true;
    OpenLease lease =
        new OpenLease(pool, requireNonNull(event.lease), fromBefore ? 0 : now, false, event.at);
    lease.site = wait != null ? wait.site : null;
    lease.relabel(SlotState.UNOBSERVED);
    lease.inherited = true;
    if (attempt != null) {
      attempt.lostLines = true;
    }
    return leases.open(lease, attempt, event, now);
  }

  private void leaseOpen(Event event) {
    if (leases.find(event.lease) == null) {
      OpenPool pool = event.pool != null ? pool(event) : anyPool();
      pool.wasInUse = true;
      OpenLease lease =
          new OpenLease(
              pool, requireNonNull(event.lease), now - event.nanos(Field.HELD_NS), true, event.at);
      lease.site = event.site;
      lease.request = event.request;
      lease.attemptNumber = event.attempt;
      lease.split(SlotState.UNOBSERVED, now);
      lease.inherited = true;
      leases.open(lease, null, event, now);
    }
  }

  private void connectionClose(Event event) {
    OpenPool pool = poolOfConnection(event);
    Connections.Connection connection = pool.connections.get(requireNonNull(event.connection));
    if (connection.lease != null) {
      leases.end(connection.lease, event, now);
    }
    OpenWait oldest = pool.queue.first();
    pool.connections.close(connection, now, event.at, oldest == null ? now : pool.queueSince);
  }

  private void sample(Event event) {
    silences.sample(now);
    OpenPool pool = event.pool != null ? pool(event) : anyPool();
    long excess =
        (long) event.number(Field.ACTIVE, 0) - pool.leases.size() - pool.connections.opening();
    if (excess > 0 && pool.queue.size() > 0) {
      source.notes.add(
          Note.of(Note.What.GAUGE_EXCESS, pool.pool.index(), now, now, event.at, excess), now, now);
    }
  }

  private OpenPool pool(Event event) {
    String id = event.pool != null ? event.pool : "default";
    for (int i = 0; i < pools.size(); i++) {
      Pool pool = pools.get(i).pool;
      if (pool.id == null || pool.id.equals(id)) {
        pool.id = id;
        return pools.get(i);
      }
    }
    if (pools.size() == MOST_POOLS) {
      throw new BadInputException(
          ledger.lines().resolve(event.at)
              + ": more than "
              + MOST_POOLS
              + " pools in one source, which is the limit");
    }
    return newPool(id);
  }

  /** For a line that need not name its pool: the first one, named or yet to be. */
  private OpenPool anyPool() {
    for (OpenPool pool : pools) {
      if (pool.pool.id().equals("default")) {
        return pool;
      }
    }
    return pools.isEmpty() ? newPool(null) : pools.get(0);
  }

  private OpenPool poolOfConnection(Event event) {
    for (int i = 0; event.pool == null && i < pools.size(); i++) {
      if (pools.get(i).connections.find(event.connection, null) != null) {
        return pools.get(i);
      }
    }
    return event.pool != null ? pool(event) : anyPool();
  }

  private OpenPool newPool(@Nullable String id) {
    Pool pool = new Pool(pools.size(), id);
    source.pools().add(pool);
    pools.add(new OpenPool(pool, source.notes));
    return pools.get(pool.index());
  }

  @Override
  public void finish() {
    for (OpenPool pool : pools) {
      leases.judgeOpen(pool, now);
    }
    for (OpenPool pool : pools) {
      for (OpenWait wait; (wait = pool.queue.first()) != null; ) {
        if (waits.mayBeLost(wait)) {
          waits.drop(wait);
          attempts.settle(wait.attempt);
        } else {
          waits.end(wait, Outcome.UNFINISHED, now, wait.at, false);
          attempts.closeUnfinished(wait.attempt, now);
        }
      }
      pool.connections.finish(now);
    }
    for (OpenPool pool : pools) {
      leases.finish(pool, now);
    }
    attempts.finish(now);
    source.finish(now, threads.checkoutsDoNotBlock);
  }
}
