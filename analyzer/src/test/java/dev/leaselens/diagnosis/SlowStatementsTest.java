package dev.leaselens.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Holder;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Traffic;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Slow, blocked, or all slowed together. All logs are simulated. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3})
class SlowStatementsTest {
  private static final String ORDERS = "Orders.place";
  private static final String WRITE = "UPDATE stock SET n = 1";
  private final long seed;
  private final Traffic traffic;

  SlowStatementsTest(long seed) {
    this.seed = seed;
    traffic = new Traffic(seed, 12);
  }

  private Result from4To7Seconds(Traffic.Change change) {
    return Run.report(traffic.queries(4000, 7000, change).log());
  }

  @Test
  void readsThatEndTogetherWhileOthersRunWaitedForALock() {
    Result result =
        from4To7Seconds((site, at, usual) -> site.equals(ORDERS) ? 7000 - at + usual : usual);

    assertThat(result.verdicts()).containsExactly("lock_wait");
    assertThat(result.culprit()).isEqualTo(ORDERS);
    assertThat(result.json().toString()).doesNotContain("EXPLAIN");
  }

  @Test
  void withNoOthersRunningItMayBeTheServerOrTheNetwork() {
    Result result = from4To7Seconds((site, at, usual) -> 7000 - at + usual);

    assertThat(result.verdicts()).containsExactly("undetermined");
    assertThat(result.summary()).contains("ended together");
    assertThat(result.json().toString()).contains("pg_blocking_pids").doesNotContain("EXPLAIN");
  }

  @Test
  void readsThatEndAsFarApartAsTheyBeganAreSlow() {
    Result result = from4To7Seconds((site, at, usual) -> site.equals(ORDERS) ? 25 * usual : usual);

    assertThat(result.verdicts()).containsExactly("long_sql");
    assertThat(result.status("database_slowdown")).isEqualTo("refuted");
    assertThat(result.cause("long_sql").get("next_steps").toString()).contains("EXPLAIN");
  }

  @Test
  void aLookupThatUsuallyTakesAMillisecondNeedsNoExplain() {
    traffic.queries(0, 10_000, (site, at, usual) -> usual / 40);

    Result result =
        from4To7Seconds((site, at, usual) -> site.equals(ORDERS) ? 25 * usual : usual / 40);

    assertThat(result.verdicts()).containsExactly("long_sql");
    assertThat(result.json().toString()).doesNotContain("EXPLAIN");
  }

  @Test
  void aQuickQueryThatNeverEndsIsNotCalledSlow() {
    Log log =
        traffic.queries(4000, 10_000, (site, at, usual) -> site.equals(ORDERS) ? 1e6 : usual).log();

    assertThat(Run.report(log.losing(event -> event.get("mono_ns").asLong() > 10e9)).verdicts())
        .containsExactly("undetermined");
  }

  @ParameterizedTest
  @CsvSource({"10, 0, points to the database server.", "1, 400, fixed delay"})
  void allQueriesSlowedByAFactorOrADelay(int factor, int delay, String words) {
    Traffic.Change unlike = (site, at, usual) -> site.equals(ORDERS) ? usual / 4 : usual;
    traffic.queries(0, 10_000, unlike);

    Result result =
        from4To7Seconds((site, at, usual) -> factor * unlike.length(site, at, usual) + delay);

    assertThat(result.verdicts()).containsExactly("database_slowdown");
    assertThat(result.summary()).contains(words);
  }

  @ParameterizedTest
  @CsvSource({"1200, database_slowdown", "0, undetermined"})
  void aSlowTestBeforeEachLoanIsTheNetworkOnlyIfQueriesAreSlowToo(int delay, String verdict) {
    Traffic wide = new Traffic(seed, 500).testingFor(ms -> ms >= 4000 && ms < 7000 ? 600 : 1);

    Result result = Run.report(wide.queries(4000, 7000, (site, at, usual) -> usual + delay).log());

    assertThat(result.verdicts()).containsExactly(verdict);
  }

  @ParameterizedTest
  @CsvSource({"1, database_slowdown", "10, undetermined"})
  void slowQueriesAreNotTheServerIfTheWorkBetweenThemSlowedToo(int factor, String verdict) {
    for (String site : List.of("Catalog.find", ORDERS, "Reports.monthly")) {
      String query = Traffic.queryOf(site);
      traffic.fault(site, 4000, 7000, lease -> lease.sql(400, query).idle(30 * factor));
      traffic.fault(site, 0, 10_000, lease -> lease.sql(40, query).idle(30));
    }

    assertThat(Run.report(traffic.log()).verdicts()).containsExactly(verdict);
  }

  private static void writes(Holder lease, double write, double work, double commit) {
    lease.write("tx_begin").sql(write, WRITE).idle(work).sql(commit, "COMMIT").write("tx_end");
  }

  /** From 4 to 7 seconds, orders come far more often. Together the rows serve one in 25 ms. */
  private Result hotRows(int rows, boolean autoCommit, double ownWork) {
    Random random = new Random(seed);
    double[] free = new double[rows];
    traffic.share(ORDERS, ms -> ms >= 4000 && ms < 7000 ? 0.9 : 0.1).surge(4000, 7000, 1.2);
    traffic.fault(
        ORDERS,
        0,
        10_000,
        lease -> {
          int row = random.nextInt(rows);
          double wait = Math.max(0, free[row] - lease.now());
          free[row] = lease.now() + wait + 25 * rows;
          if (autoCommit) {
            lease.sql(wait + 25 * rows, WRITE);
          } else {
            writes(lease, wait + ownWork, 25 * rows - ownWork - 1, 1);
          }
        });
    return Run.report(traffic.log());
  }

