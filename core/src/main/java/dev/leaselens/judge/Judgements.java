package dev.leaselens.judge;

import dev.leaselens.api.Evidence;
import dev.leaselens.api.Hazard;
import dev.leaselens.api.Usage;
import dev.leaselens.fact.Measurements;
import dev.leaselens.fact.Reading;
import dev.leaselens.fact.SiteData;
import dev.leaselens.incident.Thresholds;
import dev.leaselens.incident.Timeline;
import dev.leaselens.incident.Window;
import dev.leaselens.ledger.Source;
import dev.leaselens.rule.Judgement;
import dev.leaselens.rule.Rule;
import dev.leaselens.usage.Usages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the rules find in one source.
 *
 * @param incidents in the order that they began
 * @param joinedEpisodes whether a pool had so many episodes that near ones were judged together
 */
public record Judgements(
    List<Found> incidents, List<Hazard> hazards, List<Usage> usage, boolean joinedEpisodes) {
  /** Judges the whole source. The range narrows only the hazards and the usage. */
  public static Judgements of(
      Source source, Thresholds thresholds, List<Rule> rules, long from, long to) {
    List<Timeline> timelines = Timeline.of(source, thresholds);
    Measurements measurements = new Measurements(source, thresholds, timelines);
    IncidentFinder finder =
        new IncidentFinder(window -> Judged.of(measurements.of(window, null), rules));
    List<Judged> alone =
        timelines.stream().flatMap(timeline -> finder.find(timeline).stream()).toList();
    List<Found> incidents = new ArrayList<>();
    for (Judged judged : alone) {
      Window window = judged.window();
      // Each pool's own verdict comes first, so that a holder's wait for it can be followed there.
      if (judged.facts().get("nested.pool") instanceof Reading.Text pool) {
        judged = Judged.of(measurements.of(window, summaryOf(pool.text(), window, alone)), rules);
      }
      incidents.add(Verdicts.found(judged));
    }
    incidents.sort(Comparator.comparingLong(Found::from));
    List<Hazard> hazards = new ArrayList<>();
    for (SiteData site : SiteData.of(source, thresholds, from, to)) {

      rules.stream()
          .filter(rule -> rule.kind() == Rule.Kind.HAZARD)
          .map(rule -> Judgement.of(rule, site))
          .filter(Judgement::isSupported)
          .forEach(judgement -> hazards.add(hazard(judgement, source, site)));
    }
    return new Judgements(
        incidents,
        hazards,
        Usages.of(source, from, to),
        timelines.stream().anyMatch(Timeline::joinedEpisodes));
  }

  private static @Nullable String summaryOf(String pool, Window during, List<Judged> incidents) {
    return incidents.stream()
        .filter(each -> each.facts().pool.id().equals(pool) && each.winner() != null)
        .filter(each -> each.window().from() < during.to() && each.window().to() > during.from())
        .max(Comparator.comparingDouble(Judged::stalls))
        .map(each -> each.ranked().get(0).summary())
        .orElse(null);
  }

  private static Hazard hazard(Judgement judgement, Source source, SiteData site) {
    Rule rule = judgement.rule();
    List<Evidence> evidence = judgement.supporting();
    return new Hazard(
        rule.id(),
        rule.rank(),
        source.name(),
        site.pool.id(),
        site.site(),
        rule.score() == null ? 1 : Math.round(judgement.facts().value(rule.score())),
        new Evidence(
            evidence.stream().map(Evidence::text).collect(Collectors.joining(" ")),
            evidence.get(0).cites()),
        judgement.nextSteps());
  }
}
