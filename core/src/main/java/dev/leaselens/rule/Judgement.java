package dev.leaselens.rule;

import dev.leaselens.api.Cause;
import dev.leaselens.api.Culprit;
import dev.leaselens.api.Evidence;
import dev.leaselens.fact.Facts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rule, judged on one subject. Its sentences are written only when they are asked for.
 *
 * @param facts the subject's, with those of the rule's first culprit
 * @param shown whether its supporting clauses suffice, whatever refutes or blocks it
 * @param explainedBy the supported cause that this one follows from
 */
public record Judgement(
    Rule rule, Facts facts, Cause.Status status, boolean shown, @Nullable String explainedBy) {

  private static final Comparator<Judgement> BEST_FIRST =
      Comparator.comparing(Judgement::status)
          .thenComparing(each -> each.explainedBy != null)
          .thenComparing(each -> !each.shown)
          .thenComparingDouble(each -> -each.score())
          .thenComparing(each -> !each.rule.commonGuess())
          // With no evidence, a cause that often follows others is the worse guess.
          .thenComparing(each -> !each.shown && each.rule.aftermath());

  /** Every cause, best first. */
  public static List<Judgement> ranked(List<Rule> rules, Facts facts) {
    List<Judgement> all =
        rules.stream()
            .filter(rule -> rule.kind() == Rule.Kind.CAUSE)
            .map(rule -> of(rule, facts))
            .toList();
    return all.stream().map(each -> each.yieldingTo(all)).sorted(BEST_FIRST).toList();
  }

  public static Judgement of(Rule rule, Facts ofSubject) {
    Facts facts = rule.culprits() == null ? ofSubject : ofSubject.blaming(rule.culprits());
    boolean shown = isShown(rule, facts);
    Cause.Status status;
    if (any(rule.refuting(), Clause.Weight.PLAIN, facts)) {
      status = Cause.Status.REFUTED;
    } else {
      status =
          shown && !any(rule.missing(), Clause.Weight.BLOCKS, facts)
              ? Cause.Status.SUPPORTED
              : Cause.Status.OPEN;
    }
    return new Judgement(rule, facts, status, shown, null);
  }

  /**
   * A sufficient clause holds, or all the required ones do; with neither kind, any clause will do.
   */
  private static boolean isShown(Rule rule, Facts facts) {
    List<Clause> required =
        rule.supporting().stream()
            .filter(clause -> clause.weight() == Clause.Weight.REQUIRED)
            .toList();
    boolean weighted =
        rule.supporting().stream().anyMatch(clause -> clause.weight() != Clause.Weight.PLAIN);
    return (!required.isEmpty() && required.stream().allMatch(clause -> clause.holds(facts)))
        || any(rule.supporting(), weighted ? Clause.Weight.SUFFICIENT : Clause.Weight.PLAIN, facts);
  }

  private static boolean any(List<Clause> clauses, Clause.Weight weight, Facts facts) {
    return clauses.stream().anyMatch(clause -> clause.weight() == weight && clause.holds(facts));
  }

  private Judgement yieldingTo(List<Judgement> all) {
    return all.stream()
        .filter(
            other ->
                isSupported() && other.isSupported() && other.rule.explains().contains(rule.id()))
        .findFirst()
        .map(deeper -> new Judgement(rule, facts, status, shown, deeper.rule.id()))
        .orElse(this);
  }

  public boolean isSupported() {
    return status == Cause.Status.SUPPORTED;
  }

  /** It orders causes, and is no probability. */
  public double score() {
    double value = rule.score() == null ? 1 : facts.value(rule.score());
    return Double.isNaN(value) ? 0 : Math.min(1, value);
  }

  public List<Culprit> culprits() {
    return status == Cause.Status.REFUTED ? List.of() : facts.culprits();
  }

  /**
   * Of a supported cause. Where the figures of its own sentence are unknown, its evidence stands
   * in.
   */
  public String summary() {
    return holding(rule.summary())
        .filter(clause -> clause.say().canFill(facts))
        .findFirst()
        .map(clause -> clause.say().fill(facts))
        .orElseGet(() -> supporting().get(0).text() + ".");
  }

  /** What keeps a cause that is shown from being the verdict. */
  public Optional<String> obstacle() {
    return holding(rule.missing())
        .filter(
            clause ->
                shown && status == Cause.Status.OPEN && clause.weight() == Clause.Weight.BLOCKS)
        .findFirst()
        .map(clause -> clause.say().fill(facts));
  }

  public List<Evidence> supporting() {
    return evidence(rule.supporting());
  }

  public List<String> nextSteps() {
    return status == Cause.Status.REFUTED ? List.of() : sentences(rule.nextSteps());
  }

  public Cause cause() {
    return new Cause(
        rule.id(),
        rule.title(),
        status,
        explainedBy,
        rule.commonGuess(),
        supporting(),
        evidence(rule.refuting()),
        status == Cause.Status.REFUTED ? List.of() : missing(),
        sentences(rule.chain()),
        culprits(),
        nextSteps());
  }

  /** A cause that is open, and has no words of its own on why, says what its facts lack. */
  private List<String> missing() {
    List<String> missing =
        holding(rule.missing()).map(clause -> clause.say().fill(facts) + advice(clause)).toList();
    if (!missing.isEmpty() || isSupported()) {
      return missing;
    }
    return Stream.concat(
            rule.supporting().stream().filter(clause -> clause.weight() != Clause.Weight.PLAIN),
            rule.refuting().stream())
        .flatMap(clause -> clause.lacks(facts).stream())
        .limit(1)
        .map(
            lacking -> "The input does not show " + lacking.subject() + "." + facts.advice(lacking))
        .toList();
  }

  private String advice(Clause clause) {
    return clause
        .condition()
        .parts()
        .map(part -> part instanceof Condition.Lacks lacks ? facts.advice(lacks.capability()) : "")
        .collect(Collectors.joining());
  }

  private Stream<Clause> holding(List<Clause> clauses) {
    return clauses.stream().filter(clause -> clause.holds(facts));
  }

  private List<String> sentences(List<Clause> clauses) {
    return holding(clauses).map(clause -> clause.say().fill(facts)).toList();
  }

  private List<Evidence> evidence(List<Clause> clauses) {
    return holding(clauses)
        .map(clause -> new Evidence(clause.say().fill(facts), clause.cites(facts)))
        .toList();
  }
}
