package dev.leaselens.input.applog;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts a failed checkout once, although the pool, the data layer and the web framework may each
 * log it. It also times the failed tests of idle connections that fell within the wait.
 */
final class Repeats {
  /** An exception is taken to reach its last logger within this time. */
  private static final long SOON = 5_000_000_000L;

  /** A failure of unknown length is taken to last this long, so its thread cannot fail sooner. */
  private static final long SHORTEST_WAIT = 250_000_000;

  private static final int MOST_PENDING = 500;

  /** Stands for the logger of HikariCP's own line, which it writes once for every timeout. */
  private static final Logger POOL_ITSELF = new Logger("", false);

  private record Logger(@Nullable String name, boolean withTrace) {}

  private record Told(Event failure, Set<Logger> loggers) {}

  private final Consumer<Event> to;
  private final ArrayDeque<Told> pending = new ArrayDeque<>();
  private final ArrayDeque<Event> tests = new ArrayDeque<>();

  Repeats(Consumer<Event> to) {
    this.to = to;
  }

  void add(Event event, Entry entry, boolean byThePoolItself) {
    if (event.isFailedCheckout()) {
      failure(event, byThePoolItself ? POOL_ITSELF : new Logger(entry.logger, entry.hasFrames));
    } else if (event.kind != Kind.VALIDATION) {
      to.accept(event);
    } else if (tests.add(event) && tests.size() > MOST_PENDING) {
      to.accept(tests.removeFirst());
    }
  }

  private void failure(Event failure, Logger logger) {
    while (!pending.isEmpty()
        && (pending.size() >= MOST_PENDING
            || Math.abs(failure.time - pending.getFirst().failure.time) > SOON)) {
      release(pending.removeFirst().failure);
    }
    Told told = logger.equals(POOL_ITSELF) ? pastedAbove(failure) : earlierTelling(failure, logger);
    if (told == null) {
      pending.add(new Told(failure, new HashSet<>(Set.of(logger))));
      return;
    }
    Event first = told.failure;
    told.loggers.add(logger);
    first.outcome = isVague(first) ? failure.outcome : first.outcome;
    first.pool = pool(first).length() >= pool(failure).length() ? first.pool : failure.pool;
    first.site = first.site != null ? first.site : failure.site;
    first.sql = first.sql != null ? first.sql : failure.sql;
    (Obstacle.of(first) == Obstacle.UNSAID ? Obstacle.of(failure) : Obstacle.of(first))
        .setOn(first);
    first.take(failure, Field.WAITED_NS).take(failure, Field.inMessages());
  }

  /** The pool writes its line before it throws, but a paste without times may have it below. */
  private @Nullable Told pastedAbove(Event line) {
    Told last = line.time == 0 ? pending.peekLast() : null;
    return last != null
            && last.failure.outcome == line.outcome
            && !last.failure.has(Field.ACTIVE)
            && mayBeSamePool(last.failure, line)
        ? last
        : null;
  }

  private @Nullable Told earlierTelling(Event failure, Logger logger) {
    Told sameThread = null;
    Told otherThread = null;
    long waited = failure.nanos(Field.WAITED_NS);
    for (Told told : pending) {
      Event earlier = told.failure;
      if (!mayBeSamePool(earlier, failure)
          || (earlier.outcome != failure.outcome && !isVague(earlier) && !isVague(failure))
          || told.loggers.contains(logger)
          || isAnotherCall(earlier, failure)) {
        continue;
      }
      boolean byPool = told.loggers.contains(POOL_ITSELF);
      boolean sameWords =
          isVague(earlier)
              || isVague(failure)
              || (earlier.nanos(Field.WAITED_NS) == waited
                  && earlier.count(Field.WAITING) == failure.count(Field.WAITING));
      if (failure.thread != null && failure.thread.equals(earlier.thread)) {
        // The thread cannot have waited a second time if less than one wait has passed.
        boolean tooSoon = failure.time - earlier.time < (waited > 0 ? waited : SHORTEST_WAIT);
        sameThread = tooSoon && (byPool || sameWords) ? told : sameThread;
      } else if (otherThread == null) {
        boolean unnamed = failure.thread == null || earlier.thread == null;
        boolean addsTrace = logger.withTrace && told.loggers.stream().noneMatch(Logger::withTrace);
        boolean onlyByPool = byPool && told.loggers.size() == 1;
        otherThread = onlyByPool || (unnamed && sameWords && addsTrace) ? told : null;
      }
    }
    return sameThread != null ? sameThread : otherThread;
  }

  /** A wrapper's words say only that the checkout failed. */
  private static boolean isVague(Event failure) {
    return failure.outcome == Outcome.ERROR
        && Obstacle.of(failure) == Obstacle.UNSAID
        && failure.has(Field.POOL_KIND);
  }

  private static String pool(Event failure) {
    return requireNonNullElse(failure.pool, "");
  }

  /** One telling may lack the pool's name, or show only its last word. */
  private static boolean mayBeSamePool(Event a, Event b) {
    return (!a.has(Field.POOL_KIND)
            || !b.has(Field.POOL_KIND)
            || Objects.equals(a.text(Field.POOL_KIND), b.text(Field.POOL_KIND)))
        && (a.pool == null
            || b.pool == null
            || (" " + a.pool).endsWith(" " + b.pool)
            || (" " + b.pool).endsWith(" " + a.pool));
  }

  /** A refused connect takes no time, so one thread may fail twice in an instant. */
  private static boolean isAnotherCall(Event earlier, Event failure) {
    return failure.outcome == Outcome.ERROR
        && earlier.site != null
        && failure.site != null
        && !earlier.site.equals(failure.site);
  }

  /** Only a connection that lay idle is tested, so the caller got it without queueing. */
  private void release(Event failure) {
    long since = failure.time - failure.nanos(Field.WAITED_NS);
    for (Event test : tests) {
      if (test.time > since
          && test.time <= failure.time
          && test.thread != null
          && test.thread.equals(failure.thread)) {
        test.set(Field.DURATION_NS, (double) (test.time - since));
        since = test.time;
      }
    }
    to.accept(failure);
  }

  void finish() {
    pending.forEach(told -> release(told.failure));
    tests.forEach(to);
  }
}
