package dev.leaselens.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.Attempts;
import dev.leaselens.api.Cite;
import dev.leaselens.api.Diagnosis;
import dev.leaselens.api.Evidence;
import dev.leaselens.api.Incident;
import dev.leaselens.api.LineRef;
import dev.leaselens.api.SourceDiagnosis;
import dev.leaselens.api.Totals;
import dev.leaselens.api.Usage;
import dev.leaselens.event.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a report shows of a diagnosis, and in which words. Every format writes from it. */
public final class View {
  private final Diagnosis diagnosis;
  private final Attempts attempts;
  private final boolean all;
  private final Totals totals;
  private final List<Incident> incidents;
  private final Map<String, SourceDiagnosis> sources = new HashMap<>();
  private final Map<String, Integer> incidentsBefore = new HashMap<>();
  private final Map<String, Long> fileNames;

  /** With {@code all}, healthy attempts are shown too, and every incident, hazard and gap. */
  public View(Diagnosis diagnosis, Attempts attempts, boolean all) {
    this.diagnosis = diagnosis;
    this.attempts = attempts;
    this.all = all;
    totals = diagnosis.totals();
    incidents = diagnosis.incidents();
    fileNames = diagnosis.files().stream().collect(groupingBy(View::name, counting()));
    int before = 0;
    for (SourceDiagnosis source : diagnosis.sources()) {
      sources.put(source.name(), source);
      incidentsBefore.put(source.name(), before);
      before += source.incidents().size();
    }
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }

  public boolean showsAll() {
    return all;
  }

  public Totals totals() {
    return totals;
  }

  public List<Incident> incidents() {
    return incidents;
  }

  /** Counted from 1, in the order of sources and then of time. */
  public int number(Incident incident) {
    return requireNonNull(incidentsBefore.get(incident.source())) + incident.index() + 1;
  }

  public boolean hasSeveralSources() {
    return sources.size() > 1;
  }

  public void attempts(Consumer<AttemptDiagnosis> visitor) {
    attempts.forEach(all, visitor);
  }

  /** Worst first. */
  public List<AttemptDiagnosis> worstAttempts(int most) {
    return diagnosis.sources().stream()
        .flatMap(source -> source.worstAttempts().stream())
        .sorted((a, b) -> Long.compare(b.severity(), a.severity()))
        .limit(most)
        .toList();
  }

  /** The pools with the most slot time first. */
  public List<Usage> usage() {
    return diagnosis.sources().stream()
        .flatMap(source -> source.usage().stream())
        .sorted(Comparator.comparingLong(usage -> -usage.slotNanos()))
        .toList();
  }

  public String inputs() {
    List<String> files = diagnosis.files();
    return (files.size() == 1 ? files.get(0) : Words.count(files.size(), "file"))
        + (hasSeveralSources() ? ", " + Words.count(sources.size(), "source") : "");
  }

  /** The first line of a report: the hazard that leads, or else the largest finding's verdict. */
  public String title() {
    Remarks.Remark lead = remarks().lead();
    if (lead != null) {
      return lead.firstSentence();
    } else if (!incidents.isEmpty()) {
      return brief(Phrases.summary(diagnosis.findings().get(0).worst().verdict()));
    }
    int hazards = remarks().hazards(all).size();
    return "No pool incident was found"
        + (hazards == 0 ? "." : ", but the input shows " + Words.count(hazards, "hazard") + ".");
  }

  public Remarks remarks() {
    return new Remarks(this);
  }

  /** Such as "3 attempts, 1 stalled (1 checkout timeout), 1 incident". */
  public String headline() {
    String failures = Phrases.failures(totals);
    String found =
        incidents.isEmpty() ? "no pool incident" : Words.count(incidents.size(), "incident");
    if (showsOnlyFailures()) {
      return failures.isEmpty() ? found : failures + ", " + found; // A snapshot has no failures.
    }
    String stalled = totals.stalled() == 0 ? "none" : Words.number((double) totals.stalled());
    return "%s, %s stalled%s, %s"
        .formatted(
            Words.count(totals.attempts(), "attempt"),
            stalled,
            failures.isEmpty() ? "" : " (" + failures + ")",
            found);
  }

  /** Null unless the report was narrowed. */
  public @Nullable String scope() {
    return diagnosis.scope().isWhole() ? null : Phrases.scope(diagnosis.scope());
  }

  /** Without packages and long lists of columns, unless the report shows all. */
  String brief(String text) {
    return all ? text : Shortener.sentence(text);
  }

  List<String> brief(List<String> texts) {
    return texts.stream().map(this::brief).toList();
  }

  /** The first so many, unless the report shows all. */
  <T> List<T> first(List<T> items, int most) {
    return all ? items : items.subList(0, Math.min(most, items.size()));
  }

  public SourceDiagnosis source(String name) {
    return requireNonNull(sources.get(name));
  }

  /** Such as "lines 11, 16", with the file's name where there are several files. */
  public String lines(Collection<LineRef> lines) {
    boolean oneFile = diagnosis.files().size() == 1;
    // One line of spans holds many events.
    Set<LineRef> distinct = new LinkedHashSet<>(lines);
    StringJoiner text = new StringJoiner(", ");
    String file = null;
    for (LineRef line : distinct) {
      text.add(
          (oneFile || line.file().equals(file) ? "" : shortName(line.file()) + ":") + line.line());
      file = line.file();
    }
    return (!oneFile ? "" : distinct.size() == 1 ? "line " : "lines ") + text;
  }

  /** Without its folder, unless another file has that name too. */
  private String shortName(String file) {
    String name = name(file);
    return all || fileNames.getOrDefault(name, 0L) != 1 ? file : name;
  }

  private static String name(String file) {
    return file.substring(file.lastIndexOf('/') + 1);
  }

  String cited(Evidence evidence) {
    List<LineRef> lines = evidence.cites().stream().map(Cite::line).toList();
    return brief(evidence.text()) + (lines.isEmpty() ? "" : " (" + lines(lines) + ")");
  }

  /** Null if there are none. */
  public @Nullable String sentNoSql() {
    return totals.sentNoSql() == 0
        ? null
        : Words.count(totals.sentNoSql(), "stalled attempt")
            + " sent no SQL, so the slow query log will have no entry for "
            + (totals.sentNoSql() == 1 ? "it." : "them.");
  }

  /** Whether the input has only failed checkouts, so that no threshold decided anything. */
  boolean showsOnlyFailures() {
    return diagnosis.sources().stream().allMatch(SourceDiagnosis::onlyFailures);
  }

  /** What counted as stalled. */
  public String stallRule() {
    if (showsOnlyFailures()) {
      return "The input shows only failed checkouts, and each of them counts as stalled.";
    } else if (hasSeveralSources()) {
      return "Each source has its own limits for what counts as stalled; --format json lists them.";
    }
    SourceDiagnosis source = diagnosis.sources().get(0);
    List<String> waits =
        source.pools().stream()
            .filter(pool -> diagnosis.scope().hasPool(pool.id()))
            .map(pool -> Words.duration((double) pool.stallAfter()) + " for pool " + pool.id())
            .toList();
    StringJoiner rule = new StringJoiner(", or if ", "An attempt counts as stalled if ", ".");
    rule.add("it failed");
    if (!waits.isEmpty()) {
      rule.add("it waited more than " + Phrases.few(waits));
    }
    if (source.stallAfter() != null) {
      String also = source.stallAfterChosen() ? "" : " and also ten times its route's usual time";
      rule.add("it took more than " + Words.duration((double) source.stallAfter()) + also);
    }
    return rule.toString();
  }
}
