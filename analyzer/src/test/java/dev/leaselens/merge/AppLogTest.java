package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Application logs in the layouts and wrappers that people have. These are simulated. */
class AppLogTest {
  private static final String MESSAGE =
      "p - Connection is not available, request timed out after 2000ms (total=4, active=4, idle=0, waiting=0)";
  private static final String TRACE =
      "java.lang.IllegalStateException: failed; nested exception is "
          + MESSAGE
          + "\n\tat com.example.Dao.find(Dao.java:7)\n"
          + "Caused by: SQLTransientConnectionException: "
          + MESSAGE
          + "\n\tat com.zaxxer.hikari.pool.HikariPool.getConnection(HikariPool.java:1)\n\t... 1 more\n";
  private static final String PLAIN = entry("10:00:02.100", "a") + entry("10:00:02.200", "b");

  private static String entry(String time, String thread) {
    return "2031-03-04 " + time + " [" + thread + "] ERROR c.e.Web - failed\n" + TRACE;
  }

  private static String hikari(String time, String message) {
    return "2031-03-04 " + time + " [p:housekeeper] WARN com.zaxxer.hikari.X - " + message + "\n";
  }

  private static String eachLine(UnaryOperator<String> wrap) {
    return PLAIN.lines().map(wrap).collect(Collectors.joining("\n"));
  }

  private static ObjectNode json() {
    return Run.JSON.createObjectNode();
  }

  static Stream<String> forms() {
    String stamp = "2031-03-04T10:00:02.100000000Z";
    ObjectNode logstash =
        json()
            .put("@timestamp", "2031-03-04T10:00:02.1Z")
            .put("level", "ERROR")
            .put("message", MESSAGE)
            .put("stack_trace", TRACE);
    ObjectNode ecs = json().put("@timestamp", "2031-03-04T10:00:02.1Z").put("log.level", "ERROR");
    ecs.putObject("error").put("stack_trace", TRACE);
    return Stream.of(
        PLAIN,
        TRACE + TRACE,
        "\uFEFF" + PLAIN.replace("\n", "\r\n"),
        PLAIN + PLAIN,
        PLAIN.replace("2031-03-04 ", ""),
        PLAIN.replace("2031-03-04 ", "04-Mar-2031 ").replace("ERROR", "\033[31mERROR\033[0m"),
        eachLine(line -> "> " + line),
        eachLine(line -> "web-1  | " + line),
        eachLine(line -> stamp + " stderr F " + line),
        eachLine(
            line ->
                json()
                    .put("log", line + "\n")
                    .put("stream", "stdout")
                    .put("time", stamp)
                    .toString()),
        logstash.put("thread_name", "a") + "\n" + logstash.put("thread_name", "b"),
        ecs + "\n" + ecs);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void countsEachTimeoutOnceInAnyForm(String log) {
    Result report = Run.report(log);

    assertThat(Given.gist(report)).isEqualTo("2 undetermined true");
    assertThat(report.texts("attempts", "site")).containsOnly("Dao.find");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2031-03-04T12:00:02.100+02:00 | 2031-03-04T10:00:00.100Z",
        "2031-03-04 12:00:02,100 | 2031-03-04T12:00:00.100",
        "Mar 04, 2031 1:00:02 PM | 2031-03-04T13:00:00",
        "12:00:02.100 | 12:00:00.100"
      })
  void makesUpNoZoneOrDate(String stamp, String began) {
    assertThat(Run.analyze(stamp + " ERROR " + MESSAGE).out()).contains("· " + began + " for 2 s");
  }

  @Test
  void aLogWithoutDatesMayPassMidnight() {
    assertThat(
            Run.analyze("23:59:59.500 ERROR " + MESSAGE + "\n00:00:00.500 ERROR " + MESSAGE).out())
        .contains("23:59:57.500 for 3 s");
  }

  @Test
  void severalLoggersTellOfOneTimeout() {
    String told =
        "2031-03-04 10:00:02.098 [a] DEBUG c.z.HikariPool - p - Timeout failure stats (total=4/4, idle=0/4, active=4, waiting=0)\n"
            + "2031-03-04 10:00:02.099 [a] WARN o.h.SqlExceptionHelper - "
            + MESSAGE
            + "\n";

    assertThat(Given.failures(Run.report(told + entry("10:00:02.100", "a")))).isEqualTo(1);
    assertThat(Given.failures(Run.report(told + entry("10:00:04.200", "a")))).isEqualTo(2);
  }

