package dev.leaselens.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.leaselens.api.Comparison;
import dev.leaselens.api.Comparison.Change;
import dev.leaselens.api.Comparison.Result;
import dev.leaselens.api.Format;
import dev.leaselens.event.Words;
import dev.leaselens.report.Layout.Role;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;

/** Writes what changed between two recordings. */
public record ComparisonReport(Comparison comparison) {
  private static final int VERSION = 1;

  /** As JSON, as Markdown, or else as text. */
  public void write(Format format, boolean colour, OutputStream out) throws IOException {
    if (format == Format.JSON) {
      json(out);
    } else {
      Layout.write(format, colour, out, this::outline);
    }
  }

  private void json(OutputStream out) throws IOException {
    JsonOut json = new JsonOut(out, true).object().put("comparison_version", VERSION);
    json.put("regression", !comparison.with(Result.WORSE).isEmpty());
    json.objects(
        "changes",
        comparison.changes(),
        change -> {
          json.put("pool_id", change.pool()).putIfAny("site", change.site());
          json.putIfAny("route", change.route()).putIfAny("hazard", change.hazard());
          json.put("measure", change.measure()).put("before", change.before());
          json.put("after", change.after()).put("result", change.result());
        });
    json.putAll("remarks", comparison.remarks()).end().finish();
  }

  private void outline(Layout out) {
    out.heading(1, headline());
    comparison.changes().stream()
        .collect(groupingBy(Change::pool, LinkedHashMap::new, toList()))
        .forEach(
            (pool, changes) -> {
              out.heading(2, "Pool " + pool);
              out.table(
                  List.of("what", "before", "after", "result", "where"),
                  changes.stream()
                      .sorted(Comparator.comparing(change -> change.result() != Result.WORSE))
                      .map(ComparisonReport::row)
                      .toList());
            });
    out.blank();
    out.list(Role.GAP, "Not compared", comparison.remarks());
  }

  private String headline() {
    int worse = comparison.with(Result.WORSE).size();
    int better = comparison.with(Result.BETTER).size();
    int unclear =
        comparison.with(Result.MAYBE_CHANCE).size() + comparison.with(Result.MAYBE_LOAD).size();
    return (worse > 0
            ? "Regression: " + Words.count(worse, "figure") + " got worse."
            : "Nothing got clearly worse.")
        + (better > 0 ? " " + Words.count(better, "figure") + " got better." : "")
        + (unclear > 0 ? " For " + Words.count(unclear, "figure") + ", the logs cannot tell." : "");
  }

  private static List<String> row(Change change) {
    DoubleFunction<String> percent = share -> Words.number(100 * share) + "%";
    return switch (change.measure()) {
      case LOAD -> row(change, "new requests", Words::rate);
      case FAILED_SHARE -> row(change, "checkouts that failed", percent);
      case STALLED_SHARE -> row(change, "stalled in an incident", percent);
      case WAIT_P50_NS -> row(change, "wait for a connection, median", Words::duration);
      case WAIT_P99_NS -> row(change, "wait for a connection, p99", Words::duration);
      case HOLD_P50_NS -> row(change, "time held, median", Words::duration);
      case HOLD_P99_NS -> row(change, "time held, p99", Words::duration);
      case STATEMENTS_PER_LEASE -> row(change, "queries per use", Words::number);
      case HAZARD -> row(change, "hazard " + change.hazard(), Words::number);
    };
  }

  private static List<String> row(Change change, String what, DoubleFunction<String> figure) {
    String result =
        switch (change.result()) {
          case WORSE -> "WORSE";
          case BETTER -> "better";
          case MAYBE_CHANCE -> "may be chance";
          case MAYBE_LOAD -> "may be the load";
          case SAME -> "no clear change";
          case SHOWN -> "";
        };
    String site = Shortener.sentence(Objects.toString(change.site(), ""));
    String where = change.route() == null ? site : (site + " in " + change.route()).strip();
    return List.of(
        what, figure.apply(change.before()), figure.apply(change.after()), result, where);
  }
}
