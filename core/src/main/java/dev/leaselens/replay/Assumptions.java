package dev.leaselens.replay;

import dev.leaselens.api.Replay.Change;
import dev.leaselens.event.Words;
import dev.leaselens.ledger.Source;
import dev.leaselens.replay.Contention.Trust;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Says what a pool's predictions rest on. */
final class Assumptions {
  /** So many sites are named in one sentence. */
  private static final int MOST_NAMED = 3;

  private final List<String> said = new ArrayList<>();
  private final Demand demand;
  private final Source source;

  private Assumptions(Demand demand) {
    this.demand = demand;
    source = demand.log.source;
  }

  static List<String> of(Demand demand, Callers.Loop loop, List<Change> changes) {
    Assumptions all = new Assumptions(demand);
    all.callers(loop);
    all.database();
    all.leases();
    changes.stream().filter(change -> change.fix() != null).forEach(all::fix);
    all.pool(changes.get(0));
    return all.said;
  }

  private void addIf(boolean holds, String text) {
    if (holds) {
      said.add(text);
    }
  }

  /** The text has a place for the names of those sites. Returns whether there are any. */
  private boolean addFor(Predicate<SiteDemand> which, String text) {
    List<String> names =
        demand.sites.stream()
            .filter(which)
            .map(it -> it.name.isEmpty() ? "unnamed sites" : it.name)
            .toList();
    int more = names.size() - MOST_NAMED;
    String first = names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
    addIf(
        !names.isEmpty(),
        text.formatted(first + (more > 0 ? " and " + Words.count(more, "other site") : "")));
    return !names.isEmpty();
  }

  private void callers(Callers.Loop loop) {
    String kind =
        loop.isClosed()
            ? "Each thread waits for its answer, and pauses as recorded, before it asks again."
                + " More load means more threads."
            : "Requests ask for a connection at the same times as in the log, even if earlier ones still wait.";
    String doubt = " The log does not prove this, so the range covers both kinds of caller.";
    said.add(loop.isSure() ? kind : kind + doubt);
    addIf(
        demand.retries > 0 && !loop.isClosed(),
        "Retries (%s) come as recorded, and no new ones are made. The best case of a change has no retries."
            .formatted(Words.number((double) demand.retries)));
  }

  private void database() {
    addIf(
        !source.coverage().seesAllSql(),
        "The log does not have every query, so all the time that a connection is held counts as query time.");
    slowSites(Trust.SURE, "; the simulation does the same.");
    slowSites(
        Trust.LIKELY,
        "; the simulation does the same. Few cases show this, so the range also covers another cause.");
    slowSites(
        Trust.DOUBTFUL,
        ", but not as in a queue. They keep their recorded times, and the range covers a queue.");
    addIf(
        demand.standstills.any(),
        "For a time, queries that stood still and then ended together filled the pool. More"
            + " connections are caught in the same way: in the best case none, and in the worst all.");
    said.add(
        "The log does not show how the database behaves with more than "
            + Words.count(demand.mostRunning, "statement")
            + " at once. The worst case assumes that it cannot do more work than that.");
  }

  private void slowSites(Trust trust, String consequence) {
    addFor(
        site -> site.curve != null && site.curve.trust() == trust,
        "Queries of %s took longer when more ran at once" + consequence);
  }

  private void leases() {
    addIf(
        demand.log.unserved > 0,
        "A request that got no connection in the log does the same work as others from the same code.");
    addFor(
        site -> site.examples == null,
        "%s never got a connection in the log, so it does the same work as other code.");
    addIf(
        demand.nested > 0,
        "Callers that held a connection while they asked for another (%s) do so again, and return it if they time out."
            .formatted(Words.count(demand.nested, "time")));
    addIf(
        demand.followed > 0,
        "A request that took several connections, one after the other, stops at its first timeout.");
    addIf(
        demand.leaks > 0,
        "Connections that were never closed (%s) stay in use, unless their code is fixed. A longer run could leak more."
            .formatted(Words.number((double) demand.leaks)));
  }

  private void fix(Change change) {
    String fixed =
        "When fixed, %s spends no idle time with a connection, and always closes it. The best case"
            + " assumes that slow queries only waited for this code's locks.";
    if (!addFor(site -> site.isFixedBy(change), fixed)) {
      said.add("No site of this pool has '" + change.fix() + "' in its name, so none is fixed.");
    }
  }

  private void pool(Change change) {
    addIf(
        demand.pool.configAt(source.end()).capacity() == 0,
        "The log does not give the pool's size, so the most connections in use at once stand for it.");
    addIf(
        change.timeout() == 0 && demand.pool.timeoutAt(source.end()) == 0,
        "The log shows no checkout timeout, so callers wait without limit.");
    addIf(
        source.coverage().lost() > 0,
        "The log lost lines, so the real load was higher than the one replayed.");
    said.add("The pool serves requests in order, and all its connections are already open.");
  }
}
