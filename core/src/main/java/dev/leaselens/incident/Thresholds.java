package dev.leaselens.incident;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Outcome;
import dev.leaselens.api.Phase;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.TypicalDuration;
import dev.leaselens.ledger.Wait;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * When waiting or working counts as a stall. Every default is a multiple of something in the log,
 * so that no verdict depends on the log's time scale.
 */
public final class Thresholds {
  /** "Far slower than usual". Healthy bursts queue for a few holds; this leaves them room. */
  private static final int FAR = 10;

  /** A wait that uses less than this part of its timeout is no stall, however quick leases are. */
  private static final int TIMEOUT_PARTS = 100;

  /** Fewer leases or attempts than this may all be part of the trouble. */
  private static final int FEWEST_TO_JUDGE = 5;

  /** The one fixed time. It stands in only where a log is too short to show what is usual. */
  private static final long WITHOUT_A_STANDARD = 1_000_000_000;

  /** Where nobody queues, trouble must last this many stall thresholds: machines have hiccups. */
  private static final int OUTAGE = 5;

  /** Round stamps in a log of fewer ticks than this were chosen, and show no coarse clock. */
  private static final int FEWEST_TICKS = 1000;

  private final Source source;
  private final long chosen;
  private final long[] waits;
  private final long work;
  private final WarmUp warmUp;
  private final Map<@Nullable String, Long> workByRoute = new HashMap<>();

  /** Takes the user's threshold in nanoseconds, or zero for the defaults. */
  public Thresholds(Source source, long chosen) {
    this.source = source;
    this.chosen = chosen;
    waits = new long[source.pools().size()];
    long floor = FAR * source.clock().resolution();
    for (Pool pool : source.pools()) {
      waits[pool.index()] = chosen > 0 ? chosen : defaultWait(pool);
      floor = Math.max(floor, pool.timeoutAt(source.end()) / TIMEOUT_PARTS);
    }
    work = chosen > 0 ? chosen : Math.max(floor, defaultWork());
    for (Map.Entry<@Nullable String, TypicalDuration> route : source.workByRoute().entrySet()) {
      if (chosen == 0 && route.getValue().count() >= FEWEST_TO_JUDGE) {
        workByRoute.put(route.getKey(), Math.max(work, FAR * route.getValue().usual()));
      }
    }
    warmUp = new WarmUp(source);
    if (chosen == 0) {
      warmUp.find(shortest(), this::isSlow);
    }
  }

  /** How many attempts were slow only while the process warmed up, and so are not stalled. */
  public long slowInWarmUp() {
    return warmUp.count(attempt -> warmUp.excuses(attempt) && isSlow(attempt));
  }

  private long defaultWork() {
    TypicalDuration usual = source.work();
    if (usual.count() >= FEWEST_TO_JUDGE) {
      return FAR * usual.usual();
    } else if (source.coverage().showsOnlyFailures()) {
      return Long.MAX_VALUE;
    }
    return Math.max(WITHOUT_A_STANDARD, usual.count() > 1 ? FAR * usual.usual() : 0);
  }

  private long defaultWait(Pool pool) {
    long timeout = pool.timeoutAt(source.end());
    // Snapshots have no waits to go by, and may be hours apart.
    boolean snapshots = source.coverage().showsOnlyFailures() && source.attempts().size() == 0;
    long mostOfTheLog = snapshots ? WITHOUT_A_STANDARD : Math.max(1, source.end() / 2);
    long threshold =
        knowsUsualHold(pool) ? byUsualHold(pool, timeout) : timeout > 0 ? timeout : mostOfTheLog;

    boolean few = pool.holds().count() < FEWEST_TO_JUDGE && !source.coverage().showsOnlyFailures();
    // People attach to a process that is in trouble, so all of its leases may be slow ones.
    return few || source.coverage().isAttached()
        ? Math.min(threshold, Math.max(WITHOUT_A_STANDARD, timeout / TIMEOUT_PARTS))
        : threshold;
  }

  private long byUsualHold(Pool pool, long timeout) {
    long hold = pool.holds().usual();
    // A log with no calm at all inflates what is usual; there, most checkouts dwarf most leases.
    if (pool.waits().median() > FAR * pool.holds().median()) {
      hold = pool.holds().typical();
    }
    long far = Math.max(FAR * Math.max(hold, coarseness()), timeout / TIMEOUT_PARTS);
    return timeout > 0 ? Math.min(far, timeout) : far;
  }

