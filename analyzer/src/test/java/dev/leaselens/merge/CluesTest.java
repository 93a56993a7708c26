package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Shown;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What else a log's text holds beside its timeout, and what it does not. These are simulated. */
class CluesTest {
  private static final String TIMEOUT =
      "java.sql.SQLTransientConnectionException: p - Connection is not available, request timed out after 30000ms";
  private static final String FULL = TIMEOUT + " (total=4, active=4, idle=0, waiting=3)";
  private static final String CALLER = "\n\tat com.example.Dao.find(Dao.java:1)\n";
  private static final String DRUID = "GetConnectionTimeoutException: wait millis 3000, active ";

  private static String line(String time, String thread, String text) {
    return "2031-03-04 10:" + time + ".000 [" + thread + "] WARN c.z.HikariPool - " + text + "\n";
  }

  private static String gist(String text) {
    return Given.gist(Run.report(text));
  }

  @ParameterizedTest
  @CsvSource({
    "a b c, 01:15, lock_wait",
    "a b, 01:15, undetermined",
    "a a a, 01:15, undetermined",
    "a b c, 01:25, undetermined"
  })
  void lockTimeoutsExplainAPoolThatTheyCouldFill(String threads, String time, String verdict) {
    String locks =
        Stream.of(threads.split(" ", -1))
            .map(
                thread ->
                    line(time, thread, "Lock wait timeout exceeded; try restarting transaction"))
            .collect(Collectors.joining());

    assertThat(gist(line("00:30", "x", FULL) + locks)).isEqualTo("1 " + verdict + " true");
  }

  @Test
  void aSecondCheckoutIsTheCauseOnlyIfEveryHolderMayBeWaiting() {
    String nested =
        "\n\tat org.springframework.transaction.support.AbstractPlatformTransactionManager.handleExistingTransaction(A.java:1)";

    assertThat(Run.report(FULL + nested + CALLER).summary())
        .startsWith("Dao.find held one connection");
    String afterCommit = nested.replace("handleExistingTransaction", "triggerAfterCommit");
    assertThat(gist(FULL + afterCommit + CALLER)).isEqualTo("1 nested_checkout true");
    assertThat(gist(FULL.replace("waiting=3", "waiting=2") + nested + CALLER))
        .isEqualTo("1 undetermined true");
    assertThat(gist(FULL + CALLER)).isEqualTo("1 undetermined true");
  }

  @Test
  void theServersLimitIsNamedUnlessThePoolWasAtItsOwn() {
    String limited =
        FULL + CALLER + "Caused by: PSQLException: FATAL: too many connections for role \"hunter\"";

    assertThat(Run.report(limited).summary()).endsWith("open connections: too many connections.");
    assertThat(Shown.inAnyFormat(limited)).doesNotContain("hunter");
    assertThat(gist("maximumPoolSize.......4\n" + limited)).isEqualTo("1 undetermined true");
  }

  @ParameterizedTest
  @CsvSource({"0, null, slow_connect", "1040, 08004, connect_failure", "0, 08001, undetermined"})
  void hibernatesCodesAreThoseOfTheCause(int code, String state, String verdict) {
    String codes = line("00:30", "x", "SQL Error: " + code + ", SQLState: " + state);

    assertThat(
            gist(codes + line("00:30", "x", TIMEOUT + " (total=0, active=0, idle=0, waiting=0)")))
        .isEqualTo("1 " + verdict + " false");
  }

  @ParameterizedTest
  @CsvSource({"00:25, x, stale_connections", "00:05, x, undetermined", "00:25, y, undetermined"})
  void failedTestsCountIfTheyTookMostOfTheCallersWait(String time, String thread, String verdict) {
    String test = line(time, thread, "p - Failed to validate connection C@1 (closed)");

    assertThat(gist(test + line("00:30", "x", TIMEOUT + CALLER)))
        .isEqualTo("1 " + verdict + " null");
  }

