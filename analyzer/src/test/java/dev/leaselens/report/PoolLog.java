package dev.leaselens.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A simulated log of one pool, told request by request. Times are in milliseconds. */
public final class PoolLog {
  /** What people paste when they have no such log. */
  public static final String PASTED_ERROR =
      "java.sql.SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after 2000ms (total=4, active=4, idle=0, waiting=1)\n";

  private static final ObjectMapper JSON = new ObjectMapper();

  private record Line(long time, Map<String, Object> fields) {}

  private final List<Line> lines = new ArrayList<>();
  private final String source;
  private String site = "Shop.list";
  private String sql = "SELECT 1";
  private long lostFrom;
  private long lostTo;

  public PoolLog(String source, int capacity) {
    this.source = source;
    add(
        0,
        "log_start",
        "observes",
        List.of("request", "checkout", "checkin", "sql", "result", "tx"));
    capacity(0, capacity);
  }

  public PoolLog capacity(long time, int capacity) {
    return add(time, "pool_config", "capacity", capacity, "checkout_timeout_ms", 100);
  }

  /** The site and statement of the requests that follow. */
  public PoolLog from(String newSite, String newSql) {
    site = newSite;
    sql = newSql;
    return this;
  }

  /** A request that gets a lease at once, runs a statement for 1 ms, and keeps the lease. */
  public PoolLog holds(String request, String connection, long from, long to) {
    return runs(request, connection, from, to, 1);
  }

  /** The same with that many statements, one every 2 ms. */
  public PoolLog runs(String request, String connection, long from, long to, int statements) {
    asks(request, from);
    add(
        from,
        "checkout_end",
        "request_id",
        request,
        "outcome",
        "ok",
        "lease_id",
        request,
        "connection_id",
        connection);
    for (int i = 0; i < statements; i++) {
      add(from + 2L * i, "sql_start", "lease_id", request, "sql", sql);
      add(from + 2L * i + 1, "sql_end", "lease_id", request, "outcome", "ok");
    }
    add(to, "checkin", "lease_id", request);
    return add(to, "request_end", "request_id", request, "outcome", "ok");
  }

  /** A lease of 2 ms every 5 ms. */
  public PoolLog calm(String connection, long from, long to) {
    for (long time = from; time + 2 < to; time += 5) {
      holds(connection + "-" + time, connection, time, time + 2);
    }
    return this;
  }

  /** A request that waits 100 ms in vain. */
  public PoolLog timesOut(String request, long from) {
    asks(request, from);
    add(from + 100, "checkout_end", "request_id", request, "outcome", "timeout");
    return add(from + 100, "request_end", "request_id", request, "outcome", "timeout");
  }

  /** The lines of that stretch never reach the file. */
  public PoolLog loses(long from, long to) {
    lostFrom = from;
    lostTo = to;
    return this;
  }

  private void asks(String request, long time) {
    add(time, "request_start", "request_id", request, "name", site);
    add(time, "checkout_start", "request_id", request, "site", site, "thread", request);
  }

  private PoolLog add(long time, String event, Object... pairs) {
    Map<String, Object> fields =
        new HashMap<>(Map.of("event", event, "source", source, "pool_id", source));
    for (int i = 0; i < pairs.length; i += 2) {
      fields.put((String) pairs[i], pairs[i + 1]);
    }
    lines.add(new Line(time, fields));
    return this;
  }

  public String text() {
    lines.sort(Comparator.comparingLong(Line::time));
    StringBuilder text = new StringBuilder();
    int seq = 0;
    for (Line line : lines) {
      ObjectNode event = JSON.valueToTree(line.fields);
      event.put("seq", seq++).put("mono_ns", line.time * 1_000_000 + seq);
      if (line.time < lostFrom || line.time >= lostTo) {
        text.append(event).append('\n');
      }
    }
    return text.toString();
  }

  /** What {@code leaselens analyze} prints, given that input on its standard input. */
  public static String analyze(String input, String... options) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] args =
        Stream.concat(Stream.of("analyze", "-"), Stream.of(options)).toArray(String[]::new);
    int status = Main.run(args, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    assertThat(status).as(err.toString(UTF_8)).isZero();
    return out.toString(UTF_8);
  }

  /** A keeps the only connection, and B times out behind it. Z had it before and blocks nobody. */
  public static PoolLog oneSlot() {
    return new PoolLog("shop", 1)
        .holds("Z", "c1", 80, 90)
        .from("Shop.export", "SELECT * FROM cards WHERE pin = 'hunter2'")
        .holds("A", "c1", 95, 205)
        .from("Shop.list", "SELECT 1")
        .timesOut("B", 100)
        .holds("Y", "c1", 240, 242);
  }

  /** The same story, with that text wherever a log can have text. */
  public static PoolLog quoting(String text) {
    return new PoolLog(text, 1)
        .from(text, text)
        .holds("A" + text, text, 95, 205)
        .timesOut("B" + text, 100);
  }
}
