package dev.leaselens.fact;

import static dev.leaselens.fact.Capability.CONNECTS;
import static dev.leaselens.fact.Capability.VALIDATION;

import dev.leaselens.api.SlotState;
import dev.leaselens.ledger.Observation.What;

/** The facts about opening and testing connections. */
final class ConnectFacts extends FactGroup<IncidentData> {
  ConnectFacts() {
    count("connects.count", "Connects begun.")
        .is(in -> in.seen(opening(in).count, opening(in), CONNECTS));
    count("connects.failed", "Connects that failed.")
        .is(in -> in.seen(Math.max(opening(in).total, failing(in).count), failing(in), CONNECTS));
    text("connects.error", "Their error's code, and what it means.").is(in -> failing(in).detail());
    duration("connects.longest", "The longest connect, ended or not.")
        .is(
            in ->
                in.seen((double) Math.max(0, opening(in).longest.length()), opening(in), CONNECTS));
    share("connects.busy", "The share of the stalled time in which a connect was under way.")
        .is(in -> ofStalledTime(in.tally.notes(What.CONNECTING), opening(in), in));
    share(
            "connects.failing",
            "The share of the stalled time between a failed connect and the next good one.")
        .is(in -> ofStalledTime(failing(in), failing(in), in));
    share(
            "connects.testing",
            "Time spent on tests that the log records, as a share of the stalled time; above 1 if several ran at once.")
        .is(in -> in.seen(tested(in).time / in.stalledTime(), tested(in), VALIDATION));
    count(
            "connects.dead_idle",
            "Idle connections that failed validation, or were closed while callers waited.")
        .is(in -> in.seen(tested(in).total + thrownAway(in).total, longerTests(in), VALIDATION));
  }

  private static NoteSum opening(IncidentData in) {
    return in.tally.notes(What.OPENING);
  }

  private static NoteSum failing(IncidentData in) {
    return in.tally.notes(What.CONNECTS_FAILING);
  }

  private static NoteSum tested(IncidentData in) {
    return in.tally.notes(What.VALIDATING);
  }

  private static NoteSum thrownAway(IncidentData in) {
    return in.tally.notes(What.IDLE_THROWN_AWAY);
  }

  private static NoteSum longerTests(IncidentData in) {
    return tested(in).time >= thrownAway(in).time ? tested(in) : thrownAway(in);
  }

  private static Reading ofStalledTime(NoteSum sum, NoteSum cited, IncidentData in) {
    double share = sum.time / in.stalledTime();
    return Shares.bounded(
        share, in.has(CONNECTS) ? 0 : 1, CONNECTS, () -> cited.example().cites(in.source));
  }

  /** Where only the tests that failed are in sight, a small share says nothing. */
  static Reading validating(IncidentData in, double whole) {
    return in.has(VALIDATION) || Shares.isMuch(in.slots.share(SlotState.VALIDATING))
        ? in.cited((double) in.slots.in(SlotState.VALIDATING) / whole, longerTests(in))
        : new Reading.Unknown(VALIDATION);
  }
}
