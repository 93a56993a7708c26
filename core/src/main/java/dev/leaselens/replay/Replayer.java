package dev.leaselens.replay;

import dev.leaselens.api.Replay;
import dev.leaselens.api.Scope;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Source;
import dev.leaselens.store.ExternalSort;
import dev.leaselens.store.SpillFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Replays the pools of each source, with one pool's demand in memory at a time. */
public final class Replayer {
  /** A long log averages chance out by itself, so the seeds times the checkouts stay below this. */
  private static final long CHECKOUTS_FOR_SEEDS = 200_000;

  private static final int MOST_SEEDS = 24;

  private static final Comparator<Checkout> ORDER =
      (a, b) -> a.pool() != b.pool() ? a.pool() - b.pool() : Long.compare(a.asked(), b.asked());

  /** Those in the scope that had a checkout. */
  public final List<Replay.Pool> pools = new ArrayList<>();

  /** The sites of those pools. */
  public final Set<String> sites = new TreeSet<>();

  private final Replay.Change change;
  private final Scope scope;
  private final int threads;
  private @Nullable Demand demand;

  public Replayer(Replay.Change change, Scope scope, int threads) {
    this.change = change;
    this.scope = scope;
    this.threads = threads;
  }

  /** The number of sources in the input bounds the work spent on this one. */
  public void replay(Source source, int sources) {
    long affordable = CHECKOUTS_FOR_SEEDS / Math.max(1, source.waits().size() * sources);
    int seeds = (int) Math.max(1, Math.min(MOST_SEEDS, affordable));
    try (var sort = new ExternalSort<>(Checkout.CODEC, ORDER);
        var spill = new SpillFile()) {
      List<Checkouts> logs =
          source.pools().stream()
              .map(pool -> new Checkouts(source, pool, change.fix(), sort))
              .toList();
      source.waits().forEach(wait -> logs.get(wait.pool()).add(wait));
      source.leases((from, to) -> true, lease -> logs.get(lease.pool()).add(lease));
      for (Observation note : source.observations()) {
        if (note.what() == Observation.What.VALIDATING && note.value() == 0) {
          logs.get(note.pool()).addPassedTest(note);
        }
      }
      sort.drain(checkout -> add(checkout, logs.get(checkout.pool()), spill, seeds));
      answer(seeds);
    }
  }

  private void add(Checkout checkout, Checkouts log, SpillFile spill, int seeds) {
    if (log.count > 0 && scope.hasPool(log.pool.id())) {
      if (demand == null || demand.pool.index() != checkout.pool()) {
        answer(seeds);
        demand = new Demand(log, spill);
      }
      demand.add(checkout);
    }
  }

  private void answer(int seeds) {
    if (demand != null) {
      demand.finish();
      demand.log.sites.keySet().stream().filter(site -> !site.isEmpty()).forEach(sites::add);
      pools.add(new PoolReplay(demand, seeds, threads).answer(change));
      demand = null;
    }
  }
}
