package dev.leaselens.fact;

import static dev.leaselens.event.Majority.isMost;
import static dev.leaselens.fact.Capability.CALM;
import static dev.leaselens.fact.Capability.LOCKS;
import static dev.leaselens.fact.Capability.SLOW_LOG;
import static dev.leaselens.fact.Capability.SPANS;
import static dev.leaselens.fact.Capability.TRAFFIC;
import static java.util.Objects.requireNonNull;

import dev.leaselens.event.SqlShape;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Segment;
import dev.leaselens.profile.Holding;
import dev.leaselens.sql.TransactionControl;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The facts that tell kinds of slow statement apart: slow work, a lock, a slow server, a dead
 * socket.
 */
final class StatementFacts extends FactGroup<IncidentData> {
  /** Less added time than this part of the slots is too little to take shares of. */
  private static final double LEAST_ADDED = 0.1;

  /**
   * A statement was let go by a holder if it ended within one such part of its length after that.
   */
  private static final int JUST_AFTER = 4;

  StatementFacts() {
    share(
            "sql.broken",
            "The share of added statement time in statements that ended in a connection error.")
        .needs(TRAFFIC)
        .is(in -> ofAdded(in, Segment.Mark.BROKEN));
    share("sql.unanswered", "The same, with the statements that never ended.")
        .needs(TRAFFIC)
        .is(in -> ofAdded(in, Segment.Mark.BROKEN, Segment.Mark.NEVER_ENDED));
    share(
            "sql.cut_short",
            "The share of the slow statements' time in those that failed or timed out.")
        .is(StatementFacts::cutShort);
    share("sql.commits", "The share of added statement time in commits.")
        .is(StatementFacts::commits);
    count("sql.commit_sites", "The sites whose leases spent most of their time in commits.")
        .is(StatementFacts::commitSites);
    share(
            "sql.one_at_a_time",
            "While a slow write stood, and five or more to its table went ahead: the share of the time in which exactly one transaction was past its write.")
        .is(in -> ofTurns(in, Turns::oneAtATime));
    share(
            "sql.handed_over",
            "Of those that went ahead after a wait, the share that went on just as another transaction ended; at most the share of the time in which any was past its write.")
        .is(in -> ofTurns(in, Turns::handedOver));
    ratio(
            "sql.pace",
            "That write's time for each that went ahead, over the culprit's usual hold. Near 1 in a queue for one row, and less with more rows.")
        .is(in -> ofTurns(in, Turns::pace));
    count("sql.stuck_kinds", "Different fingerprints among those statements.")
        .needs(TRAFFIC, Capability.SQL)
        .is(ofUnanswered(group -> group.statements().size()));
    count("sql.stuck_tables", "Different tables among them.")
        .needs(TRAFFIC, Capability.SQL)
        .is(ofUnanswered(group -> SlowStatements.tables(group.statements())));
    share("sql.stuck_spread", "The time over which they began, as a share of how long they hung.")
        .is(ofUnanswered(group -> group.relativeSpread(Segment::from)));
    ratio(
            "sql.end_spread",
            "For the slow statements that ran at one time: the spread of their ends over that of their starts. Small when they were let go together.")
        .is(in -> cited(in.slow.largest.endsOverStarts(), in.slow.largest, in));
    share(
            "sql.end_gap",
            "Where nearly all slow statements ran at one time and take locks: the spread of their ends, as a share of their length.")
        .is(StatementFacts::endGap);
    share(
            "sql.blocked",
            "The share of the slow statements' time in those that began apart and ended together.")
        .is(in -> cited(in.slow.blockedShare(), in.slow.blocked, in));
    count("sql.blocked_count", "How many they were, in the largest such group.")
        .is(ofBlocked(slow -> slow.blocked.size()));
    share("sql.blocked_locking", "The share of those that take locks.")
        .is(
            ofBlocked(
                slow ->
                    slow.blocked.only(SlowStatements::takesLocks).size() / slow.blocked.size()));
    count("sql.others_ran", "Other statements that began and ended quickly while those stood.")
        .is(ofBlocked(slow -> slow.meanwhile().others()));
    ratio(
            "sql.same_ran",
            "Quick runs of the same statements meanwhile, over the number that stood.")
        .is(ofBlocked(slow -> slow.meanwhile().same() / slow.blocked.size()));
    count("sql.compared", "Different statements that ran in the incident and have a baseline.")
        .is(in -> Reading.of(in.tally.statements.size()));
    count(
            "sql.slowed",
            "Those of them that took twice their usual time or more, and once three times.")
        .is(in -> in.cited(in.slowdown.slowed.size(), Holding.SQL));
    count("sql.slowed_tables", "Different tables among those.")
        .is(in -> in.cited(in.slowdown.tables(), Holding.SQL));
    share(
            "sql.slowed_together",
            "The share of added statement time that one factor or one delay, common to nearly all runs, explains.")
        .is(StatementFacts::slowedTogether);
    ratio("sql.slowed_factor", "That factor, if it fits clearly better than a delay.")
        .is(in -> in.cited(in.slowdown.factor(), Holding.SQL));
    duration("sql.slowed_delay", "That delay, if it fits clearly better than a factor.")
        .is(in -> in.cited(in.slowdown.delay(), Holding.SQL));
    count("locks.samples", "Samples in which the server saw a leased connection wait for a lock.")
        .is(in -> in.seen(in.tally.lockSamples().count, in.tally.lockSamples(), LOCKS));
    share(
            "locks.behind_idle",
            "The share of those whose lock was held by an idle lease of this process.")
        .is(
            in ->
                in.noted(
                    What.LOCK_BEHIND_IDLE_LEASE, sum -> sum.count / in.tally.lockSamples().count));
    share(
            "locks.share",
            "Of the server's answers about slow statements, those that saw a lock wait. Unknown below three.")
        .is(in -> in.wasAsked() ? in.noted(What.ASKED, NoteSum::mean) : Reading.none());
    share(
            "slowlog.few_rows",
            "Slot time of statements that take locks, and that the slow query log shows to have examined ten rows or fewer.")
        .needs(SLOW_LOG)
        .is(in -> in.cited(in.tally.time(Segment.Mark.FEW_ROWS) / in.slotTime(), Holding.SQL));
    share(
            "spans.locking",
            "Of the slow statements that spans or the slow query log show, the share that take locks.")
        .needs(SPANS)
        .is(in -> ofSlow(in, SlowStatements::takesLocks));
    share(
            "spans.behind_idle",
            "Of the slow statements, in any input, the share that lock the table that an idle transaction had locked, and that ended just as it went on.")
        .is(StatementFacts::behindIdle);
  }

