package dev.leaselens.fact;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Outcome;
import dev.leaselens.api.SlotState;
import dev.leaselens.incident.Intervals;
import dev.leaselens.incident.Slice;
import dev.leaselens.incident.Thresholds;
import dev.leaselens.incident.Timeline;
import dev.leaselens.incident.Window;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import dev.leaselens.profile.Holding;
import dev.leaselens.profile.Profile;
import dev.leaselens.profile.StatementBaseline;
import java.util.List;

/**
 * Sums one pool's records: those in trouble into a tally for each slice, the rest into its profile.
 */
final class PoolTallies {
  /** A wait for another pool is part of a deadlock if it lasts this part of the stall threshold. */
  private static final double LONG_WAIT = 0.5;

  final Profile profile;
  final List<Tally> tallies;

  private final Timeline timeline;
  private final Thresholds thresholds;
  private final LeaseShapes shapes;
  private final long startUpEnd;

  PoolTallies(Source source, Timeline timeline, Thresholds thresholds) {
    this.timeline = timeline;
    this.thresholds = thresholds;
    profile = new Profile(source);
    tallies = timeline.slices().stream().map(Tally::new).toList();
    shapes = new LeaseShapes(source, timeline, thresholds);
    startUpEnd = source.startUpEnd();
    for (List<Window> slices : timeline.episodes()) {
      addAround(slices.get(0).through(slices.get(slices.size() - 1)), source);
    }
  }

  /** What bears on an episode from outside: discards before it, and all pools' waits for others. */
  private void addAround(Window episode, Source source) {
    long from = episode.from() - episode.length();
    for (Observation note : source.observations().around(from, episode.to())) {
      int last = Math.min(episode.last(), Math.max(episode.first(), timeline.indexAt(note.to())));
      if (note.what() == What.LEASE_DISCARDED && note.pool() == timeline.pool().index()) {
        // Those of an earlier episode are its own.
        boolean earlier =
            timeline.indexAt(note.to()) < episode.lead()
                && timeline.spans().overlap(note.to(), note.to() + 1) > 0;
        if (note.to() >= from && note.to() <= episode.to() && !earlier) {
          tallies.get(last).discards.add(note, true);
        }
      } else if (note.what() == What.WAITS_FOR_POOL
          && note.length() > LONG_WAIT * timeline.stall()) {
        var wait =
            new Tally.PoolWait(source.pools().get(note.pool()).id(), requireNonNull(note.detail()));
        slicesOf(note.from(), note.to()).forEach(tally -> tally.poolWaits.add(wait));
      }
    }
  }

  /** The tallies of the slices that end after the one time, and begin no later than the other. */
  private List<Tally> slicesOf(long from, long to) {
    int first = timeline.indexAt(from);
    int end = first;
    while (end < tallies.size() && tallies.get(end).slice.from() <= to) {
      end++;
    }
    return tallies.subList(first, end);
  }

  void addIfCalm(Lease lease, int rank) {
    if (lease.start() > startUpEnd
        && timeline.spans().overlap(lease.start(), lease.end() + 1) == 0) {
      profile.add(lease, rank);
    }
  }

  void addIfCalm(Wait wait) {
    long time = timeOf(wait);
    int index = timeline.indexAt(time);
    if (time > startUpEnd && !isIn(index, time)) {
      profile.arrivals().add(wait, index);
    }
  }

  void addIfInTrouble(Wait wait) {
    int index = timeline.indexAt(timeOf(wait));
    if (isIn(index, timeOf(wait))) {
      count(wait, tallies.get(index));
    }
  }

  /** A refusal at an episode's very end still belongs to it. */
  private static long timeOf(Wait wait) {
    return wait.length() == 0 && wait.failed() ? wait.start() - 1 : wait.start();
  }

  private boolean isIn(int slice, long time) {
    return slice < tallies.size() && timeline.slices().get(slice).from() <= time;
  }

  private void count(Wait wait, Tally tally) {
    tally.arrived(wait);
    tally.peakQueue = Math.max(tally.peakQueue, wait.queue());
    if (thresholds.isStall(wait)) {
      tally.stalls++;
      tally.failures += wait.failed() ? 1 : 0;
      tally.errors += wait.outcome() == Outcome.ERROR ? 1 : 0;
      Example example = new Example(wait.length(), wait.start(), wait.line(), wait.endLine());
      tally.longestWait = tally.longestWait.orLonger(example);
      tally.firstStall = tally.stalls == 1 ? example : tally.firstStall;
    }
  }

