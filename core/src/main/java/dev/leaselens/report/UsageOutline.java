package dev.leaselens.report;

import dev.leaselens.api.Usage;
import dev.leaselens.event.Words;
import dev.leaselens.report.Layout.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who uses the busiest pools: in full where nothing went wrong, and in short beside incidents. */
public record UsageOutline(View view, Layout out) {
  private static final int MOST_POOLS = 3;
  private static final int MOST_ROWS = 5;
  private static final String IDLE = "of that, idle";

  /** One pool's figures, as sentences. */
  public static String summary(Usage usage) {
    return Words.count(usage.checkouts(), "checkout")
        + (usage.failed() == 0
            ? ""
            : ", of which " + Words.number((double) usage.failed()) + " failed")
        + ". "
        // A recording that began late does not count the connections that were taken before it.
        + (usage.peakLeased() == 0
            ? "No connection was taken during the log"
            : "Connections in use: %s on average, and at most %s"
                .formatted(Words.number(usage.meanLeased()), Words.number(usage.peakLeased())))
        + (usage.capacity() > 0 ? "; the pool's size is " + Words.number(usage.capacity()) : "")
        + "."
        + percentiles(" Wait for a connection: ", usage.waits())
        + percentiles(" Time held: ", usage.holds());
  }

  private static String percentiles(String lead, Usage.@Nullable Percentiles times) {
    return times == null
        ? ""
        : lead
            + ("median " + Words.duration((double) times.p50()))
            + (", p99 " + Words.duration((double) times.p99()))
            + (", longest " + Words.duration((double) times.max()) + ".");
  }

  void write() {
    List<Usage> pools = view.usage();
    boolean inFull = view.showsAll() || view.incidents().isEmpty();
    List<Usage> shown = view.first(pools, inFull ? MOST_POOLS : 1);
    shown.forEach(usage -> pool(usage, inFull));
    if (shown.size() < pools.size()) {
      String more = Words.count(pools.size() - shown.size(), "more pool");
      out.paragraph(Role.PLAIN, "Left out", "--all shows the usage of " + more + ".");
    }
  }

  private void pool(Usage usage, boolean inFull) {
    String source = view.hasSeveralSources() ? " in " + usage.source() : "";
    out.heading(2, "Usage of pool " + usage.pool() + source);
    out.paragraph(Role.PLAIN, "Usage", summary(usage));
    callers("code", usage.sites(), usage);
    if (inFull) {
      callers("route", usage.routes(), usage);
      List<List<String>> rows = new ArrayList<>();
      for (Usage.Statement each : view.first(usage.statements(), MOST_ROWS)) {
        rows.add(
            List.of(
                share(each.slotNanos(), usage.slotNanos()),
                share(each.idleNanos(), each.slotNanos()),
                AttemptTable.cut(Shortener.statement(each.sql()))));
      }
      table(List.of("of time held", IDLE, "query (counted until the next one starts)"), rows);
    }
  }

  private void callers(String kind, List<Usage.Caller> callers, Usage usage) {
    if (callers.stream().allMatch(caller -> caller.name() == null)) {
      return;
    }
    List<List<String>> rows = new ArrayList<>();
    for (Usage.Caller caller : view.first(callers, MOST_ROWS)) {
      Long statements = caller.statements();
      Usage.Percentiles holds = caller.holds();
      rows.add(
          List.of(
              share(caller.slotNanos(), usage.slotNanos()),
              share(caller.idleNanos(), caller.slotNanos()),
              Words.number((double) caller.leases()),
              statements == null || caller.leases() == 0
                  ? "?"
                  : Words.number((double) statements / (double) caller.leases()),
              holds == null ? "?" : Words.duration((double) holds.p99()),
              view.brief(Objects.toString(caller.name(), "(unknown)"))));
    }
    table(List.of("of time held", IDLE, "uses", "queries each", "p99 held", kind), rows);
  }

  private void table(List<String> columns, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      out.blank();
      out.table(columns, rows);
    }
  }

  private static String share(@Nullable Long part, long whole) {
    return part == null ? "?" : Words.percent((double) part / (double) Math.max(1, whole));
  }
}
