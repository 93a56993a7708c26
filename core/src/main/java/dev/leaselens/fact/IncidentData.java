package dev.leaselens.fact;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Cite;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.incident.Timeline;
import dev.leaselens.incident.Window;
import dev.leaselens.ledger.Coverage;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.profile.Holding;
import dev.leaselens.profile.Profile;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the facts of one window of trouble are measured on. */
final class IncidentData implements Facts.Subject {
  /**
   * A stop may have set the trouble off if no more than one such part of its length lies between.
   */
  private static final int JUST_BEFORE = 4;

  /** A site's leases stand out if their mean is this many times the usual hold of their pool. */
  private static final int LONGER_THAN_MOST = 3;

  /** One or two answers of the server may be about statements that are not typical. */
  private static final int ENOUGH_ANSWERS = 3;

  final Source source;
  final Window window;
  final Pool pool;
  final Profile profile;
  final long leadStart;

  /** Those of the window's slices, from its lead on. */
  final List<Tally> tallies;

  final Tally tally;

  /** Those during the trouble, and one that ended so shortly before that it may have set it off. */
  final List<Interruption> stops;

  /** All slots while checkouts were stalled. */
  final SlotAccount waitedFor;

  /** Whether checkouts waited for the pool itself. If not, its free slots explain nothing. */
  final boolean queued;

  /** All slots while checkouts queued, and the slots in use during the rest of the trouble. */
  final SlotAccount slots;

  /** All leases, the standing ones included. */
  final Sites allSites;

  final SiteUse all;
  final SiteUse allStanding;

  final Arrivals arrivals;
  final AddedTime added;
  final Shares shares;
  final Slowdown slowdown;
  final Dumps dumps;
  final Function<String, @Nullable String> summaryOfPool;
  private final Map<Holding, List<Blame>> blamed = new EnumMap<>(Holding.class);
  private @Nullable SlowStatements slow;
  private @Nullable Sessions sessions;
  private @Nullable Turns turns;

  IncidentData(
      Source source,
      Window window,
      PoolTallies sums,
      Function<String, @Nullable String> summaryOfPool) {
    this.source = source;
    this.window = window;
    this.summaryOfPool = summaryOfPool;
    Timeline timeline = window.timeline();
    pool = timeline.pool();
    profile = sums.profile;

    tallies = sums.tallies.subList(window.lead(), window.last() + 1);
    tally = new Tally(tallies.get(0).slice);
    tallies.forEach(tally::addAll);
    leadStart = tally.slice.from();
    stops =
        source.interruptions().within(leadStart - timeline.stall(), window.to()).stream()
            .filter(stop -> leadStart - stop.to() <= stop.length() / JUST_BEFORE)
            .toList();
    waitedFor =
        SlotAccount.complete(
            tally.slotsWaitedFor, source, pool, timeline.waiting(), window.from(), window.to());
    queued = waitedFor.total() > 0 && !waitedOnlyForRoundTrips();
    slots = (queued ? waitedFor : waitedFor.inUse()).plus(tally.slotsNotWaitedFor);
    allSites = new Sites().addAll(tally.sites).addAll(tally.standing);
    all = allSites.total();
    allStanding = tally.standing.total();
    arrivals = Arrivals.of(this);
    added = AddedTime.of(this);
    shares = new Shares(this);
    dumps = new Dumps(source, window);
    slowdown = new Slowdown(tally.statements, added.in(Holding.SQL));
  }

  /**
   * A pool may test a connection before it lends it. When round trips are slow, that wait is one
   * more of them, and the holders lose at least as much time in theirs.
   */
  private boolean waitedOnlyForRoundTrips() {
    NoteSum tests = tally.notes(What.VALIDATING);
    boolean allPassed = tests.total == 0;
    return allPassed
        && 2 * tests.time
            >= (double) window.timeline().waiting().overlap(window.from(), window.to())
        && isMost(waitedFor.total() - waitedFor.leased(), waitedFor.total())
        && new AddedTime(tally.sites, this, false).in(Holding.SQL) >= tests.time;
  }

  @Override
  public Coverage coverage() {
    return source.coverage();
  }

