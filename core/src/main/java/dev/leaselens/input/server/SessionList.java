package dev.leaselens.input.server;

import dev.leaselens.api.Gap;
import dev.leaselens.event.Activity;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Majority;
import dev.leaselens.event.Words;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.Stamps;
import dev.leaselens.input.Stamps.Stamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Gathers the rows of one list after another, and makes each list's events when it ends. */
final class SessionList {
  /** One or two stuck sessions are everyday life. */
  static final int PILE_UP = 3;

  private static final int MOST_ROWS = 20_000;

  /** Rows are kept until their list ends. Ten thousand of PostgreSQL's longest fit twice. */
  private static final int MOST_CHARACTERS = 25_000_000;

  /** People take a list this soon before or after the failure that they show with it. */
  private static final long SLACK = 60 * Stamps.SECOND;

  private final Evidence evidence;
  private final List<Row> rows = new ArrayList<>();
  private long characters;

  private boolean found;
  private boolean cut;

  SessionList(Evidence evidence) {
    this.evidence = evidence;
  }

  void add(Row row) {
    if (rows.size() < MOST_ROWS && characters < MOST_CHARACTERS) {
      rows.add(row);
      characters += row.columns().stream().mapToInt(column -> row.get(column).length()).sum();
    } else if (!cut) {
      cut = true;
      evidence.gap(
          Gap.Kind.LIMIT_PASSED,
          ":%s: the session list is over the limit of %s rows or 25 MB, so the rest of it was not used."
              .formatted(row.line, Words.number(MOST_ROWS)));
    }
  }

  void end() {
    if (rows.isEmpty()) {
      return;
    }
    long now = evidence.stamps.take(latest());
    // Without the observer's own row, the list was taken some time after the latest time in it.
    boolean exact =
        now == 0 || rows.stream().anyMatch(row -> row.has(Column.NOW) || Session.isObserver(row));
    boolean exactAges =
        exact || rows.get(0).has(Column.AGE) || rows.get(0).has(Column.TRANSACTION_AGE);
    List<Session> sessions = sessions(now);
    LockChains chains = new LockChains(sessions, rows, exactAges);
    long at = evidence.input.at(rows.get(0).line);
    double before = SLACK + usualAge(sessions);
    double longest = before;
    for (Session session : sessions) {
      Event event = event(session, now, exactAges).set(Field.LIST, Long.toString(at));
      event.set(Field.SINCE_NS, before);
      event.set(Field.DURATION_NS, (double) (exact ? SLACK : ServerText.OPEN_ENDED));
      if (session.activity() == Activity.LOCKED) {
        chains.nameRoot(session, event);
        longest = Math.max(longest, SLACK + event.number(Field.BLOCKER_AGE_NS, 0));
      }
      evidence.add(event);
    }
    if (!sessions.isEmpty()) {
      noteIdle(sessions);
      found = true;
      Event list =
          Event.of(Kind.SNAPSHOT, now, at).set(Field.STALLED, stalled(sessions, exactAges));
      // Ages tell when the trouble began, so that it explains no failure from before.
      evidence.add(longest > SLACK ? list.set(Field.SINCE_NS, longest) : list);
    }

    rows.clear();
    characters = 0;
  }

  /** A list of waiters and blockers has a session in several rows; one with counts, the reverse. */
  private List<Session> sessions(long now) {
    List<Session> sessions = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    for (Row row : rows) {
      // In MySQL's table of metadata locks, an ALTER is among its own blockers.
      boolean blocksItself =
          row.has(Column.PID) && row.get(Column.PID).equals(row.get(Column.BLOCKED_BY));
      Session session = blocksItself || Session.isObserver(row) ? null : Session.of(row, now);
      if (session != null && (session.id().isEmpty() || ids.add(session.id()))) {
        int count = session.id().isEmpty() ? NumberUtils.toInt(row.get(Column.COUNT), 1) : 1;
        sessions.addAll(Collections.nCopies(Math.min(count, MOST_ROWS - sessions.size()), session));
      }
    }
    return sessions;
  }

  /** People take a list of idle sessions for a sign of health, or of a leak. It is neither. */
  private void noteIdle(List<Session> sessions) {
    long idle = sessions.stream().filter(session -> session.activity() == Activity.IDLE).count();
    if (!found && Majority.isMost(idle, sessions.size())) {
      evidence.gap(
          Gap.Kind.IDLE_SESSIONS,
          ":%s: %s of the server's %s were idle. That does not show whether a pool had lent them: a leaked connection and a free one look the same."
              .formatted(rows.get(0).line, idle, Words.count(sessions.size(), "session")));
    }
  }

  /** A few sessions behind a lock are trouble. Any server has a few that are slow or idle. */
  private static int stalled(List<Session> all, boolean exactAges) {
    List<Activity> stuck =
        all.stream()
            .filter(session -> session.activity().isStuckAfter(age(session, exactAges)))
            .map(Session::activity)
            .toList();
    boolean mostAreFine = Majority.isMost(all.size() - stuck.size(), all.size());
    boolean trouble =
        Collections.frequency(stuck, Activity.LOCKED) >= PILE_UP
            || (stuck.size() >= PILE_UP && !mostAreFine);
    return trouble ? stuck.size() : 0;
  }

  private Stamp latest() {
    return Stream.of(Column.NOW, Column.STATE_START, Column.QUERY_START, Column.TRANSACTION_START)
        .flatMap(column -> rows.stream().map(row -> ServerText.time(row.get(column))))
        .max(Comparator.comparingLong(Stamp::nanos))
        .orElseThrow();
  }

  /** The list also stands for the time in which most of its busy sessions were as they are. */
  private static double usualAge(List<Session> sessions) {
    double[] ages =
        sessions.stream()
            .filter(session -> session.activity() != Activity.IDLE && session.age() >= 0)
            .mapToDouble(Session::age)
            .sorted()
            .toArray();
    return ages.length == 0 ? 0 : ages[(ages.length - 1) / 2];
  }

  private Event event(Session session, long time, boolean exactAges) {
    Event event = session.activity().session(time, evidence.input.at(session.line()));
    event.sql = session.sql();
    event.set(Field.CLIENT, Integer.toString(session.client()));
    if (!session.id().isEmpty()) {
      event.set(Field.SERVER_CONNECTION_ID, session.id());
    }
    double age = age(session, exactAges);
    return Double.isNaN(age) ? event : event.set(Field.AGE_NS, age);
  }

  /** An age that is only a lower bound cannot show that a wait for a lock was short. */
  private static double age(Session session, boolean exact) {
    return exact || session.activity() != Activity.LOCKED ? session.age() : Double.NaN;
  }
}