  void add(Observation note) {
    boolean firstSlice = true;
    for (Tally tally : slicesOf(note.length() > 0 ? note.from() : note.from() - 1, note.to())) {
      Slice slice = tally.slice;
      if (slice.role() == Slice.Role.LEAD && note.to() > slice.to()) {
        continue; // It counts for the trouble that it reaches into.
      }
      NoteSum sum = tally.sumFor(note);
      sum.add(note, firstSlice);
      if (slice.role() != Slice.Role.LEAD) {
        sum.time += (double) overlap(timeline.stalled(), slice, note.from(), note.to());
        SlotState state = note.slotState();
        if (state != null) {
          tally.slotsWaitedFor[state.ordinal()] +=
              note.slots() * overlap(timeline.waiting(), slice, note.from(), note.to());
        }
      }

      firstSlice = false;
    }
  }

  /** Call it once the profile is whole. */
  void addIfInTrouble(Lease lease) {
    if (lease.segments().isEmpty()) {
      return;
    }
    LeaseShapes.Shape shape = shapes.of(lease);
    boolean first = true;
    for (Tally tally : slicesOf(lease.segments().get(0).from(), lease.end() - 1)) {
      if (tally.slice.role() != Slice.Role.LEAD) {
        SiteUse use = (shape.standing() ? tally.standing : tally.sites).of(lease.site());
        add(lease, shape, tally, use);
        if (lease.ending() == Lease.Ending.STILL_OUT || lease.ending() == Lease.Ending.DISCARDED) {
          use.lostSince += first ? 1 : 0;
          use.lostBefore += first ? 0 : 1;
        }
        first = false;
      }
    }
  }

  private void add(Lease lease, LeaseShapes.Shape shape, Tally tally, SiteUse use) {
    double total = 0;
    List<Segment> segments = lease.segments();
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      long time = addSlots(segment, tally);
      Holding holding = Holding.of(segment);
      if (holding != null && time > 0) {
        long endAt = i + 1 < segments.size() ? segments.get(i + 1).line() : lease.endLine();
        use.offer(holding, Example.of(segment, endAt, lease));
        use.add(holding, segment.sql(), (double) time, shape.overlong());
        for (Holding each : shape.across()) {
          use.add(each, segment.sql(), (double) time, shape.overlong());
        }
        if (!shape.standing() && segment.state().isStatement()) {
          addStatement(segment, time, tally);
        }
        total += (double) time;
      }
    }
    if (total > 0) {
      double share = total / (double) shape.shown();
      use.count(share, profile.route(lease.site(), lease.route()));
      use.widest = Math.max(use.widest, lease.siblings());

      for (Holding each : shape.across()) {
        use.offer(each, Example.of(lease));
      }
      use.statementTime += shape.across().contains(Holding.CHATTY) ? total * lease.statements() : 0;
      use.siblingTime += shape.across().contains(Holding.FAN_OUT) ? total * lease.siblings() : 0;
      tally.inLongLoops += shape.longLoop() ? total : 0;
      tally.inWideAttempts += shape.wide() ? total : 0;
      tally.overlongLeases += shape.overlong() && !shape.standing() ? share : 0;
      if (lease.start() < 0) {
        var before = new Example(-lease.start(), lease.start(), lease.line(), lease.line());
        tally.inherited = tally.inherited.orLonger(before);
      }
    }
  }

  /** Returns how much of the segment lies in the slice's stalled time. */
  private long addSlots(Segment segment, Tally tally) {
    Slice slice = tally.slice;
    long time = overlap(timeline.stalled(), slice, segment.from(), segment.to());
    long waitedFor =
        time == 0 ? 0 : overlap(timeline.waiting(), slice, segment.from(), segment.to());
    int state = segment.state().ordinal();
    tally.slotsWaitedFor[state] += waitedFor;
    tally.slotsNotWaitedFor[state] += time - waitedFor;
    tally.unexplained[state] += segment.mark() == Segment.Mark.UNEXPLAINED ? time : 0;
    return time;
  }

  private void addStatement(Segment segment, long time, Tally tally) {
    tally.markedTime[segment.mark().ordinal()] += (double) time;
    StatementBaseline usual = profile.statement(segment.sql());
    StatementUse use = usual == null ? null : tally.statement(requireNonNull(segment.sql()), usual);
    if (use != null) {
      use.add(segment.length(), time);
    }
    boolean asEver =
        usual != null && (double) segment.length() <= StatementUse.SLOWED * usual.mean();
    if ((shapes.isOverlong(segment.length()) && !asEver) || segment.mark() == Segment.Mark.BROKEN) {
      tally.addSlow(segment);
    }
  }

  private static long overlap(Intervals time, Slice slice, long from, long to) {
    return time.overlap(Math.max(from, slice.from()), Math.min(to, slice.to()));
  }
}
