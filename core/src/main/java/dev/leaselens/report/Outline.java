package dev.leaselens.report;

import dev.leaselens.api.Finding;
import dev.leaselens.api.Format;
import dev.leaselens.api.Incident;
import dev.leaselens.api.Totals;
import dev.leaselens.event.Words;
import dev.leaselens.report.Layout.Role;
import dev.leaselens.report.Remarks.Remark;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The report for people, in its order: the verdict, incidents, hazards, attempts and gaps. */
public record Outline(View view, Layout out) {
  private static final int MOST_IN_FULL = 3;
  private static final int MOST_FINDINGS = 8;
  private static final int MOST_ATTEMPTS = 5;
  private static final int MOST_REMARKS = 16;

  /** As Markdown, or as text. If one request was asked for, the text is that request's timeline. */
  public static void write(View view, Format format, boolean colour, OutputStream out)
      throws IOException {
    Layout.write(format, colour, out, layout -> new Outline(view, layout).write(format));
  }

  private void write(Format format) {
    boolean oneRequest = view.diagnosis().request() != null;
    if (format == Format.MARKDOWN) {
      sections(oneRequest);
    } else if (oneRequest) {
      new RequestOutline(view, out).write();
    } else {
      sections(view.showsAll());
      out.blank();
      String options = "--request ID (one request's timeline), -o report.html or --format json.";
      out.paragraph(
          Role.FOOTNOTE, "", "For more, add " + (view.showsAll() ? "" : "--all, ") + options);
    }
  }

  private void sections(boolean everyAttempt) {
    List<Finding> findings = view.diagnosis().findings();
    List<Remark> hazards = view.remarks().hazards(view.showsAll());
    Remark lead = view.remarks().lead();
    out.heading(1, view.title());
    out.paragraph(Role.NOTICE, "Narrowed", view.scope());
    out.paragraph(Role.FOOTNOTE, "Input", view.inputs() + ": " + view.headline());
    if (lead != null) {
      out.blank();
      out.paragraph(Role.HAZARD, "Hazard", lead.rest());
      out.list(Role.STEP, "What to do", lead.nextSteps());
      hazards = hazards.subList(1, hazards.size());
    }
    incidents(findings, lead == null);
    remarks("Hazards", Role.HAZARD, "Hazard", hazards);
    attempts(everyAttempt);
    new UsageOutline(view, out).write();
    remarks("Limits of this input", Role.GAP, "Limit", view.remarks().gaps(view.showsAll()));
    out.blank();
    if (view.showsAll() && !view.showsOnlyFailures()) {
      out.paragraph(
          Role.FOOTNOTE, "Threshold", view.stallRule() + " Set another limit with --stall-after.");
    }
    // An undetermined incident has this among its own steps.
    if (view.first(findings, MOST_IN_FULL).stream()
        .allMatch(it -> it.worst().verdict().winner() != null)) {
      out.paragraph(Role.LAST_STEP, "To learn more", view.diagnosis().nextStep());
    }
  }

  /** The worst incident of each of the largest findings, or every incident. */
  private void incidents(List<Finding> findings, boolean firstInTitle) {
    List<Finding> inFull = view.first(findings, MOST_IN_FULL);
    for (Finding finding : inFull) {
      new IncidentOutline(view, out, finding.worst())
          .write(finding, firstInTitle && finding.equals(inFull.get(0)));
      for (Incident other : view.first(finding.incidents(), 1).stream().skip(1).toList()) {
        new IncidentOutline(view, out, other).write(null, false);
      }
    }
    List<Finding> smaller = findings.subList(inFull.size(), findings.size());
    if (!smaller.isEmpty()) {
      out.heading(2, "Smaller findings");
      for (Finding finding : view.first(smaller, MOST_FINDINGS)) {
        out.paragraph(Role.FINDING, "Finding", new FindingView(view, finding).line());
      }
      more(smaller, MOST_FINDINGS);
    }
  }

  private void attempts(boolean every) {
    Totals totals = view.totals();
    AttemptTable table = new AttemptTable(view, out);
    if (every) {
      String request = view.diagnosis().request();
      out.heading(2, request == null ? "Attempts" : "Attempts of request " + request);
      view.attempts(table::add);
    } else if (totals.stalled() > 0) {
      // The rows of pasted errors would only repeat them.
      int rows = view.showsOnlyFailures() ? 0 : MOST_ATTEMPTS;
      String which = rows > 0 && totals.stalled() > rows ? ". The " + rows + " worst:" : "";
      out.heading(2, "Stalled attempts (" + Phrases.stalledIn(totals) + ")" + which);
      view.worstAttempts(rows).forEach(table::add);
    }
    table.flush();
    out.paragraph(Role.PLAIN, "Slow query log", view.sentNoSql());
  }

  private void remarks(String heading, Role role, String label, List<Remark> remarks) {
    if (!remarks.isEmpty()) {
      out.heading(2, heading);
    }
    for (Remark remark : view.first(remarks, MOST_REMARKS)) {
      out.paragraph(role, label, remark.text());
      out.list(Role.STEP, "What to do", remark.nextSteps());
    }
    more(remarks, MOST_REMARKS);
  }

  private void more(List<?> all, int most) {
    if (!view.showsAll() && all.size() > most) {
      String rest = Words.number(all.size() - most);
      out.paragraph(Role.PLAIN, "Left out", "And " + rest + " more; --all lists them.");
    }
  }
}
