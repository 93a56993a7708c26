package dev.leaselens.diagnosis;

import dev.leaselens.incident.Culprit;
import dev.leaselens.incident.Fact;
import dev.leaselens.incident.Facts;
import dev.leaselens.incident.Holding;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.incident.Trouble;
import dev.leaselens.join.Testimony;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.read.applog.Stamps;
import dev.leaselens.rule.Candidate;
import dev.leaselens.rule.Judgement;
import dev.leaselens.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One stretch of trouble in one pool. Its times are on its source's timeline. */
public final class Incident {
  private final Source source;
  private final Pool pool;
  private final long from;
  private final long to;
  private final Trouble.Measured measured;
  private final List<Rule> rules;
  private final String verdict;
  private final @Nullable Culprit culprit;
  private final Totals totals = new Totals();
  int number;

  Incident(Source source, Pool pool, Judged judged, List<Rule> rules) {
    this.source = source;
    this.pool = pool;
    this.rules = rules;
    from = judged.trouble().from();
    to = judged.trouble().to();
    measured = judged.measured();
    verdict = judged.verdict();
    culprit = judged.culprit();
  }

  /** Counted from 1, in the order of sources and then of time. */
  public int number() {
    return number;
  }

  public Source source() {
    return source;
  }

  public Pool pool() {
    return pool;
  }

  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  /** False where the text gives neither times nor the length of a wait. */
  public boolean isTimed() {
    Testimony testimony = source.coverage().testimony();
    return testimony == null
        || (facts().knows(Fact.WAITS_LONGEST)
            && (testimony.stamps() != Stamps.Style.NONE || totals.stalled() == 1));
  }

  public Pool.Config config() {
    return pool.configAt(from + (to - from) / 2);
  }

  public Facts facts() {
    return measured.facts();
  }

  public SlotAccount slots() {
    return measured.slots();
  }

  /** Whether every slot was leased, or null if the input cannot tell. */
  public @Nullable Boolean poolFull() {
    return measured.poolFull();
  }

  /** A rule's id, or {@link Rule#UNDETERMINED}. */
  public String verdict() {
    return verdict;
  }

  public @Nullable Culprit culprit() {
    return culprit;
  }

  /** The sites that held the pool longer than usual, which a log may show without showing why. */
  public List<Culprit> unusualHolders() {
    List<Culprit> holders = facts().culprits(Holding.ANY);
    boolean named = !holders.isEmpty() && holders.get(0).site() != null;
    return named && facts().get(Fact.ADDED_HOLDERS) >= 0.5 ? holders : List.of();
  }

  /** Its stalled attempts. */
  public Totals totals() {
    return totals;
  }

  /** Every cause with its evidence. It is worked out anew each time, as it is mostly text. */
  public Judgement judgement() {
    return Judgement.of(rules, facts());
  }

  /** The verdict in a sentence. */
  public String summary() {
    Candidate winner = Judgement.ofContenders(rules, facts()).winner();
    if (winner != null) {
      return winner.summary();
    }
    Boolean full = poolFull();
    List<Culprit> holders = facts().culprits(Holding.ANY);
    boolean heldLonger =
        facts().get(Fact.ADDED_HOLDERS) >= 0.5 && facts().get(Fact.HOLDS_RATIO) >= 2;
    if (heldLonger && !holders.isEmpty() && holders.get(0).site() != null) {
      return "Undetermined: "
          + holders.get(0).site()
          + " held its connections far longer than usual, but the input does not show why.";
    }
    return "Undetermined: "
        + (full == null ? "" : full ? "the pool was full, but " : "the pool was not full, but ")
        + "the input does not show why callers stalled.";
  }

  /** What differed from the calm stretches, or nothing if there are none. */
  public List<String> changes() {
    List<String> changes = new ArrayList<>();
    change("new requests", Fact.ARRIVALS_USUAL_RATE, Fact.ARRIVALS_RATE, changes);
    change("slot time per lease", Fact.HOLDS_USUAL, Fact.HOLDS_MEAN, changes);
    if (facts().get(Fact.POOL_CAPACITY_RATIO) < 1) {
      change("capacity", Fact.POOL_CAPACITY_BEFORE, Fact.POOL_CAPACITY, changes);
    }
    return changes;
  }

  private void change(String what, Fact before, Fact during, List<String> changes) {
    if (facts().knows(before) && facts().knows(during)) {
      changes.add(
          what
              + " "
              + before.format(facts().get(before))
              + " → "
              + during.format(facts().get(during)));
    }
  }
}
