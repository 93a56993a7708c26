package dev.leaselens.fact;

import dev.leaselens.api.SlotState;
import dev.leaselens.incident.Slice;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Sample;
import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.Wait;
import dev.leaselens.profile.Holding;
import dev.leaselens.profile.StatementBaseline;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Sums over one slice of a pool's time. Tallies add up, so slices can be judged together. */
final class Tally {
  /** The longest ones are kept: more than most pools can run at once. */
  private static final int MOST_SLOW_STATEMENTS = 200;

  private static final int MOST_STATEMENTS = 500;
  private static final int MOST_NOTES_APART = 200;

  /** Holders of one pool waited long for another. */
  record PoolWait(String from, String to) {}

  /** For a sum of several, the first. */
  final Slice slice;

  int checkouts;
  int newRequests;
  int retries;
  int stalls;
  int failures;
  int errors;
  int peakQueue;
  Example longestWait = Example.NONE;
  Example firstStall = Example.NONE;

  /** The lease that had been out the longest when the log began. */
  Example inherited = Example.NONE;

  /** An episode's first slice also has those of as long a time before the episode. */
  final NoteSum discards = new NoteSum();

  final Set<PoolWait> poolWaits = new HashSet<>();

  /** Slot time by {@link SlotState} while stalled checkouts waited. */
  final long[] slotsWaitedFor = new long[SlotState.ALL.size()];

  /** The same while only holders were stalled. */
  final long[] slotsNotWaitedFor = new long[SlotState.ALL.size()];

  /** The part of both that is {@link Holding#UNEXPLAINED}. */
  final long[] unexplained = new long[SlotState.ALL.size()];

  final Sites sites = new Sites();

  /** Leases that were out since before the traffic, such as a listener's. */
  final Sites standing = new Sites();

  double overlongLeases;
  double inLongLoops;
  double inWideAttempts;

  /** Statement time by how the statements are marked. */
  final double[] markedTime = new double[Segment.Mark.values().length];

  final Map<String, StatementUse> statements = new LinkedHashMap<>();
  final NavigableSet<Segment> slowStatements =
      new TreeSet<>(
          Comparator.comparingLong(Segment::length)
              .thenComparingLong(Segment::line)
              .thenComparingLong(Segment::from));

  /** By their kind, and then by whatever tells those of that kind apart. */
  private final Map<What, Map<@Nullable String, NoteSum>> notes = new EnumMap<>(What.class);

  Tally(Slice slice) {
    this.slice = slice;
  }

  void arrived(Wait wait) {
    checkouts++;
    newRequests += wait.arrival() == Wait.Arrival.NEW_REQUEST ? 1 : 0;
    retries += wait.arrival() == Wait.Arrival.RETRY ? 1 : 0;
  }

  NoteSum sumFor(Observation note) {
    String detail = note.detail();
    String distinct =
        switch (note.what()) {
          case MESSAGE, WAITS_FOR_POOL -> detail;
          case LOCK_BEHIND_IDLE_LEASE -> note.site();
          case STACK, STACK_IN_TRANSACTION, LOCK_HOLDER ->
              note.site() + "\n" + (detail == null ? "" : Sample.of(detail).finding());
          default -> null;
        };
    var sums = sumsOf(note.what());
    return sums.size() < MOST_NOTES_APART
        ? sums.computeIfAbsent(distinct, unused -> new NoteSum())
        : notes(note.what(), distinct);
  }

  private Map<@Nullable String, NoteSum> sumsOf(What what) {
    return notes.computeIfAbsent(what, unused -> new LinkedHashMap<>());
  }

  Collection<NoteSum> notesApart(What what) {
    return sumsOf(what).values();
  }

  NoteSum notes(What what) {
    NoteSum all = new NoteSum();
    notesApart(what).forEach(all::addAll);
    return all;
  }

  NoteSum notes(What what, @Nullable String distinct) {
    return sumsOf(what).getOrDefault(distinct, new NoteSum());
  }

  NoteSum lockSamples() {
    return notes(What.LOCK_SAMPLE).addAll(notes(What.LOCK_BEHIND_IDLE_LEASE));
  }

  double time(Segment.Mark mark) {
    return markedTime[mark.ordinal()];
  }

  /** Null once there are too many. */
  @Nullable StatementUse statement(String sql, StatementBaseline usual) {
    return statements.size() < MOST_STATEMENTS
        ? statements.computeIfAbsent(sql, unused -> new StatementUse(sql, usual))
        : statements.get(sql);
  }

  void addSlow(Segment statement) {
    slowStatements.add(statement);
    if (slowStatements.size() > MOST_SLOW_STATEMENTS) {
      slowStatements.pollFirst();
    }
  }

  void addAll(Tally other) {
    checkouts += other.checkouts;
    newRequests += other.newRequests;
    retries += other.retries;
    stalls += other.stalls;
    failures += other.failures;
    errors += other.errors;
    peakQueue = Math.max(peakQueue, other.peakQueue);
    longestWait = longestWait.orLonger(other.longestWait);
    firstStall = firstStall.length() < 0 ? other.firstStall : firstStall;
    for (int i = 0; i < unexplained.length; i++) {
      slotsWaitedFor[i] += other.slotsWaitedFor[i];
      slotsNotWaitedFor[i] += other.slotsNotWaitedFor[i];
      unexplained[i] += other.unexplained[i];
    }
    Arrays.setAll(markedTime, i -> markedTime[i] + other.markedTime[i]);
    sites.addAll(other.sites);
    standing.addAll(other.standing);

    overlongLeases += other.overlongLeases;
    inLongLoops += other.inLongLoops;
    inWideAttempts += other.inWideAttempts;
    inherited = inherited.orLonger(other.inherited);
    discards.addAll(other.discards);
    poolWaits.addAll(other.poolWaits);
    for (StatementUse use : other.statements.values()) {
      statements.computeIfAbsent(use.sql, sql -> new StatementUse(sql, use.baseline)).addAll(use);
    }
    other.slowStatements.forEach(this::addSlow);
    other.notes.forEach(
        (what, sums) ->
            sums.forEach(
                (key, sum) ->
                    sumsOf(what).computeIfAbsent(key, unused -> new NoteSum()).addAll(sum)));
  }
}
