package dev.leaselens.input.server;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.JsonRecord;
import dev.leaselens.input.Line;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts PostgreSQL's log into entries: with any {@code log_line_prefix}, as csvlog or as jsonlog.
 */
public final class PostgresLog extends FormatReader {
  private static final int LONGEST_PREFIX = 400;

  /** What a terminal makes of the tab before a statement's further lines. */
  private static final String TAB = " ".repeat(8);

  private static final Pattern SEVERITY =
      Pattern.compile(
          "(LOG|ERROR|FATAL|PANIC|WARNING|NOTICE|DETAIL|HINT|CONTEXT|STATEMENT|QUERY|LOCATION):( {1,2})(?:[0-9A-Z]{5}: )?");
  private static final Set<String> PARTS =
      Set.of("DETAIL", "HINT", "CONTEXT", "STATEMENT", "QUERY", "LOCATION");

  /** A client quotes the server's error behind such words. */
  private static final Pattern QUOTED = Pattern.compile("Exception|Error|error|failed");

  private static final Pattern PID =
      Pattern.compile("(?:\\[|\\bp(?:id|roc)?[=:] ?)(\\d{1,10})(?:-\\d{1,10})?(?![\\w.:-])");
  private static final Pattern CSV_START =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d [\\d:.]{8,15} [\\w+:-]{1,8},");

  // The places of csvlog's columns, to which new versions only add.
  private static final int CSV_PID = 3;
  private static final int CSV_SEVERITY = 11;
  private static final int CSV_MESSAGE = 13;
  private static final int CSV_DETAIL = 14;
  private static final int CSV_STATEMENT = 19;

  /**
   * One message with its parts, each empty if it is not there.
   *
   * @param stamp text with the time in it
   * @param detail may have bind values, and is never passed on
   */
  record Entry(
      long line,
      String stamp,
      String pid,
      String severity,
      String message,
      String detail,
      String statement) {}

  private final PostgresMessages messages = new PostgresMessages(evidence);
  private Csv csv = new Csv();
  private long entryLine;
  private String prefix = "";
  private String severity = "";
  private final Map<String, StringBuilder> parts = new HashMap<>();

  /** The part that a line which begins with a tab goes on with. */
  private @Nullable StringBuilder open;

  public PostgresLog(Evidence evidence) {
    super(evidence);
  }

  @Override
  public void line(Line line) {
    String text = line.text();
    if (CSV_START.matcher(text).lookingAt()) {
      endEntry();
      csv = new Csv();
      entryLine = line.number();
      record(csv.add(text));
    } else if (csv.isInRecord()) {
      record(csv.add(text));
    } else if (!text.startsWith("\t") && (!text.startsWith(TAB) || SEVERITY.matcher(text).find())) {
      part(line);
    } else if (open != null && open.length() < ServerText.LONGEST_SQL) {
      open.append('\n').append(text, 1, text.length());
    }
  }

  private void part(Line line) {
    String text = line.text();
    open = null;
    Matcher found = SEVERITY.matcher(text).region(0, Math.min(text.length(), LONGEST_PREFIX));
    if (!text.contains(": ") || !found.find()) {
      return;
    }
    String name = found.group(1);
    if (!PARTS.contains(name)) {
      endEntry();
      entryLine = line.number();
      prefix = text.substring(0, found.start()) + " " + requireNonNullElse(line.time(), "");
      // A web page makes one space of the server's two; a driver writes one.
      boolean own =
          name.equals("LOG") || found.group(2).length() == 2 || PID.matcher(prefix).find();
      severity = own && !(name.equals("FATAL") && QUOTED.matcher(prefix).find()) ? name : "";
    }
    open = new StringBuilder(text.substring(found.end()));
    parts.putIfAbsent(name, open);
  }

  private void endEntry() {
    if (!severity.isEmpty()) {
      Matcher found = PID.matcher(prefix);
      String pid = found.find() ? found.group(1) : "";
      messages.add(
          new Entry(
              entryLine, prefix, pid, severity, text(severity), text("DETAIL"), text("STATEMENT")));
    }
    severity = "";
    parts.clear();
  }

  private String text(String part) {
    return Objects.toString(parts.get(part), "");
  }

  private void record(List<String> cells) {
    if (cells.size() > CSV_STATEMENT) {
      messages.add(
          new Entry(
              entryLine,
              cells.get(0),
              cells.get(CSV_PID),
              cells.get(CSV_SEVERITY),
              cells.get(CSV_MESSAGE),
              cells.get(CSV_DETAIL),
              cells.get(CSV_STATEMENT)));
    }
  }

  /** The second name of each field is CloudNativePG's, which puts csvlog's columns in JSON. */
  @Override
  public void json(Line line) {
    JsonRecord json =
        line.text().contains("\"error_severity\"") ? JsonRecord.parse(line.text()) : null;
    if (json != null) {
      BinaryOperator<String> field =
          (name, other) -> requireNonNullElse(json.first(name, "record." + other), "");
      messages.add(
          new Entry(
              line.number(),
              field.apply("timestamp", "log_time"),
              field.apply("pid", "process_id"),
              field.apply("error_severity", "error_severity"),
              field.apply("message", "message"),
              field.apply("detail", "detail"),
              field.apply("statement", "query")));
    }
  }

  @Override
  public void finish() {
    endEntry();
    messages.finish();
  }
}
