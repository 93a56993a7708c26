package dev.leaselens.fact;

import static dev.leaselens.fact.Capability.HOLDERS;
import static dev.leaselens.fact.Capability.REQUEST_IDS;
import static dev.leaselens.fact.Capability.SITE_BASELINES;
import static dev.leaselens.fact.Capability.TRAFFIC;

import dev.leaselens.api.SlotState;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.profile.Holding;
import dev.leaselens.profile.SiteBaseline;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The facts about how long leases were held, and what their holders waited for. */
final class HoldFacts extends FactGroup<IncidentData> {
  HoldFacts() {
    duration("holds.mean", "Slot time per lease.")
        .needs(TRAFFIC, HOLDERS)
        .is(in -> in.cited(in.added.hold(), Holding.ANY));
    duration("holds.usual", "The same for the same sites at their best.")
        .needs(TRAFFIC, HOLDERS, SITE_BASELINES)
        .is(in -> Reading.of(in.added.usualHold()));
    ratio("holds.ratio", "The first over the second.")
        .needs(TRAFFIC, HOLDERS, SITE_BASELINES)
        .is(in -> in.cited(in.added.holdRatio(), Holding.ANY));
    duration(
            "holds.inherited",
            "How long the oldest lease had been out when the log began, if any was.")
        .needs(TRAFFIC)
        .is(in -> in.cited(in.tally.inherited.nanos(), in.tally.inherited));
    count(
            "holds.statements",
            "Statements per lease, among the leases of `slots.loops`, each weighed by its slot time.")
        .needs(TRAFFIC)
        .is(in -> in.cited(in.all.loopStatements(), Holding.CHATTY));
    count("holds.usual_statements", "Statements per lease of the same sites at their best.")
        .needs(Capability.SQL, SITE_BASELINES)
        .is(in -> Reading.of(in.added.usual(SiteBaseline::statements)));
    count("holds.widest", "The most checkouts and leases that one attempt had at once.")
        .needs(TRAFFIC, REQUEST_IDS)
        .is(in -> in.cited(in.all.widest, Holding.FAN_OUT));
    ratio("holds.widest_ratio", "That, over what the same sites usually have.")
        .needs(REQUEST_IDS, SITE_BASELINES)
        .is(in -> Reading.of(in.all.widest / in.added.usual(SiteBaseline::widest)));
    count("holds.width", "Checkouts and leases at once, in the attempts of `slots.side_by_side`.")
        .needs(REQUEST_IDS)
        .is(in -> in.cited(in.all.width(), Holding.FAN_OUT));
    ratio("holds.width_ratio", "That, over the capacity.")
        .needs(REQUEST_IDS)
        .is(in -> in.cited(in.all.width() / in.slotCount(), Holding.FAN_OUT));
    share(
            "holds.until_failure",
            "In a log without threads: of the long idle stretches that a query followed, the share that ended just as a checkout failed.")
        .needs(TRAFFIC)
        .is(
            in ->
                in.has(Capability.THREADS)
                    ? Reading.none()
                    : new IdleHolders().wentOnAtFailures(in));
    share(
            "nested.elsewhere",
            "Of the time that holders waited for another slot, the share that they waited for one other pool.")
        .is(HoldFacts::elsewhere);
    text("nested.pool", "That pool.").is(in -> otherPool(in).detail());
    count(
            "nested.cycle",
            "1 if its holders in turn waited for this pool, directly or through others, and else 0.")
        .is(HoldFacts::cycle);
    text("nested.cause", "The verdict on that pool at the time, in a sentence.")
        .is(in -> Reading.text(in.otherVerdict));
  }

  private static Reading elsewhere(IncidentData in) {
    double nested = (double) in.slots.in(SlotState.NESTED);
    return in.cited(Math.min(nested, otherPool(in).time) / nested, Holding.NESTED);
  }

  private static NoteSum otherPool(IncidentData in) {
    return in.tally.notesApart(What.WAITS_FOR_POOL).stream()
        .max(Comparator.comparingDouble(sum -> sum.time))
        .orElseGet(NoteSum::new);
  }

  /** Follows the stalled waits from pool to pool. */
  private static Reading cycle(IncidentData in) {
    String first = otherPool(in).longest.detail();
    if (first == null) {
      return Reading.none();
    }
    Set<String> reached = new HashSet<>();
    for (ArrayDeque<String> next = new ArrayDeque<>(List.of(first)); !next.isEmpty(); ) {
      String from = next.remove();
      for (Tally.PoolWait wait : in.tally.poolWaits) {
        if (wait.from().equals(from) && reached.add(wait.to())) {
          next.add(wait.to());
        }
      }
    }
    return in.cited(reached.contains(in.pool.id()) ? 1 : 0, otherPool(in));
  }
}
