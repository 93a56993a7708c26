package dev.leaselens.ledger;

import static dev.leaselens.event.Majority.isMost;
import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Failure;
import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventCategory;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a source's attempts from their first event until no more can be expected. */
final class OpenAttempts {
  /**
   * Saves time in a long log where no checkout has come after its request's end: only so many that
   * succeeded are kept, and so are still in the processor's cache when they are stored.
   */
  private static final int BRIEFLY = 64;

  private final Source source;
  private final InFlight inFlight;
  private final Coverage coverage;
  private final Retries retries;
  private final Map<Object, OpenAttempt> known = new HashMap<>();

  /** Attempts that look finished. They are kept a while, as work can go on after a request ends. */
  private final IntrusiveList<OpenAttempt> lingering = new IntrusiveList<>();

  /** Attempts that began, hold nothing and have not ended. */
  private final IntrusiveList<OpenAttempt> inApplication = new IntrusiveList<>();

  private boolean lateCheckouts;

  OpenAttempts(Source source, InFlight inFlight) {
    this.source = source;
    this.inFlight = inFlight;
    coverage = source.coverage();
    retries = new Retries(source);
  }

  @Nullable OpenAttempt find(Event event) {
    return event.request == null ? null : known.get(OpenAttempt.key(event.request, event.attempt));
  }

  /** The event's attempt, begun at that time if it is new. Follow it with {@link #settle}. */
  OpenAttempt take(Event event, long since) {
    Object key = event.request == null ? null : OpenAttempt.key(event.request, event.attempt);
    OpenAttempt attempt = key == null ? null : known.get(key);
    if (attempt == null) {
      attempt = new OpenAttempt(key, event, since, coverage.lossMark);
      attempt.thread = event.thread;
      // Its start may be among lines lost before it.
      attempt.lostLines = event.kind != Kind.REQUEST_START && coverage.lossMark > 0;
      if (key != null) {
        known.put(key, attempt);
      }
      inFlight.entered(event);
      lateCheckouts |= event.kind == Kind.CHECKOUT_START && key != null;
    } else {
      lateCheckouts |= event.kind == Kind.CHECKOUT_START && attempt.ended;
      unlink(attempt);
      attempt.checkLoss(coverage.lossMark);
    }
    return attempt;
  }

  void requestStart(Event event, long now) {
    OpenAttempt attempt = take(event, now);
    attempt.startSeen = true;
    attempt.name = withoutQuery(event.name);
    if (attempt.number > 1 || event.has(Field.BUDGET_MS)) {
      OpenAttempt previous =
          known.get(OpenAttempt.key(requireNonNull(event.request), event.attempt - 1));
      retries.started(attempt, previous, event.nanos(Field.BUDGET_MS));
    }
    settle(attempt);
  }

  /** A writer may give a raw URL, whose query holds a user's data. */
  private static @Nullable String withoutQuery(@Nullable String name) {
    return name == null || name.indexOf('?') < 0 ? name : name.substring(0, name.indexOf('?'));
  }

  void requestEnd(OpenAttempt attempt, Event event, long now) {
    attempt.advance(now);
    attempt.ended = true;
    attempt.endLine = event.at;
    attempt.outcome = event.outcome;
    if (event.outcome == Outcome.TIMEOUT) {
      attempt.fail(Failure.REQUEST_TIMEOUT);
    } else if (event.outcome == Outcome.CANCELLED) {
      attempt.fail(Failure.REQUEST_CANCELLED);
    } else if (event.outcome == Outcome.REJECTED) {
      attempt.fail(Failure.REQUEST_REJECTED);
    }
    retries.ended(attempt);
  }

  /** Files an attempt after an event: it stays while it holds or awaits anything. */
  void settle(OpenAttempt attempt) {
    if (attempt.isBusy() || attempt.linked) {
      return;
    } else if (attempt.key == null) {
      close(attempt, false);
    } else if (attempt.runs()) {
      inApplication.add(attempt);
      OpenAttempt oldest = requireNonNull(inApplication.first());
      if (inApplication.size() > InFlight.LINGERING && !endIsStillDue(oldest)) {
        close(oldest, false);
      }
    } else {
      lingering.add(attempt);
      while (lingering.size() > (mayGoOn(lingering.first()) ? InFlight.LINGERING : BRIEFLY)) {
        close(requireNonNull(lingering.first()), false);
      }
    }
  }