  @Test
  void aChainedTracebackIsOneTimeout() {
    String inner =
        """
        Traceback (most recent call last):
          File "/srv/desk.py", line 3, in find
            engine.connect()
        sqlalchemy.exc.TimeoutError: QueuePool limit of size 5 overflow 0 reached, connection timed out, timeout 2.00
        """;
    String outer = inner.replace("sqlalchemy.exc.TimeoutError", "RuntimeError");

    assertThat(
            Run.report(
                    inner
                        + "\nThe above exception was the direct cause of the following exception:\n\n"
                        + outer)
                .texts("attempts", "site"))
        .containsExactly("desk.find");
    assertThat(Given.failures(Run.report(inner + outer))).isEqualTo(2);
  }

  @Test
  void interleavedPodsAreSeparateSources() {
    String log = eachLine(line -> "[pod/a/app] " + line + "\n[pod/b/app] " + line);

    assertThat(Run.report(log).texts("sources", "source")).containsExactly("a/app", "b/app");
  }

  @Test
  void aLeakWarningIsOnlyATimer() {
    StringBuilder log = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      log.append(
              hikari(
                  "09:59:59.00" + i,
                  "Connection leak detection triggered for C@"
                      + i
                      + " on thread t"
                      + i
                      + ", stack trace follows"))
          .append(
              "java.lang.Exception: Apparent connection leak detected\n\tat com.example.Export.run(Export.java:1)\n");
    }
    Result report = Run.report(log + PLAIN);

    assertThat(Given.gist(report)).isEqualTo("2 undetermined true");
    assertThat(report.texts("gaps", "text"))
        .anyMatch(text -> text.matches(".*4 connections.*Export.run.*only measures time.*"));
    assertThat(report.all("attempts").get(0).at("/blocked_by/0/site").asText())
        .isEqualTo("Export.run");
  }

  @Test
  void namesWhatDruidTookBack() {
    String log =
        "2031-03-04 10:00:00.000 ERROR abandon connection, owner thread: t, connected at : 1930384500000, open stackTrace\n\tat com.example.Export.run(Export.java:1)";

    assertThat(Run.analyze(log).out()).contains("took back 1 connection", "Export.run");
  }

  @Test
  void aStarvedHousekeeperIsAPauseOnlyIfAllFellSilent() {
    String starved =
        hikari(
            "10:00:02.000",
            "p - Thread starvation or clock leap detected (housekeeper delta=1m10s5ms).");
    String stats = "p - Pool stats (total=4, active=1, idle=3, waiting=0)";
    String busy =
        IntStream.range(10, 60)
            .mapToObj(
                second -> hikari("09:59:" + second + ".000", stats.replace("Pool", "After adding")))
            .collect(Collectors.joining());

    assertThat(Run.report(hikari("09:58:52.000", stats) + starved + PLAIN).verdicts())
        .containsExactly("process_pause");
    assertThat(Run.report(hikari("09:58:52.000", stats) + busy + starved + PLAIN).verdicts())
        .containsExactly("undetermined");
  }

  @Test
  void aLogWithNoFailureHasNoIncidentAndSaysWhatItCannotShow() {
    Result report =
        Run.report(hikari("10:00:00.000", "p - Pool stats (total=4, active=4, idle=0, waiting=3)"));

    assertThat(report.verdicts()).isEmpty();
    assertThat(report.gaps()).containsExactly("failures_only");
  }

  @Test
  void aLoggerSecondsLaterTellsOfAnotherTimeout() {
    String first = "2031-03-04 10:00:02.000 [a] WARN o.h.Helper - " + MESSAGE + "\n";

    assertThat(
            Given.failures(
                Run.report((first + entry("10:00:06.000", "a")).replace("2000ms", "30000ms"))))
        .isEqualTo(1);
    assertThat(
            Given.failures(
                Run.report((first + entry("10:00:08.000", "a")).replace("2000ms", "30000ms"))))
        .isEqualTo(2);
  }

  @Test
  void aPauseIsTheHousekeepersDelayBeyondItsPeriod() {
    String starved =
        hikari(
            "10:00:02.000",
            "p - Thread starvation or clock leap detected (housekeeper delta=1m10s).");

    assertThat(Run.report(starved + PLAIN).summary()).contains("40 s");
    // Only a period of 10 s or less gives a warning after 15 s.
    assertThat(Run.report(starved.replace("1m10s", "15s") + PLAIN).summary()).contains(" 5 s");
  }
}