  private boolean knowsUsualHold(Pool pool) {
    return pool.holds().count() > 0 && !source.coverage().showsOnlyFailures();
  }

  /** Leases shorter than the clock's tick look like no time at all. */
  private long coarseness() {
    return Math.min(source.clock().resolution(), Math.max(1, source.end() / FEWEST_TICKS));
  }

  public boolean isChosen() {
    return chosen > 0;
  }

  /** A longer checkout of that pool is a stall. */
  public long forWait(int pool) {
    return waits[pool];
  }

  /** How long trouble in that pool must last to be an incident though nobody queues. */
  long outage(int pool) {
    return OUTAGE * waits[pool];
  }

  /** A longer attempt is stalled; {@link Long#MAX_VALUE} if the input shows only failures. */
  public long forAttempt() {
    return work;
  }

  /** Whether that route's attempts are measured by its own, and not by those of other routes. */
  boolean knowsUsual(@Nullable String route) {
    return route == null || isChosen() || workByRoute.containsKey(route);
  }

  /** Nothing shorter is stalled, unless it failed. */
  public long shortest() {
    long shortest = work;
    for (long wait : waits) {
      shortest = Math.min(shortest, wait);
    }
    return shortest;
  }

  public boolean isStall(Wait wait) {
    return wait.failed() || (isSlow(wait) && wait.start() > warmUp.end);
  }

  private boolean isSlow(Wait wait) {
    return wait.failed() || (wait.length() > waits[wait.pool()] && (!wait.warmUp() || chosen > 0));
  }

  /** Whether the caller queued, however briefly, and was not just handed a connection. */
  public boolean isNoticeable(Wait wait) {
    return wait.failed() || wait.length() > waits[wait.pool()] / FAR;
  }

  public boolean isStalled(Attempt attempt) {
    Wait wait = attempt.worstWait();
    return (wait != null && isStall(wait)) || (isSlow(attempt) && !warmUp.excuses(attempt));
  }

  private boolean isSlow(Attempt attempt) {
    Wait wait = attempt.worstWait();
    if (wait != null && isSlow(wait)) {
      return true;
    } else if (attempt.anonymous() && (source.hasRequests() || isKeptForGood(attempt))) {
      return false; // A listener or the like: nobody waits for it to finish.
    } else if (attempt.gaveUp()) {
      return true;
    } else if (chosen == 0 && source.work().count() < FEWEST_TO_JUDGE && heldByChoice(attempt)) {
      return false;
    }
    long length =
        attempt.length() - (wait != null && wait.warmUp() && chosen == 0 ? wait.length() : 0);
    if (length > work && !attempt.whole()) {
      // Its end may be among lost lines, and only seem to come after them.
      for (Interruption each : source.interruptions().within(attempt.start(), attempt.end())) {
        length -=
            each.why() == Interruption.Why.LOST ? each.overlap(attempt.start(), attempt.end()) : 0;
      }
    }

    return length > work
        && length > workByRoute.getOrDefault(attempt.route(), work)
        && (wait == null || !isMost(attempt.waited(), length) || length > waits[wait.pool()]);
  }

  /** With nothing to compare, a finished attempt that mostly held its lease waited for nothing. */
  private static boolean heldByChoice(Attempt attempt) {
    long own = attempt.in(Phase.HELD) + attempt.in(Phase.APP);
    return attempt.outcome() != Outcome.UNFINISHED && isMost(own, attempt.length());
  }

  static boolean isKeptForGood(Attempt attempt) {
    return attempt.outcome() == Outcome.UNFINISHED
        && !isMost(attempt.in(Phase.SQL), attempt.length());
  }

  /** A longer lease is out of the ordinary whatever its site usually does. */
  public long overlong(Pool pool) {
    long timeout = pool.timeoutAt(source.end());
    long far = !knowsUsualHold(pool) ? 0 : FAR * Math.max(pool.holds().typical(), coarseness());
    return timeout > 0 ? Math.min(far, timeout) : far;
  }
}
