package dev.leaselens.page;

import static dev.leaselens.event.Majority.isMost;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.api.Incident;
import dev.leaselens.api.SlotState;
import dev.leaselens.api.StampStyle;
import dev.leaselens.diagnosis.SourceAttempts;
import dev.leaselens.incident.Intervals;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.incident.Thresholds;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import dev.leaselens.report.View;
import dev.leaselens.store.RecordStore;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One pool over the whole log, in a few hundred steps. Where the log does not show a figure, it is
 * NaN and not zero.
 */
final class PoolOverview {
  private static final int FEWEST_STEPS = 150;
  private static final int MOST_STEPS = 600;
  private static final int FEWEST_RATE_STEPS = 20;

  /** A rate needs steps with several arrivals each, or it shows only noise. */
  private static final int ARRIVALS_A_STEP = 6;

  private final Source source;
  private final Pool pool;
  private final Thresholds thresholds;
  private final Grid fine;
  private final Grid coarse;
  private final long[][] taken;
  private final int[] queueOnArrival;

  /** How many more checkouts were open at each step's start than at the one before. */
  private final int[] queueCarried;

  private final int[][] arrivals;

  /** How many more leases were out in each step than in the one before, and their lengths. */
  private final int[] moreOut;

  private final double[] moreHeld;
  private boolean hasLeases;

