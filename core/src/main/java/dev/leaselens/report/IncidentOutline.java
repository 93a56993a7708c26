package dev.leaselens.report;

import dev.leaselens.api.Cause;
import dev.leaselens.api.Cite;
import dev.leaselens.api.Culprit;
import dev.leaselens.api.Evidence;
import dev.leaselens.api.Finding;
import dev.leaselens.api.Incident;
import dev.leaselens.api.Verdict;
import dev.leaselens.event.Words;
import dev.leaselens.report.Layout.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One incident for people: what was seen, what that rules out, and what to do. */
final class IncidentOutline {
  private static final int MOST_CULPRITS = 3;

  /** So much of the first cause's evidence leaves room for the steps on the first screen. */
  private static final int FIRST_EVIDENCE = 2;

  private final View view;
  private final Layout out;
  private final Verdict verdict;
  private final IncidentView shown;

  /** Several causes rest on the same observations, and the summary is often one of them. */
  private final Set<String> said = new HashSet<>();

  private final List<String> moreEvidence = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();

  IncidentOutline(View view, Layout out, Incident incident) {
    this.view = view;
    this.out = out;
    verdict = incident.verdict();
    shown = new IncidentView(view, incident);
  }

  /** The finding is given with its worst incident only. A verdict in the title is not repeated. */
  void write(@Nullable Finding finding, boolean inTitle) {
    Cause winner = verdict.winner();
    isNew(verdict.summary().replaceFirst("^Undetermined: ", ""));
    out.heading(2, shown.heading());
    if (!inTitle) {
      out.paragraph(
          winner == null ? Role.NOTICE : Role.VERDICT,
          "Verdict",
          view.brief(Phrases.summary(verdict)));
    }
    if (finding != null) {
      out.paragraph(Role.PLAIN, "Extent", new FindingView(view, finding).extent());
      out.paragraph(Role.IMPLICATION, "What that means", finding.implication());
    }
    out.paragraph(Role.PLAIN, "Queue", shown.noQueue());
    String slots = shown.slotsHeading();
    if (slots != null) {
      out.shares(slots, shown.incident().slots());
    }
    out.paragraph(Role.PLAIN, "Was the pool full", shown.fullness());
    out.paragraph(Role.PLAIN, "What changed", shown.changes());
    shown.detailed().forEach(cause -> cause(cause, cause.equals(winner)));
    out.list(Role.REFUTING, "Ruled out", shown.ruledOut());
    out.list(Role.STEP, "What to do", view.brief(shown.steps()));
    // All of the above should fit on the first screen, and what follows need not.
    List<String> culprits =
        (winner == null ? verdict.longHolders() : winner.culprits())
            .stream().limit(MOST_CULPRITS).map(this::culprit).toList();
    if (winner == null) {
      out.list(Role.SEEN, "Who held connections for long, by their part of the slowdown", culprits);
    } else if (culprits.size() > 1) { // The verdict's sentence names a single one.
      out.list(Role.SEEN, "Culprits, by their part of the slowdown", culprits);
    }
    moreEvidence.addAll(winner == null ? List.of() : view.brief(winner.chain()));
    moreEvidence.addAll(shown.snapshots());
    out.list(Role.SEEN, "More evidence", moreEvidence);
    out.list(Role.MISSING, "Not known", view.brief(unknown.stream().filter(this::isNew).toList()));
    out.paragraph(Role.OTHER_CAUSES, "Other causes", shown.notRuledOut());
    out.paragraph(Role.OTHER_CAUSES, "Other causes", shown.alsoRuledOut());
  }

  private void cause(Cause cause, boolean isVerdict) {
    boolean isResult = cause.explainedBy() != null && !isVerdict;
    String standing =
        cause.status() == Cause.Status.OPEN
            ? "Possible cause"
            : isVerdict
                ? "Cause"
                : isResult ? "A result of " + cause.explainedBy() : "Another cause";
    out.heading(3, standing + ": " + Phrases.cause(cause));
    List<String> evidence = new ArrayList<>();
    for (Evidence each : cause.supporting()) {
      if (isNew(each.text())) {
        evidence.add(view.cited(each));
      } else if (isVerdict && !each.cites().isEmpty()) {
        evidence.add("see " + view.lines(each.cites().stream().map(Cite::line).toList()));
      }
    }
    boolean leads = cause.equals(shown.detailed().get(0));
    int room = view.showsAll() ? evidence.size() : leads ? FIRST_EVIDENCE : isResult ? 0 : 1;
    out.list(Role.SUPPORTING, "Evidence", evidence.stream().limit(room).toList());
    if (leads) {
      evidence.stream().skip(room).forEach(moreEvidence::add);
    }
    // Pasted errors lack the same for every cause, which the report says once, at its end.
    if (isVerdict || !(isResult || shown.onlyFailures())) {
      unknown.addAll(cause.missing());
    }
  }

  /** Whether no text before began with the same sentence. */
  private boolean isNew(String text) {
    return said.add(text.split("\\.( |$)", 2)[0].toLowerCase(Locale.ROOT));
  }

  private String culprit(Culprit culprit) {
    return view.brief(
        Words.percent(culprit.share())
            + " "
            + Objects.toString(culprit.site(), "unknown code")
            + (culprit.route() == null ? "" : ", in " + culprit.route())
            + (culprit.sql() == null ? "" : ", with `" + culprit.sql() + "`"));
  }
}
