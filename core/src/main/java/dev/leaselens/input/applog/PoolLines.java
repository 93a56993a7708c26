package dev.leaselens.input.applog;

import static dev.leaselens.event.Kind.CHECKOUT_END;
import static dev.leaselens.event.Kind.CONNECT_END;
import static dev.leaselens.event.Kind.CONNECT_START;
import static dev.leaselens.event.Kind.LATE_HOUSEKEEPER;
import static dev.leaselens.event.Kind.LEASE_ABANDONED;
import static dev.leaselens.event.Kind.LEASE_WARNING;
import static dev.leaselens.event.Kind.POOL_CONFIG;
import static dev.leaselens.event.Kind.POOL_SAMPLE;
import static dev.leaselens.event.Kind.POOL_START;
import static dev.leaselens.event.Kind.VALIDATION;
import static dev.leaselens.event.Kind.WARNED_LEASE_RETURNED;
import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Outcome;
import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import dev.leaselens.input.Stamps;
import dev.leaselens.input.applog.Form.Found;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The lines that pools write themselves. Only HikariCP's name their pool. */
public final class PoolLines {
  /** HikariCP 2.3 and 2.4 have the pool's name within the message, after or before "stats". */
  private static final String STATS =
      "(?:pool (?<name>[\\w.-]{1,100}) )?stats (?:(?<oldName>[\\w.-]{1,100}) )?\\(total={total}(?:/{limit})?, (?:idle=[\\d/]{1,13}, )?"
          + "(?:active|inUse)={active}, (?:(?:idle|avail)=\\d{1,6}, )?waiting={waiting}";

  private static final String OCCASION = "(?<= |^)(?:[A-Z][a-z ,]{3,24})?";
  private static final String BORROWER =
      " (?<connection>.{1,200}?)(?: on thread (?<thread>.{0,100}?))?";
  private static final String CONNECT = " connection(?:[^(]{0,20})\\([\\w-]{1,40}\\)";

  private static final String STUCK_HELPERS = "APPARENT DEADLOCK!!! Complete Status";
  private static final String LEAK = "leak detection triggered for";

  /** The trace below that line, which is often pasted without it. */
  private static final String LEAK_TRACE = "Exception: Apparent connection leak detected";

  private static final String POOLED_OBJECT = "Pooled object created ";

  /** A pool's name comes just before the match. */
  private static final List<Form> FORMS =
      List.of(
          Form.of(
              CHECKOUT_END,
              Outcome.TIMEOUT,
              Obstacle.UNSAID,
              "Timeout failure(?:\\s{1,3})(?:pool )??" + STATS),
          new Form(POOL_SAMPLE, null, null, " (total=", Form.compile(OCCASION + STATS)),
          // c3p0 lists its helper threads' tasks when none has moved for a while.
          Form.of(POOL_SAMPLE, null, Obstacle.CONNECTING, STUCK_HELPERS),
          form(POOL_START, " - Starting...(?=$)"),
          form(POOL_CONFIG, "maximumPoolSize...(?:\\.{0,40}){limit}$"),
          form(POOL_CONFIG, "connectionTimeout...(?:\\.{0,40}){timeoutMs}$"),
          form(POOL_CONFIG, "leakDetectionThreshold...(?:\\.{0,40}){leakMs}$"),
          form(POOL_CONFIG, "maxActive changed : {before} -> {limit}"),
          Form.of(VALIDATION, Outcome.ERROR, null, " - Failed to validate connection "),
          form(
              LATE_HOUSEKEEPER,
              " - Thread starvation or clock leap detected (housekeeper delta="
                  + "(?:{days}d)?(?<late>(?:\\d{1,2}h)?(?:\\d{1,2}m(?!s))?(?:\\d{1,2}s)?)(?:{millis}ms)?"),
          form(LEASE_WARNING, LEAK + BORROWER + ", stack trace follows"),
          form(LEASE_WARNING, LEAK_TRACE),
          form(
              WARNED_LEASE_RETURNED,
              "Previously reported leaked connection" + BORROWER + " was returned to the pool"),
          form(
              LEASE_ABANDONED,
              "abandon connection, owner thread: (?:.{0,100}?), connected at : (?<granted>\\d{1,13})"),
          form(
              LEASE_WARNING,
              "Connection has been marked suspect, possibly abandoned (?<connection>.{1,200}?)\\[\\d{1,12} ms"),
          form(
              WARNED_LEASE_RETURNED,
              "Connection((?<connection>.{1,200}?)\\) that has been marked suspect was returned"),
          form(LEASE_ABANDONED, "Connection has been abandoned "),
          form(LEASE_ABANDONED, "DBCP object created "),
          form(LEASE_ABANDONED, POOLED_OBJECT),
          form(LEASE_ABANDONED, "the overdue resource was checked-out"),
          form(LEASE_ABANDONED, "Closing a connection for you"),
          form(CONNECT_START, " - Attempting to create/setup new" + CONNECT),
          connect(Outcome.OK, " - Established new" + CONNECT),
          connect(Outcome.OK, " - Added connection "),
          connect(Outcome.ERROR, " - Failed to create/setup" + CONNECT),
          connect(Outcome.ERROR, " - Cannot acquire connection from data source"),
          connect(Outcome.ERROR, "create connection SQLException, url"),
          // Agroal gives the driver's words alone, so only those of a connect count.
          connect(
              Outcome.ERROR,
              "Datasource '(?:[^']{1,100})': .{0,200}?(?i: refused|too many c|connection attempt failed)"));

