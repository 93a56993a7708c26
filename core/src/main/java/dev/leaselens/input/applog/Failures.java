package dev.leaselens.input.applog;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Majority;
import dev.leaselens.event.Obstacle;
import dev.leaselens.event.Words;
import dev.leaselens.input.Stamps;
import dev.leaselens.input.applog.Form.Found;
import dev.leaselens.sql.Dialect;
import dev.leaselens.sql.SqlMask;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a failed checkout out of an exception: its wording, its cause and its caller. */
public final class Failures {
  private static final Pattern RUNNING = Pattern.compile(",?\\srunningSqlCount (\\d{1,6}) : ");
  private static final Pattern JNDI_NAME =
      Pattern.compile("IJ000453: .{0,60}? (java:[\\w/.-]{1,100})");

  /** This many statements are still particular ones, and not the application's whole traffic. */
  private static final int FEW_STATEMENTS = 3;

  /** Hibernate says so where the trace was cut before the frame that shows it. */
  private static final String ISOLATED = "unable to obtain isolated JDBC connection";

  /** A driver's package in the stack, or a pool that serves one kind of server. */
  private static final List<Map.Entry<String, List<String>>> DRIVERS =
      List.of(
          Map.entry("postgresql", List.of("org.postgresql.", "psycopg", "npgsql", "node-postgres")),
          Map.entry("mysql", List.of("com.mysql.", "org.mariadb.", "mysqlconnector")),
          Map.entry("oracle", List.of("oracle.jdbc.")),
          Map.entry("sqlserver", List.of("com.microsoft.sqlserver.", "sqlclient")));

  private Failures() {}

  /** The failure in an exception's message and stack trace, or null if it is another kind. */
  public static @Nullable Event inException(String text) {
    Entry entry = new Entry(Stamps.Written.NONE, 0, null, null);
    text.lines().forEach(line -> entry.add(line.strip()));
    return read(entry);
  }

  static boolean isTold(String line) {
    return Wording.ALL.stream().anyMatch(wording -> Form.find(wording.forms, line) != null);
  }

  static @Nullable Event read(Entry entry) {
    Event failure = told(entry);
    return failure == null && entry.hasFrames ? DriverErrors.read(entry) : failure;
  }

  /** A failure in one of the pools' own wordings. */
  static @Nullable Event told(Entry entry) {
    // The innermost telling is the pool's own; those above it are wrappers quoting it.
    for (int i = entry.lines.size() - 1; i >= 0; i--) {
      String line = entry.lines.get(i);
      for (Wording wording : Frames.isFrame(line) ? List.<Wording>of() : Wording.ALL) {
        Found found = Form.find(wording.forms, line);
        if (found != null && !isAnotherPool(wording, entry)) {
          return failure(wording, found, entry, i);
        }
      }
    }
    return null;
  }

  /** Commons Pool says the same for Redis clients and any other pooled object. */
  private static boolean isAnotherPool(Wording wording, Entry entry) {
    return wording == Wording.DBCP
        && !entry.mentions("Cannot get a connection", "dbcp", "PoolableConnectionFactory");
  }

