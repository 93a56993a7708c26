package dev.leaselens.replay;

import dev.leaselens.api.Replay;
import org.jspecify.annotations.Nullable;

/** How long statements take in one simulation, beside those that run at the time. */
final class SimulatedDatabase {
  private final Demand demand;
  private final Outlook outlook;

  /** Null in the many runs that need not count what is running, which saves work. */
  private final @Nullable Running running;

  /** Whether slow statements may have waited for locks that a fixed site held while idle. */
  private final boolean freesLocks;

  SimulatedDatabase(Demand demand, Outlook outlook, Replay.Change change) {
    this.demand = demand;
    this.outlook = outlook;
    boolean hasCurves = demand.sites.stream().anyMatch(site -> site.curve != null);
    running = hasCurves || outlook == Outlook.WORST ? new Running() : null;
    freesLocks = demand.sites.stream().anyMatch(it -> it.isFixedBy(change) && it.isNotablyIdle());
  }

  /** That of a call which gets its connection now. */
  double sqlTime(Call call, boolean fixed, long now, int capacity) {
    Checkout recorded = call.checkout();
    SiteDemand site = demand.siteOf(recorded);
    Running.Count count =
        running == null ? Running.Count.NONE : running.at(now, recorded.site(), capacity);
    double sql = site.sqlTime(call, count, fixed, outlook);
    int seen = Math.max(demand.mostRunning, call.running().allStatements());
    if (outlook == Outlook.BEST && freesLocks) {
      return Math.min(sql, (double) site.shortestSql);
    } else if (outlook == Outlook.WORST && count.allStatements() > seen) {
      // The database may have been at its limit already.
      return Math.max(sql, (double) recorded.sql() * count.allStatements() / seen);
    }
    return sql;
  }

  void started(int site, long sqlEnd, long leaseEnd) {
    if (running != null) {
      running.add(site, sqlEnd, leaseEnd);
    }
  }
}