  private PoolOverview(Source source, Pool pool, Thresholds thresholds, long from, long to) {
    this.source = source;
    this.pool = pool;
    this.thresholds = thresholds;
    long checkouts = pool.waits().count();
    fine = Grid.of(from, to, Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, checkouts / 2)));
    long rateSteps = Math.min(MOST_STEPS, checkouts / ARRIVALS_A_STEP);
    coarse = Grid.of(from, to, Math.max(FEWEST_RATE_STEPS, rateSteps));
    taken = new long[fine.size()][SlotState.ALL.size()];
    queueOnArrival = new int[fine.size()];
    queueCarried = new int[fine.size() + 1];
    arrivals = new int[Wait.Arrival.values().length][coarse.size()];
    moreOut = new int[coarse.size() + 1];
    moreHeld = new double[coarse.size() + 1];
  }

  /** The overviews of those pools of one source that make a chart, in one pass over its ledger. */
  static Map<String, ObjectNode> of(View view, SourceAttempts attempts, List<String> ids) {
    Source source = attempts.source();
    long from = Math.max(0, attempts.from());
    long to = Math.min(source.end(), attempts.to());
    Map<Integer, PoolOverview> byPool = new LinkedHashMap<>();
    for (String id : ids) {
      Pool pool = attempts.pool(id);
      byPool.put(pool.index(), new PoolOverview(source, pool, attempts.thresholds(), from, to));
    }
    Function<Integer, Optional<PoolOverview>> of = pool -> Optional.ofNullable(byPool.get(pool));
    RecordStore.Ranges range = (first, last) -> first <= to && last >= from;
    source.leases(range, lease -> of.apply(lease.pool()).ifPresent(it -> it.addLease(lease)));
    for (Wait wait : source.waits().around(range)) {
      of.apply(wait.pool()).ifPresent(it -> it.addWait(wait));
    }
    for (Observation note : source.observations().around(range)) {
      of.apply(note.pool()).ifPresent(it -> it.addNote(note));
    }
    return byPool.values().stream()
        .filter(overview -> to > from && overview.isWorthDrawing())
        .collect(Collectors.toMap(it -> it.pool.id(), it -> it.data(view)));
  }

  private void addLease(Lease lease) {
    hasLeases = true;
    for (Segment segment : lease.segments()) {
      fine.spread(segment.from(), segment.to(), 1, taken, segment.state().ordinal());
    }
    boolean lengthShown =
        lease.startKnown()
            && lease.ending() != Lease.Ending.UNSEEN
            && lease.ending() != Lease.Ending.CONTINUES;
    if (lengthShown && coarse.touches(lease.start(), lease.end())) {
      int first = coarse.index(lease.start());
      int after = coarse.index(lease.end()) + 1;
      moreOut[first]++;
      moreOut[after]--;
      moreHeld[first] += (double) lease.length();
      moreHeld[after] -= (double) lease.length();
    }
  }

  private void addWait(Wait wait) {
    if (!fine.touches(wait.start(), wait.end())) {
      return;
    }
    boolean arrived = fine.has(wait.start());
    int first = fine.index(wait.start());
    queueCarried[arrived ? first + 1 : 0]++;
    queueCarried[fine.index(wait.end()) + 1]--;
    if (arrived) {
      int queue = thresholds.isNoticeable(wait) ? wait.queue() : wait.queue() - 1;
      queueOnArrival[first] = Math.max(queueOnArrival[first], queue);
      arrivals[wait.arrival().ordinal()][coarse.index(wait.start())]++;
    }
  }

  private void addNote(Observation note) {
    SlotState state = note.slotState();
    if (state != null) {
      fine.spread(note.from(), note.to(), note.slots(), taken, state.ordinal());
    }
  }

  private ObjectNode data(View view) {
    ObjectNode data = PageJson.backdrop(source, pool, fine);
    ArrayNode marks = data.putArray("incidents");
    for (Incident incident : view.source(source.name()).incidents()) {
      if (incident.pool().equals(pool.id())) {
        ObjectNode mark = PageJson.span(incident.span().from(), incident.span().to());
        marks.add(
            mark.put("number", view.number(incident))
                .put("title", PageJson.title(incident.verdict())));
      }
    }
    data.put("fineStep", fine.step()).putPOJO("slots", slots()).putPOJO("queue", queue());
    data.put("coarseStep", coarse.step()).putPOJO("holds", holds());
    data.putPOJO("requests", arrivals(Wait.Arrival.NEW_REQUEST));
    return data.putPOJO("retries", arrivals(Wait.Arrival.RETRY));
  }

  /** Pasted errors with no lease among them, or no times, make no chart. */
  private boolean isWorthDrawing() {
    boolean timed = source.coverage().stamps() != StampStyle.NONE;
    return timed && (hasLeases || (pool.waits().count() > 0 && showsTraffic()));
  }

  /** The mean number of slots in each state that occurs. */
  private Map<SlotState, double[]> slots() {
    Intervals always = new Intervals();
    always.add(fine.from(), fine.to());
    Map<SlotState, double[]> slots = new EnumMap<>(SlotState.class);
    for (int i = 0; i < fine.size(); i++) {
      SlotAccount account =
          SlotAccount.complete(taken[i], source, pool, always, fine.start(i), fine.end(i));
      for (SlotState state : SlotState.ALL) {
        if (account.in(state) > 0) {
          slots.computeIfAbsent(state, unused -> new double[fine.size()])[i] =
              (double) account.in(state) / (double) fine.length(i);
        }
      }
    }
    return slots;
  }

  /** The most callers that waited at once. */
  private double[] queue() {
    double[] queue = new double[fine.size()];
    for (int i = 0, carried = 0; i < queue.length; i++) {
      carried += queueCarried[i];
      queue[i] = showsCheckouts(fine, i) ? Math.max(carried, queueOnArrival[i]) : Double.NaN;
    }
    return queue;
  }

  /** Arrivals of that kind per second. */
  private double[] arrivals(Wait.Arrival kind) {
    double[] rates = new double[coarse.size()];
    for (int i = 0; i < rates.length; i++) {
      double count =
          showsTraffic() && showsCheckouts(coarse, i) ? arrivals[kind.ordinal()][i] : Double.NaN;
      rates[i] = count * 1e9 / (double) shown(coarse, i);
    }
    return rates;
  }

  /**
   * The mean length of the leases that were out in each step. One still out counts up to the end.
   */
  private double[] holds() {
    double[] holds = new double[coarse.size()];
    double held = 0;
    for (int i = 0, out = 0; i < holds.length; i++) {
      out += moreOut[i];
      held += moreHeld[i];
      holds[i] = showsTraffic() && out > 0 ? held / out : Double.NaN;
    }
    return holds;
  }

  private boolean showsTraffic() {
    return !source.coverage().showsOnlyFailures();
  }

  /** Figures for a step that is mostly missing from the log would be a guess. */
  private boolean showsCheckouts(Grid grid, int index) {
    return pool.waits().count() > 0 && isMost(shown(grid, index), grid.step());
  }

  /** The time of a step, less what was lost or silent. */
  private long shown(Grid grid, int index) {
    long shown = grid.length(index);
    for (Interruption stop : source.interruptions().within(grid.start(index), grid.end(index))) {
      boolean hides = stop.why() == Interruption.Why.LOST || stop.why() == Interruption.Why.SILENCE;
      shown -= hides ? stop.overlap(grid.start(index), grid.end(index)) : 0;
    }
    return shown;
  }
}
