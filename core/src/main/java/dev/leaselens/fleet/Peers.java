package dev.leaselens.fleet;

import dev.leaselens.api.Finding;
import dev.leaselens.api.Incident;
import dev.leaselens.api.SourceDiagnosis;
import dev.leaselens.api.SourceDiagnosis.PoolSummary;
import dev.leaselens.fleet.Overlap.WallSpan;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sources that a finding could have struck.
 *
 * @param running those that ran at the time with a pool of the same server or name, its own
 *     included
 * @param othersWell whether none of the others had an incident of any kind at the time
 */
record Peers(int running, boolean othersWell) {
  private record Target(String pool, @Nullable String server) {
    /** Where both name their server, that decides: many applications call their pool the same. */
    boolean isSharedBy(PoolSummary other) {
      boolean bothNamed = server != null && other.server() != null;
      return bothNamed ? Objects.equals(server, other.server()) : pool.equals(other.id());
    }
  }

  /** Null if one of its incidents has no wall time. */
  static @Nullable Peers of(
      Finding finding, List<Overlap> overlaps, List<SourceDiagnosis> sources) {
    if (finding.incidents().stream().anyMatch(each -> WallSpan.of(each.span()) == null)) {
      return null;
    }
    List<WallSpan> times = overlaps.stream().map(Overlap::span).toList();
    Set<Target> targets = new HashSet<>();
    finding.incidents().forEach(each -> targets.add(new Target(each.pool(), each.server())));
    Set<String> struck = Set.copyOf(finding.sources());
    int running = struck.size();
    boolean othersWell = true;
    for (SourceDiagnosis source : sources) {
      WallSpan life = WallSpan.of(source.span());
      if (!struck.contains(source.name())
          && life != null
          && times.stream().anyMatch(life::coversMiddleOf)
          && source.pools().stream()
              .anyMatch(pool -> targets.stream().anyMatch(it -> it.isSharedBy(pool)))) {
        running++;
        othersWell &= source.incidents().stream().noneMatch(other -> touchesAny(other, times));
      }
    }
    return new Peers(running, othersWell);
  }

  private static boolean touchesAny(Incident incident, List<WallSpan> times) {
    WallSpan span = WallSpan.of(incident.span());
    return span == null || times.stream().anyMatch(span::touches);
  }
}
