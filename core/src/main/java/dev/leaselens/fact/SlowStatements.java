package dev.leaselens.fact;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Cite;
import dev.leaselens.api.SlotState;
import dev.leaselens.event.SqlShape;
import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells blocked statements from slow ones. Slow ones end as far apart as they began. Those that
 * something held back began apart, and end together when it lets go.
 */
final class SlowStatements {
  /** Ends count as together within this part of the spread of the starts. */
  private static final double TOGETHER = 1.0 / 3;

  /**
   * And within this part of how long they stood, as two ends are often near each other by chance.
   */
  private static final double MOMENT = 0.1;

  /** This part at each end of a range is left out: one unrelated statement must not set it. */
  private static final int OUTERMOST = 5;

  /** Statements that were running at one instant. */
  record Group(List<Segment> members) {
    double size() {
      return members.size();
    }

    double time() {
      return (double) members.stream().mapToLong(Segment::length).sum();
    }

    double spread(ToLongFunction<Segment> time) {
      return members.size() < 2 ? Double.NaN : (double) (bound(time, true) - bound(time, false));
    }

    long bound(ToLongFunction<Segment> time, boolean last) {
      long[] times = members.stream().mapToLong(time).sorted().toArray();
      int outliers = times.length / OUTERMOST;
      return times[last ? times.length - 1 - outliers : outliers];
    }

    /** The spread of that time, as a share of their mean length. */
    double relativeSpread(ToLongFunction<Segment> time) {
      return spread(time) / (time() / members.size());
    }

    double endsOverStarts() {
      return spread(Segment::to) / spread(Segment::from);
    }

    boolean wasBlocked() {
      return endsOverStarts() <= TOGETHER && relativeSpread(Segment::to) <= MOMENT;
    }

    Group only(Predicate<Segment> condition) {
      return new Group(members.stream().filter(condition).toList());
    }

    Set<String> statements() {
      return members.stream()
          .map(Segment::sql)
          .filter(Objects::nonNull)
          .collect(Collectors.toSet());
    }

    List<Cite> cites(Source source) {
      return members.stream().limit(3).map(each -> source.cite(each.line(), each.from())).toList();
    }
  }

  /** How many statements came and went while a group stood: other ones, and the group's own. */
  record Meanwhile(int others, int same) {}

  /** Longest first. */
  final Group all;

  /** Those that never got an answer: they lost their connection, or ran until the log ended. */
  final Group unanswered;

  /** Of those that ended, the group with the most time; empty if none did. */
  final Group largest;

  /** The largest group that was blocked; empty if none was. */
  final Group blocked;

  /** The groups of those that ended, the one with the most time first. */
  private final List<Group> groups = new ArrayList<>();

  private final IncidentData in;
  private @Nullable Meanwhile meanwhile;
  private @Nullable Turns turns;

  SlowStatements(IncidentData in) {
    this.in = in;
    all = new Group(List.copyOf(in.tally.slowStatements.descendingSet()));
    unanswered =
        all.only(
            each -> each.mark() == Segment.Mark.BROKEN || each.mark() == Segment.Mark.NEVER_ENDED);
    List<Segment> rest =
        new ArrayList<>(all.only(each -> each.mark() != Segment.Mark.NEVER_ENDED).members());
    while (!rest.isEmpty()) {
      // Late in the longest one's time, so that those which joined it are among them.
      Segment longest = rest.get(0);
      long instant = longest.to() - Math.max(1, Math.round(MOMENT * (double) longest.length()));
      Predicate<Segment> running = each -> each.from() <= instant && each.to() > instant;
      groups.add(new Group(rest).only(running.or(longest::equals)));
      rest.removeIf(running.or(longest::equals));
    }
    groups.sort(Comparator.comparingDouble(Group::time).reversed());
    largest = groups.stream().findFirst().orElse(new Group(List.of()));
    blocked = groups.stream().filter(Group::wasBlocked).findFirst().orElse(new Group(List.of()));
  }

  /** Whether it is known, and neither begins nor ends a transaction. */
  static boolean isOrdinary(@Nullable String sql) {
    return sql != null && !SqlShape.begins(sql) && !SqlShape.endsTransaction(sql);
  }

  static int tables(Collection<String> statements) {
    return (int)
        statements.stream()
            .filter(SlowStatements::isOrdinary)
            .map(SqlShape::subject)
            .distinct()
            .count();
  }

  static boolean takesLocks(Segment statement) {
    return statement.sql() != null && SqlShape.takesLocks(statement.sql());
  }

  static boolean locks(String table, Segment statement) {
    return takesLocks(statement) && SqlShape.subject(requireNonNull(statement.sql())).equals(table);
  }

  /** Empty unless the statement that is blamed takes locks, and enough others went ahead of it. */
  Optional<Turns> turns() {
    turns = turns != null ? turns : Turns.of(in).orElse(null);
    return Optional.ofNullable(turns).filter(Turns::areEnough);
  }

  double blockedShare() {
    return groups.stream().filter(Group::wasBlocked).mapToDouble(Group::time).sum()
        / Math.max(1, all.time());
  }

  /** What ran quickly while {@link #blocked} stood. Call it only if that has members. */
  Meanwhile meanwhile() {
    if (meanwhile == null) {
      long quick = Math.round(MOMENT * blocked.time() / blocked.members.size());
      // From the second start on, as the first may have been slow for a reason of its own.
      long from =
          blocked.members.stream().mapToLong(Segment::from).sorted().skip(1).min().orElseThrow();
      long to = blocked.bound(Segment::to, false) - quick;
      Set<String> own = blocked.statements();
      int[] counts = new int[2];
      in.leases(
          from,
          to,
          lease -> {
            for (Segment each : lease.segments()) {
              boolean answered =
                  each.state() == SlotState.SQL && each.mark() != Segment.Mark.BROKEN;
              if (answered && each.from() > from && each.to() < to && each.length() < quick) {
                counts[own.contains(each.sql()) ? 1 : 0]++;
              }
            }
          });
      meanwhile = new Meanwhile(counts[0], counts[1]);
    }
    return meanwhile;
  }
}
