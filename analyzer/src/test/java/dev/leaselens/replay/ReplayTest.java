package dev.leaselens.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leaselens.testing.Holder;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Traffic;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where it can, a test holds a prediction against the same simulated traffic, run again. */
class ReplayTest {
  private static Run run(Object log, Object... options) {
    Object[] args = Stream.concat(Stream.of("replay", "-"), Stream.of(options)).toArray();
    return Run.withInput(log.toString().getBytes(UTF_8), args);
  }

  private static JsonNode replay(Object log, Object... options) {
    Run run = run(log, Stream.concat(Stream.of("--format=json"), Stream.of(options)).toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return Run.parse(run.out()).at("/pools/0");
  }

  private static double figure(JsonNode pool, String path) {
    assertThat(pool.at(path).isNumber()).as(pool.toPrettyString()).isTrue();
    return pool.at(path).asDouble();
  }

  private static double timeouts(JsonNode pool, String which) {
    return figure(pool, "/predicted/timeout_share/" + which);
  }

  private static double waitMs(JsonNode pool, String which) {
    return figure(pool, "/predicted/mean_wait_ns/" + which) / 1e6;
  }

  private static String assumptions(JsonNode pool) {
    return pool.get("assumptions").toString();
  }

  private static void comesTrue(JsonNode said, Log rerun) {
    JsonNode real = replay(rerun, "--load=0.01");
    assertThat(timeouts(said, "expected"))
        .isCloseTo(figure(real, "/recorded/timeout_share"), within(0.05));
    assertThat(waitMs(said, "expected"))
        .isCloseTo(figure(real, "/recorded/mean_wait_ns") / 1e6, within(30.0));
  }

  private static Log surge(int capacity, double load) {
    return new Traffic(1, capacity).rate(ms -> load * (ms > 3000 && ms < 7000 ? 4 : 1)).log();
  }

  /** Each query needs one lock, which its holder keeps while it is idle afterwards. */
  private static Log hotRow(int capacity, double query, double idle) {
    double[] free = {0};
    Traffic traffic = new Traffic(1, capacity).rate(ms -> ms > 3000 && ms < 7000 ? 2.5 : 0.6);
    traffic.queries(
        0,
        Double.MAX_VALUE,
        (site, at, usual) -> {
          double done = Math.max(at, free[0]) + query * usual / 40;
          free[0] = done + idle;
          return done - at;
        });
    return traffic.idleAfterQueries(idle).log();
  }

  private static String oneSite(Log log) {
    return log.edited(
        event -> {
          if (event.has("site")) {
            event.put("site", "Stock.take");
          }
        });
  }

  private static Log remoteCall() {
    return new Traffic(1)
        .fault("Orders.place", 3000, 7000, lease -> lease.inTransaction(600))
        .log();
  }

  @ParameterizedTest
  @CsvSource({"8, 1", "20, 1", "3, 1", "6, 0.5", "6, 1.5"})
  void anotherSizeOrLoadComesOutAsARerunDoes(int capacity, double load) {
    comesTrue(replay(surge(6, 1), "--capacity", capacity, "--load", load), surge(capacity, load));
  }

  @Test
  void addedCallsDoNotComeAtTheSameMomentAsTheRecordedOnes() {
    Log log = new Log(1, 100);
    for (int i = 0; i < 200; i++) {
      log.holder("r" + i, 100 * i, "Shop.find").sql(10, "SELECT 1").done();
    }

    assertThat(waitMs(replay(log, "--load", 2), "expected")).isBetween(0.1, 2.0);
  }

  @ParameterizedTest
  @CsvSource({"0.1, false", "10, true"})
  void onlyAFixThatEndsNotableIdleTimeMayAlsoSpeedUpOthersStatements(double idle, boolean may) {
    Log log = new Log(1, 1000);
    for (int i = 0; i < 100; i++) {
      log.holder("a" + i, 500 * i, "Stock.take")
          .sql(20, "UPDATE stock SET n = 1")
          .idle(idle)
          .done();
      double slow = i == 0 ? 1 : 100;
      log.holder("b" + i, 500 * i + 100, "Shop.find").sql(slow, "SELECT 1").done();
      log.asks("c" + i, 1, 500 * i + 100, "Shop.list").granted(500 * i + 100.1 + slow).done();
    }

    assertThat(waitMs(replay(log, "--fix", "Stock"), "low") < 5).isEqualTo(may);
  }

  @Test
  void addedCallsDoNotJoinARecordedBurst() {
    Log log = new Log(2, 100);
    for (int i = 0; i < 400; i++) {
      log.holder("r" + i, i / 2 * 200, "Shop.find").sql(10, "SELECT 1").done();
    }

    assertThat(waitMs(replay(log, "--load", 2), "expected")).isLessThan(1);
  }

  @ParameterizedTest
  @CsvSource({"9, false", "9.8, true"})
  void theWorstCaseHasSlightlyLongerHolds(double hold, boolean queues) {
    Log log = new Log(2, 100);
    for (int i = 0; i < 100; i++) {
      log.holder("r" + i, 10 * i, "Shop.find").sql(hold, "SELECT 1").done();
    }

    JsonNode pool = replay(log, "--capacity", 1);

    assertThat(waitMs(pool, "expected")).isZero();
    assertThat(waitMs(pool, "high") > 0).isEqualTo(queues);
  }

  @Test
  void aWorkerWhoseCallsTakeNoTimeDoesNotRepeatThemForEver() {
    Log log = new Log(1, 0);
    for (int i = 0; i < 400; i++) {
      String thread = i % 2 == 0 ? "slow" : "quick";
      int grant = 10 * ((i + 1) / 2);
      int asked = i % 2 == 0 ? grant : grant - 10;
      log.at(asked, "checkout_start", "lease_id", i, "site", thread, "thread", thread);
      log.at(grant, "checkout_end", "lease_id", i, "outcome", "ok");
      log.at(i % 2 == 0 ? grant + 10 : grant, "checkin", "lease_id", i);
    }

    assertThat(waitMs(replay(log, "--capacity", 2), "expected")).isZero();
  }

  @Test
  void aTestOfEachConnectionTakesItsSlotToo() {
    JsonNode pool = replay(new Traffic(1, 20).testingFor(ms -> 40).log(), "--capacity", 3);

    comesTrue(pool, new Traffic(1, 3).testingFor(ms -> 40).log());
    assertThat(timeouts(pool, "low")).isGreaterThan(0.1);
  }

  /** Every other call needs a table that is locked from 3 s to 7 s, or is slow by itself. */
  private static Log lockedTable(int capacity, boolean together) {
    int[] calls = {0};
    Traffic.Change lock =
        (site, at, usual) ->
            calls[0]++ % 2 == 1 ? usual : together ? 7000 - at + usual / 100 : 30 * usual;
    return new Traffic(1, capacity).queries(3000, 7000, lock).log();
  }

  @Test
  void aLockThatFilledThePoolFillsALargerOneToo() {
    JsonNode pool = replay(lockedTable(6, true), "--capacity", 40);

    comesTrue(pool, lockedTable(40, true));
    assertThat(assumptions(pool)).contains("stood still");
    assertThat(assumptions(replay(lockedTable(6, false), "--capacity", 40)))
        .doesNotContain("stood still");
  }

  @ParameterizedTest
  @CsvSource({"50, true", "200, false"})
  void leasesThatWereMostlyIdleDidNotStandStill(int idle, boolean stood) {
    Log log = new Log(2, 100).calm(1, 100);
    log.holder("A", 600, "S").sql(100, "SELECT 1").idle(idle).done();
    log.holder("B", 600, "S").sql(100, "SELECT 1").idle(idle).done();

    assertThat(assumptions(replay(log)).contains("stood still")).isEqualTo(stood);
  }

  /** A request each 10 ms takes a connection, and after that pause another. */
  private static Log twoInARow(double pause) {
    Log log = new Log(100, 5);
    for (int i = 0; i < 300; i++) {
      double again = 10 * i + 10 + pause;
      log.holder("r" + i, 10 * i, "Auth.check").sql(9, "SELECT 1").write("checkin");
      log.checkout("r" + i, 1, again, "Shop.find").granted(again).sql(100, "SELECT 2").done();
    }
    return log;
  }

  @Test
  void aRequestStopsAtItsFirstTimeoutUnlessItsNextCallComesMuchLater() {
    JsonNode soon = replay(twoInARow(1), "--capacity", 1);
    JsonNode late = replay(twoInARow(2001), "--capacity", 1);

    assertThat(assumptions(soon)).contains("stops at its first timeout");
    assertThat(assumptions(late)).doesNotContain("stops at its first timeout");
    assertThat(timeouts(soon, "expected")).isNotCloseTo(timeouts(late, "expected"), within(0.03));
  }

  @ParameterizedTest
  @CsvSource({"0, false", "2000, true"})
  void theTableFixesNoCodeThatRanOnlyInTheStartUp(double from, boolean fixed) {
    Log log = new Log(4, 100).calm(1000, 1000);
    log.holder("migrate", from, "Schema.migrate").sql(1, "SELECT 1").idle(900).done();

    assertThat(run(log).out().contains("Schema.migrate fixed")).isEqualTo(fixed);
  }

  @Test
  void aLongerTimeoutTradesTimeoutsForWaits() {
    JsonNode pool = replay(surge(6, 1), "--timeout", "10s");

    assertThat(timeouts(pool, "high")).isZero();
    assertThat(waitMs(pool, "low")).isGreaterThan(3 * figure(pool, "/recorded/mean_wait_ns") / 1e6);
  }

  @Test
  void pastTheConcurrencyThatTheLogShowsTheRangeCoversADatabaseAtItsLimit() {
    JsonNode larger = replay(surge(6, 1), "--capacity", 20);
    JsonNode smaller = replay(surge(6, 1), "--capacity", 5);

    assertThat(timeouts(larger, "expected")).isZero();
    assertThat(timeouts(larger, "high")).isGreaterThan(0.15);
    assertThat(assumptions(larger)).contains("more than 6 statements at once");
    assertThat(timeouts(smaller, "high") - timeouts(smaller, "low")).isLessThan(0.1);
  }

  @Test
  void aLargerPoolDoesNotCureAHotRow() {
    JsonNode pool = replay(hotRow(6, 12, 0), "--capacity", 18);

    comesTrue(pool, hotRow(18, 12, 0));
    assertThat(timeouts(pool, "low")).isGreaterThan(0.1);
    assertThat(assumptions(pool)).contains("took longer when more ran at once");
  }

  @Test
  void aDatabaseThatWasSlowForAWhileIsNoHotRow() {
    Traffic.Change slow = (site, at, usual) -> 5 * usual;
    JsonNode pool = replay(new Traffic(1).queries(3000, 7000, slow).log(), "--capacity", 24);

    comesTrue(pool, new Traffic(1, 24).queries(3000, 7000, slow).log());
    assertThat(timeouts(pool, "expected")).isZero();
  }

  @Test
  void aLockKeptWhileIdleIsCuredByTheFixAndNotByALargerPool() {
    String log = oneSite(hotRow(6, 1, 12));

    comesTrue(replay(log, "--capacity", 18), hotRow(18, 1, 12));
    comesTrue(replay(log, "--fix", "Stock"), hotRow(6, 1, 0));
  }

  @Test
  void aFixTakesAwayTheIdleTimeOfThatSiteOnly() {
    assertThat(timeouts(replay(remoteCall(), "--fix", "place"), "high")).isZero();
    assertThat(timeouts(replay(remoteCall(), "--fix", "Catalog"), "low")).isGreaterThan(0.1);
  }

  @Test
  void aFixLeavesSlowStatementsAsTheyAre() {
    Log log = new Traffic(1).fault("Orders.place", 3000, 7000, it -> it.sql(600, "SELECT 1")).log();

    assertThat(timeouts(replay(log, "--fix", "place"), "low")).isGreaterThan(0.1);
  }

  @Test
  void aLeakOutlastsALargerPoolButNotItsFix() {
    Log log = new Log(3, 50).calm(1, 100);
    for (int i = 0; i < 3; i++) {
      log.holder("leak" + i, 600 + 100 * i, "Audit.write").sql(1, "INSERT INTO audit VALUES (1)");
    }
    for (int i = 0; i < 200; i++) {
      double ms = 900 + 10 * i;
      log.asks("late" + i, 1, ms, i % 10 == 0 ? "Audit.write" : "Shop.find")
          .fails(ms + 50, "timeout");
    }

    assertThat(timeouts(replay(log, "--capacity", 9), "low")).isGreaterThan(0.4);
    assertThat(timeouts(replay(log, "--fix", "Audit"), "high")).isZero();
  }

  /** Pairs of requests at a pool of four, each with a second lease within or after its first. */
  private static Log twoLeases(boolean nested) {
    Log log = new Log(4, 100);
    for (int i = 0; i < 40; i++) {
      String request = "r" + i;
      int ms = 1 + i / 2 * 500 + i % 2;
      Holder first = log.holder(request, ms, "Bank.transfer").sql(10, "SELECT 1");
      log.checkout(request, 1, ms + 11, "Bank.journal")
          .granted(ms + 11)
          .sql(10, "SELECT 2")
          .write("checkin");
      first.idle(nested ? 12 : 0).write("checkin").idle(15).endsRequest("ok");
    }
    return log;
  }

  @Test
  void nestedLeasesDeadlockASmallerPoolUnlessTheOuterIsFixed() {
    assertThat(timeouts(replay(twoLeases(true), "--capacity", 2), "low")).isEqualTo(0.25);
    assertThat(timeouts(replay(twoLeases(true), "--capacity", 3), "high")).isZero();
    assertThat(timeouts(replay(twoLeases(false), "--capacity", 2), "high")).isZero();
    assertThat(timeouts(replay(twoLeases(true), "--capacity=2", "--fix=transfer"), "high"))
        .isZero();
  }

  @Test
  void workersThatWaitForTheirAnswerAskMoreOftenOfALargerPool() {
    JsonNode pool = replay(Crew.workers(30, 40, false), "--capacity", 6);

    // Six slots serve 300 a second, so each of 30 workers has 100 ms: a query, a pause and a wait.
    assertThat(waitMs(pool, "expected")).isCloseTo(40, withinPercentage(15));
    assertThat(assumptions(pool)).contains("Each thread waits").doesNotContain("does not prove");
  }

  @Test
  void workersWithAFixedPauseAreNoExecutor() {
    JsonNode pool = replay(Crew.workers(20, 200, true), "--capacity", 1);

    assertThat(waitMs(pool, "expected")).isCloseTo(20 * 20 - 220, withinPercentage(15));
  }

  @Test
  void workersThatHungUntilTheEndWouldHaveGoneOnLeaking() {
    Log log = new Log(3, 0).at(5000, "log_end");
    for (int i = 0; i < 30; i++) {
      double ms = 1 + 10 * i;
      log.at(ms, "checkout_start", "lease_id", i, "request_id", i, "thread", "batch");
      log.at(ms, "checkout_end", "lease_id", i, "outcome", "ok");
      if (i % 10 != 9) {
        log.at(ms + 9, "checkin", "lease_id", i);
      }
    }
    log.at(301, "checkout_start", "lease_id", "last", "request_id", "last", "thread", "batch");

    assertThat(waitMs(replay(log, "--capacity", 6), "expected")).isGreaterThan(10);
    assertThat(waitMs(replay(log, "--capacity", 1000), "expected")).isZero();
  }

  @Test
  void anExecutorsThreadsAreNoWorkersThoughTakingTurnsLeavesADoubt() {
    JsonNode stacked = replay(Crew.executor(true), "--capacity", 1);
    JsonNode inTurn = replay(Crew.executor(false), "--capacity", 1);

    assertThat(waitMs(stacked, "low")).isGreaterThan(4000);
    assertThat(waitMs(inTurn, "expected")).isGreaterThan(4000);
    assertThat(waitMs(inTurn, "low")).isLessThan(1000);
    assertThat(assumptions(inTurn)).contains("covers both kinds of caller");
  }

  @Test
  void retriesMayVanishWithTheTimeoutsThatCausedThem() {
    Log log = new Traffic(1).surge(3000, 7000, 4).retrying(3).log();
    JsonNode rerun = replay(new Traffic(1, 11).surge(3000, 7000, 4).retrying(3).log());

    assertThat(timeouts(replay(log, "--capacity", 11), "low"))
        .isLessThanOrEqualTo(figure(rerun, "/recorded/timeout_share") + 0.01);
  }

  @Test
  void aCapacityThatChangedInTheLogChangesInTheReplay() {
    Log log = new Traffic(1).shrunkToTwo(5000).log();

    comesTrue(replay(log), log);
    assertThat(timeouts(replay(log, "--capacity", 6), "expected")).isZero();
  }

  @Test
  void waitsThatTheUnchangedReplayDoesNotExplainGiveNoPrediction() {
    Log log = new Log(5, 100).calm(1, 100);
    for (int i = 0; i < 30; i++) {
      log.timesOut("late" + i, 600 + 10 * i);
    }

    JsonNode pool = replay(log, "--capacity", 10);
    assertThat(pool.get("predicted").isNull()).isTrue();
    assertThat(pool.get("no_prediction").asText()).contains("not what was recorded");
    assertThat(run(log).out()).contains("No prediction.").doesNotContain("capacity 10");
  }

  @Test
  void anExceptionShowsNoShareOfTimeouts() {
    String pasted =
        "java.sql.SQLTransientConnectionException: main - Connection is not available, request"
            + " timed out after 2000ms.\n";

    assertThat(run(pasted).out()).contains("only a recording").doesNotContain("%");
    assertThat(replay(pasted).get("recorded").isNull()).isTrue();
  }

  @Test
  void withoutStatementsASizeCanBeReplayedButNoFix() {
    Log log =
        surge(6, 1)
            .without("sql_start", "sql_end")
            .writer("observes", new String[] {"request", "checkout", "checkin"});

    comesTrue(replay(log, "--capacity", 8), surge(8, 1));
    assertThat(replay(log, "--fix", "place").get("no_prediction").asText()).contains("idle");
  }

  @Test
  void withNoOptionATableHasSizesTheFixAndTheLoadAndIsTheSameEachTime() {
    String text = run(remoteCall()).out();

    assertThat(text)
        .contains("This is a simulation.", "replayed unchanged")
        .contains("capacity 3 ", "capacity 9 ", "capacity 12 ", "Orders.place fixed", "the load");
    assertThat(run(remoteCall(), "--threads", 1).out()).isEqualTo(text);
  }

  @Test
  void aPoolTwoFifthsBusyKeepsUpWithTwiceTheLoadAtMost() {
    JsonNode pool = replay(new Traffic(1).log());

    assertThat(figure(pool, "/load_headroom/expected")).isBetween(1.5, 2.0);
    assertThat(pool.findValues("fix")).isEmpty();
  }

  @Test
  void aSitesNameStaysText() {
    String log = remoteCall().toString().replace("Orders.place", "Orders\\u001b[2J.place");

    assertThat(run(log).out()).contains("[2J.place fixed").doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource({
    "--capacity=0, at least 1",
    "--load=0, --load must be",
    "--load=NaN, --load must be",
    "--timeout=5, such as 250ms",
    "--fix=, needs a part",
    "--fix=Shop.fnid, did you mean 'Shop.find'",
    "--pool=mian, did you mean 'main'"
  })
  void aWrongCallSaysWhatIsWrong(String option, String message) {
    Run run = run(new Log(2, 100).calm(1, 5), option);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @ParameterizedTest
  @CsvSource({"3, true", "15, false"})
  void aFewTimeoutsThatTheReplayLacksAreChance(int stray, boolean predicted) {
    Log log = new Log(5, 10).calm(1, 300);
    for (int i = 0; i < stray; i++) {
      log.timesOut("late" + i, 600 + 10 * i);
    }

    assertThat(replay(log, "--capacity", 10).get("predicted").isObject()).isEqualTo(predicted);
  }

  @ParameterizedTest
  @CsvSource({"3, true", "15, false"})
  void soAreWaitsTooShortToNotice(int wait, boolean predicted) {
    Log log = new Log(5, 100);
    for (int i = 0; i < 50; i++) {
      log.asks("r" + i, 1, 1 + 20 * i, "S").granted(1 + 20 * i + wait).sql(1, "SELECT 1").done();
    }

    assertThat(replay(log, "--capacity", 10).get("predicted").isObject()).isEqualTo(predicted);
  }

  @ParameterizedTest
  @CsvSource({"80, true", "400, false"})
  void soIsASmallPartOfManyTimeouts(int stray, boolean predicted) {
    Log log = surge(6, 1);
    for (int i = 0; i < stray; i++) {
      log.timesOut("late" + i, 11_000 + 50 * i);
    }

    assertThat(replay(log, "--capacity", 10).get("predicted").isObject()).isEqualTo(predicted);
  }

  @ParameterizedTest
  @CsvSource({"1, true", "3, false"})
  void aPoolWithAFewTimeoutsInAThousandDoesNotKeepUp(int timeouts, boolean keepsUp) {
    Log log = new Log(1, 20).calm(1, 1500).holder("long", 7600, "S").sql(100, "SELECT 1").done();
    for (int i = 0; i < timeouts; i++) {
      log.timesOut("late" + i, 7610 + i);
    }

    assertThat(figure(replay(log), "/load_headroom/expected") >= 1).isEqualTo(keepsUp);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "15, true"})
  void theTableFixesOnlyASiteThatIdlesForLong(int idle, boolean fixed) {
    assertThat(run(new Traffic(1).idleAfterQueries(idle).log()).out().contains(" fixed"))
        .isEqualTo(fixed);
  }

  @ParameterizedTest
  @CsvSource({"1000, false", "1980, true"})
  void aDiscardedLeaseHadLeakedOnlyIfItLastedUntilTheShutdown(int discarded, boolean leaked) {
    Log log = new Log(3, 100).calm(1, 400);
    log.holder("A", 100, "S").idle(discarded - 100).write("discard");

    assertThat(assumptions(replay(log)).contains("never closed")).isEqualTo(leaked);
  }
}
