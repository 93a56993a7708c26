package dev.leaselens.report;

import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.AttemptDiagnosis.BlockingLease;
import dev.leaselens.api.Incident;
import dev.leaselens.api.Phase;
import dev.leaselens.api.RequestEvent;
import dev.leaselens.api.SlotTimes;
import dev.leaselens.api.SourceDiagnosis;
import dev.leaselens.event.Words;
import dev.leaselens.report.Layout.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** One request's timeline over all its attempts. */
record RequestOutline(View view, Layout out) {
  void write() {
    Map<String, List<AttemptDiagnosis>> bySource = new HashMap<>();
    view.attempts(
        attempt ->
            bySource.computeIfAbsent(attempt.source(), unused -> new ArrayList<>()).add(attempt));
    int count = bySource.values().stream().mapToInt(List::size).sum();
    out.heading(1, "Request " + view.diagnosis().request() + ": " + Words.count(count, "attempt"));
    out.paragraph(Role.NOTICE, "Narrowed", view.scope());
    for (SourceDiagnosis source : view.diagnosis().sources()) {
      List<AttemptDiagnosis> attempts = bySource.getOrDefault(source.name(), List.of());
      for (AttemptDiagnosis attempt : attempts) {
        summary(attempt);
        timeline(source, attempt.number(), attempts.get(0).span().from());
        waitedFor(attempt);
      }
      if (source.timelineCut()) {
        out.paragraph(
            Role.FOOTNOTE,
            "Left out",
            "Only the first " + Words.count(source.timeline().size(), "event") + " are shown.");
      }
    }
  }

  private void summary(AttemptDiagnosis attempt) {
    Phase stalledIn = attempt.stalledIn();
    out.heading(
        2,
        Phrases.dotted(
            "Attempt " + attempt.number(),
            attempt.source(),
            attempt.route(),
            Phrases.when(attempt.span()),
            Phrases.outcome(attempt)
                + (stalledIn == null ? "" : ", stalled while " + Phrases.phase(stalledIn)),
            "SQL sent: " + Phrases.sqlSent(attempt)));
    StringJoiner phases = new StringJoiner(", ", ": ", "").setEmptyValue("");
    attempt
        .phases()
        .forEach((in, n) -> phases.add(Words.duration((double) n) + " " + Phrases.phase(in)));
    out.paragraph(Role.PLAIN, "Time", Words.duration((double) attempt.span().length()) + phases);
  }

  private void timeline(SourceDiagnosis source, int attempt, long start) {
    boolean oneFile = view.diagnosis().files().size() == 1;
    List<List<String>> rows = new ArrayList<>();
    for (RequestEvent event : source.timeline()) {
      if (event.attempt() == attempt) {
        rows.add(
            List.of(
                "+" + Words.duration((double) (event.time() - start)),
                event.event(),
                oneFile ? Long.toString(event.line().line()) : event.line().toString(),
                event.detail()));
      }
    }
    out.table(List.of("at", "event", "line", ""), rows);
  }

  private void waitedFor(AttemptDiagnosis attempt) {
    SlotTimes slots = attempt.checkout() == null ? null : attempt.checkout().slots();
    if (slots != null && slots.total() > 0) {
      out.paragraph(
          Role.PLAIN,
          "Slots",
          "During the wait, the pool's connections were: " + Phrases.shares(slots));
    }
    for (BlockingLease blocker : attempt.blockedBy()) {
      String time = ", for " + Words.duration((double) blocker.overlap());
      String sql = blocker.sql() == null ? "" : "; its last query: " + blocker.sql();
      out.paragraph(
          Role.PLAIN, "Blocker", "Blocked by " + view.brief(Phrases.holder(blocker)) + time + sql);
    }
    Incident incident = attempt.incident();
    if (incident != null) {
      String which = "Incident " + view.number(incident) + ", " + incident.verdict().id() + ". ";
      out.paragraph(
          Role.FINDING, "Verdict", which + view.brief(Phrases.summary(incident.verdict())));
    }
  }
}
