package dev.leaselens.report;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.diagnosis.AttemptFinding;
import dev.leaselens.diagnosis.Diagnosis;
import dev.leaselens.diagnosis.Finding;
import dev.leaselens.diagnosis.Incident;
import dev.leaselens.diagnosis.Totals;
import dev.leaselens.event.Words;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Blocker;
import dev.leaselens.ledger.Phase;
import dev.leaselens.report.Screen.Look;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** The report for a terminal: a summary first, the worst attempts next, and how to get the rest. */
final class TextReport implements Report {
  private static final int MOST_IN_FULL = 3;
  private static final int MOST_LISTED = 8;
  private static final int MOST_ATTEMPTS = 5;
  private static final int ROWS_A_TABLE = 1000;
  private static final List<String> COLUMNS =
      List.of(
          "request",
          "attempt",
          "outcome",
          "stalled in",
          "for",
          "SQL sent",
          "blocked by, or its statement");

  @Override
  public void write(Diagnosis diagnosis, Style style, OutputStream out) throws IOException {
    Screen screen = new Screen(out, style.colour());
    if (diagnosis.question().request() != null) {
      new RequestText(screen, diagnosis).write();
    } else {
      screen.wrap(Look.STRONG, "", Phrases.inputs(diagnosis) + ": " + Phrases.headline(diagnosis));
      incidents(diagnosis, style.all(), screen);
      attempts(diagnosis, style.all(), screen);
      section("Hazards", "  ! ", Remarks.hazards(diagnosis), style.all(), screen);
      section("Gaps", "  ? ", Remarks.gaps(diagnosis), style.all(), screen);
      footer(diagnosis, screen);
    }
    screen.flush();
  }

  private static void incidents(Diagnosis diagnosis, boolean all, Screen screen) {
    List<Finding> findings = diagnosis.findings();
    if (diagnosis.incidents().size() > 1) {
      screen.blank();
      for (Finding finding : first(findings, all ? Integer.MAX_VALUE : MOST_LISTED)) {
        screen.wrap(Look.STRONG, "  • ", Phrases.finding(finding, diagnosis));
      }
    }
    List<Incident> shown = new ArrayList<>();
    for (Finding finding : first(findings, MOST_IN_FULL)) {
      shown.add(finding.worst());
    }
    for (Incident incident : all ? diagnosis.incidents() : shown) {
      screen.blank();
      new IncidentText(screen, diagnosis.lines(), incident).write(diagnosis.sources().size() > 1);
    }
    if (!all && shown.size() < diagnosis.incidents().size()) {
      screen.blank();
      screen.line(
          Look.FAINT,
          "Shown: the worst of each of the largest findings, "
              + shown.size()
              + " of "
              + diagnosis.incidents().size()
              + " incidents.");
    }
  }

  private static void attempts(Diagnosis diagnosis, boolean all, Screen screen) {
    Totals totals = diagnosis.totals();
    if (totals.stalled() == 0 && !all) {
      return;
    }
    screen.blank();
    StringJoiner where = new StringJoiner(", ");
    for (Map.Entry<Phase, Long> phase : totals.stalledIn().entrySet()) {
      where.add(Words.number((double) phase.getValue()) + " in " + Words.id(phase.getKey()));
    }
    screen.wrap(
        Look.STRONG,
        "",
        all
            ? "Attempts"
            : (totals.stalled() > MOST_ATTEMPTS ? "Worst stalled attempts (" : "Stalled attempts (")
                + where
                + ")");
    boolean nameSource = diagnosis.sources().size() > 1;
    List<List<String>> rows = new ArrayList<>(List.of(COLUMNS));
    Consumer<AttemptFinding> add =
        finding -> {
          if (rows.size() > ROWS_A_TABLE) {
            screen.table(rows);
            rows.subList(1, rows.size()).clear();
          }
          rows.add(row(finding, nameSource));
        };
    if (all) {
      diagnosis.attempts(true, add);
    } else {
      first(diagnosis.worstAttempts(), MOST_ATTEMPTS).forEach(add);
    }
    screen.table(rows);
    if (totals.sentNoSql() > 0) {
      screen.wrap(Look.PLAIN, "  ", Phrases.sentNoSql(totals));
    }
  }

  private static List<String> row(AttemptFinding finding, boolean nameSource) {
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
        Words.duration((double) (phase == null ? attempt.length() : finding.in(phase))),
        Words.id(finding.sqlSent()),
        why.length() > 70 ? why.substring(0, 69) + "…" : why);
  }

  private static void section(
      String heading, String bullet, Remarks remarks, boolean all, Screen screen) {
    List<String> texts = all ? remarks.all() : remarks.brief();
    if (texts.isEmpty()) {
      return;
    }
    screen.blank();
    screen.line(Look.STRONG, heading);
    for (String text : all ? texts : first(texts, 2 * MOST_LISTED)) {
      screen.wrap(Look.UNSURE, bullet, text);
    }
    if (!all && texts.size() > 2 * MOST_LISTED) {
      screen.line(
          Look.FAINT, "  And " + (texts.size() - 2 * MOST_LISTED) + " more; --all lists them.");
    }
  }

  private static void footer(Diagnosis diagnosis, Screen screen) {
    screen.blank();
    screen.wrap(
        Look.FAINT,
        "",
        (diagnosis.sources().size() == 1
                ? Phrases.stallRule(diagnosis.sources().get(0))
                : "Each source has its own stall thresholds, which --format json gives.")
            + " --stall-after sets that.");
    screen.wrap(
        Look.FAINT,
        "",
        "More: --request ID (one timeline), --all, --format json|csv, -o report.html");
  }

  private static <T> List<T> first(List<T> all, int most) {
    return all.subList(0, Math.min(most, all.size()));
  }
}
