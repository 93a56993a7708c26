package dev.leaselens.report;

import dev.leaselens.diagnosis.Incident;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.incident.Cite;
import dev.leaselens.incident.Fact;
import dev.leaselens.incident.Facts;
import dev.leaselens.read.applog.Stamps;
import dev.leaselens.rule.Candidate;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Phrases for a source that was pieced together from logs and spans. */
public final class PiecedPhrases {
  private PiecedPhrases() {}

  /** A time as its log wrote it, with no date or zone made up. */
  static String when(Stamps.Style style, long stamp) {
    String time =
        Instant.EPOCH.plusNanos(stamp).truncatedTo(ChronoUnit.MILLIS).toString().replace("Z", "");
    return switch (style) {
      case NONE -> "at an unknown time";
      case TIME_OF_DAY -> time.substring(time.indexOf('T') + 1);
      case LOCAL, ZONED -> time;
    };
  }

  /** Whether the pool was really full, on its own word. */
  public static String fullness(Incident incident, Lines lines) {
    Boolean full = incident.poolFull();
    Facts facts = incident.facts();
    if (full == null) {
      boolean connected =
          facts.get(Fact.REPORTED_CONNECT_FAILED) > 0 || facts.knows(Fact.REPORTED_CONNECTING);
      return connected
          ? "The text has no counts, but a pool opens a connection only when it has room."
          : "The text does not show whether the pool was full.";
    }
    List<Cite> cites = incident.facts().cites(Fact.REPORTED_FULL);
    String where = cites.isEmpty() ? "." : " (" + Phrases.lines(cites, lines) + ").";
    if (!full) {
      return "The pool was not full: it had slots that no lease took" + where;
    }
    if (!facts.knows(Fact.SLOTS_LEASED)) {
      return "The pool was full"
          + where
          + " It counts a connection that it is still opening as taken.";
    }
    return incident.config().capacity() > 0
        ? "The pool was full: all its slots were leased" + where
        : "The pool was full: all the connections that it had were leased"
            + where
            + " The text does not give its limit.";
  }

  /** The refuted causes, those with one reason together. */
  public static List<String> ruledOut(List<Candidate> candidates, Facts facts) {
    boolean nextToNoLeases = facts.get(Fact.SLOTS_LEASED) <= 0.1;
    Map<String, List<Candidate>> byReason = new LinkedHashMap<>();
    for (Candidate candidate : candidates) {
      if (candidate.status() == Candidate.Status.REFUTED) {
        String reason =
            nextToNoLeases && candidate.rule().culprits() != null
                ? "leases took " + Words.percent(facts.get(Fact.SLOTS_LEASED)) + " of slot time"
                : candidate.refuting().get(0).text();
        byReason.computeIfAbsent(reason, unused -> new ArrayList<>()).add(candidate);
      }
    }
    List<String> sentences = new ArrayList<>();
    byReason.forEach(
        (reason, same) ->
            sentences.add(
                "Not " + Phrases.ids(same, Candidate.Status.REFUTED) + ": " + reason + "."));
    return sentences;
  }
}
