package dev.leaselens.report;

import static java.util.stream.Collectors.joining;

import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.AttemptDiagnosis.BlockingLease;
import dev.leaselens.api.AttemptDiagnosis.SqlSent;
import dev.leaselens.api.Cause;
import dev.leaselens.api.Culprit;
import dev.leaselens.api.Phase;
import dev.leaselens.api.Scope;
import dev.leaselens.api.SlotTimes;
import dev.leaselens.api.StampStyle;
import dev.leaselens.api.TimeSpan;
import dev.leaselens.api.Totals;
import dev.leaselens.api.Verdict;
import dev.leaselens.event.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Single values in words. */
public final class Phrases {
  private static final int MOST_NAMED = 3;

  private Phrases() {}

  /** The wall time if the log has one, to be matched to an alert, and else the offset. */
  static String when(TimeSpan span) {
    Instant start = span.shownStart();
    if (start == null) {
      return span.stamps() == StampStyle.NONE
          ? "at an unknown time"
          : Words.duration((double) Math.max(0, span.from())) + " into the log";
    }
    // As its log wrote it, with no date or zone made up.
    // A snapshot stands for the nanosecond before its time.
    String text = start.plusNanos(1).truncatedTo(ChronoUnit.MILLIS).toString();
    int from = span.stamps() == StampStyle.TIME_OF_DAY ? text.indexOf('T') + 1 : 0;
    return span.stamps() == StampStyle.ZONED ? text : text.substring(from).replace("Z", "");
  }

  /** Such as "Only a part of the input is reported: pool a; until 2 s into the log." */
  static String scope(Scope scope) {
    return Stream.of(
            named("source", scope.sources()),
            named("pool", scope.pools()),
            scope.since() == null ? "" : "since " + moment(scope.since()),
            scope.until() == null ? "" : "until " + moment(scope.until()))
        .filter(part -> !part.isEmpty())
        .collect(joining("; ", "Only a part of the input is reported: ", "."));
  }

  private static String named(String noun, List<String> names) {
    return names.isEmpty()
        ? ""
        : noun + (names.size() == 1 ? " " : "s ") + String.join(", ", names);
  }

  /** Not rounded, as it is the user's own figure. */
  private static String moment(Scope.Moment moment) {
    return moment instanceof Scope.Moment.Offset offset
        ? BigDecimal.valueOf(offset.nanos(), 9).stripTrailingZeros().toPlainString()
            + " s into the log"
        : ((Scope.Moment.Wall) moment).instant().toString();
  }

  /** The parts of a heading that there are. */
  static String dotted(@Nullable String... parts) {
    return Stream.of(parts).filter(Objects::nonNull).collect(joining(" · "));
  }

  /** Such as "a, b, c and 4 more". */
  static String few(List<?> all) {
    return all.stream().limit(MOST_NAMED).map(Object::toString).collect(joining(", "))
        + (all.size() > MOST_NAMED
            ? " and " + Words.number(all.size() - MOST_NAMED) + " more"
            : "");
  }

  /** With a capital, unless it begins with a name from the log. */
  public static String summary(Verdict verdict) {
    String text = verdict.summary();
    Culprit culprit = verdict.culprit();
    boolean named = culprit != null && text.startsWith(culprit.site() + " ");
    return named || !text.matches("(?s)[a-z]+,? .*")
        ? text
        : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  static String cause(Cause cause) {
    return cause.title() + " (" + cause.id() + ")";
  }

  public static String phase(Phase phase) {
    return switch (phase) {
      case CONNECT -> "opening a connection";
      case CHECKOUT -> "waiting for the pool";
      case SQL -> "running a query";
      case RESULT -> "reading rows";
      case HELD -> "holding a connection";
      case UNKNOWN -> "at an unknown step";
      case APP -> "in application code";
    };
  }

  /**
   * Such as "147 checkout timeouts, 3 unfinished at the end of the log"; empty if all were only
   * slow.
   */
  public static String failures(Totals totals) {
    StringJoiner words = new StringJoiner(", ");
    totals.failures().forEach((failure, count) -> words.add(Words.count(count, failure.noun())));
    if (totals.unfinished() > 0) {
      words.add(Words.number((double) totals.unfinished()) + " unfinished at the end of the log");
    }
    return words.toString();
  }

  /** Such as "183 waiting for the pool, 10 running a query". */
  static String stalledIn(Totals totals) {
    return totals.stalledIn().entrySet().stream()
        .map(each -> Words.number((double) each.getValue()) + " " + phase(each.getKey()))
        .collect(joining(", "));
  }

  /** Such as "96% idle in a transaction; 3% running SQL". */
  static String shares(SlotTimes slots) {
    StringJoiner line = new StringJoiner("; ");
    slots.shares().forEach((state, share) -> line.add(Words.percent(share) + " " + state.label()));
    return line.toString();
  }

  /**
   * By its route or else its code, which tell more than an id does. The id leads to its timeline.
   */
  static String request(AttemptDiagnosis attempt) {
    String id = attempt.request() + (attempt.number() > 1 ? ", attempt " + attempt.number() : "");
    String name =
        attempt.route() != null || attempt.site() == null
            ? attempt.route()
            : Shortener.sentence(attempt.site());
    return name == null ? id : name + " (" + id + ")";
  }

  /** Who held a connection: the code, and its request or else the id of that loan in the log. */
  static String holder(BlockingLease blocker) {
    String id =
        blocker.request() == null ? "lease_id " + blocker.lease() : "request " + blocker.request();
    return blocker.site() == null ? id : blocker.site() + ", " + id;
  }

  /** How an attempt ended, telling the kinds of timeout and cancellation apart. */
  public static String outcome(AttemptDiagnosis attempt) {
    return attempt.failure() != null ? attempt.failure().noun() : Words.id(attempt.outcome());
  }

  /** Whether it sent SQL and, beside a slow query log, whether that has or should have an entry. */
  public static String sqlSent(AttemptDiagnosis attempt) {
    String sent = Words.id(attempt.sqlSent());
    if (!attempt.slowLog().given() || attempt.sqlSent() == SqlSent.NO) {
      return sent;
    } else if (attempt.slowLog().entry() != null) {
      return sent + ", in slow log";
    }
    return sent
        + (attempt.slowLog().expected() == null ? ", not in slow log" : ", missing from slow log");
  }
}
