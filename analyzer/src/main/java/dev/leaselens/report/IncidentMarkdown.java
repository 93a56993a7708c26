package dev.leaselens.report;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.diagnosis.Incident;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.incident.Culprit;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.rule.Candidate;
import dev.leaselens.rule.Judgement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** One incident in the Markdown brief. */
final class IncidentMarkdown {
  private static final int MOST_CULPRITS = 3;

  private final Markdown brief;
  private final Lines lines;
  private final Incident incident;
  private final Judgement judgement;

  IncidentMarkdown(Markdown brief, Lines lines, Incident incident) {
    this.brief = brief;
    this.lines = lines;
    this.incident = incident;
    judgement = incident.judgement();
  }

  void write() {
    brief.paragraph("Verdict", "`" + incident.verdict() + "`. " + incident.summary());
    if (incident.totals().stalled() > 0) {
      brief.paragraph("Stalled", Phrases.stalledIn(incident.totals()) + ".");
    }
    boolean fromText = incident.source().coverage().showsOnlyFailures();
    if (fromText) {
      brief.paragraph("Was the pool full", PiecedPhrases.fullness(incident, lines));
    } else {
      SlotAccount slots = incident.slots();
      brief.paragraph(
          "Slots while requests waited", Phrases.shares(slots, slots.notableLargestFirst()) + ".");
      brief.paragraph("What changed", Phrases.changes(incident));
    }
    Candidate winner = judgement.winner();
    if (winner == null) {
      brief.list("Who held the pool longer than usual", culprits(incident.unusualHolders()));
    } else {
      brief.list(
          "Evidence",
          winner.supporting().stream().map(evidence -> Phrases.cited(evidence, lines)).toList());
      brief.list("How one thing led to another", winner.chain());
      brief.list("Culprits, by slot time added", culprits(winner.culprits()));
      brief.list("Unknown", winner.missing().stream().map(Candidate.Evidence::text).toList());
    }
    brief.list("Also supported", rivals(Candidate.Status.SUPPORTED));
    brief.list(
        "Not shown, and not ruled out",
        fromText ? byName(Candidate.Status.OPEN) : rivals(Candidate.Status.OPEN));
    brief.list(
        "Ruled out",
        fromText ? PiecedPhrases.ruledOut(judgement.ranked(), incident.facts()) : ruledOut());
    brief.list("Next steps", winner == null ? List.of() : winner.nextSteps());
  }

  private List<String> rivals(Candidate.Status status) {
    List<String> rivals = new ArrayList<>();
    for (Candidate rival : judgement.ranked()) {
      if (rival.status() == status && !rival.equals(judgement.winner())) {
        StringJoiner text = new StringJoiner(" ").add("`" + rival.rule().id() + "`.");
        if (rival.explainedBy() != null) {
          text.add("It follows from " + rival.explainedBy() + ".");
        }
        rival
            .supporting()
            .forEach(evidence -> text.add("For: " + Phrases.cited(evidence, lines) + "."));
        rival.missing().forEach(evidence -> text.add("Unknown: " + evidence.text()));
        rivals.add(text.toString());
      }
    }
    return rivals;
  }

  private List<String> byName(Candidate.Status status) {
    String ids = Phrases.ids(judgement.ranked(), status);
    return ids.isEmpty() ? List.of() : List.of(ids);
  }

  /** The common guesses with what refutes them, and the rest by name. */
  private List<String> ruledOut() {
    List<String> ruledOut = new ArrayList<>();
    StringJoiner names = new StringJoiner(", ");
    for (Candidate candidate : judgement.ranked()) {
      if (candidate.isRefutedCommonGuess()) {
        ruledOut.add("`" + candidate.rule().id() + "`: " + candidate.refuting().get(0).text());
      } else if (candidate.status() == Candidate.Status.REFUTED) {
        names.add("`" + candidate.rule().id() + "`");
      }
    }
    if (names.length() > 0) {
      ruledOut.add(names.toString());
    }
    return ruledOut;
  }

  private static List<String> culprits(List<Culprit> culprits) {
    return culprits.stream()
        .limit(MOST_CULPRITS)
        .map(
            culprit ->
                Words.percent(culprit.share())
                    + " "
                    + requireNonNullElse(culprit.site(), "no site")
                    + (culprit.sql() == null ? "" : ", with `" + culprit.sql() + "`"))
        .toList();
  }
}
