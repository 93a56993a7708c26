package dev.leaselens.report;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.diagnosis.AttemptFinding;
import dev.leaselens.event.Words;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Blocker;
import dev.leaselens.ledger.Phase;
import java.util.List;

/** An attempt as a row of the short table in the text and Markdown reports. */
final class AttemptRow {
  static final List<String> COLUMNS =
      List.of(
          "request",
          "attempt",
          "outcome",
          "stalled in",
          "for",
          "SQL sent",
          "blocked by, or its statement");

  private AttemptRow() {}

  static List<String> of(AttemptFinding finding, boolean nameSource) {
    Attempt attempt = finding.attempt();
    Phase phase = finding.stalledIn();
    List<Blocker> blockers = finding.blockedBy();
    String why = "";
    if (!blockers.isEmpty()) {
      why = Phrases.blocker(blockers.get(0)) + (blockers.size() > 1 ? ", …" : "");
    } else if (phase == Phase.SQL || phase == Phase.RESULT) {
      why = requireNonNullElse(attempt.sql(), "");
    }
    return List.of(
        (nameSource ? finding.source().name() + " " : "") + attempt.request(),
        Integer.toString(attempt.number()),
        Phrases.outcome(attempt),
        phase == null ? "-" : Words.id(phase),
        finding.isTimed()
            ? Words.duration((double) (phase == null ? attempt.length() : finding.in(phase)))
            : "not said",
        Phrases.sqlSent(finding),
        why.length() > 70 ? why.substring(0, 69) + "…" : why);
  }
}
