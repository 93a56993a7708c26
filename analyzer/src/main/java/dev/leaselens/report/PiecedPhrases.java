package dev.leaselens.report;

import dev.leaselens.diagnosis.AttemptFinding;
import dev.leaselens.diagnosis.Diagnosis;
import dev.leaselens.diagnosis.Incident;
import dev.leaselens.event.Gap;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.incident.Cite;
import dev.leaselens.incident.Fact;
import dev.leaselens.incident.Facts;
import dev.leaselens.join.Join;
import dev.leaselens.read.applog.Stamps;
import dev.leaselens.rule.Candidate;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Phrases for a source that was pieced together from logs and spans, and for the slow query log.
 */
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

  /** Whether it sent SQL and, beside a slow query log, whether that has or should have an entry. */
  public static String sqlSent(AttemptFinding finding) {
    String sent = Words.id(finding.sqlSent());
    if (finding.source().coverage().slowLog() == null
        || finding.sqlSent() == AttemptFinding.SqlSent.NO) {
      return sent;
    } else if (finding.slowEntry() != null) {
      return sent + ", in slow log";
    }
    return sent
        + (finding.slowEntryExpected() == null ? ", not in slow log" : ", missing from slow log");
  }

  /** The one step that would settle what logs and spans leave open; null beside an event log. */
  public static @Nullable String nextStep(Diagnosis diagnosis) {
    for (Gap gap : diagnosis.gaps()) {
      if (gap.id().equals(Join.NEXT_STEP)) {
        return gap.text();
      }
    }
    return null;
  }

  /** Whether the pool was really full, on its own word. */
  public static String fullness(Incident incident, Lines lines) {
    Boolean full = incident.poolFull();
    Facts facts = incident.facts();
    if (full == null) {
      boolean connected =
          facts.knows(Fact.REPORTED_CONNECT_FAILED) || facts.knows(Fact.REPORTED_CONNECTING);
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
            sentences.add("Not " + ids(same, Candidate.Status.REFUTED) + ": " + reason + "."));
    return sentences;
  }

  static String ids(List<Candidate> candidates, Candidate.Status status) {
    StringJoiner ids = new StringJoiner(", ");
    for (Candidate candidate : candidates) {
      if (candidate.status() == status) {
        ids.add(candidate.rule().id());
      }
    }
    return ids.toString();
  }
}
