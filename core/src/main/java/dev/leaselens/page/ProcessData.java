package dev.leaselens.page;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.Cause;
import dev.leaselens.api.Diagnosis;
import dev.leaselens.api.Finding;
import dev.leaselens.api.Gap;
import dev.leaselens.api.Incident;
import dev.leaselens.api.SourceDiagnosis;
import dev.leaselens.api.SourceDiagnosis.PoolSummary;
import dev.leaselens.api.Usage;
import dev.leaselens.api.Verdict;
import dev.leaselens.diagnosis.Results;
import dev.leaselens.diagnosis.SourceAttempts;
import dev.leaselens.fleet.Fleet;
import dev.leaselens.report.IncidentView;
import dev.leaselens.report.Phrases;
import dev.leaselens.report.Remarks.Remark;
import dev.leaselens.report.UsageOutline;
import dev.leaselens.report.View;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** All that the page has of one process. Nothing in it refers to another one's data. */
final class ProcessData {
  /** The rows of a process without charts, whose ledger is not read. */
  private static final int WORST_ATTEMPTS = 3;

  private final View view;
  private final SourceDiagnosis source;
  private final Selection selection;
  private final ObjectMapper mapper;
  private final PageAttempts attempts;
  private final Map<Integer, Timeline> timelinesByRank = new LinkedHashMap<>();
  private final Map<String, ObjectNode> pools = new LinkedHashMap<>();

  ProcessData(View view, SourceDiagnosis source, Selection selection, ObjectMapper mapper) {
    this.view = view;
    this.source = source;
    this.selection = selection;
    this.mapper = mapper;
    attempts = new PageAttempts(view.showsAll() || view.diagnosis().request() != null);
  }

  ObjectNode data(Results results) {
    List<Incident> incidents = selection.incidentsOf(source);
    List<String> ids =
        source.pools().stream()
            .map(PoolSummary::id)
            .filter(view.diagnosis().scope()::hasPool)
            .toList();
    ids.forEach(id -> pools.put(id, mapper.createObjectNode().put("id", id).put("leftOut", true)));
    List<String> charted =
        ids.stream().filter(id -> selection.hasCharts(source.name(), id)).toList();
    if (charted.isEmpty() && !ids.isEmpty()) {
      source.worstAttempts().stream().limit(WORST_ATTEMPTS).forEach(attempts::add);
    } else {
      SourceAttempts ledger = results.of(source.name());
      addRowsAndTimelines(ledger, incidents);
      Map<String, ObjectNode> overviews = PoolOverview.of(view, ledger, charted);
      charted.forEach(id -> pools.put(id, pool(id, ledger).set("overview", overviews.get(id))));
    }
    View alone = alone(results);
    Remark lead = alone.remarks().lead();
    ObjectNode data = PageJson.remarks(alone, lead == null ? 0 : 1);
    data.put("name", source.name()).put("title", alone.title());
    data.put("headline", alone.headline()).putPOJO("totals", source.totals());
    data.put("stallRule", alone.stallRule()).put("sentNoSql", alone.sentNoSql());
    if (lead != null) {
      data.putObject("lead").put("rest", lead.rest()).putPOJO("nextSteps", lead.nextSteps());
    }
    data.put("allIncidents", source.incidents().size()).putPOJO("pools", pools.values());
    data.putPOJO("incidents", incidents.stream().map(this::incident).toList());
    // Each is made only when it is written, as thousands of trees would fill the heap.
    return data.putPOJO(
        "attempts", IntStream.range(0, attempts.all().size()).mapToObj(this::attempt).iterator());
  }

  /** The report that this process would have by itself. */
  private View alone(Results results) {
    if (!view.hasSeveralSources()) {
      return view;
    }
    Diagnosis all = view.diagnosis();
    List<SourceDiagnosis> one = List.of(source);
    List<Gap> gaps =
        all.inputGaps().stream().filter(gap -> source.name().equals(gap.source())).toList();
    return new View(
        new Diagnosis(
            all.files(),
            all.scope(),
            all.request(),
            one,
            Fleet.findings(one),
            gaps,
            all.nextStep()),
        (healthyToo, visitor) -> results.of(source.name()).forEach(healthyToo, visitor),
        view.showsAll());
  }