  @Override
  public boolean has(Capability capability) {

    return switch (capability) {
      case CAPACITY -> config().capacity() > 0;
      case EARLIER_CAPACITY -> PoolFacts.earlier(this) != null;
      case TIMEOUT -> config().timeout() > 0;

      // Leases that only the pool's own counts show may be the ones that filled it.
      case HOLDERS -> !isMost(slots.unlisted(), slots.total());
      // What an attached writer saw of a pool that is full of earlier leases is no sample of it.
      case TRAFFIC ->
          capability.isIn(source) && (!source.coverage().isAttached() || seesMostLeases());
      case CALM -> arrivals.usual() != null;
      case SITE_BASELINES ->
          profile.exists() && !Shares.isMuch(added.withoutBaseline() / slotTime());
      case COMPLETE -> SlotAccount.showsFreeSlots(source, pool, window.to());
      case BETWEEN_QUERIES -> all.in(Holding.UNEXPLAINED) == 0;
      case LOCKS -> capability.isIn(source) || wasAsked();
      case MESSAGES -> tally.notes(What.MESSAGE).count > 0;
      default -> capability.isIn(source);
    };
  }

  @Override
  public List<Blame> blamed(Holding holding) {
    return blamed.computeIfAbsent(holding, unused -> new Culprits(this).ranked(holding));
  }

  @Override
  public List<Cite> cites() {
    return (tally.stalls > 0 ? tally.firstStall : all.example(Holding.ANY)).cites(source);
  }

  /** The first culprit's longest case. */
  List<Cite> cites(Holding holding) {
    return blamed(holding).isEmpty() ? List.of() : blamed(holding).get(0).culprit().cites();
  }

  Reading cited(double value) {
    return Reading.of(value, this::cites);
  }

  Reading cited(double value, Holding holding) {
    return Reading.of(value, () -> cites(holding));
  }

  Reading cited(double value, Example example) {
    return Reading.of(value, example.cites(source));
  }

  Reading cited(double value, What what) {
    return cited(value, tally.notes(what).longest);
  }

  /** Unknown if there is no such note. */
  Reading largest(What what) {
    NoteSum sum = tally.notes(what);
    return sum.count == 0 ? Reading.none() : cited(sum.largest, what);
  }

  /** A count of what was seen. That it is zero is known only where the input would show it. */
  Reading seen(double count, Example example, Capability toShowNone) {
    return count > 0 || has(toShowNone) ? cited(count, example) : new Reading.Unknown(toShowNone);
  }

  /** Whether the server was asked about its slow statements, often enough to go by. */
  boolean wasAsked() {
    return tally.notes(What.ASKED).count >= ENOUGH_ANSWERS;
  }

  Pool.Config config() {
    return pool.configAt(window.from() + window.length() / 2);
  }

  int episodes() {
    return tallies.get(tallies.size() - 1).slice.episode() - tally.slice.episode() + 1;
  }

  double slotTime() {
    return (double) Math.max(1, slots.total());
  }

  double stalledTime() {
    return (double) Math.max(1, window.timeline().stalled().overlap(window.from(), window.to()));
  }

  /** The pool's capacity or, where that is unknown, the slots that it had on average. */
  double slotCount() {
    return has(Capability.CAPACITY) ? config().capacity() : Math.max(1, slotTime() / stalledTime());
  }

  /** The standing leases' slot time, unless they are blamed. */
  double standing() {
    return added.chronic ? 0 : allStanding.in(Holding.ANY);
  }

  boolean standsOut(SiteUse use) {
    return use.hold() > (double) (LONGER_THAN_MOST * pool.holds().usual());
  }

  double stopped(Interruption.Why why) {
    return (double)
        stops.stream().filter(stop -> stop.why() == why).mapToLong(Interruption::length).sum();
  }

  Sessions sessions() {
    if (sessions == null) {
      sessions = new Sessions(this);
    }
    return sessions;
  }

  /** Null unless the statement that is blamed takes locks. */
  @Nullable Turns turns() {
    if (turns == null) {
      turns = Turns.of(this).orElse(null);
    }
    return turns;
  }

  SlowStatements slow() {
    if (slow == null) {
      slow = new SlowStatements(this);
    }
    return slow;
  }

  private boolean seesMostLeases() {
    return has(Capability.CAPACITY) && has(Capability.HOLDERS);
  }
}