  private boolean mayGoOn(@Nullable OpenAttempt attempt) {
    return lateCheckouts
        || source.attempts().size() < InFlight.LINGERING
        || attempt == null
        || attempt.outcome != Outcome.OK;
  }

  private boolean endIsStillDue(OpenAttempt attempt) {
    return attempt.lossMark == coverage.lossMark && coverage.observes(EventCategory.REQUEST);
  }

  private void unlink(OpenAttempt attempt) {
    (attempt.runs() ? inApplication : lingering).remove(attempt);
  }

  /** Closes an attempt that still waited or held a lease when the log ended. */
  void closeUnfinished(OpenAttempt attempt, long now) {
    if (!attempt.isBusy()) {
      attempt.advance(now);
      close(attempt, true);
    }
  }

  void finish(long now) {
    for (OpenAttempt attempt; (attempt = lingering.first()) != null; ) {
      close(attempt, false);
    }
    for (OpenAttempt attempt; (attempt = inApplication.first()) != null; ) {
      boolean running = endIsStillDue(attempt);
      if (running) {
        attempt.advance(now);
      }
      close(attempt, running);
    }
  }

  private void close(OpenAttempt attempt, boolean running) {
    unlink(attempt);
    if (attempt.key != null) {
      known.remove(attempt.key);
      coverage.hasRequests = true;
    }
    if (attempt.runs()) {
      attempt.checkLoss(coverage.lossMark);
    }
    boolean headSeen =
        attempt.startSeen || coverage.hasHead() || !coverage.hasSeen(Kind.REQUEST_START);
    Outcome outcome = outcome(attempt, (running || attempt.cutOff) && !attempt.ended);
    if (attempt.longestSqlFailed && isMost(attempt.longestSql, attempt.end - attempt.start)) {
      attempt.fail(Failure.STATEMENT_ERROR);
    }
    source.startUp().attemptEnded(attempt.startSeen, attempt.end);
    Attempt closed = attempt.close(outcome, headSeen && !attempt.lostLines, coverage.isNumbered());
    long waited = attempt.worstWait == null ? 0 : attempt.worstWait.length();
    long weight = closed.gaveUp() ? Long.MAX_VALUE : Math.max(closed.length(), waited);
    source.attempts().add(closed, closed.start(), closed.end(), weight);
    if (outcome == Outcome.OK) {
      learn(closed.route(), closed.length() - closed.waited());
    }
    inFlight.left();
  }

  private static Outcome outcome(OpenAttempt attempt, boolean running) {
    if (attempt.outcome != null) {
      return attempt.outcome;
    } else if (attempt.failure == null) {
      return running
          ? Outcome.UNFINISHED
          : attempt.lastStatementFailed ? Outcome.ERROR : Outcome.OK;
    }
    return switch (attempt.failure) {
      case CHECKOUT_TIMEOUT, STATEMENT_TIMEOUT, REQUEST_TIMEOUT -> Outcome.TIMEOUT;
      case CHECKOUT_CANCELLED, STATEMENT_CANCELLED, REQUEST_CANCELLED -> Outcome.CANCELLED;
      case CHECKOUT_REJECTED, REQUEST_REJECTED -> Outcome.REJECTED;
      case CHECKOUT_ERROR, STATEMENT_ERROR -> Outcome.ERROR;
    };
  }

  private void learn(@Nullable String route, long work) {
    source.work().add(work);
    TypicalDuration usual = source.workByRoute().get(route);
    if (usual == null
        && route != null
        && coverage.hasRoom(Limit.ROUTES, source.workByRoute().size())) {
      usual = new TypicalDuration();
      source.workByRoute().put(route, usual);
    }
    if (usual != null) {
      usual.add(work);
    }
  }
}
