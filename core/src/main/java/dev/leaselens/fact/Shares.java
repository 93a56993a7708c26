package dev.leaselens.fact;

import dev.leaselens.api.Cite;
import dev.leaselens.api.SlotState;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.profile.Holding;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * Turns slot time into shares. Time that the input does not show may be of any kind that it cannot
 * rule out, so a share is known only if little is in doubt, or if it is most of the whole already.
 */
final class Shares {
  /** With this much of the time in doubt, a small share may only look small. */
  private static final double MUCH = 0.25;

  /** From this share on, whatever is in doubt cannot outweigh it. */
  private static final double CERTAIN = 0.5;

  private final IncidentData in;

  /** Slot time being opened, or taken by nothing in the log. */
  final double room;

  /** Slot time in a pause, during the incident or just before it. */
  final double paused;

  /** Slot time that lost lines, a silence, or the pool's bare counts hide. */
  final double hidden;

  /** Those, tests of idle connections, and what holders added. Never zero. */
  final double unusual;

  Shares(IncidentData in) {
    this.in = in;
    SlotAccount slots = in.slots;
    room = (double) (slots.in(SlotState.OPENING) + slots.in(SlotState.FREE) + slots.unaccounted());
    paused = in.stopped(Interruption.Why.PAUSE) * in.slotCount();
    hidden = (double) (slots.in(SlotState.UNKNOWN) - slots.unaccounted() + slots.unlisted());
    double testing = (double) slots.in(SlotState.VALIDATING);
    unusual = Math.max(1, in.added.total() + room + testing + paused + hidden);
  }

  static boolean isMuch(double share) {
    return share >= MUCH;
  }

  /** A share that is known but for what the input would show with that capability. */
  static Reading bounded(
      double share, double doubt, Capability lacking, Supplier<List<Cite>> cites) {
    return isMuch(doubt) && share < CERTAIN
        ? new Reading.Unknown(lacking)
        : Reading.of(share, cites);
  }

  Reading unlessHidden(double share, Capability lacking, Supplier<List<Cite>> cites) {
    return bounded(share, hidden / in.slotTime(), lacking, cites);
  }

  /** Of all slot time. */
  Reading ofSlots(Holding holding, double nanos) {
    return share(holding, nanos, in.slotTime(), in.all::in);
  }

  /** Of the slot time that was unusual. */
  Reading ofUnusual(Holding holding) {
    return share(holding, in.added.in(holding), unusual, in.added::in);
  }

  private Reading share(
      Holding holding, double nanos, double whole, ToDoubleFunction<Holding> time) {
    Map<Capability, Double> doubts = doubts(holding, time);
    double doubt = doubts.values().stream().mapToDouble(Double::doubleValue).sum();
    Capability largest = Collections.max(doubts.entrySet(), Map.Entry.comparingByValue()).getKey();
    // Where only the pool's counts show its leases, even a few are all that there is to see.
    if (in.source.coverage().showsOnlyFailures() && nanos == 0 && doubt > 0) {
      return new Reading.Unknown(largest);
    }
    return bounded(nanos / whole, doubt / whole, largest, () -> in.cites(holding));
  }

  /** The time that may have been spent that way unseen, by what would have shown it. */
  private Map<Capability, Double> doubts(Holding holding, ToDoubleFunction<Holding> time) {
    Map<Capability, Double> doubts = new EnumMap<>(Capability.class);
    doubts.put(Capability.HOLDERS, (double) (in.slots.in(SlotState.UNKNOWN) + in.slots.unlisted()));
    double unobserved = time.applyAsDouble(Holding.UNOBSERVED);
    double unexplained = time.applyAsDouble(Holding.UNEXPLAINED);
    double idle =
        time.applyAsDouble(Holding.IDLE) + time.applyAsDouble(Holding.TRANSACTION) + unexplained;
    boolean ofCheckouts = holding == Holding.NESTED || holding == Holding.FAN_OUT;
    if (!ofCheckouts || in.source.coverage().hidesWaits()) {
      doubts.put(Capability.SQL, unobserved);
    }
    switch (holding) {
      case IDLE, TRANSACTION -> doubts.put(Capability.BETWEEN_QUERIES, unexplained);
      case RESULT -> {
        // In an event log, a streamed statement may end only with its last row.
        double streamed =
            in.source.coverage().isReconstructed() ? 0 : time.applyAsDouble(Holding.SQL);
        doubts.put(Capability.RESULTS, in.has(Capability.RESULTS) ? unexplained : idle + streamed);
      }
      case LOCK_WAIT ->
          doubts.put(
              Capability.LOCKS, in.has(Capability.LOCKS) ? 0 : time.applyAsDouble(Holding.SQL));
      case STARVED -> doubts.put(Capability.THREADS, in.has(Capability.THREADS) ? 0 : idle);
      case NESTED ->
          doubts.put(
              Capability.REQUEST_IDS,
              in.has(Capability.REQUEST_IDS) || in.has(Capability.THREADS) ? 0 : idle + unobserved);
      default -> {}
    }
    return doubts;
  }
}
