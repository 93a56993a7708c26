package dev.leaselens.ledger;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Phase;
import dev.leaselens.api.SlotState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lease that is out. It cuts its life into segments, and relabels the open one when a later event
 * shows what it really was: only {@code result_end} may reveal that a result was being read.
 */
final class OpenLease extends IntrusiveList.Link<OpenLease> {
  final OpenPool pool;
  final String id;
  final long start;
  final boolean startKnown;
  final long line;
  @Nullable OpenAttempt attempt;
  @Nullable String request;
  int attemptNumber = 1;
  @Nullable String site;
  @Nullable String route;
  Caller caller;
  Connections.@Nullable Connection connection;
  long order;
  int siblings;

  /** It was granted out of sight, so a statement may be running that was not seen to start. */
  boolean inherited;

  List<Segment> segments = new ArrayList<>(8);
  SlotState state = SlotState.HELD;
  Segment.Mark mark = Segment.Mark.NONE;
  long since;
  long sinceLine;
  long lastLine;
  int lossMark;
  @Nullable String thread;

  final Statements statements = new Statements();

  /** Checkouts that its holder began while holding it, and that still wait. */
  int nestedWaits;

  /** A checkout that its holder began; it counts once the lease is seen to outlast its start. */
  record Nesting(@Nullable String innerSite, long start, long line, boolean sure) {}

  @Nullable Nesting nesting;

  /** The lease that holds the lock which it waits for. */
  @Nullable OpenLease lockedBy;

  /** Its request had begun, and had not ended, when the lease or the log did. */
  boolean requestRuns;

  long requestEnd = Long.MAX_VALUE;
  boolean lossBeforeRequestEnd;

  /** When it gave up its slot; it may still await a late checkin. */
  long end = Long.MAX_VALUE;

  boolean closed;
  int outlastedBy;

  OpenLease(OpenPool pool, String id, long start, boolean startKnown, long line) {
    this.pool = pool;
    this.id = id;
    this.start = start;
    this.startKnown = startKnown;
    this.line = line;
    caller = new Caller(start, 0, 0, false);
    since = start;
    sinceLine = line;
    lastLine = line;
  }

  boolean isOut() {
    return end == Long.MAX_VALUE;
  }

  /** Ends the open segment. Call it before changing what the lease is doing. */
  void cut(long now) {

    if (attempt != null) {
      attempt.advance(now);
    }
    boolean inTransaction = state == SlotState.RESULT && statements.transactions > 0;
    endSegment(state, inTransaction ? Segment.Mark.IN_TRANSACTION : mark, now);
  }

  private void endSegment(SlotState as, Segment.Mark marked, long until) {
    long to = Math.min(until, end);
    if (to > since) {
      segments.add(new Segment(as, marked, since, to, statements.current(), sinceLine));
      since = to;
    }
  }

  /** Opens the next segment, in whatever state the lease is now. */
  void resume(long line) {
    relabel(statements.state(nestedWaits > 0));
    sinceLine = line;
  }

  void relabel(SlotState next) {
    if (attempt != null && isOut() && next != state) {
      attempt.count(state.phase(), -1);
      attempt.count(next.phase(), 1);
    }
    state = next;
    mark = Segment.Mark.NONE;
  }

  void relabelLastIfIdle(SlotState next, long endingAt) {
    int last = segments.size() - 1;
    if (last >= 0 && segments.get(last).to() == endingAt && segments.get(last).state().isIdle()) {
      segments.set(last, segments.get(last).as(next, Segment.Mark.NONE));
    }
  }

  /** Gives the open segment another state up to a time, and leaves the rest as it is. */
  void split(SlotState first, long until) {
    endSegment(first, Segment.Mark.NONE, until);
  }

  /**
   * A result that never ends stood idle, if the holder's samples show that for most of the time.
   */
  void settleOpenResult(long now) {
    long unread = statements.unreadFrom;
    if (unread < now && isMost(Math.min(now, statements.unreadUntil) - unread, now - unread)) {
      if (state == SlotState.RESULT) {
        split(SlotState.RESULT, unread);
        relabel(statements.transactions > 0 ? SlotState.IDLE_IN_TRANSACTION : SlotState.HELD);
      }
      resultUnreadSince(unread);
    }
  }

  /** From that time on no row of one result was read, so it only stood idle. Others' rows count. */
  void resultUnreadSince(long lastRow) {
    for (int i = segments.size() - 1; i >= 0 && segments.get(i).to() > lastRow; i--) {
      Segment segment = segments.get(i);
      long time =
          segment.from() < statements.readFrom ? lastRow : Math.max(lastRow, statements.readUntil);
      if (segment.state() == SlotState.RESULT && time < segment.to()) {
        boolean inTransaction = segment.mark() == Segment.Mark.IN_TRANSACTION;
        SlotState idle = inTransaction ? SlotState.IDLE_IN_TRANSACTION : SlotState.HELD;
        Segment unread = segment.part(idle, Math.max(time, segment.from()), segment.to());
        segments.set(i, unread);
        if (time > segment.from()) {
          segments.add(i, segment.part(SlotState.RESULT, segment.from(), time));
        }
        if (attempt != null) {
          attempt.move(unread.length(), Phase.RESULT, Phase.HELD);
        }
      }
    }
  }

  Blocker asBlocker(long overlap) {
    return new Blocker(id, request, attemptNumber, site, statements.lastShown, overlap, line);
  }

  /** Hands over the segments so far. */
  Lease take(Lease.Ending ending) {
    Lease lease =
        new Lease(
            pool.index(),
            id,
            request,
            attemptNumber,
            connection == null ? null : connection.id,
            site,
            route,
            caller,
            start,
            startKnown,
            since,
            ending,
            statements.count,
            siblings,
            line,
            lastLine,
            segments);
    segments = ending == Lease.Ending.CONTINUES ? new ArrayList<>() : List.of();
    return lease;
  }
}
