package dev.leaselens.replay;

import dev.leaselens.api.Replay;
import dev.leaselens.replay.Contention.Basis;
import dev.leaselens.replay.Contention.Curve;
import dev.leaselens.replay.Contention.Trust;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one site's leases did, and how long their statements would take in another crowd. */
final class SiteDemand {
  /** Idle time of less than this part of the SQL time is only the gaps between statements. */
  private static final double NOTABLY_IDLE = 0.05;

  private final Contention amongOwn = new Contention(Basis.SITE_STATEMENTS);
  private final Contention amongAll = new Contention(Basis.ALL_STATEMENTS);
  private final Contention amongLeases = new Contention(Basis.SITE_LEASES);
  private double sql;
  private double sqlAlone;
  private long leasesAlone;
  final String name;
  final List<Call> served = new ArrayList<>();

  /** Whether some of its calls follow from no other. */
  boolean comesFirst;

  double idle;
  long lastAsked;
  long shortestSql = Long.MAX_VALUE;
  @Nullable Curve curve;

  /** Null if it was never served. */
  @Nullable Examples examples;

  SiteDemand(String name) {
    this.name = name;
  }

  boolean isFixedBy(Replay.Change change) {
    return change.fix() != null && name.contains(change.fix());
  }

  void add(Checkout checkout, Running.Count count) {
    idle += (double) checkout.idle();
    lastAsked = checkout.asked();
    if (checkout.sql() > 0) {
      double time = (double) checkout.sql();
      sql += time;
      shortestSql = Math.min(shortestSql, checkout.sql());
      sqlAlone += count.siteLeases() == 1 ? time : 0;
      leasesAlone += count.siteLeases() == 1 ? 1 : 0;
      amongOwn.add(count, time);
      amongAll.add(count, time);
      amongLeases.add(count, (double) (checkout.done() - checkout.answered()));
    }
  }

  boolean isNotablyIdle() {
    return idle > NOTABLY_IDLE * sql;
  }

  void finish() {
    examples = Examples.of(served);
    Curve own = amongOwn.fit();
    Curve all = amongAll.fit();
    curve = own == null || (all != null && all.gain() > own.gain()) ? all : own;
    // Whole leases also grow together when only their idle time does, so the SQL must have grown.
    Curve whole = own != null && isNotablyIdle() ? amongLeases.fit() : null;
    if (whole != null && whole.knee() == 1 && whole.trust() != Trust.DOUBTFUL) {
      curve = whole;
    }
  }

  /** The SQL time of a call that now starts beside those others. */
  double sqlTime(Call call, Running.Count now, boolean fixed, Outlook outlook) {
    long own = call.ownTime();
    double recorded = (double) Math.min(own, call.checkout().sql());
    if (curve == null) {
      return recorded;
    }
    double factor = curve.factor(call.running(), now, outlook);
    if (curve.basis() != Basis.SITE_LEASES) {
      return recorded * factor;
    } else if (fixed && outlook != Outlook.WORST) {
      // The lock is now held only for the statements themselves.
      return now.siteStatements() * sqlAlone / (double) Math.max(1, leasesAlone);
    }
    return Math.max(0, recorded + (double) own * (factor - 1));
  }
}
