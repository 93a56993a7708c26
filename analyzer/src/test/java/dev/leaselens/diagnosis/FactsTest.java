package dev.leaselens.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Holder;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Single facts, on both sides of each bound in their measure. All logs are simulated. */
class FactsTest {
  private static final String DRUID =
      "com.alibaba.druid.pool.GetConnectionTimeoutException: wait millis 3000, ";

  /** Leases usually take 2 ms, so a wait of 20 ms is a stall. */
  private static Log calmPool(int capacity) {
    return new Log(capacity, 100).calm(1, 30);
  }

  /** The report once a request has timed out, from 220 to 320 ms. */
  private static Result report(Log log) {
    return Run.report(log.timesOut("B", 220).at(900, "log_end"));
  }

  /** Of the last incident; -1 if it is unknown. */
  private static double fact(String name, Result result) {
    var incidents = result.all("incidents");
    return incidents.get(incidents.size() - 1).get("facts").path(name).asDouble(-1);
  }

  @ParameterizedTest
  @CsvSource({"2, false", "3, true"})
  void aSiteNeedsAFewCalmLeasesForABaseline(int leases, boolean known) {
    Log log = calmPool(1);
    for (int i = 0; i < leases; i++) {
      log.holder("r" + i, 160 + 5 * i, "Rare.site").sql(2, "SELECT 1").done();
    }
    log.holder("A", 200, "Rare.site").sql(300, "SELECT 1").done();

    assertThat(fact("holds.usual", report(log)) > 0).isEqualTo(known);
  }

  @Test
  void routesWithIdsInThemLeaveLaterSitesTheirBaselines() {
    Log log = new Log(1, 100);
    for (int i = 0; i < 620; i++) {
      log.at(1 + 3 * i, "request_start", "request_id", "r" + i, "route", "/users/" + i);
      String site = i < 600 ? "Users.find" : "Late.site";
      log.checkout("r" + i, 1, 1 + 3 * i, site).granted(1 + 3 * i).sql(2, "SELECT 1").done();
    }
    log.holder("A", 1900, "Late.site").sql(300, "SELECT 1").done().timesOut("B", 1910);

    assertThat(fact("holds.usual", Run.report(log))).isEqualTo(2e6);
  }

  @Test
  void theUsualRateIsThatOfWholeBursts() {
    Log log = new Log(1, 100);
    for (int burst = 0; burst < 40; burst++) {
      log.calm(1 + 100 * burst, 4);
    }
    log.holder("A", 4000, "S").sql(300, "SELECT 1").done().timesOut("B", 4010);

    assertThat(fact("arrivals.usual_rate", Run.report(log))).isBetween(39.0, 41.0);
  }

  @ParameterizedTest
  @CsvSource({"5, true", "50, false"})
  void aSiteWithNextToNoneOfTheTimeIsNoCulprit(int others, boolean listed) {
    Log log = calmPool(others + 1).holder("A", 200, "Minor.site").idle(300).done();
    for (int i = 0; i < others; i++) {
      log.holder("r" + i, 200, "Guilty.site").idle(300).done();
    }

    assertThat(report(log).cause("unreturned_lease").toString().contains("Minor.site"))
        .isEqualTo(listed);
  }

  @ParameterizedTest
  @CsvSource({"5, true", "8, false"})
  void aPoolIsFullThoughHandingOverTakesAMoment(int step, boolean full) {
    Log log = calmPool(1);
    for (int at = 200; at < 330; at += step) {
      log.holder("r" + at, at, "Shop.find").sql(4.6, "SELECT * FROM items").done();
    }

    assertThat(report(log).json().at("/incidents/0/pool_full").asBoolean()).isEqualTo(full);
  }

