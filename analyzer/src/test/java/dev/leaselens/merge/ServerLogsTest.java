package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The logs of PostgreSQL and PgBouncer. These are simulated. */
class ServerLogsTest {
  private static final String PREFIX = "2025-05-12 09:TIME.000 UTC [PID] ";
  private static final String FAILED = "2025-05-12T09:14:00.000Z ERROR ";
  private static final String TIMEOUT = FAILED + SessionListsTest.timeout(3);
  private static final String WAITS =
      """
      LOG:  process PID still waiting for ShareLock on transaction 7 after 1000.100 ms
      DETAIL:  Process holding the lock: 88. Wait queue: PID.
      STATEMENT:  select * from berths""";
  private static final String BOUNCER =
      "2025-05-12 09:14:00.310 UTC [8] %s C-0x55d0: ferry/app@192.0.2.8:%s %s\n";

  @TempDir Path folder;

  /** Those lines from each of the processes 100 to 102. */
  private static String each(String prefix, String time, String lines) {
    String text = lines.replaceAll("(?m)^", prefix).replace("TIME", time) + "\n";
    return IntStream.range(100, 103)
        .mapToObj(pid -> text.replace("PID", "" + pid))
        .collect(Collectors.joining());
  }

  private static String acquired(String time, int seconds) {
    return each(
        PREFIX,
        time,
        "LOG:  process PID acquired ShareLock on transaction 7 after " + seconds + "000.100 ms");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PREFIX,
        "",
        "2025-05-12 11:TIME CEST [PID-1] app@ferry ",
        "2025-05-12 14:TIME +05:192.0.2.8(4131):app@ferry:[PID]:",
        "2025-05-12 17:TIME CST user=app,db=ferry,pid=PID ",
        "May 12 09:TIME db1 postgres[PID]: [5-1] "
      })
  void anyPrefixWillDo(String prefix) {
    assertThat(Run.report(each(prefix, "13:25", WAITS) + TIMEOUT).summary())
        .isEqualTo("3 of the server's sessions waited for a lock, blocked by session 88.");
  }

  @Test
  void anExcerptsQueueNamesTheOtherWaitersUntilTheWaitEnds() {
    String prefix = PREFIX.replace("TIME", "13:25");
    String wait =
        WAITS
                .replaceAll("(?m)^", prefix)
                .replace("queue: PID", "queue: 91, 92, 93, PID")
                .replace("PID", "100")
            + "\n";

    assertThat(Run.report(wait).summary())
        .isEqualTo("4 of the server's sessions waited for a lock, blocked by session 88.");
    assertThat(Run.report(wait + acquired("13:26", 2)).verdicts()).isEmpty();
    assertThat(Run.report(wait.replace("92, 93, ", "")).verdicts()).isEmpty();
  }

  @Test
  void aStatementsTabMayHaveBecomeSpaces() {
    String log = each(PREFIX, "13:25", WAITS).replace(" from", "\n        from");

    assertThat(Run.analyze(log).out()).contains("select * from berths");
  }

  @Test
  void onlyWaitsThatLastThroughTheTimeoutExplainIt() {
    String waits = each(PREFIX, "13:31", WAITS);
    String cancelled = each(PREFIX, "13:33", "ERROR:  canceling statement due to user request");

    assertThat(Run.report(waits + acquired("14:10", 40) + TIMEOUT).verdicts())
        .containsExactly("lock_wait");
    assertThat(Run.report(waits + acquired("13:33", 3) + TIMEOUT).verdicts())
        .containsExactly("undetermined");
    assertThat(Run.report(waits + cancelled + TIMEOUT).verdicts()).containsExactly("undetermined");
  }

  @Test
  void waitsThatFollowEachOtherAreOneSessionsWorth() {
    String waits =
        IntStream.range(30, 60)
            .mapToObj(
                second -> acquired("13:" + second, 1).lines().findFirst().orElseThrow() + "\n")
            .collect(Collectors.joining());

    assertThat(Run.report(waits + TIMEOUT).verdicts()).containsExactly("undetermined");
  }

  @Test
  void aLogOfAnotherHourIsASourceOfItsOwn() {
    Result report = Run.report(each(PREFIX, "50:00", WAITS) + TIMEOUT);

    assertThat(report.verdicts()).containsExactlyInAnyOrder("undetermined", "lock_wait");
  }

  @Test
  void durationsAreSlowStatementsWithoutTheirValues() {
    String log =
        each(
            PREFIX,
            "14:05",
            "LOG:  duration: 40000.5 ms  execute S_1: select sum(a) from t where b = 'hunter2' and c = $1\nDETAIL:  parameters: $1 = 's3cret'");
    Run run = Run.analyze(log + TIMEOUT, "--format", "json", "--show-literals");

    assertThat(run.result().verdicts()).containsExactly("long_sql");
    assertThat(run.out())
        .contains("select sum(a) from t where b = ? and c = ?")
        .doesNotContain("hunter2", "s3cret");
  }

  @Test
  void besideAnEventLogWaitsJoinByConnection() throws IOException {
    Instant start = Instant.parse("2025-05-12T09:13:00Z");
    String events =
        SessionListsTest.slowStatements(true)
            .edited(
                event ->
                    event.put("time", start.plusNanos(event.get("mono_ns").asLong()).toString()));
    String log = each(PREFIX, "13:02", WAITS) + acquired("13:31", 30);

    assertThat(Given.report(folder, "events", events, "log", log).summary())
        .contains("Berths.find waited up to 37 s for a lock held by session 88");
    assertThat(
            Given.report(folder, "events", events, "log", log.replace("process 1", "process 5"))
                .verdicts())
        .containsExactly("long_sql");
  }

  @Test
  void aFullServerIsACauseUnlessThePoolWasFull() {
    String refused = each(PREFIX, "13:50", "FATAL:  sorry, too many clients already");

    assertThat(Run.report(refused).summary())
        .isEqualTo("The server refused new connections with error 53300 (too many connections).");
    assertThat(
            Run.report(refused + FAILED + "wait millis 30000, active 2, maxActive 9\n").verdicts())
        .containsExactly("connect_failure");
    assertThat(Run.report(refused + TIMEOUT).verdicts()).containsExactly("undetermined");
    assertThat(Run.report(refused.replace("13:50", "15:50") + TIMEOUT).verdicts())
        .containsExactly("undetermined");
  }

  @Test
  void aWrongPasswordOrAClientsQuoteIsNoIncident() {
    assertThat(
            Run.report(
                    each(
                        PREFIX, "13:50", "FATAL:  password authentication failed for user \"bob\""))
                .verdicts())
        .isEmpty();
    assertThat(Run.analyze("psql: error: FATAL:  sorry, too many clients already\n").status())
        .isEqualTo(2);
  }

  @Test
  void pgBouncersTwoLinesAreOneTimeout() {
    String log =
        BOUNCER.formatted("LOG", 1, "closing because: query_wait_timeout (age=120s)")
            + BOUNCER.formatted("WARNING", 1, "pooler error: query_wait_timeout")
            + BOUNCER.formatted("WARNING", 2, "pooler error: query_wait_timeout")
            + BOUNCER.formatted("WARNING", 3, "pooler error: client_idle_timeout");

    assertThat(Given.gist(Run.report(log))).isEqualTo("2 undetermined null");
    assertThat(
            Run.report(
                    BOUNCER.formatted(
                        "WARNING", 1, "pooler error: pgbouncer cannot connect to server"))
                .verdicts())
        .containsExactly("connect_failure");
  }

  @ParameterizedTest
  @CsvSource({"50, false", "200, true"})
  void onlyALongDurationIsASlowStatement(int millis, boolean slow) {
    String log = each(PREFIX, "13:55", "LOG:  duration: " + millis + ".5 ms  statement: select 1");

    assertThat(Run.report(log + TIMEOUT).gaps().contains("slow_log")).isEqualTo(slow);
  }

  @ParameterizedTest
  @CsvSource({"11:00, lock_wait", "07:00, undetermined"})
  void aWaitWithNoEndInTheLogGoesOnForMinutes(String time, String verdict) {
    assertThat(Run.report(each(PREFIX, time, WAITS) + TIMEOUT).verdicts()).containsExactly(verdict);
  }

  @Test
  void aStampInWholeSecondsDoesNotCutAWaitInTwo() {
    String waits = each(PREFIX, "13:25", WAITS.replace("1000.100", "100.100"));
    String ends = acquired("14:10", 44).replace("44000", "44500");
    assertThat(Run.report(waits + ends + TIMEOUT).summary()).endsWith("blocked by session 88.");
  }

  @ParameterizedTest
  @CsvSource({"13:27, 2, long_sql", "13:55, 30, lock_wait"})
  void aStatementWaitedForALockIfThatTookMostOfIt(String time, int seconds, String verdict) {
    String duration = each(PREFIX, "14:05", "LOG:  duration: 40000.5 ms  statement: select 1");
    assertThat(Run.report(acquired(time, seconds) + duration + TIMEOUT).verdicts())
        .containsExactly(verdict);
  }
}