  private static final Pattern HIKARIS = Pattern.compile("(?i)hikari|connection.adder");

  /** Not an address, a URL or a {@code key=value} pair, any of which may be private. */
  private static final Pattern POOL_NAME = Pattern.compile("(?!.*//)[\\p{L}\\d_.:/#$()<>\\]-]+");

  /** A name with spaces, where the exception's class or the pool's logger shows where it begins. */
  private static final Pattern SPACED_NAME =
      Pattern.compile(
          "(?:SQLTransientConnectionException|HikariPool|PoolBase)]? {0,40}[:-] ((?:[\\p{L}\\d_.#-]{2,40} ){1,4}[\\p{L}\\d_.#-]{1,40})$");

  /** The pool whose settings are being listed; the lines themselves do not name it. */
  private @Nullable String configured;

  private boolean hasLeakLines;

  private static Form form(Kind kind, String text) {
    return Form.of(kind, null, null, text);
  }

  private static Form connect(Outcome outcome, String text) {
    return Form.of(CONNECT_END, outcome, null, text);
  }

  /** Null if the name may be private. */
  public static @Nullable String shownName(@Nullable String pool) {
    return pool != null && POOL_NAME.matcher(pool.replace(' ', '-')).matches() ? pool : null;
  }

  /** Whether a line with no logger's prefix is one of these, and no part of the entry above it. */
  static boolean mayBe(String line, Entry above) {
    return !(line.contains(LEAK_TRACE) && !above.hasFrames && above.mentions(LEAK))
        && Form.find(FORMS, line) != null;
  }

  /** The name in {@code name - message}, where the message or its dash begins at that index. */
  static @Nullable String poolBefore(String line, int message) {
    int end = line.startsWith(" - ", message) ? message : message - 3;
    Matcher spaced = SPACED_NAME.matcher(line).region(0, Math.max(0, end));
    if (line.startsWith(" - ", end) && spaced.find()) {
      return spaced.group(1);
    }
    int start = end;
    while (start > 0 && end - start < 100 && " \t[\"".indexOf(line.charAt(start - 1)) < 0) {
      start--;
    }
    return line.startsWith(" - ", end) && POOL_NAME.matcher(line).region(start, end).matches()
        ? line.substring(start, end)
        : null;
  }

  @Nullable Event read(Entry entry, Stamps stamps) {
    String line = entry.lines.get(0);
    if (line.endsWith(" - configuration:")) {
      configured = poolBefore(line, line.lastIndexOf(" - "));
    }
    hasLeakLines |= line.contains(LEAK);
    Found found = Form.find(FORMS, line);
    return found != null && isOfAPool(found.form(), entry) ? event(found, entry, stamps) : null;
  }

  /** Others use some of the words too, such as an application after a user's name. */
  private boolean isOfAPool(Form form, Entry entry) {
    return switch (form.words()) {
      case " - Starting...", " - Added connection " ->
          HIKARIS.matcher(entry.logger + " " + entry.thread + " " + entry.lines.get(0)).find();
      case LEAK_TRACE -> !hasLeakLines;
      case POOLED_OBJECT -> entry.mentions("dbcp");
      case STUCK_HELPERS -> {
        List<String> tasks =
            entry.lines.stream()
                .takeWhile(line -> !line.startsWith("Pending Tasks"))
                .filter(line -> line.contains("Task@"))
                .toList();
        yield !tasks.isEmpty() && tasks.stream().allMatch(task -> task.contains("AcquireTask@"));
      }
      default -> true;
    };
  }

  private Event event(Found found, Entry entry, Stamps stamps) {
    Event event = found.event();
    event.pool = found.text("name") != null ? found.text("name") : found.text("oldName");
    // Before a message that has no pool's name stands the logger's.
    if (event.pool == null && (found.form().words().startsWith(" - ") || event.has(Field.ACTIVE))) {
      event.pool = poolBefore(entry.lines.get(0), found.match().start());
    }
    switch (event.kind) {
      case CHECKOUT_END -> event.set(Field.POOL_KIND, "hikari");
      case POOL_CONFIG -> event.pool = configured;
      case CONNECT_END -> {
        if (event.outcome == Outcome.ERROR && Causes.timedOut(entry.lines)) {
          event.outcome = Outcome.TIMEOUT;
        }
      }
      case LATE_HOUSEKEEPER -> {
        Duration delta =
            Duration.parse("PT" + StringUtils.defaultIfEmpty(found.text("late"), "0s"))
                .plusDays((long) found.number("days"))
                .plusMillis((long) found.number("millis"));
        event.set(Field.DURATION_NS, 1e6 * (double) delta.toMillis());
      }
      case LEASE_WARNING, WARNED_LEASE_RETURNED, LEASE_ABANDONED -> {
        // Some drivers' names for a connection hold its URL; this one is compared and never shown.
        event.connection = found.text("connection");
        event.thread = found.text("thread");
        event.site = Frames.site(entry.lines, 0);
        event.set(Field.POOL_THREAD, requireNonNullElse(entry.thread, ""));
        long held = stamps.read(entry.stamp) - (long) (1e6 * found.number("granted"));
        if (found.text("granted") != null && stamps.style() != StampStyle.NONE) {
          // Without a zone, the time held is known only up to a quarter of an hour.
          held = stamps.style() == StampStyle.ZONED ? held : Math.floorMod(held, Stamps.ZONE_STEP);
          event.set(Field.HELD_NS, (double) held);
        }
      }
      default -> {}
    }
    return event;
  }
}
