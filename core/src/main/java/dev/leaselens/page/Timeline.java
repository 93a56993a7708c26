package dev.leaselens.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.AttemptDiagnosis.Checkout;
import dev.leaselens.api.Cause;
import dev.leaselens.api.Cite;
import dev.leaselens.api.Incident;
import dev.leaselens.api.LineRef;
import dev.leaselens.api.TimeSpan;
import dev.leaselens.diagnosis.SourceAttempts;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import dev.leaselens.store.EvenSample;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The leases and waits of one pool over a range of time, in the page's data. */
final class Timeline {
  /** The steps in which the omitted leases are summed up. */
  private static final int STEPS = 120;

  /** The time shown on each side of an incident is this part of its length. */
  private static final int MARGIN = 4;

  final ObjectNode data;

  private final SourceAttempts ledger;
  private final PageAttempts attempts;
  private final Source source;
  private final Pool pool;
  private final Grid grid;
  private final Set<Integer> waiters = new TreeSet<>();
  private final Set<LineRef> cited = new HashSet<>();
  private final Set<LineRef> blockers = new HashSet<>();

  Timeline(String poolId, long from, long to, SourceAttempts ledger, PageAttempts attempts) {
    this.ledger = ledger;
    this.attempts = attempts;
    source = ledger.source();
    pool = ledger.pool(poolId);
    grid = Grid.of(Math.max(from, ledger.from()), Math.min(to, ledger.to()), STEPS);
    data = PageJson.backdrop(source, pool, grid);
    data.put("showsFree", SlotAccount.showsFreeSlots(source, pool, grid.to()));
    new TimelineNotes(source, pool, data).addWorkAndCounts(grid);
  }

  static Timeline around(Incident incident, SourceAttempts ledger, PageAttempts attempts) {
    TimeSpan span = incident.span();
    long margin = span.length() / MARGIN;
    long from = Math.max(Math.min(0, span.from()), span.from() - margin);
    long to = Math.min(Math.max(ledger.source().end(), span.to()), span.to() + margin);
    Timeline timeline = new Timeline(incident.pool(), from, to, ledger, attempts);
    for (Cause cause : incident.verdict().causes()) {
      cause.supporting().forEach(evidence -> timeline.cite(evidence.cites()));
      cause.refuting().forEach(evidence -> timeline.cite(evidence.cites()));
      cause.culprits().forEach(culprit -> timeline.cite(culprit.cites()));
    }
    return timeline;
  }

  private void cite(List<Cite> cites) {
    cites.forEach(cite -> cited.add(cite.line()));
  }

  /** Adds the waiters that are cited and an even sample of the rest, and returns their number. */
  int sampleWaiters(int most) {
    List<Attempt> chosen = new ArrayList<>();
    EvenSample<Attempt> others = new EvenSample<>(most);
    for (Attempt attempt : source.attempts().around(grid.from(), grid.to())) {
      Wait wait = attempt.worstWait();
      if (wait == null || !isDrawn(wait)) {
        continue;
      }
      if (cited.contains(line(wait.line()))) {
        chosen.add(attempt);
      } else {
        others.offer(attempt);
      }
    }
    data.put("allWaiters", chosen.size() + others.seen());
    chosen.addAll(others.kept());
    ledger.diagnose(chosen).forEach(waiter -> waiters.add(attempts.add(waiter)));
    return chosen.size();
  }

  private boolean isDrawn(Wait wait) {
    return wait.pool() == pool.index()
        && grid.touches(wait.start(), wait.end())
        && ledger.thresholds().isNoticeable(wait);
  }

  /**
   * Adds all that the page's attempts lead to, the leases that blocked its waiters, and the longest
   * of the other leases. Returns the number of leases.
   */
  int draw(int mostLeases) {
    for (int place = 0; place < attempts.all().size(); place++) {
      AttemptDiagnosis attempt = attempts.all().get(place);
      if (attempts.leadsToWait(place) && waitsHere(attempt)) {
        waiters.add(place);
        attempts.wasDrawn(place);
      }
      if (waiters.contains(place)) {
        attempt.blockedBy().forEach(blocker -> blockers.add(blocker.line()));
      }
    }
    LeasePicker picker = new LeasePicker(grid, pool.index(), this::isWanted, mostLeases);
    source.leases(grid, picker::offer);
    List<DrawnLease> drawn = picker.finish(data);
    for (DrawnLease lease : drawn) {
      Integer holder = holderOf(lease.lease());
      if (holder != null && attempts.leadsToLease(holder)) {
        attempts.wasDrawn(holder);
      }
    }
    new TimelineNotes(source, pool, data).addLockSamples(drawn);
    data.putPOJO("waiters", waiters).putPOJO("leases", drawn.stream().map(this::lease).iterator());
    return drawn.size();
  }

  private boolean waitsHere(AttemptDiagnosis attempt) {
    Checkout wait = attempt.checkout();
    return wait != null && pool.id().equals(attempt.pool()) && grid.touches(wait.from(), wait.to());
  }

  private boolean isWanted(DrawnLease drawn) {
    Integer holder = holderOf(drawn.lease());
    return (holder != null && attempts.leadsToLease(holder))
        || drawn
            .lines()
            .mapToObj(this::line)
            .anyMatch(it -> cited.contains(it) || blockers.contains(it));
  }

  private @Nullable Integer holderOf(Lease lease) {
    return attempts.holderOf(lease, line(lease.line()));
  }

  private ObjectNode lease(DrawnLease drawn) {
    Lease lease = drawn.lease();
    return PageJson.span(lease.start(), lease.end())
        .put("id", lease.id())
        .put("request", lease.request())
        .put("attempt", lease.attempt())
        .put("holder", holderOf(lease))
        .put("connection", lease.connection())
        .put("route", lease.route())
        .put("site", lease.site())
        .put("startKnown", lease.startKnown())
        .putPOJO("ending", lease.ending())
        .putPOJO("line", line(lease.line()))
        .putPOJO("cited", drawn.lines().mapToObj(this::line).filter(cited::contains).toList())
        .set("pieces", drawn.packedPieces());
  }

  private LineRef line(long at) {
    return source.lines().resolve(at);
  }
}
