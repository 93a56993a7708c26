package dev.leaselens.judge;

import dev.leaselens.api.Culprit;
import dev.leaselens.api.Evidence;
import dev.leaselens.api.Verdict;
import dev.leaselens.event.LiveEvidence;
import dev.leaselens.fact.Capability;
import dev.leaselens.fact.IncidentData;
import dev.leaselens.fact.Unit;
import dev.leaselens.profile.Holding;
import dev.leaselens.rule.Judgement;
import dev.leaselens.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a judged window into words and values. */
final class Verdicts {
  /** Where holders added less than this share of the unusual time, the trouble is not theirs. */
  private static final double BY_HOLDERS = 0.5;

  /** Holders that took this many times their usual are named though the cause is not shown. */
  private static final int FAR_LONGER = 2;

  private final Judged judged;
  private final IncidentData facts;
  private final @Nullable Boolean full;

  private Verdicts(Judged judged) {
    this.judged = judged;
    facts = judged.facts();
    full = facts.wasFull();
  }

  static Found found(Judged judged) {
    IncidentData in = judged.facts();
    Verdict verdict = new Verdicts(judged).verdict();
    return new Found(in.pool, in.window.from(), in.window.to(), in.slots, verdict);
  }

  private Verdict verdict() {
    Judgement first = judged.ranked().get(0);
    List<Culprit> holders = facts.blaming(Holding.ANY).culprits();
    boolean named =
        !holders.isEmpty()
            && holders.get(0).site() != null
            && facts.value("added.holders") >= BY_HOLDERS;
    holders = named ? holders : List.of();
    boolean leads = first.isSupported() || first.obstacle().isPresent();
    return new Verdict(
        judged.verdict(),
        first.isSupported()
            ? first.summary()
            : "Undetermined: " + first.obstacle().orElse(unexplained(holders)),
        judged.ranked().stream().map(Judgement::cause).toList(),
        leads ? first.nextSteps() : stepsToEvidence(),
        facts.queued,
        full,
        facts.has(Capability.TRAFFIC) ? null : fullness(),
        facts.snapshots(),
        changes(),
        holders,
        facts.figures());
  }

  /** For logs and spans the diagnosis has that step, as it knows their language and server. */
  private List<String> stepsToEvidence() {
    return facts.has(Capability.SPANS)
        ? List.of()
        : List.of(LiveEvidence.step(!facts.get("threads.waiting").isKnown(), Dialect.UNKNOWN));
  }

  private String unexplained(List<Culprit> holders) {
    if (!holders.isEmpty() && holders.get(0).hold() >= FAR_LONGER * holders.get(0).usualHold()) {
      return holders.get(0).site()
          + " held its connections far longer than usual, but the input does not show why.";
    }
    String all =
        facts.has(Capability.CAPACITY) || !facts.get("slots.leased").isKnown()
            ? "the pool was full, but "
            : "all the pool's connections were in use, but ";
    return (full == null ? "" : full ? all : "the pool was not full, but ")
        + "the input does not show why requests stalled.";
  }

  private Evidence fullness() {
    String text;
    if (full == null) {
      boolean connected =
          facts.value("reported.connect_failed") > 0 || facts.get("reported.connecting").isKnown();
      text =
          connected
              ? "The pool tried to open a connection, so it probably had room"
              : "The input does not show whether the pool was full";
    } else if (!full) {
      text = "The pool was not full: not all of its connections were in use";
    } else if (!facts.get("slots.leased").isKnown()) {
      text = "The pool was full. It counts a connection that it is still opening as in use";
    } else if (facts.has(Capability.CAPACITY)) {
      text = "The pool was full: all its connections were in use";
    } else {
      text = "All the connections that the pool had were in use. The input does not give its limit";
    }
    return new Evidence(text, full == null ? List.of() : facts.get("reported.full").cites());
  }

  private List<String> changes() {
    List<String> changes = new ArrayList<>();
    change("new requests", "arrivals.usual_rate", "arrivals.rate", Unit.RATE, changes);
    change("connection held for", "holds.usual", "holds.mean", Unit.DURATION, changes);
    if (facts.value("pool.capacity_ratio") < 1) {
      change("pool size", "pool.capacity_before", "pool.capacity", Unit.COUNT, changes);
    }
    return changes;
  }

  private void change(String what, String before, String during, Unit unit, List<String> changes) {
    if (facts.get(before).isKnown() && facts.get(during).isKnown()) {
      changes.add(
          what + " " + unit.format(facts.value(before)) + " → " + unit.format(facts.value(during)));
    }
  }
}
