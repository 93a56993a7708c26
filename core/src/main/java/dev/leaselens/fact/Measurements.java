package dev.leaselens.fact;

import static java.util.Objects.requireNonNull;

import dev.leaselens.incident.Intervals;
import dev.leaselens.incident.Slice;
import dev.leaselens.incident.Thresholds;
import dev.leaselens.incident.Timeline;
import dev.leaselens.incident.Window;
import dev.leaselens.ledger.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a source's trouble and a sample of the rest, and then measures any window.
 */
public final class Measurements {
  /** Saves work: so many of a pool's checkouts, from all through the log, tell its usual rate. */
  private static final int ENOUGH_WAITS = 20_000;

  private final Source source;

  /** Null for a pool that had no trouble. */
  private final @Nullable PoolTallies[] byPool;

  public Measurements(Source source, Thresholds thresholds, List<Timeline> timelines) {
    this.source = source;
    byPool = new PoolTallies[timelines.size()];
    List<Slice> slices = new ArrayList<>();
    long fewestWaits = Long.MAX_VALUE;
    for (Timeline timeline : timelines) {
      if (!timeline.slices().isEmpty()) {
        byPool[timeline.pool().index()] = new PoolTallies(source, timeline, thresholds);
        slices.addAll(timeline.slices());
        fewestWaits = Math.min(fewestWaits, timeline.pool().waits().count());
      }
    }
    if (slices.isEmpty()) {
      return;
    }
    source.sampledLeases(
        (lease, rank) -> pass(lease.pool(), lease, (pool, each) -> pool.addIfCalm(each, rank)));
    long stride = Math.max(1, fewestWaits / ENOUGH_WAITS);
    source.waits().oneRunIn(stride, wait -> pass(wait.pool(), wait, PoolTallies::addIfCalm));
    Intervals trouble = new Intervals();
    slices.sort(Comparator.comparingLong(Slice::from));
    slices.forEach(slice -> trouble.add(slice.from(), slice.to()));
    source.leases(trouble, lease -> pass(lease.pool(), lease, PoolTallies::addIfInTrouble));
    var waits = source.waits().around((from, to) -> trouble.touches(from - 1, to));
    waits.forEach(wait -> pass(wait.pool(), wait, PoolTallies::addIfInTrouble));
    var notes = source.observations().around(trouble);
    notes.forEach(note -> pass(note.pool(), note, PoolTallies::add));
  }

  private <T> void pass(int pool, T record, BiConsumer<PoolTallies, T> add) {
    PoolTallies tallies = byPool[pool];
    if (tallies != null) {
      add.accept(tallies, record);
    }
  }

  /**
   * Measures a window of one of the timelines, given the verdict on the pool that it waited for.
   */
  public IncidentData of(Window window, @Nullable String otherVerdict) {
    PoolTallies pool = requireNonNull(byPool[window.timeline().pool().index()]);
    return new IncidentData(source, window, pool, otherVerdict);
  }
}
