package dev.leaselens.merge;

import dev.leaselens.event.ConnectState;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Majority;
import dev.leaselens.event.Obstacle;
import org.jspecify.annotations.Nullable;

/** Follows what one pool says of its size, and weighs each failure's words against it. */
final class PoolCounts {
  /** A connection or two may be changing hands at the instant that the pool counts. */
  private static final double FULL = 0.85;

  /** c3p0 warns of stuck tasks again and again, each time within a minute. */
  private static final long STUCK_FOR = 60_000_000_000L;

  /** Zero if unknown. */
  int capacity;

  long timeout;
  private int mostConnections;
  private @Nullable Event latest;
  private long lastStuckConnect = Event.ABSENT;
  private long lastFailedTest = Event.ABSENT;
  long lastRefusal = Event.ABSENT;

  /** The pool has, or will be seen to have, that many connections. */
  void hasAtLeast(int connections) {
    mostConnections = Math.max(mostConnections, connections);
  }

  /** Returns whether the settings changed. */
  boolean learn(Event event) {
    int capacityBefore = capacity;
    long timeoutBefore = timeout;
    capacity = event.count(Field.CAPACITY) > 0 ? event.count(Field.CAPACITY) : capacity;
    timeout =
        event.has(Field.CHECKOUT_TIMEOUT_MS) ? event.nanos(Field.CHECKOUT_TIMEOUT_MS) : timeout;
    lastFailedTest = event.kind == Kind.VALIDATION ? event.time : lastFailedTest;
    if (event.kind == Kind.POOL_SAMPLE && Obstacle.of(event) == Obstacle.CONNECTING) {
      lastStuckConnect = event.time;
    }
    latest = event.has(Field.ACTIVE) ? event : latest;
    return capacity != capacityBefore || timeout != timeoutBefore;
  }

  /** The capacity or the most connections that it had. A pool with none has room for one. */
  int slots() {
    return capacity > 0 ? capacity : Math.max(1, mostConnections);
  }

  /** Gives a failure what its words lack and the pool said in another line during its wait. */
  void complete(Event failure, @Nullable Event firstCounts) {
    // In a paste, that line may stand below the failure with no time of its own.
    if (latest == null
        && firstCounts != null
        && firstCounts.time == failure.time
        && isQueue(firstCounts)) {
      latest = firstCounts;
    }
    if (Obstacle.of(failure) == Obstacle.UNSAID && lastStuckConnect >= failure.time - STUCK_FOR) {
      Obstacle.CONNECTING.setOn(failure);
    }
    if (latest == null || failure.has(Field.ACTIVE) || latest.isFailedCheckout()) {
      return;
    }
    // A bare trace shares the time of the line before it, which may be much older.
    boolean justCounted =
        failure.thread != null
            && failure.time != 0
            && failure.time - latest.time < Alignment.SAME_MOMENT;
    boolean inTheWait = latest.time >= failure.time - failure.nanos(Field.WAITED_NS);
    if (justCounted || (inTheWait && isQueue(latest))) {
      failure.take(latest, Field.ACTIVE, Field.TOTAL, Field.WAITING);
    }
  }

  private static boolean isQueue(Event counts) {
    return counts.count(Field.WAITING) > 0
        && counts.count(Field.ACTIVE) >= counts.count(Field.TOTAL);
  }

  /**
   * Whether an event's counts tell how the slots were used. They do not if the pool may have been
   * full or not.
   */
  boolean standsForTheWait(Event event) {
    if (event.isFailedCheckout() && event.has(Field.ACTIVE) && full(event) == null) {
      return false;
    }
    return event.has(Field.ACTIVE) || Obstacle.of(event) == Obstacle.FULL;
  }

