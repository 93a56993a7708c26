package dev.leaselens.report;

import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.AttemptDiagnosis.BlockingLease;
import dev.leaselens.api.Phase;
import dev.leaselens.api.Site;
import dev.leaselens.event.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The short table of attempts. A long one is written in parts, as its rows come. */
final class AttemptTable {
  private static final List<String> COLUMNS =
      List.of(
          "request", "outcome", "stalled while", "for", "SQL sent", "blocked by", "longest query");

  private static final int ROWS_AT_ONCE = 1000;
  private static final int WIDEST = 56;

  private final View view;
  private final Layout out;
  private final List<List<String>> rows = new ArrayList<>();

  AttemptTable(View view, Layout out) {
    this.view = view;
    this.out = out;
  }

  void add(AttemptDiagnosis attempt) {
    Phase phase = attempt.stalledIn();
    long length = phase == null ? attempt.span().length() : attempt.in(phase);
    rows.add(
        new ArrayList<>(
            List.of(
                (view.hasSeveralSources() ? attempt.source() + " " : "") + Phrases.request(attempt),
                Phrases.outcome(attempt),
                phase == null ? "-" : Phrases.phase(phase),
                attempt.timed() ? Words.duration((double) length) : "unknown",
                Phrases.sqlSent(attempt),
                cut(blockedBy(attempt)),
                phase == null || attempt.sql() == null
                    ? ""
                    : cut(Shortener.statement(attempt.sql())))));
    if (rows.size() == ROWS_AT_ONCE) {
      flush();
    }
  }

  /** Writes the rows so far, less the columns that are empty in all of them. */
  void flush() {
    if (rows.isEmpty()) {
      return;
    }
    List<String> columns = new ArrayList<>(COLUMNS);
    for (int i = columns.size() - 1; i >= 0; i--) {
      int column = i;
      if (rows.stream().allMatch(row -> row.get(column).isEmpty())) {
        columns.remove(column);
        rows.forEach(row -> row.remove(column));
      }
    }
    out.table(columns, rows);
    rows.clear();
  }

  static String cut(String text) {
    return text.length() > WIDEST ? text.substring(0, WIDEST - 1) + "…" : text;
  }

  private static String blockedBy(AttemptDiagnosis attempt) {
    List<BlockingLease> blockers = attempt.blockedBy();
    if (blockers.isEmpty()) {
      return "";
    }
    Site culprit = attempt.incident() == null ? null : attempt.incident().site();
    String text =
        Shortener.sentence(Phrases.holder(mostTelling(blockers, culprit)))
            + (blockers.size() > 1 ? ", …" : "");
    // The holder's request leads further than its file and line do.
    return text.length() > WIDEST ? text.replaceFirst("\\([^()]*\\), ", ", ") : text;
  }

  /** There is room for one: the culprit's if there is one, and a listener's last. */
  private static BlockingLease mostTelling(List<BlockingLease> blockers, @Nullable Site culprit) {
    String site = culprit == null ? "" : culprit.text();
    return Collections.min(
        blockers,
        Comparator.comparingInt(it -> site.equals(it.site()) ? 0 : it.request() != null ? 1 : 2));
  }
}