  @ParameterizedTest
  @CsvSource({"00:25, undetermined", "00:05, slow_connect"})
  void anEmptyPoolWasConnectingUnlessTestsTookMostOfTheWait(String time, String verdict) {
    String test = line(time, "y", "p - Failed to validate connection C@1 (closed)");

    assertThat(
            gist(
                test
                    + line(
                        "00:30",
                        "x",
                        TIMEOUT + " (total=0, active=0, idle=0, waiting=0)" + CALLER)))
        .isEqualTo("1 " + verdict + " false");
  }

  @Test
  void aFailedTestAsTheCauseCountsBesideIdleConnections() {
    String cause = CALLER + "Caused by: SQLException: This connection has been closed.";

    assertThat(gist(TIMEOUT + " (total=4, active=0, idle=4, waiting=0)" + cause))
        .isEqualTo("1 stale_connections false");
    assertThat(gist(FULL + cause)).isEqualTo("1 undetermined null");
  }

  @ParameterizedTest
  @CsvSource({"50s, process_pause", "40s, undetermined"})
  void aPauseMustCoverMostOfTheWait(String delta, String verdict) {
    String starved =
        line(
            "00:30",
            "p housekeeper",
            "p - Thread starvation or clock leap detected (housekeeper delta=" + delta + ").");

    assertThat(
            gist(starved + line("00:30", "x", TIMEOUT + " (total=4, active=0, idle=4, waiting=0)")))
        .isEqualTo("1 " + verdict + " false");
  }

  @ParameterizedTest
  @CsvSource({
    "AcquireTask, 00:50, slow_connect",
    "AcquireTask, 01:10, undetermined",
    "RemoveTask, 00:50, undetermined"
  })
  void helperThreadsStuckInConnectsExplainATimeoutSoonAfter(
      String task, String time, String verdict) {
    String stuck =
        line(
            "00:00",
            "t",
            "APPARENT DEADLOCK!!! Complete Status:\n\tActive Tasks:\n\t\ta.Pool$"
                + task
                + "@1\n\tPending Tasks:");

    assertThat(
            gist(
                stuck
                    + line(
                        time,
                        "x",
                        "An attempt by a client to checkout a Connection has timed out.")))
        .isEqualTo("1 " + verdict + " null");
  }

  @ParameterizedTest
  @CsvSource({"4 4 4, long_sql", "2 2 2 2 2 2, undetermined", "4 3, undetermined"})
  void aFewStatementsMayFillThePoolTogether(String counts, String verdict) {
    String running =
        Stream.of(counts.split(" ", -1))
            .map("runningSqlCount %s : SELECT a FROM t"::formatted)
            .collect(Collectors.joining("\n"));

    assertThat(gist(DRUID + "12, maxActive 12, creating 0, " + running))
        .isEqualTo("1 " + verdict + " true");
  }

  @Test
  void druidsCountsClaimNoMoreThanTheyShow() {
    Result late = Run.report(DRUID + "2, maxActive 50, creating 0, createErrorCount 7" + CALLER);

    assertThat(gist(DRUID + "3" + CALLER)).isEqualTo("1 undetermined null");
    assertThat(late.verdicts()).containsExactly("undetermined");
    assertThat(Stream.of("arrival_overload", "slow_connect", "long_sql").map(late::status))
        .containsOnly("open");
  }

  @ParameterizedTest
  @CsvSource({"00:20, 4, 2, true", "00:20, 1, 0, null", "00:05, 4, 2, null"})
  void aStatsLineCountsIfItShowsAQueueDuringTheWait(
      String time, int active, int waiting, String full) {
    String stats =
        "p - Pool stats (total=4, active=%d, idle=%d, waiting=%d)"
            .formatted(active, 4 - active, waiting);

    assertThat(gist(line(time, "h", stats) + line("00:40", "x", TIMEOUT)))
        .isEqualTo("1 undetermined " + full);
  }

