package dev.leaselens.input.slowlog;

import dev.leaselens.api.Gap;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Majority;
import dev.leaselens.event.SqlShape;
import dev.leaselens.event.Words;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Line;
import dev.leaselens.input.otlp.SpanReader;
import dev.leaselens.sql.Dialect;
import dev.leaselens.sql.SqlMask;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a slow query log, from the first line that shows one. */
public final class SlowLog extends FormatReader {
  /**
   * Finding this many rows is no work, so a statement that was slow on them waited for something.
   */
  private static final int FEW_ROWS = 10;

  private static final int LONGEST_SQL = 8000;
  private static final Pattern FIGURE =
      Pattern.compile(
          "\\b(Id|Thread_id|Query_time|Lock_time|Rows_sent|Rows_examined): {1,12}(\\d{1,15}(?:\\.\\d{1,9})?)");

  /** MariaDB's driver sends a query timeout in front of the statement. */
  private static final Pattern SET_STATEMENT = Pattern.compile("(?i)^SET STATEMENT .*? FOR ");

  private record Stamped(Event entry, EntryTimes.Stamp stamp) {}

  /** An entry's start is known only at the log's end. One more than is used shows the cut. */
  private static final int MOST_KEPT = 50_001;

  private final PriorityQueue<Stamped> slowest =
      new PriorityQueue<>(Comparator.comparingLong(each -> each.entry().nanos(Field.DURATION_NS)));
  private final EntryTimes times = new EntryTimes();

  /** By what they lacked, the lines of the entries that were passed over. */
  private final Map<String, LongSummaryStatistics> unused = new LinkedHashMap<>();

  private final Map<String, String> figures = new HashMap<>();
  private final StringBuilder sql = new StringBuilder();
  private boolean found;

  /** Zero between entries. */
  private long entryLine;

  public SlowLog(Evidence evidence) {
    super(evidence);
  }

  private static boolean isBanner(String line) {
    return line.endsWith("started with:") && line.contains(", Version: ");
  }

  @Override
  public void line(Line next) {
    String line = next.text();
    boolean user = line.startsWith("# User@Host:");
    boolean length = line.startsWith("# Query_time:");
    boolean time = line.startsWith("# Time: ");
    found |= user || length || time || isBanner(line);
    if (user || time || isBanner(line) || (length && figures.containsKey("Query_time"))) {
      endEntry();
    }
    if ((user || length) && entryLine == 0) {
      entryLine = next.number();
    }
    if (isBanner(line)) {
      times.banner(line);
    } else if (time) {
      times.time(line.substring("# Time: ".length()).strip());
    } else if (entryLine > 0
        && !SpanReader.isBatch(next)
        && (sql.length() > 0 || !preamble(line))) {
      statement(line);
    }
  }

  /** Takes a line that comes before the statement. MariaDB's plan is among these. */
  private boolean preamble(String line) {
    if (line.startsWith("#")) {
      for (Matcher figure = FIGURE.matcher(line); figure.find(); ) {
        figures.putIfAbsent(figure.group(1), figure.group(2));
      }
      return true;
    }
    return line.isBlank() || line.startsWith("use ") || times.timestamp(line);
  }

  /** The server ends it with a semicolon. What follows in a paste is other text, and no SQL. */
  private void statement(String line) {
    sql.append(line, 0, Math.min(line.length(), LONGEST_SQL)).append('\n');
    if (line.stripTrailing().endsWith(";") || sql.length() >= LONGEST_SQL) {
      endEntry();
    }
  }

  private void endEntry() {
    if (entryLine == 0) {
      return;
    }
    long nanos = nanos("Query_time");
    EntryTimes.Stamp stamp =
        times.take(nanos, figures.containsKey("Id") || !figures.containsKey("Thread_id"));
    if (!figures.containsKey("Query_time")) {
      passOver("no Query_time");
    } else if (sql.length() == 0) {
      passOver("no SQL statement");
    } else if (stamp == null) {
      passOver("neither a Time line nor SET timestamp");
    } else if (slowest.add(new Stamped(entry(nanos), stamp)) && slowest.size() > MOST_KEPT) {
      slowest.remove();
    }
    entryLine = 0;
    figures.clear();
    sql.setLength(0);
  }

  private void passOver(String lack) {
    unused.computeIfAbsent(lack, first -> new LongSummaryStatistics()).accept(entryLine);
  }

  private Event entry(long nanos) {
    Event entry = Event.of(Kind.SLOW_STATEMENT, 0, input.at(entryLine));
    String masked = SqlMask.mask(sql.toString(), Dialect.MYSQL);
    entry.sql = SET_STATEMENT.matcher(masked).replaceFirst("").intern();
    entry.rows = (long) number("Rows_sent");
    String id = figures.getOrDefault("Thread_id", figures.getOrDefault("Id", ""));
    entry.set(Field.SERVER_CONNECTION_ID, id);
    // A Lock_time of most of the statement proves a lock wait. A small one refutes nothing.
    if (Majority.isMost(nanos("Lock_time"), nanos)) {
      entry.set(Field.WAIT, "lock");
    } else if (number("Rows_examined") <= FEW_ROWS && SqlShape.takesLocks(entry.sql)) {
      entry.set(Field.FEW_ROWS, 1);
    }
    return entry.set(Field.DURATION_NS, (double) nanos);
  }

  /** The bound of three years keeps sums from overflowing. */
  private long nanos(String seconds) {
    return Math.round(1e9 * Math.min(number(seconds), 1e8));
  }

  private double number(String name) {
    return Double.parseDouble(figures.getOrDefault(name, "0"));
  }

  @Override
  public void finish() {
    endEntry();
    if (found) {
      evidence.add(Event.of(Kind.LOG_START).set(Field.SLOW_LOG, 1));
    }
    for (Stamped each : slowest) {
      each.entry.time = times.start(each.stamp, each.entry.nanos(Field.DURATION_NS));
      evidence.add(each.entry);
    }
    unused.forEach(this::reportUnused);
    if (!times.knowsZone() && slowest.stream().anyMatch(each -> each.stamp.local())) {
      evidence.gap(
          Gap.Kind.SLOW_LOG_ZONE,
          ": entries without SET timestamp have only the server's local time, which was taken as UTC."
              + " If the server is in another zone, they may match nothing.");
    }
  }

  private void reportUnused(String lack, LongSummaryStatistics lines) {
    String count =
        lines.getCount() == 1 ? "1 entry" : Words.number((double) lines.getCount()) + " entries";
    evidence.gap(
        Gap.Kind.SLOW_LOG_UNUSED,
        ":%s: %s with %s could not be used, first here.".formatted(lines.getMin(), count, lack));
  }
}
