package dev.leaselens.input.server;

import dev.leaselens.event.Activity;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.SqlShape;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the session at the root of each lock wait in one list. */
final class LockChains {
  /** Waiters queue behind each other; a deadlock would make that a ring. */
  private static final int LONGEST_CHAIN = 100;

  private static final Pattern NEEDS_WHOLE_TABLE =
      Pattern.compile("(?i)(alter|drop|truncate|rename|lock|optimize|flush)\\b");

  private final Map<String, Session> byId = new HashMap<>();
  private final Map<String, Session> likelyByDatabase = new HashMap<>();
  private final boolean exactAges;

  LockChains(List<Session> listed, List<Row> rows, boolean exactAges) {
    Stream.concat(listed.stream(), rows.stream().flatMap(row -> Session.blockerIn(row).stream()))
        .forEach(each -> byId.putIfAbsent(each.id(), each));
    listed.stream()
        .collect(Collectors.groupingBy(Session::database))
        .forEach((name, own) -> likelyByDatabase.computeIfAbsent(name, unused -> likelyRoot(own)));
    this.exactAges = exactAges;
  }

  /** Says on the waiter's event who is at its root, if the list shows that. */
  void nameRoot(Session waiter, Event event) {
    String id = null;
    Session root = waiter;
    for (int i = 0; root != null && !root.blockedBy().isEmpty(); i++) {
      if (i == LONGEST_CHAIN) {
        return;
      }
      id = root.blockedBy().get(0);
      root = byId.get(id);
    }
    Session likely = likelyByDatabase.get(waiter.database());
    if (id == null && likely != null && !likely.equals(waiter)) {
      root = likely;
      id = likely.id();
      event.set(Field.BLOCKER_INFERRED, "true");
    }
    if (id != null) {
      event.set(Field.BLOCKED_BY, id);
    }
    if (id == null || root == null) {
      return;
    }
    String state = root.activity().state;
    if (state != null) {
      event.set(Field.BLOCKER_STATE, state);
    }
    if (root.sql() != null) {
      event.set(Field.BLOCKER_SQL, root.sql());
    }
    if (exactAges && !Double.isNaN(root.oldest())) {
      event.set(Field.BLOCKER_AGE_NS, root.oldest());
    }
  }

  /**
   * The only session that can have held a lock since the longest wait began, or the only such on
   * that wait's table. Failing that, a waiter that needs the whole table, as the rest queue behind
   * it.
   */
  private static @Nullable Session likelyRoot(List<Session> all) {
    Session first =
        all.stream()
            .filter(session -> session.activity() == Activity.LOCKED)
            .max(Comparator.comparingDouble(Session::age))
            .orElse(null);
    if (first == null || first.id().isEmpty()) {
      return null;
    }
    List<Session> possible =
        all.stream()
            .filter(session -> session.activity() != Activity.LOCKED && session.mayHoldLocks())
            .filter(session -> !(session.oldest() < first.age()))
            .toList();
    if (possible.size() > 1) {
      possible = possible.stream().filter(session -> sharesTable(session, first)).toList();
    }
    boolean leads = first.age() > 0 && NEEDS_WHOLE_TABLE.matcher("" + first.sql()).lookingAt();
    return possible.size() == 1 ? possible.get(0) : leads ? first : null;
  }

  private static boolean sharesTable(Session one, Session other) {
    return one.sql() != null
        && other.sql() != null
        && SqlShape.subject(one.sql()).equals(SqlShape.subject(other.sql()));
  }
}
