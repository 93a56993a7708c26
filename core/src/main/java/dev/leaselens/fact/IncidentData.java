package dev.leaselens.fact;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Cite;
import dev.leaselens.api.Evidence;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.incident.Timeline;
import dev.leaselens.incident.Window;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.profile.Holding;
import dev.leaselens.profile.Profile;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** What is known of one window of trouble. Each fact is measured when it is first asked for. */
public final class IncidentData extends Facts {
  /**
   * A stop may have set the trouble off if no more than one such part of its length lies between.
   */
  private static final int JUST_BEFORE = 4;

  /** A site's leases stand out if their mean is this many times the usual hold of their pool. */
  private static final int LONGER_THAN_MOST = 3;

  /** One or two answers of the server may be about statements that are not typical. */
  private static final int ENOUGH_ANSWERS = 3;

  public final Window window;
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
  public final boolean queued;

  /** All slots while checkouts queued, and the slots in use during the rest of the trouble. */
  public final SlotAccount slots;

  /** All leases, the standing ones included. */
  final Sites allSites;

  final SiteUse all;
  final SiteUse allStanding;

  final Arrivals arrivals;
  final AddedTime added;
  final Shares shares;
  final Slowdown slowdown;
  final SlowStatements slow;
  final Sessions sessions;
  final Dumps dumps;

  /** The verdict, in a sentence, on the pool that its holders waited for. */
  final @Nullable String otherVerdict;

  private final Map<String, Reading> measured = new HashMap<>();
  private final Map<Holding, Culprits> culprits = new EnumMap<>(Holding.class);

  IncidentData(Source source, Window window, PoolTallies sums, @Nullable String otherVerdict) {
    super(source, window.timeline().pool());
    this.window = window;
    this.otherVerdict = otherVerdict;
    Timeline timeline = window.timeline();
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
    slow = new SlowStatements(this);
    sessions = new Sessions(this);
    dumps = new Dumps(this);
    slowdown = new Slowdown(tally.statements, added.in(Holding.SQL));
  }

  /**
   * A pool may test a connection before it lends it. When round trips are slow, that wait is one
   * more of them, and the holders lose at least as much time in theirs.
   */
  private boolean waitedOnlyForRoundTrips() {
    NoteSum tests = tally.notes(What.VALIDATING);
    long waiting = window.timeline().waiting().overlap(window.from(), window.to());
    boolean allPassed = tests.total == 0;
    return allPassed
        && isMost((long) tests.time, waiting)
        && isMost(waitedFor.total() - waitedFor.leased(), waitedFor.total())
        && new AddedTime(tally.sites, this, false).in(Holding.SQL) >= tests.time;
  }

  @Override
  public Reading get(String id) {
    Fact<IncidentData> fact = Catalog.OF_INCIDENTS.get(id);
    return fact == null
        ? Reading.none()
        : measured.computeIfAbsent(id, unused -> measure(fact, this));
  }

  /** Every known number, in the order of the catalog. */
  public Map<String, Double> figures() {
    Map<String, Double> figures = new LinkedHashMap<>();
    for (String id : Catalog.OF_INCIDENTS.keySet()) {
      if (get(id) instanceof Reading.Figure figure) {
        figures.put(id, figure.value());
      }
    }
    return figures;
  }

  /** Whether every slot was leased, or null if the input cannot tell. */
  public @Nullable Boolean wasFull() {
    return PoolFacts.wasFull(this);
  }

  /** How many checkouts stalled or, if those are more, how many leases were overlong. */
  public double stalls() {
    return Math.max(tally.stalls, tally.overlongLeases);
  }

  /** What thread dumps and scrapes show of it. */
  public List<Evidence> snapshots() {
    return SnapshotFacts.seen(this);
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

  private boolean seesMostLeases() {
    return has(Capability.CAPACITY) && has(Capability.HOLDERS);
  }

  @Override
  public Culprits blaming(Holding way) {
    return culprits.computeIfAbsent(way, unused -> new Culprits(this, way));
  }

  @Override
  public List<Cite> cites() {
    return (tally.stalls > 0 ? tally.firstStall : all.example(Holding.ANY)).cites(source);
  }

  /** The first culprit's longest case. */
  List<Cite> cites(Holding holding) {
    return blaming(holding).first().map(blame -> blame.culprit().cites()).orElse(List.of());
  }

  Reading cited(double value) {
    return Reading.of(value, this::cites);
  }

  Reading cited(double value, Holding holding) {
    return Reading.of(value, () -> cites(holding));
  }

  /** A figure of the notes of that kind, which cites the longest. */
  Reading noted(What what, ToDoubleFunction<NoteSum> figure) {
    NoteSum notes = tally.notes(what);
    return cited(figure.applyAsDouble(notes), notes);
  }

  /** Unknown if there is no such note. */
  Reading largest(What what) {
    return noted(what, notes -> notes.count == 0 ? Double.NaN : notes.largest);
  }

  /** A count of what was seen. That it is zero is known only where the input would show it. */
  Reading seen(double count, NoteSum notes, Capability toShowNone) {
    return count > 0 || has(toShowNone) ? cited(count, notes) : new Reading.Unknown(toShowNone);
  }

  /** Visits its pool's leases that touch the range, and some that do not. */
  void leases(long from, long to, Consumer<Lease> visitor) {
    source.leases(
        (start, end) -> start <= to && end >= from,
        lease -> {
          if (lease.pool() == pool.index()) {
            visitor.accept(lease);
          }
        });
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
}
