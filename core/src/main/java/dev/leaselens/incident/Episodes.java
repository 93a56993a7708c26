package dev.leaselens.incident;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Kind;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongBiFunction;

/** Finds the episodes of one pool among its waits, which must come in the order that they ended. */
final class Episodes {
  /** Saves memory: beyond this many stretches of stalled waits, the nearest are joined. */
  private static final int MOST_PIECES = 20_000;

  /** A slow wait or two are bad luck. An incident has this many, or one as long as this many. */
  private static final int SLOW_WAITS = 3;

  /** A caller waits for a lease that is out and for one more, even in a pool that is only busy. */
  private static final int PATIENCE_IN_HOLDS = 2;

  /** Callers that time out come in waves, so a calm of this many of their waits ends nothing. */
  private static final int CALM_IN_WAITS = 2;

  /** A process was busy if this many attempts came just before its pause, in as long a time. */
  private static final int BUSY = 5;

  /** People take a snapshot within minutes of the trouble that it shows. */
  private static final long SNAPSHOT_REACH = Duration.ofMinutes(10).toNanos();

  /** One that shows nobody in trouble is of an incident only if it is this near to it. */
  private static final long CALM_SNAPSHOT_REACH = Duration.ofMinutes(1).toNanos();

  final Pool pool;
  private final Thresholds thresholds;
  final long stall;
  private final long patience;

  /** Stretches in which some stalled wait was open throughout. */
  private List<Episode> pieces = new ArrayList<>();

  /** How far the snapshot of each time reaches, back and ahead. */
  private final Map<Long, Long> reachBack = new HashMap<>();

  private final Map<Long, Long> reachAhead = new HashMap<>();

  private long bridged;
  boolean hitLimit;

  Episodes(Pool pool, Thresholds thresholds) {
    this.pool = pool;
    this.thresholds = thresholds;
    stall = thresholds.forWait(pool.index());
    patience = Math.min(stall, PATIENCE_IN_HOLDS * pool.holds().usual());
  }

  void add(Wait wait) {
    boolean impatient = wait.outcome() == Outcome.CANCELLED && wait.length() < patience;
    if (impatient || !thresholds.isStall(wait)) {
      return;
    }
    Episode piece = Episode.of(wait);
    while (!pieces.isEmpty() && pieces.get(pieces.size() - 1).to() + bridged >= piece.from()) {
      piece = piece.with(pieces.remove(pieces.size() - 1));
    }
    pieces.add(piece);
    while (pieces.size() > MOST_PIECES) {
      bridged = 2 * bridged + 1;
      pieces = joined(pieces, (a, b) -> bridged);
    }
  }

  void add(Episode outOfOrder) {
    pieces.add(outOfOrder);
  }

  /** Where the waits that succeed are not recorded, only a snapshot shows them. */
  void addSnapshots(Source source) {
    boolean dry = source.coverage().isAttached() && pool.holds().count() == 0;
    if (!(dry || source.coverage().showsOnlyFailures())
        || !source.coverage().hasSeen(Kind.SNAPSHOT)) {
      return;
    }
    Intervals failures = stalled();
    for (Observation note : source.observations()) {
      if (note.what() == Observation.What.SNAPSHOT && note.pool() == pool.index()) {
        boolean stalled = note.value() > 0;
        long reach = stalled ? SNAPSHOT_REACH : CALM_SNAPSHOT_REACH;
        if (stalled || failures.touches(note.to() - reach, note.to() + reach)) {
          long age = note.to() - note.from();
          reachBack.merge(note.to(), age > 0 ? Math.min(age, reach) : reach, Math::max);
          reachAhead.merge(note.to(), reach, Math::max);
          add(Episode.snapshot(note.to(), stalled));
        }
      }
    }
  }

  /** A long pause stalls whoever holds a lease or comes meanwhile, though nobody may queue. */
  void addPauses(Source source) {
    for (Interruption pause : source.interruptions().all()) {
      if (pause.why() == Interruption.Why.PAUSE
          && pause.length() > stall
          && heldUpWork(source, pause)) {
        // A pause is no wait: the queue grows after it, and those waits say for how long.
        add(Episode.withoutAQueue(pause.from(), pause.to(), 0, pause.to()));
      }
    }
  }

  private boolean heldUpWork(Source source, Interruption pause) {
    boolean isLong = pause.length() >= thresholds.outage(pool.index());
    long before = pause.from() - pause.length();
    int arrivals = 0;
    for (Attempt attempt : source.attempts().around(isLong ? before : pause.from(), pause.to())) {
      if (attempt.pool() == pool.index()) {
        arrivals += isLong && attempt.start() >= before && attempt.start() < pause.from() ? 1 : 0;
        boolean caught = isMost(pause.overlap(attempt.start(), attempt.end()), pause.length());
        if (arrivals >= BUSY || (caught && thresholds.isStalled(attempt))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The time of all that was added so far. */
  Intervals stalled() {
    pieces.sort(Comparator.comparingLong(Episode::from));
    Intervals stalled = new Intervals();
    pieces.forEach(piece -> stalled.add(piece.from(), piece.to()));
    return stalled;
  }

  /** At most that many episodes, in order; beyond it, the nearest are joined. */
  List<Episode> find(int most) {
    List<Episode> episodes = joined(pieces, this::longestCalmWithin);
    episodes.removeIf(episode -> !isIncident(episode));
    for (long gap = stall + 1; episodes.size() > most; gap *= 2) {
      long reach = gap;
      episodes = joined(episodes, (a, b) -> reach);
      hitLimit = true;
    }
    return episodes;
  }

  private long longestCalmWithin(Episode earlier, Episode later) {
    long wait = Math.min(earlier.longestWait().size(), Math.max(later.longestWait().size(), stall));
    long reach =
        Math.max(
            reachAhead.getOrDefault(earlier.to(), 0L),
            reachBack.getOrDefault(later.from() + 1, 0L));
    return Math.max(Math.max(stall, reach), CALM_IN_WAITS * wait);
  }

  private boolean isIncident(Episode episode) {
    return episode.grave()
        || thresholds.isChosen()
        || episode.stalls() >= SLOW_WAITS
        || episode.longestWait().size() >= SLOW_WAITS * stall;
  }

  private static List<Episode> joined(
      List<Episode> sorted, ToLongBiFunction<Episode, Episode> reach) {
    List<Episode> joined = new ArrayList<>();
    for (Episode next : sorted) {
      Episode last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null && next.from() - last.to() <= reach.applyAsLong(last, next)) {
        joined.set(joined.size() - 1, last.with(next));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }
}
