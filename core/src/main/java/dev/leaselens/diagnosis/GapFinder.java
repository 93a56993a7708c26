package dev.leaselens.diagnosis;

import dev.leaselens.api.Gap;
import dev.leaselens.event.EventCategory;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Words;
import dev.leaselens.ledger.Coverage;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Limit;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Names what one source lacks or lost, and what that hides. */
final class GapFinder {
  private final Source source;
  private final Coverage coverage;
  private final List<Gap> gaps = new ArrayList<>();

  private GapFinder(Source source) {
    this.source = source;
    coverage = source.coverage();
  }

  static List<Gap> find(Source source, long slowInWarmUp, boolean joinedEpisodes) {
    GapFinder finder = new GapFinder(source);

    // The join names what logs and spans lack, in their own terms.
    boolean recorded = !finder.coverage.isReconstructed();
    if (recorded) {
      finder.losses();
    }
    finder.silences();
    finder.warmUp(slowInWarmUp);
    if (recorded) {
      finder.unobserved();
      finder.settings();
    }
    if (joinedEpisodes) {
      finder.add(
          Gap.Kind.EPISODES_JOINED,
          "Requests stalled so often that stalls close in time were judged as one incident.");
    }
    for (Limit limit : finder.coverage.limitsPassed()) {
      finder.add(
          Gap.Kind.LIMIT_PASSED,
          "The source has more than " + Words.number(limit.most) + " " + past(limit));
    }
    return finder.gaps;
  }

  private static String past(Limit limit) {
    return switch (limit) {
      case CLOCK_STEPS -> "changes of its wall clock, so later times of day may be wrong.";
      case CONFIGURATIONS ->
          "configurations of one pool. Only the latest are kept, so the earlier pool sizes are unknown.";
      case INTERRUPTIONS ->
          "pauses, silences and runs of lost lines. The shortest count as ordinary time.";
      case ROUTES -> "routes. Attempts of later routes are compared with those of all routes.";
      case SITES -> "sites in one pool. For later sites, closed connections are not counted.";
    };
  }

  private void losses() {
    if (coverage.lost() > 0) {
      add(
          Gap.Kind.LOST_EVENTS,
          "The log lost %s in %s, first before %s. Anything may have happened there."
              .formatted(
                  Words.count(coverage.lost(), "event"),
                  Words.count(coverage.holes(), "place"),
                  source.lines().resolve(coverage.firstHoleLine())));
    }
    String dropped = "The program that wrote the log says that it dropped %s.";
    addIfAny(Gap.Kind.DROPPED_EVENTS, dropped, coverage.dropped(), "event");
    if (coverage.isAttached()) {
      add(
          Gap.Kind.ATTACHED,
          "The recording began while the application was running. It does not show the connections"
              + " that were already in use, or who took them. A wait that had already begun counts"
              + " from the start of the recording.");
    } else if (!coverage.hasHead() || coverage.firstSeq() > 1) {
      String why =
          coverage.firstSeq() > 1
              ? "The start of the log is missing: it begins at seq " + coverage.firstSeq()
              : "The log has no log_start, so its start may be missing";
      String hidden =
          coverage.hasHead()
              ? ". What happened before that is unknown."
              : ". Connections that were taken earlier may not appear in it, so the pool may have been fuller than it looks.";
      add(Gap.Kind.HEAD_MISSING, why + hidden);
    }
    if (!coverage.disclaims(EventCategory.CHECKIN)) {
      String unseen = "For %s, the log does not show the time of the close (checkin).";
      addIfAny(Gap.Kind.UNSEEN_RETURNS, unseen, coverage.unseenEnds(), "connection");
    }
    String unpaired =
        "For %s, the start or the end is missing, so the length of the wait is unknown.";
    addIfAny(Gap.Kind.UNPAIRED_CHECKOUTS, unpaired, coverage.unpairedCheckouts(), "checkout");
    if (!coverage.isNumbered()) {
      add(Gap.Kind.NO_SEQ, "The events are not numbered (seq), so lost lines cannot be noticed.");
    }
  }

