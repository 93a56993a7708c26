package dev.leaselens.fact;

import static dev.leaselens.event.Majority.isMost;
import static dev.leaselens.fact.Capability.CAPACITY;

import dev.leaselens.ledger.Observation.What;
import java.util.function.Function;

/** The facts of one site of one pool, over the whole log. */
final class SiteFacts extends FactGroup<SiteData> {
  SiteFacts() {
    text("site.name", "The code that asked for the connections.").is(of -> Reading.text(of.site));
    text("site.pool", "Its pool.").is(of -> Reading.text(of.pool.id()));
    count("site.capacity", "That pool's capacity at the end.")
        .needs(CAPACITY)
        .is(of -> Reading.of(of.capacity()));
    count("site.returned", "Its leases that came back.")
        .is(of -> Reading.of((double) of.pool.returns(of.site).count()));
    duration("site.longest_hold", "The longest of those.").is(SiteFacts::longestHold);
    count("site.most_statements", "The most statements that one of those ran.")
        .needs(Capability.SQL)
        .is(of -> Reading.of(of.pool.returns(of.site).mostStatements()));
    count(
            "site.outlived",
            "Its leases that stayed idle past the stall threshold after their request had ended.")
        .is(countOf(What.OUTLIVED));
    duration("site.outlived_for", "The longest that one did.").is(longestOf(What.OUTLIVED));
    count(
            "site.never_returned",
            "Its leases that were idle, with no request seen running, when the log ended or the pool closed; each past the stall threshold, and longer than any that came back.")
        .is(of -> of.cited(of.neverReturned.count, of.neverReturned));
    duration("site.never_returned_for", "The age of the oldest, the time before the log included.")
        .is(of -> of.cited(of.neverReturned.example().nanos(), of.neverReturned));
    count("site.never_returned_ended", "Those of them whose request is seen to have ended.")
        .is(of -> Reading.of(of.neverReturned.total));
    count("site.never_returned_shutdown", "Those of them that the pool's shutdown ended.")
        .is(countOf(What.CLOSED_AT_SHUTDOWN));
    share(
            "site.never_returned_spread",
            "The time over which they were granted, as a share of that age. Small for listeners that start together.")
        .is(of -> Reading.of(of.grantSpread() / of.neverReturned.example().nanos()));
    rate("site.leak_rate", "How many are lost a second.")
        .is(of -> Reading.of(1e9 / leakInterval(of)));
    duration(
            "site.dry_in",
            "At that rate, how long after the log's end the last slot is lost. Unknown if the pool has closed or replaced those connections, or the log has no head.")
        .needs(CAPACITY)
        .is(SiteFacts::dryIn);
    count(
            "site.nested",
            "Its leases, after start-up, whose holder asked the same pool for a second one.")
        .is(countOf(What.NESTED));
    text("site.nested_at", "Where it asked for that one.").is(of -> of.notes(What.NESTED).detail());
    count("site.late_answers", "Its checkouts that stayed queued after their request gave up.")
        .is(countOf(What.LATE_ANSWER));
    duration("site.late_for", "The longest that one did.").is(longestOf(What.LATE_ANSWER));
    count("site.late_grants", "Those that then got a connection.")
        .is(of -> Reading.of(of.notes(What.LATE_ANSWER).total));
    count(
            "site.over_budget",
            "Requests that overran their budget in a retry after a failed wait. They have no site.")
        .is(countOf(What.OVER_BUDGET));
    text("site.over_budget_request", "The one that had taken the longest by then.")
        .is(of -> of.notes(What.OVER_BUDGET).detail());
    duration("site.over_budget_took", "How long that was.").is(longestOf(What.OVER_BUDGET));
    duration("site.budget", "Its budget.")
        .is(of -> Reading.of(of.notes(What.OVER_BUDGET).longest.value()));
  }

  private static Function<SiteData, Reading> countOf(What what) {
    return of -> of.cited(of.notes(what).count, of.notes(what));
  }

  private static Function<SiteData, Reading> longestOf(What what) {
    return of -> of.cited(of.notes(what).example().nanos(), of.notes(what));
  }

  private static Reading longestHold(SiteData of) {
    var returns = of.pool.returns(of.site);
    return returns.count() == 0 ? Reading.none() : Reading.of((double) returns.longest());
  }

  /** Several show when it began, which may be a deployment; one alone shows no start. */
  private static double leakInterval(SiteData of) {
    NoteSum lost = of.neverReturned;
    double oldest = lost.example().nanos();
    return (lost.count > 1 ? oldest : Math.max(oldest, (double) of.source.end())) / lost.count;
  }

  private static Reading dryIn(SiteData of) {
    boolean closed = of.notes(What.CLOSED_AT_SHUTDOWN).count > 0;
    // A pool that lent beyond its size has opened new connections in place of the lost ones.
    boolean replaced = isMost(of.pool.peakLeases() - of.capacity(), of.lostInPool);
    // A later file of a rotated log may not name the leases that were lost before it.
    return closed || replaced || !of.source.coverage().isIntactUntil(0)
        ? Reading.none()
        : Reading.of(Math.max(0, of.capacity() - of.lostInPool) * leakInterval(of));
  }
}