  private static Reading cited(double value, SlowStatements.Group group, IncidentData in) {
    return Reading.of(value, group.cites(in.source));
  }

  private static Function<IncidentData, Reading> ofUnanswered(
      ToDoubleFunction<SlowStatements.Group> figure) {
    return in -> cited(figure.applyAsDouble(in.slow.unanswered), in.slow.unanswered, in);
  }

  private static Function<IncidentData, Reading> ofBlocked(
      ToDoubleFunction<SlowStatements> figure) {
    return in ->
        in.slow.blocked.size() == 0
            ? Reading.none()
            : cited(figure.applyAsDouble(in.slow), in.slow.blocked, in);
  }

  private static Reading ofSlow(IncidentData in, Predicate<Segment> condition) {
    SlowStatements.Group some = in.slow.all.only(condition);
    return some.size() == 0 ? Reading.none() : cited(some.size() / in.slow.all.size(), some, in);
  }

  private static Reading cutShort(IncidentData in) {
    SlowStatements.Group failed = in.slow.all.only(each -> each.mark() == Segment.Mark.FAILED);
    return cited(failed.time() / in.slow.all.time(), failed, in);
  }

  private static Reading ofTurns(IncidentData in, ToDoubleFunction<Turns> figure) {
    return in.cited(in.slow.turns().map(figure::applyAsDouble).orElse(Double.NaN), Holding.SQL);
  }

  private static Reading commits(IncidentData in) {
    double added =
        in.tally.statements.values().stream()
            .filter(use -> isCommit(use.sql))
            .mapToDouble(StatementUse::added)
            .sum();
    return in.cited(added / Math.max(added, in.added.in(Holding.SQL)), Holding.SQL);
  }

  private static boolean isCommit(@Nullable String sql) {
    TransactionControl control = TransactionControl.of(sql);
    return control != null && control.commits();
  }

  private static Reading commitSites(IncidentData in) {
    int sites = 0;
    for (SiteUse use : in.tally.sites.bySite.values()) {
      double commits = 0;
      for (var statement : use.bySql.entrySet()) {
        commits += isCommit(statement.getKey()) ? statement.getValue()[Holding.SQL.ordinal()] : 0;
      }
      sites += isMost((long) commits, (long) use.in(Holding.ANY)) ? 1 : 0;
    }
    return in.cited(sites, Holding.SQL);
  }

  private static Reading ofAdded(IncidentData in, Segment.Mark... marks) {
    Reading added = in.shares.ofUnusual(Holding.SQL);
    double whole = Math.max(LEAST_ADDED * in.slotTime(), in.added.in(Holding.SQL));
    double nanos = Stream.of(marks).mapToDouble(in.tally::time).sum();
    return added.isKnown() ? cited(Math.min(1, nanos / whole), in.slow.unanswered, in) : added;
  }

  private static Reading endGap(IncidentData in) {
    SlowStatements.Group locking = in.slow.largest.only(SlowStatements::takesLocks);
    return Shares.isMuch(1 - locking.time() / in.slow.all.time())
        ? Reading.none()
        : cited(locking.relativeSpread(Segment::to), locking, in);
  }

  private static Reading slowedTogether(IncidentData in) {
    return in.tally.statements.isEmpty()
        ? new Reading.Unknown(CALM)
        : in.cited(in.slowdown.share(), Holding.SQL);
  }

  private static Reading behindIdle(IncidentData in) {
    Segment idle =
        in.blaming(Holding.TRANSACTION).first().flatMap(Blame::longestWithLocks).orElse(null);
    if (idle == null) {
      return Reading.none();
    }
    String table = SqlShape.subject(requireNonNull(idle.sql()));
    return ofSlow(
        in,
        statement ->
            SlowStatements.locks(table, statement)
                && statement.to() >= idle.to()
                && statement.to() - idle.to() < statement.length() / JUST_AFTER
                && isMost(idle.length(), statement.length()));
  }
}
