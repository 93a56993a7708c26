package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.input.Chunks;
import dev.leaselens.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of one run become one source, and files of two stay apart. */
class MergeTest {
  private static final String SPANS =
      new SimulatedSpans().incident(holder -> holder.sql(5, "UPDATE t SET a = ?")).toString();
  private static final String APP_LOG = SimulatedSpans.appLog("yyyy-MM-dd HH:mm:ss.SSS", 0);

  @TempDir Path folder;

  /** Of one real run of HikariCP on MariaDB, in which a report's query took seconds. */
  @ParameterizedTest
  @CsvSource({
    "events.jsonl app.log slow.log spans.jsonl, long_sql",
    "app.log slow.log spans.jsonl, long_sql",
    "spans.jsonl, long_sql",
    "app.log slow.log, long_sql",
    "app.log, undetermined"
  })
  void anyFilesOfARealRunTellOfTheSameTimeouts(String names, String verdict) throws IOException {
    List<Object> files = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      files.addAll(List.of(name, Given.fixture("long-query/" + name + ".gz")));
    }
    Result report = Given.report(folder, files.toArray());

    assertThat(Given.gist(report)).isEqualTo("119 " + verdict + " true");
    assertThat(report.all("sources")).hasSize(1);
  }

  @Test
  void theSlowLogSuppliesTheStatementsThatAnEventLogLacks() throws IOException {
    String events =
        Given.fixture("long-query/events.jsonl.gz")
            .replaceAll(
                "(?m)^.{0,10}\"(sql_|first_row|result_end|tx_).*\n|\"seq\":\\d+,|\"sql\",\"result\",\"tx\",",
                "");

    assertThat(Given.report(folder, "events.jsonl", events).verdicts())
        .containsExactly("undetermined");
    assertThat(
            Given.report(
                    folder,
                    "events.jsonl",
                    events,
                    "slow.log",
                    Given.fixture("long-query/slow.log.gz"))
                .verdicts())
        .containsExactly("long_sql");
  }

  @Test
  void aTimeoutThatTheEventLogLacksIsKept() throws IOException {
    String later = "04:50:00.000 [x] ERROR c.e.Web - " + SimulatedSpans.TIMEOUT;
    Result report =
        Given.report(
            folder,
            "events.jsonl",
            Given.fixture("long-query/events.jsonl.gz"),
            "app.log",
            Given.fixture("long-query/app.log.gz") + later);

    assertThat(Given.failures(report)).isEqualTo(120);
    assertThat(report.gaps()).contains("not_in_event_log");
  }

  @ParameterizedTest
  @CsvSource({
    "yyyy-MM-dd'T'HH:mm:ss.SSSXXX, 9",
    "yyyy-MM-dd HH:mm:ss.SSS, -7",
    "HH:mm:ss.SSS, -11",
    "yyyy-MM-dd HH:mm:ss, 2"
  })
  void aLogInAnyZoneJoinsItsSpans(String pattern, int hours) throws IOException {
    Result report =
        Given.report(
            folder, "spans.jsonl", SPANS, "app.log", SimulatedSpans.appLog(pattern, hours));

    assertThat(Given.failures(report)).isEqualTo(5);
    assertThat(report.json().at("/incidents/0/start_time").asText())
        .isEqualTo("2031-03-04T10:00:03.200Z");
  }

  @Test
  void anotherDayOrAnotherPodStaysApart() throws IOException {
    for (String other :
        List.of(APP_LOG.replace("03-04", "03-05"), APP_LOG.replace("exec-victim", "worker-"))) {
      Result report = Given.report(folder, "spans.jsonl", SPANS, "app.log", other);

      assertThat(report.texts("sources", "source")).containsExactly("app.log", "shop");
      assertThat(Given.failures(report)).isEqualTo(10);
    }
  }

  @Test
  void copiesAndRotationsCountOnce() throws IOException {
    List<String> lines = APP_LOG.lines().map(line -> line + "\n").toList();

    String early = String.join("", lines.subList(0, 9));

    for (Object[] files :
        List.of(
            new Object[] {"app.log", APP_LOG, "copy.txt", APP_LOG},
            new Object[] {
              "head.txt", early, "tail.txt", String.join("", lines.subList(3, lines.size()))
            },
            new Object[] {"app.log.1", early, "app.log", APP_LOG.substring(early.length())},
            new Object[] {"spans.jsonl", SPANS, "again.jsonl", SPANS})) {
      assertThat(Given.gist(Given.report(folder, files))).isEqualTo("5 undetermined true");
    }
  }

  @Test
  void aWarningOfALeaseWhoseRequestEndedShowsALeak() throws IOException {
    StringBuilder warnings =
        new StringBuilder(
            "2031-03-04 10:00:00.000 [main] DEBUG c.z.HikariConfig - leakDetectionThreshold..........2000\n");
    for (int i = 0; i < 4; i++) {
      warnings
          .append(SimulatedSpans.stamp("yyyy-MM-dd HH:mm:ss.SSS", 0, 5011 + 30 * i))
          .append(
              " [shop:housekeeper] WARN c.z.ProxyLeakTask - Connection leak detection triggered for C@"
                  + i
                  + " on thread exec-holder"
                  + i)
          .append(
              ", stack trace follows\njava.lang.Exception: Apparent connection leak detected\n\tat com.example.OrderDao.place(OrderDao.java:1)\n");
    }
    String slowSpans =
        new SimulatedSpans().incident(holder -> holder.sql(2500, "SELECT a FROM t")).toString();
    Result leak = Given.report(folder, "spans.jsonl", SPANS, "app.log", APP_LOG + warnings);

    assertThat(leak.verdicts()).containsExactly("unreturned_lease");
    assertThat(leak.culprit()).isEqualTo("OrderDao.place");
    assertThat(
            Given.report(folder, "spans.jsonl", slowSpans, "app.log", APP_LOG + warnings)
                .verdicts())
        .containsExactly("long_sql");
    String tooLate = warnings.toString().replace("10:00:05.", "10:00:08.");
    assertThat(Given.report(folder, "spans.jsonl", SPANS, "app.log", APP_LOG + tooLate).verdicts())
        .containsExactly("undetermined");
  }

  @Test
  void anUnknownFileStaysANamedGap() throws IOException {
    Result report =
        Given.report(folder, "app.log", APP_LOG, "notes.txt", "nothing here", "empty.log", "");

    assertThat(Given.failures(report)).isEqualTo(5);
    assertThat(String.join("\n", report.texts("gaps", "text"))).contains("notes.txt", "empty.log");
  }

  @Test
  void anOverlongLineIsPassedOver() throws IOException {
    Result report =
        Given.report(folder, "app.log", "x".repeat(Chunks.LONGEST_LINE + 1) + "\n" + APP_LOG);

    assertThat(Given.failures(report)).isEqualTo(5);
    assertThat(report.texts("gaps", "text"))
        .anyMatch(text -> text.contains("app.log:1") && text.contains("16 MiB"));
  }

  private int sourcesBesideSpans(String log) throws IOException {
    return Given.report(folder, "spans.jsonl", SPANS, "app.log", log).all("sources").size();
  }

  @Test
  void mostFailuresMustAgreeToTheMoment() throws IOException {
    assertThat(sourcesBesideSpans(APP_LOG.replace("01 [", "81 ["))).isEqualTo(1);
    assertThat(
            sourcesBesideSpans(
                APP_LOG.replace(".701", ".851").replace(".001", ".151").replace(".301", ".451")))
        .isEqualTo(2);
    assertThat(sourcesBesideSpans(APP_LOG.replaceAll("exec-victim[01]", "worker-1"))).isEqualTo(1);
  }

  @Test
  void aTraceIdIsNoThread() throws IOException {
    String traced = APP_LOG.replaceAll("\\[exec-(victim\\d)]", "[$1] [" + "ab".repeat(16) + "]");

    assertThat(sourcesBesideSpans(traced)).isEqualTo(1);
  }

  @Test
  void aThreadsFailureSecondsLaterIsAnother() throws IOException {
    String later =
        "2031-03-04 10:00:07.500 [exec-victim4] ERROR c.e.Web - " + SimulatedSpans.TIMEOUT;
    String log = APP_LOG.substring(0, APP_LOG.indexOf("2031-03-04 10:00:04.901")) + later;

    assertThat(Given.failures(Given.report(folder, "spans.jsonl", SPANS, "app.log", log)))
        .isEqualTo(6);
  }

  @Test
  void aRouteThatNeverFailedIsNotOfTheIllPoolIfAnotherIsInUse() throws IOException {
    String other =
        "2031-03-04 10:00:03.000 DEBUG c.z.H - jobs - Pool stats (total=4, active=4, idle=0, waiting=0)\n";
    Result report = Given.report(folder, "spans.jsonl", SPANS, "app.log", other + APP_LOG);

    assertThat(report.fields("holder0", "pool_id") + " " + report.fields("calm1", "pool_id"))
        .isEqualTo("jobs shop");
  }

  @Test
  void twoLogsThatShareOneLineAreTwoProcesses() throws IOException {
    String other = APP_LOG.replaceAll("exec-victim([0-3])", "worker-$1");

    assertThat(Given.report(folder, "a.log", APP_LOG, "b.log", other).all("sources")).hasSize(2);
  }
}