  /** Leases come last, as they depend on which attempts the page has. */
  private void addRowsAndTimelines(SourceAttempts ledger, List<Incident> incidents) {
    source.worstAttempts().forEach(attempts::add);
    attempts.addSample(ledger, selection.sampledAttempts());
    for (Incident incident : incidents) {
      if (selection.hasTimeline(incident)) {
        timelinesByRank.put(selection.rank(incident), Timeline.around(incident, ledger, attempts));
      }
    }
    timelinesByRank.forEach((rank, each) -> selection.waiters.spend(rank, each::sampleWaiters));
    attempts.addRetries(ledger, selection.sampledAttempts());
    timelinesByRank.forEach((rank, each) -> selection.leases.spend(rank, each::draw));
  }

  private ObjectNode pool(String id, SourceAttempts ledger) {
    ObjectNode pool = mapper.createObjectNode().put("id", id).put("leftOut", false);
    boolean hasOnlyHazards =
        source.hazards().stream().anyMatch(hazard -> hazard.pool().equals(id))
            && source.incidents().stream().noneMatch(incident -> incident.pool().equals(id));
    if (hasOnlyHazards || attempts.hasUndrawnRow(id)) {
      Timeline whole = new Timeline(id, 0, ledger.source().end(), ledger, attempts);
      whole.draw(selection.leasesOutsideIncidents());
      pool.set("timeline", whole.data);
    }
    for (Usage usage : source.usage()) {
      if (usage.pool().equals(id)) {
        ObjectNode data = pool.putObject("usage").put("summary", UsageOutline.summary(usage));
        data.put("slotNanos", usage.slotNanos()).putPOJO("stacks", usage.stacks());
      }
    }
    return pool;
  }

  private ObjectNode attempt(int place) {
    AttemptDiagnosis attempt = attempts.all().get(place);
    return mapper
        .<ObjectNode>valueToTree(attempt)
        .put("outcome", Phrases.outcome(attempt))
        .put("leadsToWait", attempts.leadsToWait(place))
        .put("sqlSent", Phrases.sqlSent(attempt))
        .setAll(PageJson.span(attempt.span()));
  }

  private ObjectNode incident(Incident incident) {
    IncidentView shown = new IncidentView(view, incident);
    Verdict verdict =
        selection.isInFull(incident) ? incident.verdict() : incident.verdict().abridged();
    ObjectNode data = PageJson.span(incident.span());
    data.put("number", view.number(incident)).put("pool", incident.pool());
    data.put("verdict", verdict.id()).put("title", PageJson.title(verdict));
    data.put("heading", shown.heading()).put("summary", Phrases.summary(verdict));
    data.putPOJO("site", incident.site()).put("stalled", incident.totals().stalled());
    data.putPOJO("changes", verdict.changes()).putPOJO("steps", shown.steps());
    data.put("failures", Phrases.failures(incident.totals()));
    data.putPOJO("slots", incident.slots()).put("slotsHeading", shown.slotsHeading());
    data.put("noQueue", shown.noQueue());
    if (shown.onlyFailures()) {
      data.putObject("fromText")
          .put("fullness", shown.fullness())
          .putPOJO("ruledOut", shown.ruledOut());
    }
    Finding finding = selection.findingOf(incident);
    data.set("finding", PageJson.isSpread(finding) ? PageJson.finding(view, finding) : null);
    Timeline timeline = timelinesByRank.get(selection.rank(incident));
    data.set("timeline", timeline == null ? null : timeline.data);
    data.putPOJO("snapshots", shown.snapshots()).put("abridged", verdict.facts().isEmpty());
    data.putPOJO("holders", verdict.longHolders()).putPOJO("causes", verdict.causes());
    return data.putPOJO("detailed", shown.detailed().stream().map(Cause::id).toList());
  }
}
