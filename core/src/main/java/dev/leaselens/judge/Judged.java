package dev.leaselens.judge;

import dev.leaselens.api.Culprit;
import dev.leaselens.api.Site;
import dev.leaselens.api.Verdict;
import dev.leaselens.fact.IncidentData;
import dev.leaselens.incident.Window;
import dev.leaselens.rule.Judgement;
import dev.leaselens.rule.Rule;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A window of trouble with every cause, best first. */
record Judged(IncidentData facts, List<Judgement> ranked) {
  /** Saves work: a second fault must fill two of an episode's twelve slices, which is more. */
  private static final double NEARLY_ALL = 0.9;

  static Judged of(IncidentData facts, List<Rule> rules) {
    return new Judged(facts, Judgement.ranked(rules, facts));
  }

  Window window() {
    return facts.window;
  }

  @Nullable Rule winner() {
    return ranked.get(0).isSupported() ? ranked.get(0).rule() : null;
  }

  String verdict() {
    Rule winner = winner();
    return winner == null ? Verdict.UNDETERMINED : winner.id();
  }

  @Nullable Site site() {
    List<Culprit> culprits = winner() == null ? List.of() : ranked.get(0).culprits();
    return culprits.isEmpty() ? null : culprits.get(0).site();
  }

  /** Whether its one culprit's fault took so much of the pool that there was no second one. */
  boolean leavesNoRoom() {
    Judgement first = ranked.get(0);
    return site() != null
        && facts.value("added.total") * first.score() * first.culprits().get(0).share()
            >= NEARLY_ALL;
  }

  double stalls() {
    return facts.stalls();
  }

  boolean supports(Rule rule) {
    return ranked.stream()
        .anyMatch(each -> each.isSupported() && each.rule().id().equals(rule.id()));
  }

  boolean sameStory(Judged other) {
    return verdict().equals(other.verdict()) && Objects.equals(site(), other.site());
  }

  /** Whether its story is one that can follow from another, or is no story at all. */
  boolean mayBeAftermath() {
    Rule winner = winner();
    return winner == null || winner.aftermath();
  }
}
