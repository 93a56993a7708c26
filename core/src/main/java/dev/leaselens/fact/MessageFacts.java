package dev.leaselens.fact;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.event.ConnectState;
import dev.leaselens.ledger.Observation.What;

/** The facts in the pool's own messages on failed checkouts. */
final class MessageFacts extends FactGroup<IncidentData> {
  MessageFacts() {
    super(Capability.MESSAGES);
    share(
            "reported.full",
            "The share of failed checkouts at which the pool itself said that every slot was leased.")
        .is(MessageFacts::full);
    share(
            "reported.connect_failed",
            "The share that name a failed connect as their cause, in a pool not known to be full.")
        .is(MessageFacts::connectFailed);
    share(
            "reported.connecting",
            "The share at which the pool had room, and its connect had not ended or had timed out.")
        .is(in -> ofMessages(ConnectState.PENDING, in));
    share(
            "reported.empty",
            "The share at which the pool had no connection at all, and no cause is shown.")
        .is(in -> ofMessages(ConnectState.NONE_OPEN, in));
    share(
            "reported.running",
            "The share of a full pool's leases that were running a statement when a checkout failed, by Druid's stat filter.")
        .is(in -> in.noted(What.MESSAGE_RUNNING, NoteSum::mean));
    share("reported.one_statement", "The share that were running one and the same statement.")
        .is(in -> in.noted(What.MESSAGE_RUNNING_SAME, NoteSum::mean));
    share(
            "reported.few_statements",
            "The share that were running one of at most three statements, each on several connections.")
        .is(in -> in.noted(What.MESSAGE_RUNNING_FEW, NoteSum::mean));
    text("reported.error", "What the failed connect's error means, if it is a known one.")
        .is(in -> in.tally.notes(What.MESSAGE_CONNECT_ERROR).detail());
    share(
            "reported.test_failed",
            "The share of failed checkouts at which the pool had idle connections, and whose cause is a failed test of one.")
        .is(in -> ofMessages(ConnectState.TEST_FAILED, in));
    share(
            "reported.paused",
            "The share of the stalled time that a pause covers, by the pool's warning of a late housekeeper.")
        .is(MessageFacts::paused);
    share(
            "reported.second_checkout",
            "The share of failed checkouts whose stack shows that the caller already held a connection.")
        .is(in -> ofMessages(in.tally.notes(What.MESSAGE_SECOND_CHECKOUT), in));
    text("reported.second_site", "The code of one such caller.")
        .is(in -> in.tally.notes(What.MESSAGE_SECOND_CHECKOUT).detail());
    ratio(
            "reported.second_waiters",
            "The most callers that waited, per connection of a full pool, when such a checkout failed; 0 if it does not say.")
        .is(in -> in.largest(What.MESSAGE_SECOND_CHECKOUT));
    count(
            "reported.lock_timeouts",
            "The most threads that logged a lock timeout during one failed checkout or in the 50 s after it.")
        .is(in -> in.largest(What.MESSAGE_LOCK_TIMEOUTS));
    ratio("reported.locked", "The same, per connection of a full pool.")
        .is(in -> in.largest(What.MESSAGE_LOCKED));
  }

  /** Unknown if most of the messages do not say. */
  static Reading full(IncidentData in) {
    long all = (long) in.tally.notes(What.MESSAGE).count;
    return in.noted(
        What.MESSAGE_FULL, say -> isMost(all - (long) say.count, all) ? Double.NaN : say.mean());
  }

  private static Reading connectFailed(IncidentData in) {
    Reading failed = ofMessages(ConnectState.FAILED, in);
    NoteSum none = in.tally.notes(What.MESSAGE, ConnectState.NONE_FAILED.name());
    return failed.isKnown() || none.count == 0 ? failed : in.cited(0, none);
  }

  /** Unknown if no message says so, as most messages cannot. */
  private static Reading ofMessages(ConnectState state, IncidentData in) {
    return ofMessages(in.tally.notes(What.MESSAGE, state.name()), in);
  }

  private static Reading ofMessages(NoteSum sum, IncidentData in) {
    return sum.count == 0
        ? Reading.none()
        : in.cited(sum.count / in.tally.notes(What.MESSAGE).count, sum);
  }

  private static Reading paused(IncidentData in) {
    Reading pauses = PoolFacts.pauses(in);
    return Reading.of(Math.min(1, pauses.value() / in.stalledTime()), pauses.cites());
  }
}