  @ParameterizedTest
  @CsvSource({"1, the same row", "2, the same few rows", "4, the same few rows"})
  void transactionsThatTakeTurnsWaitedForALock(int rows, String words) {
    Result result = hotRows(rows, false, 1);

    assertThat(result.verdicts()).containsExactly("lock_wait");
    assertThat(result.cause("lock_wait").get("next_steps").toString()).contains(words);
  }

  @ParameterizedTest
  @CsvSource({"1, queued for the same row", "3, queued for the same few rows"})
  void withoutTransactionsTheirPaceOnlyCastsDoubt(int rows, String words) {
    assertThat(hotRows(rows, true, 0).summary()).contains("Undetermined", words);
  }

  @Test
  void whereAllTablesQueueForAProxysThreeConnectionsItIsNoLock() {
    PriorityQueue<Double> free = new PriorityQueue<>(List.of(0.0, 0.0, 0.0));
    traffic.share(ORDERS, ms -> 0.9).rate(ms -> ms >= 4000 && ms < 7000 ? 1 : 0.1);
    for (String site : List.of("Catalog.find", ORDERS)) {
      traffic.fault(
          site,
          0,
          40_000,
          lease -> {
            double wait = Math.max(0, free.remove() - lease.now());
            lease
                .write("tx_begin")
                .sql(wait + 1, site.equals(ORDERS) ? WRITE : "DELETE FROM carts");
            free.add(lease.idle(73).sql(1, "COMMIT").write("tx_end").now());
          });
    }

    assertThat(Run.report(traffic.lasting(40_000).log()).verdicts())
        .isNotEmpty()
        .doesNotContain("lock_wait");
  }

  @Test
  void aWriteWithMuchWorkOfItsOwnHidesWhenItGotItsLock() {
    assertThat(hotRows(3, false, 73).summary()).contains("Undetermined", "the same few rows");
  }

  @Test
  void writesAtThatPaceThatGoOnAtAnyTimeAreSlow() {
    Random random = new Random(seed);
    Traffic wide = new Traffic(seed, 30).rate(ms -> 1.5).share(ORDERS, ms -> 0.9);
    wide.fault(ORDERS, 4000, 7000, lease -> writes(lease, 800 + random.nextInt(400), 200, 1));
    wide.fault(ORDERS, 0, 10_000, lease -> writes(lease, 1, 200, 1));

    assertThat(Run.report(wide.log()).verdicts()).containsExactly("long_sql");
  }

  @Test
  void slowWritesThatCommitAtOnceHandNothingOver() {
    traffic.fault(ORDERS, 4000, 7000, lease -> writes(lease, 1000 + lease.now() % 500, 0, 1));
    traffic.fault(ORDERS, 0, 10_000, lease -> writes(lease, 1, 0, 1));

    assertThat(Run.report(traffic.log()).verdicts()).containsExactly("long_sql");
  }

  @Test
  void slowWritesWhoseTransactionsOverlapAreSlow() {
    traffic.fault(ORDERS, 4000, 7000, lease -> writes(lease, 1000 + lease.now() % 500, 23, 1));
    traffic.fault(ORDERS, 0, 10_000, lease -> writes(lease, 1, 23, 1));

    assertThat(Run.report(traffic.log()).verdicts()).containsExactly("long_sql");
  }

  @ParameterizedTest
  @CsvSource({"Orders.place Reports.monthly, database_slowdown", "Orders.place, undetermined"})
  void slowCommitsPointToTheServerIfSeveralSitesHaveThem(String sites, String verdict) {
    for (String site : sites.split(" ", -1)) {
      traffic.fault(site, 4000, 7000, lease -> writes(lease, 20, 1, 700 + lease.now() % 500));
      traffic.fault(site, 0, 10_000, lease -> writes(lease, 20, 1, 10));
    }

    Result result = Run.report(traffic.log());

    assertThat(result.verdicts()).containsExactly(verdict);
    assertThat(result.summary()).containsIgnoringCase("commits");
  }

  @ParameterizedTest
  @CsvSource({"timeout, undetermined", "ok, long_sql"})
  void aQuickQueryThatNowTimesOutMayHaveWaitedForALock(String outcome, String verdict) {
    String query = Traffic.queryOf(ORDERS);
    traffic.fault(ORDERS, 4000, 7000, lease -> lease.sql(1000, query, "outcome", outcome));
    traffic.fault(ORDERS, 0, 10_000, lease -> lease.sql(2, query));

    assertThat(Run.report(traffic.log()).verdicts()).containsExactly(verdict);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 700, arrival_overload", "0.03, 20000, long_sql"})
  void moreCallsOfAQueryThatAlwaysTakesLongDoNotMakeItSlow(double share, int ms, String verdict) {
    traffic.lasting(40_000).share(ORDERS, at -> at >= 20_000 && at < 30_000 ? share : 0.03);
    traffic.queries(0, 40_000, (site, at, usual) -> site.equals(ORDERS) ? 700 : usual / 4);
    traffic.queries(20_000, 30_000, (site, at, usual) -> site.equals(ORDERS) ? ms : usual / 4);

    assertThat(Run.report(traffic.log()).verdicts()).containsExactly(verdict);
  }

  @ParameterizedTest
  @CsvSource({"2, open", "1, refuted"})
  void moreRequestsAreNotRuledOutWhereTheyMayHaveSlowedTheServer(int times, String status) {
    traffic.surge(4000, 7000, times);

    assertThat(from4To7Seconds((site, at, usual) -> 10 * usual).status("arrival_overload"))
        .isEqualTo(status);
  }

  @Test
  void twoSlowQueriesOfThreeAreNotTheServer() {
    assertThat(
            from4To7Seconds((site, at, usual) -> site.equals(ORDERS) ? usual : 15 * usual)
                .verdicts())
        .containsExactly("long_sql");
  }
}