  private void warmUp(long slow) {
    String text = "%s at the start of the process " + (slow == 1 ? "was" : "were") + " slow.";
    addIfAny(Gap.Kind.WARM_UP, text + " That counts as warm-up, not as a stall.", slow, "attempt");
  }

  private void silences() {
    List<Interruption> silences = new ArrayList<>(source.interruptions().all());
    silences.removeIf(stop -> stop.why() != Interruption.Why.SILENCE);
    if (!silences.isEmpty()) {
      Interruption longest =
          Collections.max(silences, Comparator.comparingLong(Interruption::length));
      add(
          Gap.Kind.SILENCE,
          "The log has %s in which the busy process wrote nothing and reported no pause. The longest was %s, before %s. No code is blamed for that time."
              .formatted(
                  Words.count(silences.size(), "period"),
                  Words.duration((double) longest.length()),
                  source.lines().resolve(longest.line())));
    }
  }

  private void unobserved() {
    StringJoiner hidden =
        new StringJoiner(", or ", "The recording does not show ", ". ").setEmptyValue("");
    StringJoiner partial =
        new StringJoiner(", and ", "The recording shows ", " only in part.").setEmptyValue("");
    for (EventCategory category : EventCategory.values()) {
      if (!coverage.observes(category)) {
        (coverage.hasSeen(category) ? partial : hidden)
            .add(hides(category) + " (" + Words.id(category) + ")");
      }
    }
    if (hidden.length() + partial.length() > 0) {
      add(Gap.Kind.UNOBSERVED, (hidden + partial.toString()).strip());
    }
    if (coverage.observes(EventCategory.SQL) && coverage.looksSampled()) {
      add(
          Gap.Kind.SAMPLED_SQL,
          "Most connections show no query, and no log_start says that all queries are recorded. So the log is treated as having only some of the queries.");
    } else if (coverage.observes(EventCategory.SQL) && coverage.sqlSampleRate() < 1) {
      add(
          Gap.Kind.SAMPLED_SQL,
          "The log has only "
              + Words.percent(coverage.sqlSampleRate())
              + " of the queries, so a connection that looks idle may have been running one.");
    }
  }

  private static String hides(EventCategory category) {
    return switch (category) {
      case REQUEST -> "when requests began and ended";
      case CHECKOUT -> "waits for the pool";
      case CHECKIN -> "when connections were closed";
      case CONNECT -> "the opening of connections";
      case SQL -> "queries";
      case RESULT -> "the reading of rows";
      case TX -> "transactions without a BEGIN or COMMIT";
      case DB_WAIT -> "lock waits";
      case PAUSE -> "process pauses";
    };
  }

  private void settings() {
    if (source.attempts().size() == 0 && !coverage.hasSeen(Kind.SNAPSHOT)) {
      add(
          Gap.Kind.NO_ATTEMPTS,
          "The log has no request and no checkout, so it does not show whether a pool is healthy.");
    }
    for (Pool pool : source.pools()) {
      if (pool.configAt(source.end()).capacity() == 0 && pool.waits().count() > 0) {
        String basis =
            " Percentages are of "
                + Words.count(pool.slotsAt(0), "connection")
                + ", the most in use at once.";
        add(
            Gap.Kind.UNKNOWN_CAPACITY,
            "The size of pool %s is unknown, so the log cannot show that the pool was full.%s"
                .formatted(pool.id(), pool.slotsAt(0) > 0 ? basis : ""));
      }
    }
    if (source.clock().isWallOnly()) {
      add(
          Gap.Kind.WALL_CLOCK,
          "Durations come from the wall clock, because the events have no mono_ns. If the clock was changed during the log, some durations are wrong.");
    }
    if (coverage.formatVersion() > 1) {
      String version = "The log has format_version " + Words.number(coverage.formatVersion());
      add(Gap.Kind.NEWER_FORMAT, version + ", and was read as version 1.");
    }
  }

  /** The text has a place for the count with its noun. */
  private void addIfAny(Gap.Kind kind, String text, long count, String noun) {
    if (count > 0) {
      add(kind, text.formatted(Words.count(count, noun)));
    }
  }

  private void add(Gap.Kind kind, String text) {
    gaps.add(new Gap(kind, source.name(), text));
  }
}
