package dev.leaselens.report;

import static java.util.stream.Collectors.joining;

import dev.leaselens.api.Cause;
import dev.leaselens.api.Incident;
import dev.leaselens.api.SlotState;
import dev.leaselens.api.SlotTimes;
import dev.leaselens.api.Verdict;
import dev.leaselens.event.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a report shows of one incident. */
public record IncidentView(View view, Incident incident) {
  /** More causes than this in one list are no longer read. */
  private static final int MOST_CAUSES = 3;

  private Verdict verdict() {
    return incident.verdict();
  }

  /** Whether its source has nothing but failed checkouts, such as a pasted exception. */
  public boolean onlyFailures() {
    return view.source(incident.source()).onlyFailures();
  }

  /** Its number, place, time and size. */
  public String heading() {
    long stalled = incident.totals().stalled();
    return Phrases.dotted(
        "Incident " + view.number(incident),
        view.hasSeveralSources() ? incident.source() : null,
        "pool "
            + incident.pool()
            + (incident.capacity() > 0 ? " (size " + Words.number(incident.capacity()) + ")" : ""),
        Phrases.when(incident.span())
            + (incident.timed() ? " for " + Words.duration((double) incident.span().length()) : ""),
        onlyFailures() && stalled == 0 ? null : Words.number((double) stalled) + " stalled");
  }

  /** What the slots' shares are of; null if they would tell nothing. */
  public @Nullable String slotsHeading() {
    SlotTimes slots = incident.slots();
    // Where the pool's counts are all there is, a sentence says as much as a chart.
    boolean countsOnly = onlyFailures() && slots.share(SlotState.SQL, SlotState.LOCK_WAIT) == 0;
    if (countsOnly || slots.total() == slots.nanos().getOrDefault(SlotState.UNKNOWN, 0L)) {
      return null;
    }
    return verdict().queued()
        ? (incident.totals().stalled() > 0 ? "While requests were stalled" : "At that time")
            + ", the pool's connections were"
        : "The connections in use were";
  }

  /** Why the shares leave the free connections out; null if they do not. */
  public @Nullable String noQueue() {
    return verdict().queued() || slotsHeading() == null
        ? null
        : "The input shows no long queue for a free connection. A request can still wait while the"
            + " pool tests or opens one.";
  }

  /** Whether the pool was full, on its own word; null where the input shows its leases. */
  public @Nullable String fullness() {
    return verdict().fullness() == null ? null : view.cited(verdict().fullness()) + ".";
  }

  public List<String> snapshots() {
    return verdict().snapshots().stream().map(seen -> view.cited(seen) + ".").toList();
  }

  /** Null where the input could have nothing to compare with. */
  public @Nullable String changes() {
    if (!verdict().changes().isEmpty()) {
      return "Usual → incident: " + String.join("; ", verdict().changes()) + ".";
    }
    return onlyFailures() ? null : "The input has no healthy period to compare with.";
  }

  /** The supported causes, or else the open ones with evidence, and the common guesses. */
  public List<Cause> detailed() {
    if (verdict().winner() != null) {
      return causes(Cause.Status.SUPPORTED).limit(MOST_CAUSES).toList();
    }
    List<Cause> hinted =
        causes(Cause.Status.OPEN).filter(it -> !it.supporting().isEmpty()).toList();
    Stream<Cause> guesses =
        causes(Cause.Status.OPEN)
            .filter(it -> it.commonGuess() && (hinted.isEmpty() || onlyFailures()));
    return Stream.concat(hinted.stream(), guesses).distinct().limit(MOST_CAUSES).toList();
  }

  private Stream<Cause> causes(Cause.Status status) {
    return verdict().causes().stream().filter(cause -> cause.status() == status);
  }

  /** The causes that are neither detailed nor refuted; null if there are none. */
  @Nullable String notRuledOut() {
    List<Cause> rest = new ArrayList<>(verdict().causes());
    rest.removeAll(detailed());
    rest.removeIf(cause -> cause.status() == Cause.Status.REFUTED);
    if (rest.isEmpty()) {
      return null;
    } else if (rest.size() > MOST_CAUSES && !view.showsAll()) {
      return "The input does not rule out " + rest.size() + " other causes; --all lists them.";
    }
    return "Not ruled out: " + titles(rest);
  }

  /** What refutes the common guesses, with equal reasons said once. */
  public List<String> ruledOut() {
    Map<String, String> byReason = new LinkedHashMap<>();
    for (Cause cause : explained()) {
      byReason.merge(cause.refuting().get(0).text(), cause.title() + "? ", String::concat);
    }
    return byReason.entrySet().stream()
        .map(it -> view.brief(it.getValue() + "No: " + it.getKey() + "."))
        .toList();
  }

  /** Where a pasted error refutes few causes, that is much of what it shows. */
  private List<Cause> explained() {
    List<Cause> refuted = causes(Cause.Status.REFUTED).toList();
    boolean few = onlyFailures() && refuted.size() <= MOST_CAUSES;
    return refuted.stream().filter(cause -> few || cause.commonGuess()).toList();
  }

  /** The other refuted causes; null if there are none, or the report is short. */
  @Nullable String alsoRuledOut() {
    List<Cause> rest = new ArrayList<>(causes(Cause.Status.REFUTED).toList());
    rest.removeAll(explained());
    return rest.isEmpty() || !view.showsAll() ? null : "Also ruled out: " + titles(rest);
  }

  private static String titles(List<Cause> causes) {
    return causes.stream().map(Phrases::cause).collect(joining("; ", "", "."));
  }

  /** Where no cause leads the way, these are the commands that get better evidence. */
  public List<String> steps() {
    String forThisInput = verdict().winner() == null ? view.diagnosis().nextStep() : null;
    return Stream.concat(verdict().nextSteps().stream(), Stream.ofNullable(forThisInput)).toList();
  }
}