  /** What one failed checkout's words prove, as a sample of its pool. */
  Event sample(Event failure, boolean connectsAreLogged) {
    Boolean full = full(failure);
    // HikariCP forgets a failed connect at the next that works, so it cannot have grown since.
    boolean heldBack = Obstacle.of(failure) == Obstacle.SERVER_LIMIT && full == null;
    boolean room =
        failure.has(Field.TOTAL)
            ? heldBack || (Boolean.FALSE.equals(full) && failure.count(Field.TOTAL) < slots())
            : !Boolean.TRUE.equals(full);
    ConnectState connects = room ? connects(failure, connectsAreLogged) : withoutRoom(failure);
    if (Obstacle.of(failure) == Obstacle.LAST_TEST_FAILED
        && failure.count(Field.TOTAL) > failure.count(Field.ACTIVE)
        && Boolean.FALSE.equals(full)
        && connects == ConnectState.UNKNOWN) {
      connects = ConnectState.TEST_FAILED;
    }
    Event sample = failure.derive(Kind.POOL_SAMPLE).set(Field.CONNECTS, connects.name());
    sample.take(failure, Field.WAITED_NS, Field.SECOND_CHECKOUT);
    sample.set(Field.WAITING, failure.count(Field.WAITING));
    sample.site = failure.site;
    if (full != null) {
      sample.set(Field.POOL_FULL, full ? 1 : 0);
    }
    if (Boolean.TRUE.equals(full)) {
      sample.take(failure, Field.TOTAL, Field.CAPACITY);
      sample.take(failure, Field.RUNNING, Field.RUNNING_SAME, Field.RUNNING_FEW);
      sample.sql = failure.sql;
    }
    return connects == ConnectState.FAILED ? sample.take(failure, Field.CONNECT_ERROR) : sample;
  }

  private @Nullable Boolean full(Event failure) {
    Obstacle obstacle = Obstacle.of(failure);
    int active = failure.count(Field.ACTIVE);
    if (obstacle == Obstacle.FULL || obstacle == Obstacle.OWN_CONNECT_FAILED) {
      return obstacle == Obstacle.FULL;
    } else if (active < 0 || (active > 0 && capacity == 0 && !failure.has(Field.TOTAL))) {
      return null;
    } else if (active < FULL * slots()) {
      // With fewer connections than it once had and all of them out, it may just have been shrunk.
      boolean mayBeShrunk = capacity == 0 && active >= failure.count(Field.TOTAL);
      // Druid gives no total, and counts only after the wait, in which it may have been full.
      // A server that refused connects in that wait explains the low count.
      boolean countedLate =
          !failure.has(Field.TOTAL) && lastRefusal < failure.time - failure.nanos(Field.WAITED_NS);
      boolean unsure = (mayBeShrunk || countedLate) && active > 0 && obstacle == Obstacle.UNSAID;
      return unsure ? null : false;
    }
    // All its connections are out, but a failed connect shows that it had wanted more.
    return (capacity == 0 && obstacle != Obstacle.UNSAID) ? null : true;
  }

  /** HikariCP opens a connection whenever it has room and a waiter, and attaches any failure. */
  private static boolean isHikari(Event event) {
    return "hikari".equals(event.text(Field.POOL_KIND));
  }

  private static ConnectState withoutRoom(Event failure) {
    if (Obstacle.of(failure) == Obstacle.FULL) {
      return ConnectState.AMONG_LEASES;
    }
    boolean noCause = failure.has(Field.CAUSE_SHOWN) && Obstacle.of(failure) == Obstacle.UNSAID;
    return isHikari(failure) && failure.has(Field.ACTIVE) && noCause
        ? ConnectState.NONE_FAILED
        : ConnectState.UNKNOWN;
  }

  private ConnectState connects(Event failure, boolean connectsAreLogged) {
    return switch (Obstacle.of(failure)) {
      case OWN_CONNECT_FAILED, LAST_CONNECT_FAILED, SERVER_LIMIT -> ConnectState.FAILED;
      case CONNECTING -> ConnectState.PENDING;
      case FULL -> ConnectState.AMONG_LEASES;
      case UNSAID, LAST_TEST_FAILED ->
          connectsAreLogged || !isHikari(failure) ? ConnectState.UNKNOWN : unexplained(failure);
    };
  }

  private ConnectState unexplained(Event failure) {
    // A bare trace shares the time of the line before it, which then says nothing.
    boolean timed =
        lastFailedTest != Event.ABSENT && (failure.time > lastFailedTest || failure.thread != null);
    boolean afterTest = Obstacle.of(failure) == Obstacle.LAST_TEST_FAILED;
    int total = failure.count(Field.TOTAL);
    long waited = failure.nanos(Field.WAITED_NS);
    if (timed && Majority.isMost(lastFailedTest - (failure.time - waited), waited)) {
      return ConnectState.UNKNOWN; // Most of the wait may have gone on testing dead connections.
    } else if (!failure.has(Field.CAUSE_SHOWN) && !afterTest) {
      return total == 0 ? ConnectState.NONE_OPEN : ConnectState.UNKNOWN;
    }
    boolean mostlyEmpty = total == 0 || (total > 0 && Majority.isMost(capacity - total, capacity));
    return mostlyEmpty || (timed && afterTest) ? ConnectState.PENDING : ConnectState.UNKNOWN;
  }
}