  private static Event failure(Wording wording, Found found, Entry entry, int told) {
    List<String> lines = entry.lines.subList(told, entry.lines.size());
    String pool = Words.id(wording).replace('_', '-');
    Event failure = found.event().set(Field.POOL_KIND, pool);
    failure.site = Frames.site(entry.lines, told);
    Optional.ofNullable(wording.language()).ifPresent(name -> failure.set(Field.LANGUAGE, name));
    DRIVERS.stream()
        .filter(
            db -> db.getValue().contains(pool) || db.getValue().stream().anyMatch(entry::mentions))
        .findFirst()
        .ifPresent(db -> failure.set(Field.DATABASE, db.getKey()));
    if (entry.mentions(ISOLATED) || entry.lines.stream().anyMatch(Frames::holdsConnection)) {
      failure.set(Field.SECOND_CHECKOUT, 1);
    }
    if (Obstacle.of(failure) == Obstacle.OWN_CONNECT_FAILED) {
      Causes.ownConnect(failure, lines);
    }
    int capacity = failure.count(Field.CAPACITY);
    switch (wording) {
      case HIKARI -> {
        boolean named = !found.form().words().startsWith("Timeout "); // From 2.4 on.
        failure.pool = named ? PoolLines.poolBefore(lines.get(0), found.match().start()) : null;
        if (failure.outcome == Outcome.TIMEOUT) {
          Causes.attached(failure, entry.lines, told);
        }
      }
      case DRUID -> druid(failure, found, entry, told);
      case TOMCAT -> {
        int opening = capacity - failure.count(Field.TOTAL);
        if (failure.has(Field.TOTAL) && Majority.isMost(opening, capacity)) {
          Obstacle.CONNECTING.setOn(failure);
        }
      }
      case WILDFLY -> {
        Matcher name = JNDI_NAME.matcher(String.join("\n", entry.lines));
        failure.pool = name.find() ? name.group(1) : null;
        if (entry.mentions("Unable to create connection", "IJ000658")) {
          Causes.ownConnect(failure, lines);
        }
      }
      case SQLALCHEMY -> failure.set(Field.ACTIVE, capacity).set(Field.TOTAL, capacity);
      default -> {}
    }
    return failure;
  }

  /** Its count of failed connects is since its start, so only an attached cause shows one now. */
  private static void druid(Event failure, Found found, Entry entry, int told) {
    if (!failure.has(Field.ACTIVE)) {
      return;
    }
    running(failure, message(entry.lines, told), entry);
    // A connect is in the way if it has lasted for most of the wait.
    boolean inTheWay =
        found.text("connectMs") == null
            ? found.text("errors") == null
            : Majority.isMost((long) found.number("connectMs"), (long) found.number("ms"));
    if (found.number("creating") > 0 && inTheWay) {
      Obstacle.CONNECTING.setOn(failure);
    } else {
      Causes.attached(failure, entry.lines, told);
    }
  }

  /** A line that was cut may have lost a closing quote, which would turn the rest inside out. */
  private static String message(List<String> lines, int told) {
    int end = told + 1;
    while (end < lines.size()
        && lines.get(end - 1).length() < Entry.LONGEST_LINE
        && !Frames.isFrame(lines.get(end))
        && !Entries.isContinuation(lines.get(end))) {
      end++;
    }
    return String.join("\n", lines.subList(told, end));
  }

  /** Druid lists each running statement, but only where its stat filter is on. */
  private static void running(Event failure, String message, Entry entry) {
    List<Integer> counts =
        RUNNING.matcher(message).results().map(count -> Integer.valueOf(count.group(1))).toList();
    int most = counts.stream().reduce(0, Math::max);
    if (most > 0) {
      int nth = counts.indexOf(most) + 1;
      String sql = RUNNING.split(message, -1)[nth];
      // Prose may follow a paste that has no frames, so then the statement ends with its line.
      boolean oneLine = nth == counts.size() && !entry.hasFrames;
      failure.sql = SqlMask.mask(oneLine ? sql.split("\n", 2)[0] : sql, Dialect.UNKNOWN);
    } else if (!entry.mentions("stat.StatFilter.dataSource_getConnection")) {
      return;
    }
    Stream<Integer> few =
        counts.stream().filter(n -> n > 1).sorted(Comparator.reverseOrder()).limit(FEW_STATEMENTS);
    double leases = Math.max(1, failure.count(Field.ACTIVE));
    failure.set(Field.RUNNING, Math.min(1, counts.stream().reduce(0, Integer::sum) / leases));
    failure.set(Field.RUNNING_FEW, Math.min(1, few.reduce(0, Integer::sum) / leases));
    failure.set(Field.RUNNING_SAME, Math.min(1, most / leases));
  }
}
