package dev.leaselens.report;

import dev.leaselens.diagnosis.Diagnosis;
import dev.leaselens.diagnosis.Incident;
import dev.leaselens.diagnosis.SourceFindings;
import dev.leaselens.diagnosis.Totals;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.incident.Cite;
import dev.leaselens.incident.Thresholds;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Blocker;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.StringJoiner;

/** Short phrases that several formats share. */
final class Phrases {
  private Phrases() {}

  /** Such as "3 attempts, 1 stalled (1 checkout timeout), 1 incident". */
  static String headline(Diagnosis diagnosis) {
    Totals totals = diagnosis.totals();
    String failures = totals.failuresInWords();
    int incidents = diagnosis.incidents().size();
    return Words.count(totals.attempts(), "attempt")
        + ", "
        + (totals.stalled() == 0 ? "none" : Words.number((double) totals.stalled()))
        + " stalled"
        + (failures.isEmpty() ? "" : " (" + failures + ")")
        + ", "
        + (incidents == 0 ? "no pool incident" : Words.count(incidents, "incident"));
  }

  static String inputs(Diagnosis diagnosis) {
    List<String> files = diagnosis.lines().files();
    int sources = diagnosis.sources().size();
    return (files.size() == 1 ? files.get(0) : Words.count(files.size(), "file"))
        + (sources > 1 ? ", " + Words.count(sources, "source") : "");
  }

  /** The wall time if the log has one, to be matched to an alert, and else the offset. */
  static String when(Source source, long time) {
    Instant wall = source.clock().wall(time);
    return wall != null
        ? wall.truncatedTo(ChronoUnit.MILLIS).toString()
        : Words.duration((double) Math.max(0, time)) + " into the log";
  }

  static String pool(Incident incident) {
    int capacity = incident.config().capacity();
    return "pool "
        + incident.pool().id()
        + " ("
        + (capacity > 0 ? Words.count(capacity, "slot") : "capacity unknown")
        + ")";
  }

  /** Such as "lines 11, 16", with the file's name where there are several files. */
  static String lines(List<Cite> cites, Lines lines) {
    StringJoiner all = new StringJoiner(", ");
    String file = null;
    for (Cite cite : cites) {
      Lines.Line line = lines.resolve(cite.at());
      all.add(
          lines.files().size() == 1 || line.file().equals(file)
              ? Long.toString(line.line())
              : line.toString());
      file = line.file();
    }
    return (lines.files().size() > 1 ? "" : cites.size() == 1 ? "line " : "lines ") + all;
  }

  static String blocker(Blocker blocker) {
    return (blocker.request() == null
            ? "lease " + blocker.lease()
            : blocker.request() + " (lease " + blocker.lease() + ")")
        + (blocker.site() == null ? "" : " " + blocker.site());
  }

  /** How an attempt ended, telling the kinds of timeout and cancellation apart. */
  static String outcome(Attempt attempt) {
    return attempt.failure() != null ? attempt.failure().noun() : Words.id(attempt.outcome());
  }

  static String stallRule(SourceFindings findings) {
    Thresholds thresholds = findings.thresholds();
    StringJoiner waits = new StringJoiner(", ");
    for (Pool pool : findings.source().pools()) {
      waits.add(
          Words.duration((double) thresholds.forWait(pool.index())) + " for pool " + pool.id());
    }
    return "Stalled means failed"
        + (waits.length() == 0 ? "" : ", or waited over " + waits)
        + (thresholds.forAttempt() == Long.MAX_VALUE
            ? ""
            : ", or took over "
                + Words.duration((double) thresholds.forAttempt())
                + (thresholds.isChosen() ? "" : " and ten times what its route usually does"))
        + ".";
  }
}
