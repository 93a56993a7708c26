package dev.leaselens.fact;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.profile.Holding;
import dev.leaselens.profile.SiteBaseline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The slot time that holders took beyond what the same leases take at their own best. More leases
 * of the usual length add nothing: that is a matter of arrivals.
 */
final class AddedTime {
  /** A statement seen waiting for a lock for this part of its time was waiting when unseen, too. */
  private static final double SEEN_LOCKED = 0.15;

  /** Loops are to blame if they have this many times the site's usual statements. */
  private static final int MORE_STATEMENTS = 2;

  /** The states that a loop of quick statements passes through. */
  private static final List<Holding> IN_A_LOOP =
      List.of(Holding.SQL, Holding.RESULT, Holding.TRANSACTION, Holding.IDLE, Holding.UNEXPLAINED);

  /** Long leases that take this share of the pool leave too little of it for the rest. */
  private static final double CHRONIC = 0.5;

  /** With this share of the pool gone for good, any small change is enough to stall the rest. */
  private static final double NEARLY_ALL = 0.75;

  /** A calm time has fewer long leases than any other, but not this many times fewer. */
  private static final int HEAVIER = 3;

  /** Long leases that fill the pool this many times over are a stream, and not a coincidence. */
  private static final int TURNS = 3;

  /** What one site added, by {@link Holding}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Added(
      @Nullable String site, SiteUse use, @Nullable SiteBaseline baseline, double[] nanos) {
    double in(Holding holding) {
      return nanos[holding.ordinal()];
    }
  }

  final List<Added> sites = new ArrayList<>();

  /** Whether long leases are blamed although they are as long as ever. */
  final boolean chronic;

  /**
   * What changed. If nothing did, the pool was never large enough for its long leases, a listener's
   * or a job's; where they take half of it, they are blamed.
   */
  static AddedTime of(IncidentData in) {
    AddedTime changed = new AddedTime(in.tally.sites, in, false);
    double standing = in.allStanding.in(Holding.ANY);
    boolean nothingChanged =
        !in.arrivals.rose()
            && Double.isNaN(changed.heavierMix(in))
            && !Shares.isMuch(changed.total() / (in.slotTime() - standing));
    if (!nothingChanged && standing < NEARLY_ALL * in.slotTime()) {
      return changed;
    }
    AddedTime chronic = new AddedTime(in.allSites, in, true);
    return chronic.total() >= CHRONIC * in.slotTime() ? chronic : changed;
  }

  AddedTime(Sites trouble, IncidentData in, boolean chronic) {
    this.chronic = chronic;
    trouble.bySite.forEach(
        (site, use) -> {
          SiteBaseline baseline = in.profile.site(site);
          boolean newcomer =
              chronic && baseline == null && in.profile.exists() && in.standsOut(use);
          sites.add(new Added(site, use, baseline, added(use, baseline, newcomer)));
        });
  }

  private double[] added(SiteUse use, @Nullable SiteBaseline baseline, boolean newcomer) {
    boolean slower =
        baseline != null
            && use.in(Holding.ANY) > use.expected(Holding.ANY) * baseline.byChance(use.leases);
    // Overlong leases that are not most of their site's time are its tail.
    boolean overlong =
        (chronic || baseline == null)
            && isMost((long) use.overlong(Holding.ANY), (long) use.in(Holding.ANY));
    double[] added = new double[Holding.COUNT];
    for (Holding holding : Holding.PLAIN) {
      double beyond = slower ? use.in(holding) - use.expected(holding) : 0;
      added[holding.ordinal()] =
          newcomer ? use.in(holding) : Math.max(beyond, overlong ? use.overlong(holding) : 0);
      added[Holding.ANY.ordinal()] += added[holding.ordinal()];
    }
    for (double[] times : use.bySql.values()) {
      double running = times[Holding.SQL.ordinal()];
      if (times[Holding.LOCK_WAIT.ordinal()] > SEEN_LOCKED * running) {
        move(
            Math.min(running, added[Holding.SQL.ordinal()]), Holding.SQL, Holding.LOCK_WAIT, added);
      }
    }
    // Leases that always ran that many statements, and are slower now, are so because each one is.
    if (baseline == null
        || !slower
        || use.loopStatements() >= MORE_STATEMENTS * baseline.statements()) {
      ToDoubleFunction<Holding> blamed = slower || newcomer ? use::in : use::overlong;
      double share =
          blamed.applyAsDouble(Holding.CHATTY) / Math.max(1, blamed.applyAsDouble(Holding.ANY));
      IN_A_LOOP.forEach(each -> move(share * added[each.ordinal()], each, Holding.CHATTY, added));
    }
    added[Holding.FAN_OUT.ordinal()] = use.in(Holding.FAN_OUT);
    return added;
  }

  private static void move(double nanos, Holding from, Holding to, double[] added) {
    added[from.ordinal()] -= nanos;
    added[to.ordinal()] += nanos;
  }

  double sum(ToDoubleFunction<Added> figure) {
    return sites.stream().mapToDouble(figure).sum();
  }

  double in(Holding holding) {
    return sum(site -> site.in(holding));
  }

  double total() {
    return in(Holding.ANY);
  }

  /** The slot time of the sites that have no baseline. */
  double withoutBaseline() {
    return sum(site -> site.baseline == null ? site.use.in(Holding.ANY) : 0);
  }

  /** The mean length of the leases; that of the standing ones only if they are blamed. */
  double hold() {
    return sum(site -> site.use.in(Holding.ANY)) / leases();
  }

  /** The same at their best. Those with no baseline count with what is not added. */
  double usualHold() {
    double known =
        sum(site -> site.baseline != null ? site.use.expected(Holding.ANY) : -site.in(Holding.ANY));
    return (known + withoutBaseline()) / leases();
  }

  /**
   * How many times the usual lease these take at their best; NaN unless the mix clearly shifted.
   */
  double heavierMix(IncidentData in) {
    double ratio = sum(site -> site.use.expected(Holding.ANY)) / leases() / in.profile.meanHold();
    boolean stream = in.tally.overlongLeases >= TURNS * in.slotCount() * in.episodes();
    return ratio >= HEAVIER && stream ? ratio : Double.NaN;
  }

  double holdRatio() {
    return hold() / usualHold();
  }

  /** The mean length of the leases, less what was added. */
  double holdLessAdded() {
    return hold() - total() / leases();
  }

  /** A figure of the sites' baselines, weighed by their leases. */
  double usual(ToDoubleFunction<SiteBaseline> figure) {
    return sum(
            site ->
                site.baseline == null ? 0 : site.use.leases * figure.applyAsDouble(site.baseline))
        / sum(site -> site.baseline == null ? 0 : site.use.leases);
  }

  private double leases() {
    return sum(site -> site.use.leases);
  }
}
