package dev.leaselens.merge;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Gap;
import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Lines;
import dev.leaselens.event.SpanRole;
import dev.leaselens.event.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names what a source's logs and spans cannot show. */
final class SourceGaps {
  private static final int MOST_SITES = 3;

  private SourceGaps() {}

  static List<Gap> of(String source, Summary summary, Lines lines) {
    Map<Gap.Kind, String> gaps = new LinkedHashMap<>();
    reach(summary, gaps);
    if (!summary.warned.all.isEmpty()) {
      gaps.put(Gap.Kind.LONG_LEASES, warnedLeases(summary.warned.all, lines));
    }
    if (summary.failingPools.isEmpty() || summary.stamps == StampStyle.NONE) {
      warnings(summary, gaps);
    }
    if (summary.longestLockWait != null
        && summary.failingPools.isEmpty()
        && !summary.stalledSnapshot
        && !summary.hasSpans()) {
      gaps.merge(
          Gap.Kind.POOL_WARNINGS, lockWait(summary.longestLockWait, lines), (a, b) -> a + " " + b);
    }
    if (summary.stamps == StampStyle.NONE && summary.logged(Kind.CHECKOUT_END, true) > 1) {
      gaps.put(
          Gap.Kind.NO_TIMES,
          "The text has no times, so its failures are taken to be one incident.");
    }
    if (summary.uncountedFailures
        && summary.failingPools.stream().allMatch(pool -> summary.mostConnections(pool) == 0)) {
      gaps.put(
          Gap.Kind.NO_COUNTS,
          "The pool's message has no counts. It is the same when the pool is full, and when a new connection fails or hangs.");
    }
    return gaps.entrySet().stream()
        .map(gap -> new Gap(gap.getKey(), source, gap.getValue()))
        .toList();
  }

  private static void reach(Summary summary, Map<Gap.Kind, String> gaps) {
    if (summary.besideEventLog) {
      gaps.put(
          Gap.Kind.NOT_IN_EVENT_LOG,
          "These failed checkouts are not in the event log of the same run, so they are judged by their own text.");
    } else if (!summary.hasSpans()) {
      gaps.put(
          Gap.Kind.FAILURES_ONLY,
          !summary.failingPools.isEmpty()
              ? "The input shows only the requests that got no connection. It does not show how many others came, or what most connections were doing."
              : summary.logged(Kind.SNAPSHOT, false) > 0
                  ? "A snapshot shows one instant. It does not show how many requests came, whether any failed, or what is usual."
                  : "The log has no failed checkout. It cannot show waits that were slow and succeeded, or a timeout that nobody logged.");
    } else {
      gaps.put(
          Gap.Kind.RETURNS_UNSEEN,
          "Spans do not show when a connection is closed. The report assumes that it is held until its request ends, unless the pool's size or counts rule that out."
              + " Only a leak warning shows that it was held longer. Spans that were sampled out or never ended are missing.");
    }
    if (summary.hasSpans() && !summary.spans.contains(SpanRole.CHECKOUT)) {
      gaps.put(
          Gap.Kind.CHECKOUTS_UNSEEN,
          "The spans have no checkouts, so successful waits are unknown. Set otel.instrumentation.jdbc-datasource.enabled=true.");
    }
    if (summary.hasSpans() && !summary.traces(Kind.TX_END)) {
      gaps.put(
          Gap.Kind.TRANSACTIONS_UNSEEN,
          "The spans have no commits, so an idle connection may be in a transaction. Set otel.instrumentation.jdbc.experimental.transaction.enabled=true.");
    }
  }

  private static String warnedLeases(List<WarnedLeases.Lease> leases, Lines lines) {
    Map<String, Integer> bySite = new TreeMap<>();
    int returned = 0;
    for (WarnedLeases.Lease lease : leases) {
      bySite.merge(requireNonNullElse(lease.warning.site, "an unnamed caller"), 1, Integer::sum);
      returned += lease.end != null && lease.end.kind == Kind.WARNED_LEASE_RETURNED ? 1 : 0;
    }
    String sites =
        bySite.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(MOST_SITES)
            .map(site -> site.getKey() + (bySite.size() > 1 ? " (" + site.getValue() + ")" : ""))
            .collect(Collectors.joining(", "));
    Event first = leases.get(0).warning;
    boolean taken = first.kind == Kind.LEASE_ABANDONED;
    String closes =
        returned == 0
            ? "The log shows no later close. "
            : "The log shows that the code later closed "
                + Words.count(returned, "connection")
                + ". ";
    return "%s: the pool %s %s that stayed open too long, from %s. %sThe pool only measures time, so a slow query or a lock wait looks the same (first at %s)."
        .formatted(
            returned == leases.size() ? "Closed late, not a leak" : "Possible connection leak",
            taken ? "took back" : "warned of",
            Words.count(leases.size(), "connection"),
            sites,
            taken ? "" : closes,
            lines.resolve(first.at));
  }

  /** Too few waiters for an incident may still be what the user came about. */
  private static String lockWait(Event wait, Lines lines) {
    String blocker = wait.text(Field.BLOCKED_BY);
    String by = wait.has(Field.BLOCKER_INFERRED) ? ", probably blocked by" : ", blocked by";
    double age = wait.number(Field.AGE_NS, 0);
    return "A session waited for a lock%s%s (%s). That alone does not show that a pool ran out."
        .formatted(
            age > 0 ? " for at least " + Words.duration(age) : "",
            blocker == null ? "" : by + " session " + blocker,
            lines.resolve(wait.at));
  }

  /** With no incident or no times to weigh them by, they would go unmentioned. */
  private static void warnings(Summary summary, Map<Gap.Kind, String> gaps) {
    String said =
        Stream.of(
                Map.entry(
                    "a late timer thread (housekeeper) or a clock jump",
                    summary.logged(Kind.LATE_HOUSEKEEPER, false)),
                Map.entry(
                    "a connection that could not be opened",
                    summary.logged(Kind.CONNECT_END, true)),
                Map.entry("a dead idle connection", summary.logged(Kind.VALIDATION, true)))
            .filter(warning -> warning.getValue() > 0)
            .map(warning -> Words.count(warning.getValue(), "line") + " about " + warning.getKey())
            .collect(Collectors.joining(", "));
    if (!said.isEmpty()) {
      gaps.put(
          Gap.Kind.POOL_WARNINGS,
          "The log has " + said + ". It does not show whether a request was delayed by that.");
    }
  }
}
