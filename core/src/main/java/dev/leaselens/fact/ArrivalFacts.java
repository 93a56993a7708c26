package dev.leaselens.fact;

import static dev.leaselens.fact.Capability.CALM;
import static dev.leaselens.fact.Capability.EARLIER_CAPACITY;
import static dev.leaselens.fact.Capability.HOLDERS;
import static dev.leaselens.fact.Capability.RETRIES;
import static dev.leaselens.fact.Capability.SITE_BASELINES;
import static dev.leaselens.fact.Capability.TRAFFIC;

import dev.leaselens.api.Site;
import dev.leaselens.profile.Holding;
import java.util.Comparator;

/** Little's law: busy slots = arrival rate × time held. These facts are its two factors. */
final class ArrivalFacts extends FactGroup<IncidentData> {
  private static final double SECOND = 1e9;

  ArrivalFacts() {
    super(TRAFFIC);
    rate(
            "arrivals.rate",
            "New requests a second while the queue grew. A silence or pause just before counts as part of that time.")
        .is(in -> in.cited(in.arrivals.perNano() * SECOND));
    rate(
            "arrivals.usual_rate",
            "New requests a second outside trouble, start-up, lulls and bursts.")
        .needs(TRAFFIC, CALM)
        .is(in -> Reading.of(in.arrivals.usualPerNano() * SECOND));
    ratio("arrivals.ratio", "The first over the second.")
        .needs(TRAFFIC, CALM)
        .is(in -> in.cited(in.arrivals.ratio()));
    count(
            "arrivals.surprise",
            "By how many standard deviations the new requests exceed what the usual rate gives by chance.")
        .needs(TRAFFIC, CALM)
        .is(in -> in.cited(in.arrivals.surprise()));
    ratio("arrivals.over_holds", "The rise in arrivals over the rise in hold time.")
        .needs(TRAFFIC, HOLDERS, CALM, SITE_BASELINES)
        .is(in -> in.cited(in.arrivals.ratio() / in.added.holdRatio()));
    ratio(
            "arrivals.mix",
            "The incident's leases at their best, over the mean lease outside trouble. Unknown unless requests clearly shifted to code that always takes long.")
        .needs(TRAFFIC, HOLDERS, CALM)
        .is(in -> in.cited(in.added.heavierMix(in), Holding.ANY));
    text("arrivals.heaviest", "The site whose leases take the most slot time at their best.")
        .needs()
        .is(ArrivalFacts::heaviest);
    duration(
            "arrivals.hold",
            "The slot time that one request takes over all its leases, less what holders added.")
        .is(in -> in.cited(hold(in)));
    count("arrivals.slots", "The slots that the new requests need: their rate × that time.")
        .is(in -> in.cited(slots(in)));
    share("arrivals.load", "That, with the standing leases, over the capacity.")
        .is(in -> in.cited((slots(in) + in.standing() / in.stalledTime()) / in.slotCount()));
    share("arrivals.load_before", "The same against the capacity before the latest shrink.")
        .needs(TRAFFIC, EARLIER_CAPACITY)
        .is(in -> in.cited(slots(in) / PoolFacts.capacityBefore(in)));
    share("arrivals.load_with_retries", "The load with retries counted in.")
        .needs(TRAFFIC, RETRIES)
        .is(
            in ->
                in.cited(in.arrivals.attempts() / in.arrivals.nanos() * hold(in) / in.slotCount()));
    share("arrivals.retries", "The share of arrivals that were retries.")
        .needs(TRAFFIC, RETRIES)
        .is(in -> in.cited(in.arrivals.retries() / in.arrivals.attempts()));
  }

  private static Reading heaviest(IncidentData in) {
    return Reading.text(
        in.added.sites.stream()
            .max(Comparator.comparingDouble(site -> site.use().expected(Holding.ANY)))
            .map(AddedTime.Added::site)
            .map(site -> Site.of(site).toString())
            .orElse(null));
  }

  private static double hold(IncidentData in) {
    return in.arrivals.checkoutsEach() * in.added.holdLessAdded();
  }

  private static double slots(IncidentData in) {
    return in.arrivals.perNano() * hold(in);
  }
}
