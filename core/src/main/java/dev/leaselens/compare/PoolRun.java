package dev.leaselens.compare;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Hazard;
import dev.leaselens.api.Incident;
import dev.leaselens.api.Site;
import dev.leaselens.api.SlotState;
import dev.leaselens.api.SourceDiagnosis;
import dev.leaselens.diagnosis.Results;
import dev.leaselens.ledger.LeaseSums;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.PoolUse;
import dev.leaselens.ledger.SiteRoute;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import dev.leaselens.store.Distribution;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One side of a comparison: the pools of one name, in all processes of a recording. */
final class PoolRun {
  /** The load is counted in this many parts of a log, so that idle time does not dilute it. */
  private static final int PARTS = 50;

  record HazardKey(String id, @Nullable String site) {}

  final Distribution waits = new Distribution();
  final Map<SiteRoute, LeaseSums> callers = new LinkedHashMap<>();
  final Map<HazardKey, Long> hazards = new LinkedHashMap<>();
  long failed;
  long stalled;
  boolean seesSql = true;
  private double requests;
  private double requestsTimesRate;

  /** By pool id. Sources that show only some of their leases are left out. */
  static Map<String, PoolRun> of(Results results) {
    Map<String, PoolRun> runs = new TreeMap<>();
    for (SourceDiagnosis diagnosis : results.diagnosis().sources()) {
      if (!diagnosis.usage().isEmpty()) {
        Source source = results.of(diagnosis.name()).source();

        int[][] arrivals = arrivals(source);
        for (Pool pool : source.pools()) {
          if (pool.use().waits().count() > 0) {
            PoolRun run = runs.computeIfAbsent(pool.id(), id -> new PoolRun());
            run.add(pool.use(), source);
            run.addLoad(arrivals[pool.index()], source.end());
            run.addFindings(diagnosis, pool.id());
          }
        }
      }
    }
    return runs;
  }

  private static int[][] arrivals(Source source) {
    int[][] counts = new int[source.pools().size()][PARTS];
    for (Wait wait : source.waits()) {
      if (wait.arrival() == Wait.Arrival.NEW_REQUEST && wait.start() >= 0) {
        counts[wait.pool()][(int) (wait.start() / (source.end() / PARTS + 1))]++;
      }
    }
    return counts;
  }

  private void add(PoolUse use, Source source) {
    waits.addAll(use.waits());
    failed += use.failed();
    seesSql &= source.coverage().seesAllSql();
    use.addTo(callers, key -> new SiteRoute(lasting(key.site()), key.route()));
  }

  /** Each request meets the others of its part. */
  private void addLoad(int[] counts, long nanos) {
    for (int count : counts) {
      requests += count;
      requestsTimesRate += count * (count - 1.0) * PARTS * 1e9 / (double) Math.max(1, nanos);
    }
  }

  private void addFindings(SourceDiagnosis diagnosis, String pool) {
    for (Incident incident : diagnosis.incidents()) {
      // A process that stood still says more of its machine than of its code.
      Map<SlotState, Long> nanos = incident.slots().nanos();
      long still =
          nanos.getOrDefault(SlotState.PAUSED, 0L) + nanos.getOrDefault(SlotState.UNKNOWN, 0L);
      boolean stoodStill = isMost(still, incident.slots().total());
      stalled += incident.pool().equals(pool) && !stoodStill ? incident.totals().stalled() : 0;
    }
    for (Hazard hazard : diagnosis.hazards()) {
      if (hazard.pool().equals(pool)) {
        Site site = hazard.site();
        HazardKey key = new HazardKey(hazard.id(), site == null ? null : lasting(site.text()));
        hazards.merge(key, hazard.count(), Long::sum);
      }
    }
  }

  /** An edit moves lines, and numbers lambdas and inner classes anew. */
  private static @Nullable String lasting(@Nullable String site) {
    return site == null ? null : Site.of(site).name().replaceAll("\\$\\d+", "");
  }

  double checkouts() {
    return (double) waits.count();
  }

  double load() {
    return requestsTimesRate / Math.max(1, requests);
  }
}
