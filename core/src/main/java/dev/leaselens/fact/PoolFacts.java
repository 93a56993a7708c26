package dev.leaselens.fact;

import static dev.leaselens.fact.Capability.CAPACITY;
import static dev.leaselens.fact.Capability.COMPLETE;
import static dev.leaselens.fact.Capability.EARLIER_CAPACITY;
import static dev.leaselens.fact.Capability.GAUGES;
import static dev.leaselens.fact.Capability.PAUSES;
import static dev.leaselens.fact.Capability.SPANS;
import static dev.leaselens.fact.Capability.TIMEOUT;
import static dev.leaselens.fact.Capability.TRAFFIC;
import static java.util.Objects.requireNonNull;

import dev.leaselens.api.SlotState;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Pool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The facts about the pool's size, its queue and its process. */
final class PoolFacts extends FactGroup<IncidentData> {
  /** Handing a connection over takes a moment, so a full pool is never leased all of the time. */
  private static final double FULL = 0.85;

  /**
   * A pool that is full at this share of its failures was full; at the others it had just let go.
   */
  private static final double SAID_FULL = 0.5;

  /** A log opens with {@code log_start} and then a config. */
  private static final int FIRST_CONFIG_SEQ = 2;

  /** The capacity before the latest shrink, and the configuration that is to be cited for it. */
  record Earlier(int capacity, Pool.Config change) {}

  PoolFacts() {
    count("pool.capacity", "The pool's capacity during the incident.")
        .needs(CAPACITY)
        .is(in -> cited(in.config().capacity(), in.config(), in));
    count(
            "pool.capacity_before",
            "The capacity before the latest shrink, or the same if there was none.")
        .needs(CAPACITY, EARLIER_CAPACITY)
        .is(in -> cited(capacityBefore(in), change(in), in));
    ratio("pool.capacity_ratio", "The capacity over the capacity before.")
        .needs(CAPACITY, EARLIER_CAPACITY)
        .is(in -> cited(in.config().capacity() / capacityBefore(in), change(in), in));
    count(
            "pool.gauge_excess",
            "The most that the pool's own gauge counted as active beyond the leases that were out.")
        .needs(GAUGES, COMPLETE)
        .is(in -> in.noted(What.GAUGE_EXCESS, notes -> notes.largest));
    count(
            "pool.discarded",
            "Leases that ended with their connection discarded or closed, in or before the incident.")
        .needs(TRAFFIC)
        .is(in -> in.cited(in.tally.discards.count, in.tally.discards));
    count("waits.stalled", "Stalled checkouts. Unknown where only a snapshot shows the trouble.")
        .is(in -> in.cited(in.tally.stalls > 0 || in.has(TRAFFIC) ? in.tally.stalls : Double.NaN));
    count(
            "waits.failed",
            "Checkouts that timed out, were cancelled or refused, or ended in an error.")
        .is(in -> in.cited(in.tally.failures));
    share(
            "waits.errors",
            "The share of stalled checkouts that ended in an error, which need not have taken long.")
        .is(in -> in.cited((double) in.tally.errors / in.tally.stalls));
    duration("waits.longest", "The longest stalled checkout.").is(in -> longestWait(in, 1));
    ratio("waits.over_timeout", "That, over the configured timeout.")
        .needs(TIMEOUT)
        .is(in -> longestWait(in, in.config().timeout()));
    count("waits.queue", "The most callers waiting at once.").is(PoolFacts::queue);
    share("waits.at_start", "The share of the incident that lies in the process's start-up.")
        .is(PoolFacts::atStart);
    duration("pause.length", "Pauses during the incident or just before it.").is(PoolFacts::pauses);
    duration(
            "pause.silence",
            "Time, during or just before, in which the busy source wrote nothing and reported no pause.")
        .needs(TRAFFIC)
        .is(in -> stopped(Interruption.Why.SILENCE, in));
  }

  private static Reading cited(double value, Pool.Config config, IncidentData in) {
    return Reading.of(value, List.of(in.source.cite(config.line(), config.from())));
  }

