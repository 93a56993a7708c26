package dev.leaselens.incident;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Failure;
import dev.leaselens.api.Outcome;
import dev.leaselens.api.Phase;
import dev.leaselens.event.EventCategory;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.TypicalDuration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Finds the times at which many attempts stalled together with their leases, and nobody queued. */
final class HolderStalls {
  /** A few slow attempts overlap by chance in any busy process. */
  private static final int MANY = 5;

  /** A heavy tail stalls one in a hundred of a route's attempts; an outage, one in this. */
  private static final int ONE_IN = 4;

  /** A burst that the machine absorbs makes leases up to this many times as long as usual. */
  private static final int SEVERE = 30;

  /** But it is over within this many stall thresholds. */
  private static final int SUSTAINED = 100;

  /** Stalls of which at least two were open at any time, so that one long job joins nothing up. */
  private static final class Group {
    final TypicalDuration leased = new TypicalDuration();
    final Map<@Nullable String, Integer> byRoute = new HashMap<>();
    long from;
    long lastStart;
    long failed;
    int peak;
  }

  private final Source source;
  private final Thresholds thresholds;
  private final Episodes episodes;
  private final PriorityQueue<Attempt> open =
      new PriorityQueue<>(Comparator.comparingLong(Attempt::end));
  private Group group = new Group();

  private HolderStalls(Source source, Thresholds thresholds, Episodes episodes) {
    this.source = source;
    this.thresholds = thresholds;
    this.episodes = episodes;
  }

  /** Adds them to each pool's episodes. Both lists are by the pool's index. */
  static void find(
      Source source, Thresholds thresholds, List<Intervals> waiting, List<Episodes> to) {
    List<HolderStalls> byPool =
        to.stream().map(each -> new HolderStalls(source, thresholds, each)).toList();
    source.attemptsByStart(
        thresholds.shortest(),
        each -> each.pool() >= 0 && byPool.get(each.pool()).counts(each, waiting.get(each.pool())),
        each -> byPool.get(each.pool()).add(each));
    byPool.forEach(stalls -> stalls.endUntil(Long.MAX_VALUE));
  }

  private boolean counts(Attempt attempt, Intervals waiting) {
    return isMost(leased(attempt), attempt.length())
        && thresholds.isStalled(attempt)
        && (attempt.outcome() != Outcome.OK || thresholds.knowsUsual(attempt.route()))
        // Where no request is seen to wait for it, a lease that is kept for good stalls nobody.
        && (source.coverage().hasSeen(EventCategory.REQUEST) || !Thresholds.isKeptForGood(attempt))
        && !isMost(waiting.overlap(attempt.start(), attempt.end()), attempt.length());
  }

  private static long leased(Attempt attempt) {
    return attempt.length() - attempt.waited() - attempt.in(Phase.APP);
  }

  private void add(Attempt stalled) {
    endUntil(stalled.start());
    if (open.size() == 1) {
      group = new Group();
      group.from = stalled.start();
      join(open.element());
    }
    open.add(stalled);
    if (open.size() > 1) {
      join(stalled);
    }
  }

  private void join(Attempt stalled) {
    group.leased.add(leased(stalled));
    group.byRoute.merge(route(stalled), 1, Integer::sum);
    group.lastStart = stalled.start();
    group.failed += stalled.failure() == Failure.STATEMENT_ERROR ? 1 : 0;
    group.peak = Math.max(group.peak, open.size());
  }

  /** Routes that the ledger does not know count as one, as there may be any number of them. */
  private @Nullable String route(Attempt attempt) {
    return source.workByRoute().containsKey(attempt.route()) ? attempt.route() : null;
  }

  private void endUntil(long now) {
    while (!open.isEmpty() && open.element().end() <= now) {
      long to = open.remove().end();
      if (open.size() == 1 && isOutage(to)) {
        episodes.add(Episode.withoutAQueue(group.from, to, group.leased.median(), group.lastStart));
      }
    }
  }

  private boolean isOutage(long to) {
    Pool pool = episodes.pool;
    long length = to - group.from;
    // Statements that hang and then fail are no tail of anything, however few they are.
    boolean hung = isMost(group.failed, group.leased.count());
    return length >= thresholds.outage(pool.index())
        && (group.leased.median() >= SEVERE * pool.holds().usual()
            || length >= SUSTAINED * thresholds.forWait(pool.index()))
        && (hung || (group.peak >= MANY && isNoTail(to)));
  }

  private boolean isNoTail(long to) {
    Map<@Nullable String, Integer> begun = new HashMap<>();
    for (Attempt attempt : source.attempts().around(group.from, to)) {
      if (attempt.start() >= group.from && attempt.start() <= to) {
        begun.merge(route(attempt), 1, Integer::sum);
      }
    }
    return group.byRoute.entrySet().stream()
            .filter(
                route -> (long) ONE_IN * route.getValue() >= begun.getOrDefault(route.getKey(), 0))
            .mapToInt(Map.Entry::getValue)
            .sum()
        >= MANY;
  }
}
