package dev.leaselens.page;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Diagnosis;
import dev.leaselens.api.Finding;
import dev.leaselens.api.Hazard;
import dev.leaselens.api.Incident;
import dev.leaselens.api.SourceDiagnosis;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which processes, incidents and charts get onto a page, and how much room each has. */
final class Selection {
  // The most of each on a page. Leases and waiters are counted over all incidents' timelines.
  private static final int PROCESSES = 10_000;
  private static final int INCIDENTS = 200;
  private static final int TIMELINES = 40;
  private static final int OVERVIEWS = 40;
  static final int LEASES = 12_000;
  private static final int WAITERS = 4_000;
  private static final int SAMPLED_ATTEMPTS = 1_500;

  /** Over all timelines of a whole log, beside the leases that its rows lead to. */
  private static final int LEASES_OUTSIDE_INCIDENTS = 3_000;

  private static final Comparator<SourceDiagnosis> ILL_FIRST =
      comparing((SourceDiagnosis source) -> source.incidents().isEmpty())
          .thenComparing(source -> source.incidents().isEmpty() && !hasSeriousHazard(source))
          .thenComparingLong(source -> -source.totals().stalled())
          .thenComparingLong(source -> -source.hazards().stream().mapToLong(Hazard::count).sum());

  private record PoolOf(String source, String pool) {}

  final Budget leases;
  final Budget waiters;

  private final int divisor;
  private final List<SourceDiagnosis> sources;
  private final Set<PoolOf> charted = new HashSet<>();

  // By identity, as an incident is slow to hash, with all its causes.
  private final IdentityHashMap<Incident, Integer> ranks = new IdentityHashMap<>();
  private final IdentityHashMap<Incident, Finding> findings = new IdentityHashMap<>();

  /** The page gets that many times less of each kind than the most. */
  Selection(Diagnosis diagnosis, int divisor) {
    this.divisor = divisor;
    sources = diagnosis.sources().stream().sorted(ILL_FIRST).limit(room(PROCESSES)).toList();
    diagnosis.findings().forEach(it -> it.incidents().forEach(each -> findings.put(each, it)));
    List<Incident> incidents = mostTellingFirst(diagnosis.findings());
    incidents.forEach(incident -> ranks.putIfAbsent(incident, ranks.size()));
    Stream.of(
            poolsOf(sources.stream().filter(source -> !source.timeline().isEmpty())),
            incidents.stream().map(incident -> new PoolOf(incident.source(), incident.pool())),
            poolsOf(sources.stream()))
        .flatMap(pools -> pools)
        .filter(each -> diagnosis.scope().hasPool(each.pool))
        .distinct()
        .limit(room(OVERVIEWS))
        .forEach(charted::add);
    int timelines = Math.min(ranks.size(), room(TIMELINES));
    leases = new Budget(room(LEASES), timelines);
    waiters = new Budget(room(WAITERS), timelines);
  }

  /** Rounds up, so that something of each kind is always left. */
  private int room(int most) {
    return (most + divisor - 1) / divisor;
  }

  /**
   * The worst of each finding, so that a rare cause is not crowded out; then the worst of each
   * process; then the second worst of each finding, and so on. Some come twice.
   */
  private List<Incident> mostTellingFirst(List<Finding> all) {
    Stream<Incident> inTurns =
        IntStream.range(1, room(INCIDENTS))
            .boxed()
            .flatMap(
                turn -> all.stream().flatMap(it -> it.incidents().stream().skip(turn).limit(1)));
    return Stream.of(
            all.stream().map(Finding::worst),
            sources.stream().flatMap(source -> worstOf(source).stream()),
            inTurns)
        .flatMap(incidents -> incidents)
        .limit(2L * room(INCIDENTS))
        .toList();
  }

  static boolean hasSeriousHazard(SourceDiagnosis source) {
    return source.hazards().stream().anyMatch(hazard -> hazard.rank() != Hazard.Rank.MINOR);
  }

  private static Optional<Incident> worstOf(SourceDiagnosis source) {
    return source.incidents().stream().max(comparingLong(each -> each.totals().stalled()));
  }

  private static Stream<PoolOf> poolsOf(Stream<SourceDiagnosis> sources) {
    return sources.flatMap(it -> it.pools().stream().map(pool -> new PoolOf(it.name(), pool.id())));
  }

  /** The ill ones first. */
  List<SourceDiagnosis> sources() {
    return sources;
  }

  /** The worst first, which every process keeps. */
  List<Incident> incidentsOf(SourceDiagnosis source) {
    Incident worst = worstOf(source).orElse(null);
    return source.incidents().stream()
        .filter(incident -> isInFull(incident) || incident.equals(worst))
        .sorted(comparingLong(incident -> -incident.totals().stalled()))
        .toList();
  }

  Finding findingOf(Incident incident) {
    return requireNonNull(findings.get(incident));
  }

  /** From 0, for the most telling. */
  int rank(Incident incident) {
    return ranks.getOrDefault(incident, Integer.MAX_VALUE);
  }

  /** Whether it keeps all its causes, and not only the first. */
  boolean isInFull(Incident incident) {
    return rank(incident) < room(INCIDENTS);
  }

  boolean hasTimeline(Incident incident) {
    return rank(incident) < room(TIMELINES) && hasCharts(incident.source(), incident.pool());
  }

  boolean hasCharts(String source, String pool) {
    return charted.contains(new PoolOf(source, pool));
  }

  /** For the table of each process that has charts. */
  int sampledAttempts() {
    long processes = charted.stream().map(PoolOf::source).distinct().count();
    return (int) Math.max(1, room(SAMPLED_ATTEMPTS) / Math.max(1, processes));
  }

  /** For each timeline of a whole log. */
  int leasesOutsideIncidents() {
    return Math.max(1, room(LEASES_OUTSIDE_INCIDENTS) / charted.size());
  }
}
