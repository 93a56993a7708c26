package dev.leaselens.diagnosis;

import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.AttemptDiagnosis.BlockingLease;
import dev.leaselens.api.AttemptDiagnosis.Checkout;
import dev.leaselens.api.AttemptDiagnosis.SlowLog;
import dev.leaselens.api.AttemptDiagnosis.SqlSent;
import dev.leaselens.api.Failure;
import dev.leaselens.api.Incident;
import dev.leaselens.api.Outcome;
import dev.leaselens.api.Phase;
import dev.leaselens.api.SlotState;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Majority;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Blocker;
import dev.leaselens.ledger.Coverage;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one of the ledger's attempts in the light of what its source can show. */
record AttemptFinding(Source source, Attempt attempt) {
  /**
   * As a value.
   *
   * @param slots what the pool's slots did during its worst wait, if it stalled there
   */
  AttemptDiagnosis value(
      boolean stalled, @Nullable Incident incident, @Nullable SlotAccount slots) {
    Map<Phase, Long> phases = new EnumMap<>(Phase.class);
    for (Phase phase : Phase.ALL) {
      if (in(phase) > 0) {
        phases.put(phase, in(phase));
      }
    }
    Wait wait = attempt.worstWait();

    Lines lines = source.lines();
    return new AttemptDiagnosis(
        source.name(),
        attempt.request(),
        attempt.number(),
        attempt.name(),
        attempt.site(),
        attempt.thread(),
        attempt.pool() < 0 ? null : source.pools().get(attempt.pool()).id(),
        Values.span(source, attempt.start(), attempt.end()),
        isTimed(),
        attempt.outcome(),
        attempt.failure(),
        stalled ? stalledIn() : null,
        phases,
        sqlSent(),
        attempt.sql(),
        slowLog(),
        wait == null
            ? null
            : new Checkout(
                wait.start(),
                wait.end(),
                wait.outcome(),
                wait.queue(),
                slots != null && isTimed() ? Values.slots(slots) : null,
                lines.resolve(wait.line()),
                lines.resolve(wait.endLine())),
        wait == null || slots == null ? List.of() : blockedBy(wait, slots, incident),
        incident,
        lines.resolve(attempt.line()));
  }

  /** Where its checkout or statement failed, and otherwise its longest phase. */
  Phase stalledIn() {
    Wait wait = attempt.worstWait();
    Phase waiting = in(Phase.CONNECT) > in(Phase.CHECKOUT) ? Phase.CONNECT : Phase.CHECKOUT;
    if (wait != null && wait.failed()) {
      return waiting;
    } else if (attempt.failure() == Failure.STATEMENT_TIMEOUT
        || attempt.failure() == Failure.STATEMENT_CANCELLED) {
      return Phase.SQL;
    }
    Phase longest = Phase.UNKNOWN;
    for (Phase phase : Phase.ALL) {
      longest = in(phase) > in(longest) ? phase : longest;
    }
    if (in(Phase.CONNECT) + in(Phase.CHECKOUT) > in(longest)) {
      longest = waiting;
    }
    return longest;
  }

  /**
   * The time in a phase. "Held" and "app" claim an absence, so they need a log that can show one.
   */
  long in(Phase phase) {
    Coverage coverage = source.coverage();
    long held = coverage.seesAllSql() ? 0 : attempt.in(Phase.HELD);
    long app = coverage.hidesWaits() ? attempt.in(Phase.APP) : 0;
    return attempt.in(phase)
        + switch (phase) {
          case HELD -> -held;
          case APP -> -app;
          case UNKNOWN -> held + app;
          default -> 0;
        };
  }

  SqlSent sqlSent() {
    if (attempt.sqlSent()) {
      return SqlSent.YES;
    }
    Wait wait = attempt.worstWait();
    boolean neverLeased = !attempt.leased() && wait != null && wait.outcome() != Outcome.OK;
    boolean wouldShow = source.coverage().promisesAllSql() && attempt.numbered();
    return attempt.whole() && (neverLeased || wouldShow) ? SqlSent.NO : SqlSent.UNKNOWN;
  }

  private SlowLog slowLog() {
    Boolean withoutSql = sqlSent() == SqlSent.NO ? Boolean.FALSE : null;
    return new SlowLog(
        source.coverage().hasSlowLog(),
        attempt.slowExpected() ? Boolean.TRUE : withoutSql,
        attempt.slowEntry() == 0 ? null : source.lines().resolve(attempt.slowEntry()));
  }

  /** False for a timeout whose message does not say how long it waited. */
  boolean isTimed() {
    return attempt.length() > 0 || !source.coverage().isReconstructed();
  }

  boolean stalledInPool() {
    Phase phase = stalledIn();
    return phase == Phase.CHECKOUT || phase == Phase.CONNECT;
  }

  /**
   * Leases are to blame if they took more slot time than all else that is known, or if a rule says
   * so and the pool was not mostly free.
   */
  private List<BlockingLease> blockedBy(Wait wait, SlotAccount slots, @Nullable Incident incident) {
    long elsewhere = slots.total() - slots.leased() - slots.unaccounted();
    boolean holdersBlamed =
        incident != null
            && incident.verdict().culprit() != null
            && !Majority.isMost(slots.in(SlotState.FREE), slots.total());
    if (slots.leased() < elsewhere && !holdersBlamed) {
      return List.of();
    }
    List<BlockingLease> leases = new ArrayList<>();
    for (Blocker each : source.blockers(wait, attempt.blockers())) {
      leases.add(
          new BlockingLease(
              each.lease(),
              each.request(),
              each.attempt(),
              each.site(),
              each.sql(),
              each.overlap(),
              source.lines().resolve(each.line())));
    }
    return leases;
  }
}
