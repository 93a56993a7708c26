package dev.leaselens.fact;

import dev.leaselens.api.Cite;
import dev.leaselens.api.Culprit;
import dev.leaselens.api.SlotState;
import dev.leaselens.event.SqlShape;
import dev.leaselens.ledger.Segment;
import java.util.Optional;

/**
 * A culprit, and what rules may say of it beyond that.
 *
 * @param usualSql how long its statement takes at its best; NaN if it has no baseline
 * @param slowerFor for how long before the incident it had been slowing; NaN if it had not
 * @param oldest the longest that one of its leases was out; NaN if unknown
 * @param stillOut how many of its leases in the incident never came back
 */
record Blame(
    Culprit culprit,
    double usualSql,
    double slowerFor,
    double oldest,
    double stillOut,
    Samples stacks,
    Samples blockers) {
  /** NaN if it has no case. */
  double longest() {
    return culprit.longest() < 0 ? Double.NaN : (double) culprit.longest();
  }

  /** The time of its longest case, with its statement; empty unless that takes locks. */
  Optional<Segment> longestWithLocks() {
    String sql = culprit.sql();
    return culprit.cites().stream()
        .findFirst()
        .filter(start -> sql != null && SqlShape.takesLocks(sql))
        .map(Cite::time)
        .map(
            at ->
                new Segment(SlotState.SQL, Segment.Mark.NONE, at, at + culprit.longest(), sql, 0));
  }

  Reading cited(double value) {
    return Reading.of(value, culprit.cites());
  }
}
