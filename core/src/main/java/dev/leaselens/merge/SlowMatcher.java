package dev.leaselens.merge;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.SqlShape;
import dev.leaselens.input.Stamps;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches slow entries to one source's leases, by server connection id, statement and rough wall
 * time. It sees the source's events twice: once to match, and once to add what the entries show.
 */
final class SlowMatcher {
  /** The client's time for a statement also has the network and the driver in it. */
  private static final double LENGTH_TOLERANCE = 0.25;

  /** With more leases out than this, their returns are not being recorded. */
  private static final int MOST_OPEN = 20_000;

  private static final int MOST_COMPARED = 500;

  /** A list is not placed by a quicker statement, as there are too many of them. */
  private static final long LONG = 1_000_000_000;

  /** A lease's grant or, once it has one, its latest statement's start. */
  private record Open(Event since, long wall, @Nullable String serverId) {}

  private record Ran(Open open, long took) {}

  private final SlowStatements entries;
  private final Map<@Nullable String, Open> leases = bounded();
  private final Map<@Nullable String, @Nullable String> serverIds = bounded();

  /** By connection and statement. */
  private final Map<@Nullable String, Ran> longest = bounded();

  private long latest;

  /** By lease and the time of the statement's end or, if the lease shows no SQL, of its grant. */
  private final Map<List<?>, Event> found = new HashMap<>();

  SlowMatcher(SlowStatements entries) {
    this.entries = entries;
  }

  private static <V extends @Nullable Object> Map<@Nullable String, V> bounded() {
    return new LinkedHashMap<>() {
      @Override
      protected boolean removeEldestEntry(Map.Entry<@Nullable String, V> eldest) {
        return size() > MOST_OPEN;
      }
    };
  }

  void match(Event event, long wall) {
    Open open = leases.get(event.lease);
    latest = event.time;
    if (event.kind == Kind.CONNECT_END && event.connection != null) {
      serverIds.put(event.connection, event.text(Field.SERVER_CONNECTION_ID));
    } else if (event.kind == Kind.CHECKOUT_END
        && event.outcome == Outcome.OK
        && event.lease != null) {
      leases.put(event.lease, new Open(event, wall, serverIds.get(event.connection)));
    } else if (open != null && event.kind == Kind.SQL_START) {
      leases.put(event.lease, new Open(event, wall, open.serverId));
    } else if (open != null && event.kind == Kind.SQL_END && open.since.kind == Kind.SQL_START) {
      Ran ran = new Ran(open, event.time - open.since.time);
      claim(event, ofStatement(open, ran.took));
      if (ran.took >= LONG && open.serverId != null) {
        longest.merge(
            open.serverId + " " + open.since.sql, ran, (a, b) -> a.took >= b.took ? a : b);
      }
      leases.put(event.lease, new Open(event, wall, open.serverId));
    } else if (open != null
        && Set.of(Kind.CHECKIN, Kind.DISCARD, Kind.LAST_USE).contains(event.kind)) {
      leases.remove(event.lease);
      if (open.since.kind == Kind.CHECKOUT_END) {
        claim(open.since, ofLease(open, event.time - open.since.time));
      }
    }
  }

  /** Drivers rewrite statements, so any two of connection, length and text make a match. */
  private Optional<Event> ofStatement(Open open, long took) {
    String sent = open.since.sql;
    Predicate<Event> sameText =
        entry ->
            sent == null ? open.serverId != null : SqlShape.isSame(sent, requireNonNull(entry.sql));
    Predicate<Event> sameLength =
        entry -> entry.nanos(Field.DURATION_NS) >= took * (1 - LENGTH_TOLERANCE);
    return candidates(open, took)
        .filter(entry -> entry.nanos(Field.DURATION_NS) <= took * (1 + LENGTH_TOLERANCE))
        .filter(open.serverId != null ? sameLength.or(sameText) : sameLength.and(sameText))
        .min(
            Comparator.<Event, Boolean>comparing(entry -> !sameText.test(entry))
                .thenComparingLong(entry -> Math.abs(entry.nanos(Field.DURATION_NS) - took)));
  }