  @ParameterizedTest
  @CsvSource({
    "'p - Pool stats (total=0, active=0, idle=0, waiting=2)', slow_connect false",
    "'p - Timeout failure stats (total=0, active=0, idle=0, waiting=0)', slow_connect false",
    "'p - Pool stats (total=4, active=4, idle=0, waiting=2)', undetermined true",
    "'p - After shutdown stats (total=0, active=0, idle=0, waiting=0)', undetermined null",
    "'q - Pool stats (total=0, active=0, idle=0, waiting=2)', undetermined null"
  })
  void aStatsLineWithNoTimeCountsBelowATimeoutAsAboveIt(String stats, String expected) {
    assertThat(gist(stats + "\n" + TIMEOUT + CALLER)).isEqualTo("1 " + expected);
    assertThat(gist(TIMEOUT + CALLER + stats)).isEqualTo("1 " + expected);
  }

  @Test
  void aStatsLineFromAfterTheTimeoutDoesNot() {
    String stats = line("00:50", "h", "p - Pool stats (total=0, active=0, idle=0, waiting=2)");
    assertThat(gist(line("00:40", "x", TIMEOUT + CALLER) + stats)).isEqualTo("1 undetermined null");
  }

  @Test
  void anIdlePoolBeforeABareTraceRefutesNoHolder() {
    String idle = line("00:00", "h", "p - Pool stats (total=4, active=0, idle=4, waiting=0)");

    for (String trace : List.of(FULL + CALLER, TIMEOUT + CALLER)) {
      assertThat(Run.report(idle + idle.replace("00:00", "00:30") + trace).status("long_sql"))
          .isEqualTo("open");
    }
  }

  @Test
  void aPoolsNameMayHaveSpaces() {
    String named = FULL.replace(" p - ", " Main Shop Pool - ");
    String told =
        line("00:30", "x", named.substring(named.indexOf("Main")))
            .replace("c.z.HikariPool", "a.Helper");

    assertThat(
            Run.report(told + line("00:30", "x", "failed\n" + named + CALLER))
                .texts("attempts", "pool_id"))
        .containsExactly("Main Shop Pool");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Connection leak detection triggered for C@1 on thread t, stack trace follows",
        "Connection leak detection triggered for connection C@1, stack trace follows",
        "abandon connection, owner thread: t, connected at : 1930384500000, open stackTrace",
        "Connection has been abandoned PooledConnection[C@1]:java.lang.Exception",
        "Connection has been marked suspect, possibly abandoned PooledConnection[C@1][9000 ms.]:java.lang.Exception",
        "DBCP object created 2031-03-04 by the following code was never closed:",
        "Pooled object created 2031-03-04 by the following code has not been returned to the pool:",
        "Logging the stack trace by which the overdue resource was checked-out.",
        "IJ000100: Closing a connection for you. Please close them yourself"
      })
  void aWarningsCallerIsTheSuspectAtTheTopWithOrWithoutAFailure(String warning) {
    String log =
        line(
            "00:00",
            "t",
            warning
                + "\n\tat shop.libs.org.apache.commons.dbcp2.Pool.get(A.java:1)\n\tat shop.Export.run(A.java:1)");

    for (String text : List.of(log, log + line("00:40", "x", FULL))) {
      assertThat(Run.analyze(text).out().lines().limit(2).collect(Collectors.joining(" ")))
          .startsWith("Possible connection leak")
          .contains("from Export.run.");
    }
  }

  @Test
  void aPoolThatMayHaveShrunkRefutesNoHolder() {
    String large = line("00:00", "h", "p - Pool stats (total=40, active=1, idle=39, waiting=0)");

    assertThat(Run.report(large + line("00:40", "x", FULL)).status("long_sql")).isEqualTo("open");
  }

  @Test
  void aLoggersNameIsNoPools() {
    String old = line("00:40", "x", "Timeout after 2001ms of waiting for a connection.");

    assertThat(Run.report(old).texts("incidents", "pool_id")).containsExactly("default");
  }
}
