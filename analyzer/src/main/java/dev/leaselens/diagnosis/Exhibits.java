package dev.leaselens.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.leaselens.incident.PoolOverview;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts of a diagnosis that fit on one page, the most telling first. */
public final class Exhibits {
  /** One timeline stays quick to draw, however much of the allowance is unused. */
  private static final int MOST_A_TIMELINE = 5_000;

  private record PoolOf(Source source, Pool pool) {}

  private final Diagnosis diagnosis;
  private final Map<Source, SourceFindings> bySource = new LinkedHashMap<>();
  private final List<Incident> incidents;
  private final Map<Incident, Excerpt> excerpts = new LinkedHashMap<>();
  private final List<PoolOverview> overviews = new ArrayList<>();
  private final EvenSample<AttemptFinding> sample;
  private int poolsLeftOut;

  /** With {@code all}, the sample of attempts has healthy ones too. */
  public Exhibits(Diagnosis diagnosis, boolean all, Allowance allowance) {
    this.diagnosis = diagnosis;
    diagnosis.sources().forEach(findings -> bySource.put(findings.source(), findings));
    incidents = inTurns(diagnosis.findings(), allowance.incidents());
    pickExcerpts(allowance);
    pickOverviews(allowance.overviews());
    sample = new EvenSample<>(allowance.attempts());
    diagnosis.attempts(all, sample::offer);
  }

  /** The worst of each finding, then the second worst of each: a rare cause is not crowded out. */
  private static List<Incident> inTurns(List<Finding> findings, int most) {
    List<Incident> picked = new ArrayList<>();
    for (int turn = 0; turn < most; turn++) {
      for (Finding finding : findings) {
        if (turn < finding.incidents().size() && picked.size() < most) {
          picked.add(finding.incidents().get(turn));
        }
      }
    }
    return picked;
  }

  /** The n-th incident gets 1/n as much as the first, and passes on what it does not need. */
  private void pickExcerpts(Allowance allowance) {
    int count = Math.min(incidents.size(), allowance.timelines());
    int leases = allowance.leases();
    int waiters = allowance.waiters();
    for (int n = 1; n <= count; n++) {
      double share = 1.0 / n / IntStream.rangeClosed(n, count).mapToDouble(k -> 1.0 / k).sum();
      Incident incident = incidents.get(n - 1);
      Excerpt excerpt =
          Excerpt.of(
              incident, findingsOf(incident.source()), part(leases, share), part(waiters, share));
      leases -= excerpt.leases().drawn().size();
      waiters -= excerpt.waiters().size();
      excerpts.put(incident, excerpt);
    }
  }

  private static int part(int left, double share) {
    return Math.max(1, Math.min(MOST_A_TIMELINE, (int) (left * share)));
  }

  private void pickOverviews(int most) {
    Set<PoolOf> pools = new LinkedHashSet<>();
    incidents.forEach(incident -> pools.add(new PoolOf(incident.source(), incident.pool())));
    for (SourceFindings findings : diagnosis.sources()) {
      for (Pool pool : findings.source().pools()) {
        if (findings.scope().has(pool.index(), 0, findings.source().end())) {
          pools.add(new PoolOf(findings.source(), pool));
        }
      }
    }
    poolsLeftOut = Math.max(0, pools.size() - most);
    Map<Source, List<Pool>> chosen = new LinkedHashMap<>();
    for (PoolOf each : pools.stream().limit(most).toList()) {
      chosen.computeIfAbsent(each.source, unused -> new ArrayList<>()).add(each.pool);
    }
    chosen.forEach(this::addOverviews);
  }

  private void addOverviews(Source source, List<Pool> pools) {
    SourceFindings findings = findingsOf(source);
    long from = Math.max(0, findings.scope().from());
    long to = Math.min(source.end(), findings.scope().to());
    for (PoolOverview overview : PoolOverview.of(source, pools, findings.thresholds(), from, to)) {
      if (overview.isWorthDrawing() && to > from) {
        overviews.add(overview);
      }
    }
  }

  private SourceFindings findingsOf(Source source) {
    return requireNonNull(bySource.get(source));
  }

  public List<Incident> incidents() {
    return incidents;
  }

  /** Null if there was no room for it. */
  public @Nullable Excerpt excerpt(Incident incident) {
    return excerpts.get(incident);
  }

  public List<PoolOverview> overviews() {
    return overviews;
  }

  /** The pools for whose overviews there was no room. */
  public int poolsLeftOut() {
    return poolsLeftOut;
  }

  /** The worst attempts, an even sample of the rest, and the timelines' waiters; some twice. */
  public List<AttemptFinding> attempts() {
    List<AttemptFinding> attempts = new ArrayList<>(diagnosis.worstAttempts());
    attempts.addAll(sample.kept());
    excerpts.values().forEach(excerpt -> attempts.addAll(excerpt.waiters()));
    return attempts;
  }
}
