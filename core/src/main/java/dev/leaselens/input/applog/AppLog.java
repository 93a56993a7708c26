package dev.leaselens.input.applog;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Line;
import dev.leaselens.input.otlp.SpanReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what pools say in one process's log. */
public final class AppLog extends FormatReader {

  /** Bounds what is kept of lines that matter only beside a later one. */
  private static final int MOST_WAITING = 500;

  /** Of MySQL and MariaDB, PostgreSQL and SQL Server. */
  private static final String[] LOCK_TIMEOUT = {
    "Lock wait timeout exceeded",
    "canceling statement due to lock timeout",
    "Lock request time out period exceeded"
  };

  private final Entries entries = new Entries(this::read);
  private final PoolLines poolLines = new PoolLines();
  private final Repeats repeats = new Repeats(evidence::add);

  private boolean found;

  /** By thread, Hibernate's line of codes if that was the thread's last entry. */
  private final Map<@Nullable String, String> codes = new HashMap<>();

  /** They count only in a log that shows a pool. */
  private final ArrayDeque<Event> lockTimeouts = new ArrayDeque<>();

  /** They count only in a log that shows none: a pool's own words say more. */
  private final List<Event> refusals = new ArrayList<>();

  public AppLog(Evidence evidence) {
    super(evidence);
  }

  @Override
  public void line(Line line) {
    if (!SpanReader.isBatch(line)) { // A span quotes the exception that ended it.
      entries.add(line, input.at(line.number()));
    }
  }

  private void read(Entry entry) {
    Event own = poolLines.read(entry, evidence.stamps);
    if (own != null) {
      pass(own, entry, true);
    }
    // A trace that was printed bare may follow any line, one of the pool's included.
    Entry rest = own == null ? entry : entry.withoutHeading();
    Event failure = own == null ? Failures.read(rest) : Failures.told(rest);
    String before = codes.remove(entry.thread);
    if (failure != null) {
      if (before != null && "hikari".equals(failure.text(Field.POOL_KIND))) {
        Causes.codes(failure, before);
      }
      pass(failure, rest, false);
    } else if (Causes.isCodes(entry.lines.get(0)) && codes.size() < MOST_WAITING) {
      codes.put(entry.thread, entry.lines.get(0));
    } else if (entry.mentions(LOCK_TIMEOUT)) {
      Event timeout = Event.of(Kind.LOCK_TIMEOUT, evidence.stamps.read(entry.stamp), entry.at);
      timeout.thread = entry.thread;
      if (lockTimeouts.add(timeout) && lockTimeouts.size() > MOST_WAITING) {
        lockTimeouts.removeFirst();
      }
    } else if (!found && refusals.size() < MOST_WAITING) {
      String code = DriverErrors.serverFull(entry);
      if (code != null) {
        Event refusal = Event.of(Kind.REFUSAL, evidence.stamps.read(entry.stamp), entry.at);
        refusals.add(refusal.set(Field.ERROR_CODE, code));
      }
    }
    while (found && !lockTimeouts.isEmpty()) {
      evidence.add(lockTimeouts.removeFirst());
    }
  }

  private void pass(Event event, Entry entry, boolean byThePoolItself) {
    event.time = evidence.stamps.read(entry.stamp);
    event.at = entry.at;
    event.thread =
        ThreadNames.withoutValues(event.connection != null ? event.thread : entry.thread);
    found = true;
    repeats.add(event, entry, byThePoolItself);
  }

  @Override
  public void finish() {
    entries.finish();
    repeats.finish();
    for (Event refusal : found ? List.<Event>of() : refusals) {
      evidence.add(refusal);
      evidence.add(refusal.derive(Kind.SNAPSHOT).set(Field.STALLED, 1));
    }
  }
}