  /** Null if the input cannot show whether the pool had just been shrunk. */
  static @Nullable Earlier earlier(IncidentData in) {
    Pool.Config now = in.config();
    List<Pool.Config> configs = in.pool.configs();
    for (int i = configs.indexOf(now); i >= 0; i--) {
      // Before the first config, the leases that were out at once show how large the pool was.
      int before =
          i > 0 ? configs.get(i - 1).capacity() : in.pool.slotsAt(configs.get(0).from() - 1);
      if (before > now.capacity()) {
        return new Earlier(before, configs.get(i));
      } else if (before < now.capacity()) {
        break;
      }
    }
    // Where the head is cut off, the first config may be the change itself.
    boolean cutOff =
        !in.source.coverage().hasHead() && in.source.coverage().firstSeq() > FIRST_CONFIG_SEQ;
    boolean statedBefore =
        in.source.coverage().isReconstructed()
            ? !configs.isEmpty() && configs.get(0).from() < in.leadStart
            : !cutOff || in.has(Capability.CALM);
    return statedBefore && in.pool.configAt(0).capacity() > 0
        ? new Earlier(now.capacity(), now)
        : null;
  }

  static double capacityBefore(IncidentData in) {
    return requireNonNull(earlier(in)).capacity;
  }

  private static Pool.Config change(IncidentData in) {
    return requireNonNull(earlier(in)).change;
  }

  /** A message need not say how long its checkout waited. */
  private static Reading longestWait(IncidentData in, long unit) {
    Example longest = in.tally.longestWait;
    boolean known = in.has(TRAFFIC) || longest.length() > 0;
    return known ? in.cited(longest.nanos() / (double) unit, longest) : Reading.none();
  }

  private static Reading queue(IncidentData in) {
    if (in.has(TRAFFIC)) {
      return in.cited(in.tally.peakQueue, in.tally.longestWait);
    }
    NoteSum others = in.tally.notes(What.MESSAGE);
    return others.largest > 0 ? in.cited(others.largest + 1, others) : new Reading.Unknown(TRAFFIC);
  }

  private static Reading atStart(IncidentData in) {
    long end = Math.max(in.window.from(), Math.min(in.window.to(), in.source.startUpEnd()));
    return Reading.of((double) (end - in.window.from()) / (double) in.window.length());
  }

  /** A writer that records pauses may miss the one behind a silence. */
  static Reading pauses(IncidentData in) {
    boolean showsNone = in.has(PAUSES) && in.stopped(Interruption.Why.SILENCE) == 0;
    return in.stopped(Interruption.Why.PAUSE) > 0 || showsNone
        ? stopped(Interruption.Why.PAUSE, in)
        : new Reading.Unknown(PAUSES);
  }

  private static Reading stopped(Interruption.Why why, IncidentData in) {
    return in.cited(
        in.stopped(why),
        in.stops.stream()
            .filter(stop -> stop.why() == why)
            .map(stop -> new Example(stop.length(), stop.from(), stop.line(), stop.line()))
            .reduce(Example.NONE, Example::orLonger));
  }

  /** Null if the input cannot tell. */
  static @Nullable Boolean wasFull(IncidentData in) {
    // In its messages, the pool counts a connection that it is testing as leased.
    if (in.has(SPANS) && Shares.isMuch(in.slots.share(SlotState.VALIDATING))) {
      return false;
    }
    Reading said = MessageFacts.full(in);
    if (said.isKnown()) {
      return said.value() >= SAID_FULL;
    }
    double leased = SlotFacts.leased(in);
    if (in.dumps.showsOnlyConnects() && in.waitedFor.leased() == 0) {
      return false; // A pool opens a connection only when it has room.
    } else if (!in.has(CAPACITY) || Double.isNaN(leased)) {
      return null;
    }
    return leased >= FULL
        ? Boolean.TRUE
        : leased + in.waitedFor.share(SlotState.UNKNOWN) < FULL ? Boolean.FALSE : null;
  }
}
