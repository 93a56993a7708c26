package dev.leaselens.input.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Gap;
import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Activity;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Majority;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.Stamps;
import dev.leaselens.input.server.PostgresLog.Entry;
import dev.leaselens.sql.Dialect;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes events of the lock waits, slow statements and refused connects in PostgreSQL's log. */
final class PostgresMessages {
  /** More sessions than a server has. Beyond it, the log's lines on ends are missing. */
  private static final int MOST_WAITS = 10_000;

  /** A log of every statement would bury the slow ones. */
  private static final double SLOW_NS = 1e8;

  private static final String MILLIS = "(\\d{1,10}\\.\\d{1,6}) ms";
  private static final Pattern LOCK =
      Pattern.compile(
          "process (\\d{1,10}) (still waiting for|acquired|detected deadlock while waiting for) .{1,200}? after "
              + MILLIS);
  private static final Pattern HOLDER =
      Pattern.compile("Process(?:es)? holding the lock: (\\d{1,10})");
  private static final Pattern QUEUE = Pattern.compile("Wait queue: (\\d[\\d, ]{0,8000})[,.]");
  private static final Pattern DURATION =
      Pattern.compile(
          "duration: " + MILLIS + " {1,2}(?:statement|(?:parse|bind|execute) [^:]{1,200}):\\s");

  static final String SERVER_FULL = "53300";

  /** The SQLSTATE of each refusal, which a plain log leaves out. */
  private static final Map<String, Pattern> REFUSALS =
      Map.of(
          SERVER_FULL,
          Pattern.compile(
              "sorry, too many clients|remaining connection slots|too many connections for"),
          "57P03",
          Pattern.compile("the database system is (starting|shutting|in recovery|not)"),
          "28P01",
          Pattern.compile("password authentication failed"),
          "28000",
          Pattern.compile("no pg_hba.conf entry|pg_hba.conf rejects"));

  private final Evidence evidence;

  /** By process, the waits that have not ended. */
  private final Map<String, Event> waits = new LinkedHashMap<>();

  /** By process, how long its current statement has waited for locks. */
  private final Map<String, Double> waited = new HashMap<>();

  /** The moment at which waits had piled up, until one of them ends. */
  private @Nullable Event peak;

  /** The last wait that was told, and the processes that it named as waiting for the same lock. */
  private @Nullable Event lastWait;

  private final Set<String> queue = new LinkedHashSet<>();

  private boolean hasDurations;

  PostgresMessages(Evidence evidence) {
    this.evidence = evidence;
  }

  void add(Entry entry) {
    queue.remove(entry.pid());
    Matcher lock = LOCK.matcher(entry.message());
    Matcher duration = DURATION.matcher(entry.message());
    if (lock.lookingAt()) {
      lockWait(entry, lock.group(1), lock.group(2).startsWith("still"), nanos(lock.group(3)));
      return;
    }
    Event ended = waits.remove(entry.pid());
    if (ended != null) {
      // An error ends a wait. Before any other message, the line on its end was left out.
      end(ended, entry.severity().equals("LOG") ? 0 : time(entry) - ended.time);
    }
    if (duration.lookingAt()) {
      statement(entry, entry.message().substring(duration.end()), nanos(duration.group(1)));
    } else if (entry.severity().equals("FATAL")) {
      refusal(entry);
    }
  }

  private static double nanos(String millis) {
    return 1e6 * Double.parseDouble(millis);
  }

  private long time(Entry entry) {
    Stamps.Stamp own = ServerText.time(entry.stamp());
    // It may be another logger's, such as syslog's, which has no year.
    return own.style() != StampStyle.NONE
        ? evidence.stamps.take(own)
        : evidence.stamps.read(new Stamps.Written(Stamps.find(entry.stamp()), null));
  }