  @ParameterizedTest
  @CsvSource({"4, false", "10, true"})
  void leasesAreLongAtSeveralTimesTheUsual(int length, boolean isLong) {
    Log log = calmPool(1).calm(400, 90);
    for (int at = 200; at < 330; at += length) {
      log.holder("r" + at, at, "Other.site").sql(length - 0.01, "SELECT 1").done();
    }

    assertThat(fact("slots.long_leases", report(log)) > 0.9).isEqualTo(isLong);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1000, 30, true",
    "500, 1000, 30, false",
    "0, 1000, 12, false",
    "0, 35, 30, false"
  })
  void aStandingLeaseCameBeforeTheTrafficAndLastedThroughItsCalm(
      int granted, int trouble, int requests, boolean standing) {
    Log log =
        new Log(2, 100)
            .calm(trouble < 100 ? 500 : 1, requests)
            .without("request_start", "request_end");
    log.checkout("L", 1, granted, "Feed.listen")
        .granted(granted)
        .idle(trouble + 300)
        .write("checkin");
    log.holder("A", trouble - 5, "S").sql(300, "SELECT 1").done().timesOut("B", trouble);

    Result result = Run.report(log.without("request_start", "request_end").at(3000, "log_end"));

    assertThat(fact("slots.standing", result) > 0).isEqualTo(standing);
  }

  @ParameterizedTest
  @CsvSource({"1, long_sql", "4, unreturned_lease"})
  void listenersThatTakeNearlyAllOfThePoolAreBlamed(int listeners, String cause) {
    Log log = calmPool(listeners + 1);
    for (int i = 0; i < listeners; i++) {
      log.at(
          0,
          "checkout_end",
          "outcome",
          "ok",
          "waited_ns",
          0,
          "lease_id",
          "l" + i,
          "site",
          "Feed.listen");
    }
    log.holder("A", 200, "Shop.find").sql(300, "SELECT * FROM items").done();

    assertThat(report(log).verdicts()).containsExactly(cause);
  }

  @ParameterizedTest
  @CsvSource({"0.1, false", "5, true"})
  void anAnswerAMomentAfterTheRequestEndedIsNotLate(double after, boolean late) {
    Holder waiter = calmPool(1).asks("B", 1, 200, "S");
    Log log = waiter.idle(10).endsRequest("cancelled");
    waiter.granted(210 + after).write("checkin");

    assertThat(Run.report(log).hazards().contains("late_grant")).isEqualTo(late);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "60, 0"})
  void aStatementWaitedBehindAnIdleTransactionIfItEndedJustAfter(int after, int behind) {
    Log log = calmPool(2).holder("A", 200, "Idle.site").inTransaction(150).done();
    log.holder("A2", 210, "S").sql(141 + after, "UPDATE stock SET n = 2").done();

    assertThat(fact("spans.behind_idle", report(log)) > 0).isEqualTo(behind == 1);
  }

  @Test
  void oneBrokenStatementInAnIdlePoolIsNotAllOfTheAddedTime() {
    Log log = calmPool(2).holder("A", 200, "S").idle(300).done();
    log.holder("A2", 200, "S")
        .idle(50)
        .sql(2, "SELECT 1", "outcome", "error", "sql_state", "08S01")
        .idle(200)
        .done();

    assertThat(fact("sql.broken", report(log))).isBetween(0.01, 0.2);
  }

  @ParameterizedTest
  @CsvSource({"2, 0", "3, 1"})
  void twoCheckoutsAtOnceAreNotSideBySide(int width, double share) {
    Log log = calmPool(6);
    for (int i = 0; i < 6; i++) {
      log.checkout("job" + i / width, 1, 200, "S").granted(200.1).sql(300, "SELECT 1");
    }

    assertThat(fact("slots.side_by_side", report(log))).isEqualTo(share);
  }

  @ParameterizedTest
  @CsvSource({"215, 4e7", "205, 0"})
  void aPauseCountsOnlyIfItEndedJustBefore(int end, double length) {
    Log log = calmPool(1).at(end, "pause", "duration_ns", 40_000_000);
    log.holder("A", 216, "S").sql(300, "SELECT 1").done();

    assertThat(fact("pause.length", report(log))).isEqualTo(length);
  }

  @ParameterizedTest
  @CsvSource({"260, true", "205, false"})
  void aStatementSeenLockedForLongWasLockedWhenUnseen(int sampled, boolean locked) {
    Log log = calmPool(1).at(0, "connect_end", "connection_id", "c", "server_connection_id", 1);
    log.asks("A", 1, 200, "S").granted(200, "connection_id", "c").sql(300, "SELECT 1").done();
    log.at(sampled, "db_wait", "wait", "lock", "server_connection_id", 1);

    assertThat(fact("added.lock_wait", report(log)) > 0.9).isEqualTo(locked);
  }

  /** Usual leases, one every so many milliseconds. */
  private static Log busy(Log log, double from, double to, double step) {
    for (double at = from; at < to; at += step) {
      log.holder("busy" + at, at, "Shop.find").sql(Math.min(2, step), "SELECT * FROM items").done();
    }
    return log;
  }

  @ParameterizedTest
  @CsvSource({"260, false", "305, true"})
  void aTriggerThatHasPassedAddsNothingLate(int until, boolean late) {
    Log log = calmPool(1).holder("A", 200, "S").sql(until - 200, "SELECT 1").done();
    busy(log, until + 0.1, 410, 2.01).timesOut("C", 300).timesOut("D", 310);

    assertThat(fact("added.late", report(log)) > 0.1).isEqualTo(late);
  }

  @ParameterizedTest
  @CsvSource({"3, true", "0.5, false"})
  void listenersAreBlamedUnlessArrivalsRoseByMoreThanChance(double step, boolean blamed) {
    Log log = busy(calmPool(3), 220, 330, step);
    log.at(0, "checkout_end", "outcome", "ok", "waited_ns", 0, "lease_id", "l1", "site", "Feed");
    log.at(0, "checkout_end", "outcome", "ok", "waited_ns", 0, "lease_id", "l2", "site", "Feed");

    assertThat(fact("slots.standing", report(log)) == 0).isEqualTo(blamed);
  }

  @ParameterizedTest
  @CsvSource({"2, true", "1, false"})
  void whereNothingChangedListenersAreBlamedIfTheyTakeHalfOfThePool(int listeners, boolean blamed) {
    Log log = busy(calmPool(3), 220, 330, 5);
    for (int i = 0; i < listeners; i++) {
      log.at(0, "checkout_end", "outcome", "ok", "waited_ns", 0, "lease_id", i, "site", "Feed");
    }

    assertThat(fact("slots.standing", report(log)) == 0).isEqualTo(blamed);
  }

  @ParameterizedTest
  @CsvSource({"1, 0, true", "1, 2, false", "2, 0, false"})
  void aMixIsHeavierIfLongLeasesFillThePoolTimeAfterTime(int capacity, int quick, boolean heavier) {
    Log log = calmPool(capacity);
    for (int at : new int[] {500, 550, 600}) {
      log.holder("r" + at, at, "Heavy.site").sql(22, "SELECT 1").done();
    }
    for (double at = 220; at < 320; at += 22.1 + 2.1 * quick) {
      log.holder("r" + at, at, "Heavy.site").sql(22, "SELECT 1").done();
      busy(log, at + 22.1, at + 22 + 2.1 * quick, 2.1);
    }

    assertThat(fact("arrivals.mix", report(log)) > 0).isEqualTo(heavier);
  }

  @ParameterizedTest
  @CsvSource({"10, true", "9, false"})
  void aLoopIsChattyFromTenStatementsOn(int statements, boolean chatty) {
    Log log = calmPool(1);
    for (int at = 200; at < 330; at += 2 * statements + 1) {
      Holder loop = log.holder("r" + at, at, "Shop.list");
      IntStream.range(0, statements).forEach(i -> loop.sql(2, "SELECT * FROM items"));
      loop.done();
    }

    assertThat(fact("slots.chatty", report(log)) > 0).isEqualTo(chatty);
  }

  @ParameterizedTest
  @CsvSource({"5, true", "4, false"})
  void aFewWritesFollowOneAnotherByChance(int ahead, boolean known) {
    Log log = calmPool(2).holder("A", 200, "Shop.find").sql(300, "UPDATE stock SET n = 2").done();
    for (int i = 0; i < ahead; i++) {
      log.holder("r" + i, 210 + 10 * i, "Shop.find").inTransaction(1).done();
    }

    assertThat(fact("sql.pace", report(log)) > 0).isEqualTo(known);
  }

  @ParameterizedTest
  @CsvSource({"2, true", "1, false"})
  void aPoolWasFullIfMostOfItsMessagesSaySo(int sayFull, boolean full) {
    String paste = "";
    for (int i = 0; i < 3; i++) {
      paste += "2031-03-04 10:00:0" + i + ".000 ERROR " + DRUID;
      paste +=
          i < sayFull
              ? "active 4, maxActive 4, creating 0\n"
              : "active 1, maxActive 4, creating 1, createElapseMillis 3000\n";
    }

    assertThat(Run.report(paste).json().at("/incidents/0/pool_full").toString())
        .isEqualTo(String.valueOf(full));
  }

  @ParameterizedTest
  @CsvSource({"3, true", "2, false"})
  void aFewStuckSessionsAmongManyIdleOnesAreNotThePool(int stuck, boolean most) {
    String paste =
        DRUID + "active 3, maxActive 3, creating 0\npid,state,wait_event_type,duration,query\n";
    for (int pid = 0; pid < 20; pid++) {
      paste += pid + (pid < stuck ? ",active,Lock" : ",idle,Client") + ",00:00:20,select 1\n";
    }

    assertThat(fact("sessions.locked_share", Run.report(paste)) > 0.5).isEqualTo(most);
  }

  @Test
  void theUsualRateOfALongLogComesFromAllThroughIt() {
    Log log = new Log(1, 100);
    int at = 0;
    for (int i = 0; i < 45_000; i++) {
      at += i < 15_000 ? 20 : 5;
      log.at(at, "checkout_end", "outcome", "ok", "waited_ns", 0, "lease_id", i);
      log.at(at + 2, "checkin", "lease_id", i);
    }
    log.holder("A", at + 5, "S").sql(300, "SELECT 1").done().timesOut("B", at + 10);

    assertThat(fact("arrivals.usual_rate", Run.analyze(log, "--format", "json").result()))
        .isBetween(190.0, 210.0);
  }

  @Test
  void whereNextToNothingWasAddedSitesAreRankedByAllThatTheyTook(@TempDir Path rules)
      throws IOException {
    Files.writeString(
        rules.resolve("who.yaml"),
        "{id: who, title: T, culprits: any, supporting: [{fact: waits.stalled, above: 0, say: S}]}");
    Log log = busy(busy(calmPool(1), 200, 400, 2.01), 425, 700, 2.01);
    log.holder("A", 402, "Rare.site").sql(22, "SELECT 1").done();
    for (int at = 240; at < 600; at += 20) {
      log.timesOut("w" + at, at);
    }

    assertThat(Run.report(log, "--rules", rules).cause("who").at("/culprits/0/site").asText())
        .isEqualTo("Shop.find");
  }

  @ParameterizedTest
  @CsvSource({
    "2000, S, 10, 1",
    "5000, S, 10, 2",
    "1200, Other.site, 1, 1",
    "1200, Other.site, 5, 2"
  })
  void aNearRecurrenceOrASmallEchoIsTheSameIncident(
      int again, String site, int stalls, int incidents) {
    Log log = calmPool(1).holder("A", 200, "S").sql(600, "SELECT 1").done();
    log.holder("A2", again - 10, site).sql(140, "SELECT 1").done();
    IntStream.range(0, 10).forEach(i -> log.timesOut("first" + i, 220 + 50 * i));
    IntStream.range(0, stalls).forEach(i -> log.timesOut("second" + i, again + i));

    assertThat(Run.report(log).verdicts()).hasSize(incidents).containsOnly("long_sql");
  }

  @Test
  void theForecastOfALeakCountsWhatOtherSitesLost() {
    Log log = calmPool(4);
    log.holder("A", 1000, "Leaks.it").endsRequest("ok");
    log.holder("A2", 1000, "Leaks.too").endsRequest("ok").at(2000, "log_end");

    assertThat(Run.report(log).texts("hazards", "text"))
        .filteredOn(text -> text.contains("run dry"))
        .hasSize(2)
        .allMatch(text -> text.contains("run dry 4 s after"));
  }

  @ParameterizedTest
  @CsvSource({"2, -1", "3, 1"})
  void itTakesAFewAnswersOfTheServerToGoBy(int answers, double share) {
    Log log = calmPool(1).holder("A", 200, "S").sql(300, "SELECT 1").done();
    for (int i = 0; i < answers; i++) {
      log.at(240 + 20 * i, "db_wait", "wait", "lock", "lease_id", "L31");
    }

    assertThat(fact("locks.share", report(log))).isEqualTo(share);
  }

  @ParameterizedTest
  @CsvSource({"3.8, 1, false", "10, 1, true", "10, 4, false"})
  void holdersAreNamedWithoutACauseOnlyIfTheyTookFarLongerAndMuchOfThePool(
      double hold, int capacity, boolean named) {
    Log log =
        calmPool(capacity)
            .calm(400, 90)
            .writer("sql_sample_rate", 0.1)
            .writer("observes", List.of("request", "checkout", "checkin", "sql"));
    for (double at = 200; at < 330; at += hold + 0.01) {
      log.holder("r" + at, at, "Shop.find").idle(hold).done();
    }

    assertThat(report(log).summary().contains("far longer than usual")).isEqualTo(named);
  }
}
