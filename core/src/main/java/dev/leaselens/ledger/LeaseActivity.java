package dev.leaselens.ledger;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Failure;
import dev.leaselens.api.Outcome;
import dev.leaselens.api.SlotState;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventCategory;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.SqlShape;
import dev.leaselens.sql.TransactionControl;
import java.util.Objects;

/** Applies statement, result and transaction events to a lease. */
final class LeaseActivity {
  /** Nobody works slowly through so few rows: the result was left open, and something else done. */
  private static final int READ_AT_ONCE = 1;

  private final Coverage coverage;

  LeaseActivity(Coverage coverage) {
    this.coverage = coverage;
  }

  /** Applies the event; {@code afterLoss} says that lines were lost since the lease's last one. */
  void apply(OpenLease lease, Event event, long now, boolean afterLoss) {
    switch (event.kind) {
      case SQL_START -> sqlStart(lease, event, now, afterLoss);
      case SQL_END -> sqlEnd(lease, event, now, afterLoss);
      case FIRST_ROW -> firstRow(lease, event, now);
      case RESULT_END -> resultEnd(lease, event, now, afterLoss);
      default -> transaction(lease, event, now, afterLoss);
    }
    lease.inherited = false;
    lease.resume(event.at);
    if (lease.statements.rowsUnseen && lease.state.isIdle()) {
      lease.mark = Segment.Mark.UNEXPLAINED;
    }
  }

  private static void transaction(OpenLease lease, Event event, long now, boolean afterLoss) {
    lease.cut(now);
    if (event.kind == Kind.TX_BEGIN) {
      lease.statements.transactions = afterLoss ? 1 : lease.statements.transactions + 1;
    } else {
      endTransaction(lease, now);
    }
  }

  private void sqlStart(OpenLease lease, Event event, long now, boolean afterLoss) {
    Statements statements = lease.statements;
    if (afterLoss && (statements.running > 0 || statements.resultOpen)) {
      lease.relabel(SlotState.UNKNOWN);
      statements.forgetRunning();
    }
    // One sent while another runs only queues; the other's end may yet say what it waited for.
    if (lease.state != SlotState.SQL) {
      lease.cut(now);
    }
    String sql = event.sql;
    TransactionControl control = TransactionControl.of(sql);
    if (control != null
        && !coverage.hasSeen(EventCategory.TX)
        && !coverage.observes(EventCategory.TX)) {
      if (control.begins()) {
        statements.transactions = 1;
      } else if (statements.transactions > 0 || control.commits()) {
        endTransaction(lease, now);
      }
    }
    String asSent = event.text(Field.SQL_AS_SENT);
    statements.start(sql, asSent != null ? asSent : sql, control != null, now);
    statements.latestId = event.statement;
    statements.rowsUnseen = coverage.isReconstructed() && sql != null && SqlShape.returnsRows(sql);
    // Without ids, later result events are the new statement's, so the old result is out of sight.
    statements.resultOpen &= event.statement != null && (control == null || !control.ends());
  }

  private void sqlEnd(OpenLease lease, Event event, long now, boolean afterLoss) {
    Statements statements = lease.statements;
    if (statements.running == 0 && (afterLoss || lease.inherited)) {
      lease.split(SlotState.UNKNOWN, afterLoss ? coverage.lastHoleTime : lease.since);
      lease.relabel(SlotState.SQL);
      statements.lockSeenAt = lease.inherited ? lease.pool.strayLockSeenAt : statements.lockSeenAt;
    }
    boolean failed = event.outcome != null && event.outcome != Outcome.OK;
    if (coverage.hasSlowLog() && event.has(Field.SLOW_EXPECTED)) {
      slowLogShows(lease, event);
    }
    if (failed || statements.lockSeenAt != Long.MIN_VALUE) {
      explain(lease, event, failed, now);
    }
    lease.cut(now);
    statementEnds(lease, failed, now);
    String sql = statements.current();
    OpenAttempt attempt = lease.attempt;
    statements.lastFailed = event.outcome == Outcome.ERROR;
    // The ROLLBACK after a failed statement does not make up for it.
    if (attempt != null && (statements.lastFailed || statements.isOrdinary(sql))) {
      attempt.lastStatementFailed = statements.lastFailed;
    }
    statements.end(now);
    lease.lockedBy = null;
  }

  /** Keeps the running statement as its attempt's own, if it is the longest so far. */
  static void statementEnds(OpenLease lease, boolean failed, long now) {
    Statements statements = lease.statements;
    OpenAttempt attempt = lease.attempt;
    if (attempt != null
        && statements.running > 0
        && now - statements.startedAt > attempt.longestSql) {
      String sql = statements.current();
      attempt.longestSql = now - statements.startedAt;
      attempt.longestSqlFailed = failed;
      attempt.sql =
          statements.running == 1 && statements.isOrdinary(sql) ? statements.lastShown : sql;
    }
  }