  /** A wait is one event, at the first line that tells of it. */
  private void lockWait(Entry entry, String pid, boolean goesOn, double age) {
    long time = time(entry);
    Event wait = waits.remove(pid);
    queue.remove(pid);
    // The server may tell of one wait again. Its stamps may be whole seconds.
    if (wait != null && age < (double) (time - wait.time - Stamps.SECOND)) {
      end(wait, 0);
      wait = null;
    }
    if (wait == null) {
      wait = Activity.LOCKED.session(time, evidence.input.at(entry.line()));
      wait.set(Field.SERVER_CONNECTION_ID, pid).set(Field.AGE_NS, age).set(Field.SINCE_NS, age);
      wait.sql = ServerText.masked(entry.statement(), Dialect.POSTGRESQL);
    }
    Matcher holder = HOLDER.matcher(entry.detail());
    if (holder.lookingAt() && !wait.has(Field.BLOCKED_BY)) {
      // A holder that waits too has been given its root already.
      Event before = waits.get(holder.group(1));
      String root = before == null ? null : before.text(Field.BLOCKED_BY);
      wait.set(Field.BLOCKED_BY, requireNonNullElse(root, holder.group(1)));
    }
    if (goesOn) {
      waits.put(pid, wait);
      notePeak(time, wait.at);
      lastWait = wait;
      queue.clear();
      QUEUE
          .matcher(entry.detail())
          .results()
          .forEach(ids -> Collections.addAll(queue, StringUtils.split(ids.group(1), ", ")));
    } else {
      end(wait, Math.round(age) - wait.nanos(Field.AGE_NS));
      waited.merge(pid, age, Double::sum);
    }
    if (waits.size() > MOST_WAITS) {
      end(requireNonNull(waits.remove(waits.keySet().iterator().next())), 0);
    }
    if (waited.size() > MOST_WAITS) {
      waited.clear();
    }
  }

  private void notePeak(long time, long at) {
    if (waits.size() >= SessionList.PILE_UP) {
      peak = Event.of(Kind.SNAPSHOT, time, at).set(Field.STALLED, waits.size());
    }
  }

  /** An excerpt lacks the lines of most waiters, but the last wait's queue names them. */
  private void addQueue(Event last) {
    queue.removeAll(waits.keySet());
    for (String pid : queue) {
      Event wait = Activity.LOCKED.session(last.time, last.at).take(last, Field.BLOCKED_BY);
      // Its age is not known. A snapshot stands for the instant before it.
      waits.put(pid, wait.set(Field.SERVER_CONNECTION_ID, pid).set(Field.SINCE_NS, 1));
      notePeak(last.time, last.at);
    }
  }

  private void end(Event wait, long after) {
    if (peak != null) {
      evidence.add(peak);
      peak = null;
    }
    if (wait.time == 0) { // It will be placed at the last failure, which it is taken to lead up to.
      wait.set(Field.SINCE_NS, (double) (wait.nanos(Field.AGE_NS) + after));
    }

    evidence.add(wait.set(Field.DURATION_NS, (double) after));
  }

  private void statement(Entry entry, String text, double took) {
    double forLocks = requireNonNullElse(waited.remove(entry.pid()), 0.0);
    long end = took < SLOW_NS ? 0 : time(entry);
    String sql =
        end == 0 || evidence.stamps.style().compareTo(StampStyle.LOCAL) < 0
            ? null
            : ServerText.masked(text, Dialect.POSTGRESQL);
    if (sql == null) {
      return;
    }
    Event slow =
        Event.of(Kind.SLOW_STATEMENT, end - Math.round(took), evidence.input.at(entry.line()));
    slow.sql = sql.intern();
    slow.set(Field.SERVER_CONNECTION_ID, entry.pid()).set(Field.DURATION_NS, took);
    // Waits that add up to more than the statement took were an earlier one's.
    boolean locked = Majority.isMost((long) forLocks, (long) took) && forLocks <= took;
    evidence.add(locked ? slow.set(Field.WAIT, "lock") : slow);
    hasDurations = true;
  }

  private void refusal(Entry entry) {
    REFUSALS.forEach(
        (state, words) -> {
          if (words.matcher(entry.message()).lookingAt()) {

            Event refusal = Event.of(Kind.REFUSAL, time(entry), evidence.input.at(entry.line()));
            evidence.add(refusal.set(Field.SQL_STATE, state));
            // A wrong password concerns one client, and a full server all.
            if (state.equals(SERVER_FULL)) {
              evidence.add(refusal.derive(Kind.SNAPSHOT).set(Field.STALLED, 1));
            }
          }
        });
  }

  void finish() {
    if (lastWait != null && waits.containsValue(lastWait)) {
      addQueue(lastWait);
    }
    waits.values().forEach(wait -> end(wait, ServerText.OPEN_ENDED));

    if (hasDurations && evidence.stamps.style() == StampStyle.LOCAL) {
      evidence.gap(
          Gap.Kind.SLOW_LOG_ZONE,
          ": its time zone is not known, and was taken as UTC. If it is another, its statements may match nothing.");
    }
  }
}
