package dev.leaselens.diagnosis;

import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.Attempts;
import dev.leaselens.api.BadInputException;
import dev.leaselens.api.Incident;
import dev.leaselens.api.Scope;
import dev.leaselens.incident.SlotAccount;
import dev.leaselens.incident.Thresholds;
import dev.leaselens.incident.WaitAccounts;
import dev.leaselens.ledger.Attempt;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import dev.leaselens.store.Sorted;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One source's attempts, read from its ledger when they are needed. */
public final class SourceAttempts implements Attempts {
  /** Attempts are accounted for and handed on this many at a time, whatever their number. */
  private static final int CHUNK = 5_000;

  private final Source source;
  private final Thresholds thresholds;
  private final Scope scope;
  private final @Nullable String request;
  private final long from;
  private final long to;
  private Map<String, List<Incident>> byPool = Map.of();

  SourceAttempts(Source source, Question question) {
    this.source = source;
    thresholds = new Thresholds(source, question.stallAfter());
    scope = question.scope();
    request = question.request();
    from = scope.since() == null ? Long.MIN_VALUE : time(scope.since());
    to = scope.until() == null ? Long.MAX_VALUE : time(scope.until());
  }

  private long time(Scope.Moment moment) {
    if (moment instanceof Scope.Moment.Offset offset) {
      return offset.nanos();
    }
    Long time = source.clock().timeOf(((Scope.Moment.Wall) moment).instant());
    if (time == null) {
      throw new BadInputException(
          "source '%s' has no wall times; give the time range as offsets, such as 90s"
              .formatted(source.name()));
    }
    return time;
  }

  /** From now on, each stalled attempt comes with the one of those incidents that it belongs to. */
  SourceAttempts among(List<Incident> incidents) {
    byPool = incidents.stream().collect(Collectors.groupingBy(Incident::pool));
    return this;
  }

  public Source source() {
    return source;
  }

  public Thresholds thresholds() {
    return thresholds;
  }

  public Pool pool(String id) {
    return source.pools().stream().filter(pool -> pool.id().equals(id)).findAny().orElseThrow();
  }

  /** Where the user's time range begins on this source's timeline. */
  public long from() {
    return from;
  }

  public long to() {
    return to;
  }

  /** Whether the scope touches that stretch of the pool with that index, negative for no pool. */
  boolean inScope(int pool, long start, long end) {
    return from <= to
        && start <= to
        && end >= from
        && (pool < 0 ? scope.pools().isEmpty() : scope.hasPool(source.pools().get(pool).id()));
  }

  /** The incident that a stalled attempt's stall touches. */
  @Nullable Incident incidentOf(Attempt attempt) {
    if (attempt.pool() < 0) {
      return null;
    }
    Wait wait = attempt.worstWait();
    wait = wait != null && thresholds.isStall(wait) ? wait : null;
    long start = wait != null ? wait.start() : attempt.start();
    long end = wait != null ? wait.end() : attempt.end();
    List<Incident> candidates =
        byPool.getOrDefault(source.pools().get(attempt.pool()).id(), List.of());
    int first = Sorted.firstFrom(candidates, each -> each.span().to(), start);
    return first < candidates.size() && candidates.get(first).span().from() <= end
        ? candidates.get(first)
        : null;
  }

  @Override
  public void forEach(boolean healthyToo, Consumer<AttemptDiagnosis> visitor) {
    chunks(healthyToo).forEachRemaining(chunk -> chunk.forEach(visitor));
  }

  Iterator<List<AttemptDiagnosis>> chunks(boolean healthyToo) {
    boolean all = healthyToo || request != null;
    Iterator<Attempt> attempts =
        source.attempts().weighingAtLeast(all ? 0 : thresholds.shortest()).iterator();
    return Stream.generate(() -> attempts)
        .takeWhile(Iterator::hasNext)
        .map(rest -> nextChunk(rest, all))
        .iterator();
  }

  private List<AttemptDiagnosis> nextChunk(Iterator<Attempt> attempts, boolean healthyToo) {
    List<Attempt> chunk = new ArrayList<>();
    while (chunk.size() < CHUNK && attempts.hasNext()) {
      Attempt attempt = attempts.next();
      boolean asked =
          request != null
              ? request.equals(attempt.request())
              : inScope(attempt.pool(), attempt.start(), attempt.end());
      if (asked && (healthyToo || thresholds.isStalled(attempt))) {
        chunk.add(attempt);
      }
    }
    chunk.sort((a, b) -> Long.compare(a.start(), b.start()));
    return diagnose(chunk);
  }

  /** Those attempts as values, with one pass over the leases for them all. */
  public List<AttemptDiagnosis> diagnose(List<Attempt> attempts) {
    List<Wait> waits = new ArrayList<>();
    for (Attempt attempt : attempts) {
      Wait wait = stalledWait(attempt);
      if (wait != null) {
        waits.add(wait);
      }
    }
    WaitAccounts accounts = waits.isEmpty() ? null : new WaitAccounts(source, waits);
    List<AttemptDiagnosis> values = new ArrayList<>();
    for (Attempt attempt : attempts) {
      boolean stalled = thresholds.isStalled(attempt);
      Wait wait = stalledWait(attempt);
      SlotAccount slots = accounts == null || wait == null ? null : accounts.of(wait);
      values.add(
          new AttemptFinding(source, attempt)
              .value(stalled, stalled ? incidentOf(attempt) : null, slots));
    }
    return values;
  }

  private @Nullable Wait stalledWait(Attempt attempt) {
    boolean inPool =
        thresholds.isStalled(attempt) && new AttemptFinding(source, attempt).stalledInPool();
    return inPool ? attempt.worstWait() : null;
  }
}
