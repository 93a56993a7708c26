package dev.leaselens.fact;

import dev.leaselens.event.Activity;
import dev.leaselens.fact.Sessions.Group;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Sample;

/** The facts in the server's session lists and its log. */
final class ServerFacts extends FactGroup<IncidentData> {
  ServerFacts() {
    sessions("locked", Activity.LOCKED, "waited for a lock");
    sessions("running", Activity.RUNNING, "ran a statement and waited for no lock");
    sessions(
        "active", Activity.RUNNING_OR_LOCKED, "ran a statement that may have waited for a lock");
    sessions("in_transaction", Activity.IN_TRANSACTION, "were idle in a transaction");
    share(
            "sessions.running_same",
            "Of the sessions that waited for no lock, those that ran the commonest statement.")
        .is(in -> in.sessions.stuck(Activity.RUNNING).withOneStatement().figure(Group::share));
    text("sessions.root", "The session, with its state, at the root of the most lock waits.")
        .is(in -> root(in).text(Sample::name));
    share("sessions.root_share", "The part of the lock waits that lead to it.")
        .is(in -> root(in).cited(root(in).share()));
    text("sessions.root_sql", "Its latest statement.").is(in -> root(in).text(Sample::text));
    duration("sessions.root_age", "The age of its transaction, or else of its state.")
        .is(in -> root(in).age());
    share("sessions.root_doubt", "1 if it was inferred, and 0 if the server named it.")
        .is(in -> root(in).cited(root(in).doubt()));
    count(
            "server.refused",
            "Connects of any client that the server's log shows it to have refused.")
        .is(in -> in.noted(What.REFUSAL, notes -> notes.count == 0 ? Double.NaN : notes.count));
    text("server.refusal", "The error of the first of them.")
        .is(in -> in.tally.notes(What.REFUSAL).detail());
  }

  private void sessions(String name, Activity activity, String what) {
    String id = "sessions." + name;
    count(id, "The server's sessions that " + what + ", for a second or more.")
        .is(in -> in.sessions.stuck(activity).figure(group -> (double) Math.round(group.weight())));
    share(
            id + "_share",
            "Those, over the pool's connections or, if they are more, the sessions that may be the pool's.")
        .is(in -> in.sessions.stuck(activity).figure(Group::share));
    duration(id + "_age", "The median age of their statement, or else of their transaction.")
        .is(in -> in.sessions.stuck(activity).figure(Group::age));
    text(id + "_sql", "Their commonest statement.")
        .is(in -> in.sessions.stuck(activity).withOneStatement().sql());
  }

  private static Samples root(IncidentData in) {
    return in.sessions.stuck(Activity.LOCKED).root();
  }
}
