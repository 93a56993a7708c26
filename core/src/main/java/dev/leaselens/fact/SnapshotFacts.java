package dev.leaselens.fact;

import dev.leaselens.api.Evidence;
import dev.leaselens.event.ThreadDump;
import dev.leaselens.event.ThreadDump.Doing;
import dev.leaselens.event.ThreadDump.Group;
import dev.leaselens.event.Words;
import dev.leaselens.ledger.Observation.What;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The facts in thread dumps and in a pool's scraped gauges. */
final class SnapshotFacts extends FactGroup<IncidentData> {
  SnapshotFacts() {
    share(
            "slots.earlier",
            "The part of the slot time taken by leases that were out before a recorder attached.")
        .is(
            in ->
                in.source.coverage().isAttached()
                    ? Reading.of((double) in.slots.unlisted() / in.slots.total())
                    : Reading.none());
    count("gauges.waiting", "The most callers that a scrape counted as waiting for the pool.")
        .is(in -> in.largest(What.GAUGE_WAITING));
    count("gauges.active", "The most connections that such a scrape counted as in use.")
        .is(in -> in.largest(What.GAUGE_ACTIVE));
    count(
            "threads.waiting",
            "The threads that waited for a pool. Of several thread dumps, the threads facts are of the one in which most did.")
        .is(in -> in.dumps.cited(ThreadDump::waiting));
    count("threads.waiting_in_tasks", "Those that ran a task, whose result a holder may wait for.")
        .is(in -> in.dumps.cited(dump -> dump.threads(Doing.WAITING_IN_TASK)));
    doing("nested", "waited for a second connection", Doing.WAITING_AGAIN);
    doing(
        "connecting",
        "were blocked while they opened a connection",
        Doing.CONNECTING,
        Doing.ADDING);
    doing("testing", "were blocked while they tested an idle connection", Doing.TESTING);
    doing("in_driver", "were in a statement, a result or a commit", Doing.IN_DRIVER);
    doing(
        "in_transaction", "were blocked in other work inside a transaction", Doing.IN_TRANSACTION);
    doing("in_view", "were blocked where open-in-view would keep a connection", Doing.IN_VIEW);
    ratio(
            "threads.at_work_of_pool",
            "The threads that were in a driver or in the application's code, and not waiting for a first connection, over the pool's connections.")
        .is(in -> in.dumps.atWorkPer(connections(in)));
    text("threads.blocked_on", "What most of the threads in a transaction were blocked on.")
        .is(in -> text(in, Group::blockedOn, Doing.IN_TRANSACTION));
  }

  private void doing(String name, String did, Doing... kinds) {
    String id = "threads." + name;
    count(id, "The threads that " + did + ".").is(in -> in.dumps.per(1, kinds));
    text(id + "_at", "The application's frame in which most of them were.")
        .is(in -> text(in, Group::frame, kinds));
    share(id + "_of_busy", "Their part of the threads that seem to have or open a connection.")
        .is(in -> in.dumps.per(in.dumps.busy(), kinds));
    ratio(id + "_of_pool", "Their number over the pool's connections, if that is known.")
        .is(in -> in.dumps.per(connections(in), kinds));
  }

  private static Reading text(IncidentData in, Function<Group, String> part, Doing... kinds) {
    return Reading.text(in.dumps.groups(kinds).findFirst().map(part).orElse(null));
  }

  /** The limit, or else those that the pool counted as in use; NaN if it counted none. */
  private static double connections(IncidentData in) {
    if (in.has(Capability.CAPACITY)) {
      return in.config().capacity();
    }
    double byMessages = Math.rint((double) in.waitedFor.unlisted() / in.stalledTime());
    double inUse = Math.max(in.tally.notes(What.GAUGE_ACTIVE).largest, byMessages);
    return inUse > 0 ? inUse : Double.NaN;
  }

  /** What the snapshots show, whatever the verdict. */
  static List<Evidence> seen(IncidentData in) {
    List<Evidence> seen = new ArrayList<>();
    Reading waiting = in.largest(What.GAUGE_WAITING);
    if (waiting.isKnown()) {
      Reading active = in.largest(What.GAUGE_ACTIVE);
      seen.add(
          new Evidence(
              "The pool's metrics counted %s%s waiting%s"
                  .formatted(
                      in.tally.notes(What.GAUGE_WAITING).count > 1 ? "up to " : "",
                      Words.count((long) waiting.value(), "caller"),
                      active.isKnown()
                          ? ", and " + Words.count((long) active.value(), "connection") + " in use"
                          : ""),
              waiting.cites()));
    }
    seen.addAll(in.dumps.seen());
    return seen;
  }
}