  private Optional<Event> ofLease(Open open, long took) {
    return candidates(open, took)
        .filter(entry -> open.serverId != null && entry.nanos(Field.DURATION_NS) <= took)
        .filter(entry -> !SlowStatements.mayHaveWaitedForReader(entry))
        .max(Comparator.comparingLong(entry -> entry.nanos(Field.DURATION_NS)));
  }

  /** An older MariaDB's stamp may have been taken for the start when it was the end. */
  private Stream<Event> candidates(Open open, long took) {
    if (took < entries.shortest) {
      return Stream.empty();
    }
    String id = open.serverId;
    return entries.begun(open.wall, open.wall + took).stream()
        .filter(entry -> !entries.claimed.contains(entry))
        .limit(MOST_COMPARED)
        .filter(entry -> id == null || id.equals(entry.text(Field.SERVER_CONNECTION_ID)));
  }

  private void claim(Event event, Optional<Event> entry) {
    if (entry.isPresent()) {
      entries.claimed.add(entry.get());
      found.put(key(event), entry.get());
    }
  }

  private static List<?> key(Event event) {
    return Arrays.asList(event.kind, event.lease, event.time);
  }

  /**
   * When a list with no time can have shown that session: its age into its connection's longest run
   * of that statement.
   */
  Optional<Long> whenSeen(Event session) {
    String id = session.text(Field.SERVER_CONNECTION_ID);
    String sql = Objects.toString(session.sql, "");
    // Ages may be whole seconds, so the moment is kept half of one inside the statement.
    ToLongFunction<Ran> age =
        ran ->
            Math.min(
                ran.took - Stamps.SECOND / 2, (long) session.number(Field.AGE_NS, ran.took / 2.0));
    // A statement that never ended is among the open ones.
    Stream<Ran> unended =
        leases.values().stream()
            .filter(open -> open.since.kind == Kind.SQL_START)
            .map(open -> new Ran(open, latest - open.since.time));
    return Stream.concat(longest.values().stream(), unended)
        .filter(ran -> id != null && id.equals(ran.open.serverId))
        .filter(ran -> ran.took >= Math.max(LONG, session.nanos(Field.AGE_NS) - Stamps.SECOND))
        .filter(ran -> SqlShape.isSame(Objects.toString(ran.open.since.sql, ""), sql))
        .max(Comparator.comparingLong(Ran::took))
        .map(ran -> ran.open.wall + age.applyAsLong(ran));
  }

  /** The second pass: hands each event on, among those that the entries add. */
  Consumer<Event> enriching(Consumer<Event> to) {
    PriorityQueue<Event> due = new PriorityQueue<>(EventSort.BY_TIME);
    Map<@Nullable String, Long> running = bounded();
    AtomicBoolean first = new AtomicBoolean(entries.isGiven());
    return event -> {
      while (!due.isEmpty() && due.peek().time <= event.time) {
        to.accept(due.remove());
      }
      Event entry = found.get(key(event));
      if (first.getAndSet(false)) {
        event.set(Field.SLOW_LOG, 1);
      } else if (event.kind == Kind.SQL_START) {
        running.put(event.lease, event.time);
      } else if (event.kind == Kind.SQL_END) {
        Long since = running.remove(event.lease);
        if (entry != null) {
          describe(event, entry);
        } else if (since != null && event.time - since >= entries.shortest) {
          event.set(Field.SLOW_EXPECTED, 1);
        }
      } else if (entry != null) {
        statement(entry, event, due::add);
      }
      to.accept(event);
    };
  }

  /** Puts an entry's statement first in its lease, as its place is not known. Returns its end. */
  static long statement(Event entry, Event grant, Consumer<Event> to) {
    Event start = Event.of(Kind.SQL_START, grant.time, entry.at);
    Event end = Event.of(Kind.SQL_END, grant.time + entry.nanos(Field.DURATION_NS), entry.at);
    start.lease = grant.lease;
    start.sql = entry.sql;
    end.lease = grant.lease;
    to.accept(start);
    to.accept(describe(end, entry));
    return end.time;
  }

  private static Event describe(Event sqlEnd, Event entry) {
    sqlEnd.set(Field.SLOW_EXPECTED, 1).set(Field.SLOW_ENTRY, Long.toString(entry.at));
    return sqlEnd.take(entry, Field.WAIT, Field.FEW_ROWS);
  }
}
