package dev.leaselens.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.AttemptDiagnosis.BlockingLease;
import dev.leaselens.api.Finding;
import dev.leaselens.api.Phase;
import dev.leaselens.event.Words;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** One row an attempt, safe to open in a spreadsheet. */
public final class CsvReport {
  /** Some spreadsheets split cells at a semicolon, whatever the quotes say. */
  private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\s\"]*[=+\\-@＝＋－＠])");

  private record Column(String name, Function<AttemptDiagnosis, @Nullable Object> cell) {}

  private CsvReport() {}

  public static void write(View view, OutputStream out) throws IOException {
    CSVPrinter csv =
        new CSVPrinter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)), CSVFormat.RFC4180);
    List<Column> columns = columns(view);
    csv.printRecord(columns.stream().map(Column::name).toList());
    view.attempts(attempt -> Uncheck.run(() -> print(attempt, columns, csv)));
    csv.flush();
  }

  /** What a table has no place for, and must not go unnoticed, a line each. */
  public static List<String> notes(View view) {
    List<String> notes = new ArrayList<>();
    if (view.scope() != null) {
      notes.add(view.scope());
    }
    for (Finding finding : view.diagnosis().findings()) {
      if (finding.worst().verdict().winner() == null) {
        finding.worst().verdict().nextSteps().forEach(step -> notes.add("next step: " + step));
      }
    }
    for (Remarks.Remark hazard : view.remarks().hazards(false)) {
      notes.add("hazard: " + hazard.text());
      hazard.nextSteps().forEach(step -> notes.add("next step: " + step));
    }
    view.remarks().gaps(true).forEach(gap -> notes.add("gap: " + gap.text()));
    if (view.diagnosis().nextStep() != null) {
      notes.add("next step: " + view.diagnosis().nextStep());
    }
    return notes;
  }

  private static List<Column> columns(View view) {
    String scope = view.scope();
    List<Column> columns = new ArrayList<>();
    Collections.addAll(
        columns,
        new Column("source", AttemptDiagnosis::source),
        new Column("request_id", AttemptDiagnosis::request),
        new Column("attempt", AttemptDiagnosis::number),
        new Column("name", AttemptDiagnosis::route),
        new Column("site", AttemptDiagnosis::site),
        new Column("pool_id", AttemptDiagnosis::pool),
        new Column("start_ns", a -> a.span().origin() + a.span().from()),
        new Column("start_time", a -> a.span().start()),
        new Column("outcome", AttemptDiagnosis::outcome),
        new Column("failure", AttemptDiagnosis::failure),
        new Column("stalled_in", AttemptDiagnosis::stalledIn),
        new Column("sql_sent", AttemptDiagnosis::sqlSent),
        new Column("total_ns", a -> a.timed() ? a.span().length() : null));
    for (Phase phase : Phase.ALL) {
      columns.add(new Column(Words.id(phase) + "_ns", a -> a.timed() ? a.in(phase) : null));
    }
    Collections.addAll(
        columns,
        new Column("incident", a -> a.incident() == null ? null : view.number(a.incident())),
        new Column("verdict", a -> a.incident() == null ? null : a.incident().verdict().id()),
        new Column(
            "blocked_by",
            a -> a.blockedBy().stream().map(CsvReport::blocker).collect(Collectors.joining(" | "))),
        new Column("sql", AttemptDiagnosis::sql),
        new Column("file", a -> a.line().file()),
        new Column("line", a -> a.line().line()),
        new Column("slow_log_expected", a -> a.slowLog().expected()),
        new Column("slow_log_entry", a -> Objects.toString(a.slowLog().entry(), null)),
        new Column("scope", a -> scope));
    return columns;
  }

  private static String blocker(BlockingLease blocker) {
    String lease = "lease " + blocker.lease();
    return (blocker.request() == null ? lease : blocker.request() + " (" + lease + ")")
        + (blocker.site() == null ? "" : " " + blocker.site());
  }

  private static void print(AttemptDiagnosis attempt, List<Column> columns, CSVPrinter csv)
      throws IOException {
    for (Column column : columns) {
      Object cell = column.cell.apply(attempt);
      Object plain = cell instanceof Enum<?> constant ? Words.id(constant) : cell;
      csv.print(cell instanceof String text ? asText(text) : plain);
    }
    csv.println();
  }

  /** An apostrophe keeps a spreadsheet from running the cell as a formula. */
  private static String asText(String cell) {
    return FORMULA.matcher(Screen.harmless(cell)).replaceAll("$1'");
  }
}