  private static void slowLogShows(OpenLease lease, Event event) {
    String entry = event.text(Field.SLOW_ENTRY);
    OpenAttempt attempt = lease.attempt;
    if (attempt != null) {
      attempt.slowExpected = true;
      attempt.slowEntry =
          attempt.slowEntry == 0 && entry != null ? Long.parseLong(entry) : attempt.slowEntry;
    }
    if (lease.state == SlotState.SQL && event.has(Field.WAIT)) {
      lease.relabel(SlotState.LOCK_WAIT);
    } else if (lease.state == SlotState.SQL && event.has(Field.FEW_ROWS)) {
      lease.mark = Segment.Mark.FEW_ROWS;
    }
  }

  private static void explain(OpenLease lease, Event event, boolean failed, long now) {
    if (lease.state == SlotState.SQL && failed && SqlErrors.isLock(event)) {
      lease.relabel(SlotState.LOCK_WAIT);
    } else {
      splitLockWait(lease, now);
    }
    if (failed && lease.state == SlotState.SQL && SqlErrors.isConnection(event)) {
      lease.mark = Segment.Mark.BROKEN;
    } else if (failed && lease.state.isStatement() && lease.mark == Segment.Mark.NONE) {
      lease.mark = Segment.Mark.FAILED;
    }
    if (lease.attempt != null && event.outcome == Outcome.TIMEOUT) {
      lease.attempt.fail(Failure.STATEMENT_TIMEOUT);
    } else if (lease.attempt != null && event.outcome == Outcome.CANCELLED) {
      lease.attempt.fail(Failure.STATEMENT_CANCELLED);
    }
  }

  /** A statement waited up to the last sample that saw it; to its end, unless most came after. */
  static void splitLockWait(OpenLease lease, long now) {
    long seen = lease.statements.lockSeenAt;
    if (lease.state == SlotState.SQL && seen >= lease.since) {
      if (!isMost(now - seen, now - lease.since)) {
        lease.relabel(SlotState.LOCK_WAIT);
      } else {
        lease.split(SlotState.LOCK_WAIT, seen);
      }
    }
  }

  private static void firstRow(OpenLease lease, Event event, long now) {
    Statements statements = lease.statements;
    boolean latest = event.statement == null || event.statement.equals(statements.latestId);
    if (lease.state.isIdle() || lease.state == SlotState.UNOBSERVED) {
      lease.relabel(SlotState.RESULT);
    }
    lease.cut(now);
    statements.unreadFrom = Long.MAX_VALUE;
    statements.streaming = latest && statements.running == 1;
    if (!statements.resultOpen) {
      statements.resultOpen = true;
      statements.resultId = event.statement;
      statements.resultSince = now;
    }
  }

  private static void resultEnd(OpenLease lease, Event event, long now, boolean afterLoss) {
    Statements statements = lease.statements;
    if (lease.state.isIdle() || lease.state == SlotState.UNOBSERVED) {
      lease.relabel(SlotState.RESULT);
    } else if (lease.state == SlotState.SQL && statements.startedAt == now) {
      // On a coarse clock, the next statement's start comes before this result's end.
      lease.relabelLastIfIdle(SlotState.RESULT, now);
    } else if (afterLoss && lease.state == SlotState.SQL) {
      lease.relabel(SlotState.UNKNOWN);
      statements.forgetRunning();
    }
    // Time inside the driver, waiting for rows, is the database's and not the reader's.
    if (lease.state == SlotState.RESULT
        && event.fetchNs > 0
        && isMost(event.fetchNs, now - lease.since)) {
      lease.split(SlotState.SQL, lease.since + Math.min(event.fetchNs, now - lease.since));
    }

    long readSince = lease.since;
    lease.cut(now);
    boolean named = event.statement != null && statements.resultId != null;
    boolean another = named && !Objects.equals(event.statement, statements.resultId);
    long opened = !another && (named || statements.resultOpen) ? statements.resultSince : readSince;
    long lastRow = now - event.nanos(Field.UNREAD_NS);
    if (event.rows >= 0 && event.rows <= READ_AT_ONCE) {
      lastRow = Math.min(lastRow, opened);
    } else if (lastRow - opened > statements.readUntil - statements.readFrom) {
      statements.readFrom = opened;
      statements.readUntil = lastRow;
    }
    statements.resultOpen &= another;
    // An earlier result that is still open may be the one that is read, and its end will tell.
    if (!statements.resultOpen) {
      lease.resultUnreadSince(lastRow);
    }
    statements.unreadFrom = Long.MAX_VALUE;
    statements.rowsUnseen = false;
    statements.streaming = false;
  }

  /** An end with no begin shows that one was open all the same, from the first statement on. */
  private static void endTransaction(OpenLease lease, long now) {
    Statements statements = lease.statements;
    if (statements.transactions == 0) {
      for (int i = lease.segments.size() - 1; i >= 0; i--) {
        Segment segment = lease.segments.get(i);
        if (segment.from() < statements.noTransactionSince) {
          break;
        } else if (segment.state() == SlotState.HELD && segment.sql() != null) {
          lease.segments.set(i, segment.as(SlotState.IDLE_IN_TRANSACTION, segment.mark()));
        }
      }
    }
    statements.transactions = Math.max(0, statements.transactions - 1);
    statements.noTransactionSince = now;
  }
}
