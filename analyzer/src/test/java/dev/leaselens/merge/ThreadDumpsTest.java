package dev.leaselens.merge;

import static dev.leaselens.merge.SimulatedDump.ADDER;
import static dev.leaselens.merge.SimulatedDump.BEGIN;
import static dev.leaselens.merge.SimulatedDump.PARK;
import static dev.leaselens.merge.SimulatedDump.POOL;
import static dev.leaselens.merge.SimulatedDump.QUERY;
import static dev.leaselens.merge.SimulatedDump.READ;
import static dev.leaselens.merge.SimulatedDump.REMOTE;
import static dev.leaselens.merge.SimulatedDump.TX;
import static dev.leaselens.merge.SimulatedDump.WAITER;
import static dev.leaselens.merge.SimulatedDump.scrape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The files in {@code dumps} are real, of a program with two callers on each of HikariCP, DBCP2,
 * Tomcat JDBC, c3p0, Druid and Agroal. Its threads' names hold a URL and a statement.
 */
class ThreadDumpsTest {
  private static final String TIMEOUT =
      "java.sql.SQLTransientConnectionException: main - Connection is not available, request timed out after 30000ms";
  private static final SimulatedDump PARTNER = waiters().and(4, REMOTE);

  @TempDir Path folder;

  private static SimulatedDump waiters() {
    return SimulatedDump.of(5, WAITER);
  }

  private Result report(Object text) throws IOException {
    return Given.report(folder, "a.txt", text);
  }

  private String gist(Object text) throws IOException {
    return Given.gist(report(text));
  }

  private static String seen(Result report) {
    return String.join("\n", report.json().at("/incidents/0/snapshots").findValuesAsText("text"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"jstack17-six-pools-full.txt", "jdk25-virtual.json", "jdk25-virtual.txt"})
  void findsTheWaitersOfEachPoolAndInventsNoCause(String name) throws IOException {
    Result report = report(Given.fixture("dumps/" + name + ".gz"));

    assertThat(Given.gist(report)).isEqualTo("0 undetermined null");
    assertThat(seen(report)).startsWith("12 threads waited for a pool, 2 of them in `App.");
    assertThat(report.json().at("/incidents/0/end_time").asText()).startsWith("2026-");
    assertThat(report.json().at("/incidents/0/causes").findValuesAsText("status"))
        .containsOnly("open");
    // The folder's name has random digits.
    assertThat(report.json().toString().replace(folder.toString(), ""))
        .doesNotContain("4111", "secret");
  }

  @Test
  void findsTheConnectsOfEachPool() throws IOException {
    Result report = report(Given.fixture("dumps/jcmd17-six-pools-connecting.txt.gz"));

    assertThat(Given.gist(report)).isEqualTo("0 slow_connect false");
    assertThat(report.cause("slow_connect").get("supporting").toString()).contains("6 thread");
  }

  @Test
  void saysWhenVirtualThreadsAreLeftOut() throws IOException {
    Result report = report(Given.fixture("dumps/jcmd25-virtual.txt.gz"));

    assertThat(report.verdicts()).isEmpty();
    assertThat(report.gaps()).contains("virtual_threads", "dump_unused");
    assertThat(report(Given.fixture("dumps/jdk25-virtual.txt.gz")).gaps())
        .doesNotContain("virtual_threads", "dump_unused");
  }

  static Stream<String> forms() {
    String log = "2031-03-04 10:00:00.000 INFO [main] shop.App - started\n";
    return Stream.of(
        PARTNER.toString(),
        log + PARTNER.toString().replace("\tat shop.Orders", log + "\tat shop.Orders") + log,
        PARTNER.toString().replaceAll("(?m)^", "[pod/api-1/app] 2031-03-04T10:00:00.123456789Z "),
        PARTNER.toString().replaceAll("(?m)^", "> ").replace("\n", "\r\n"),
        PARTNER.text("\"jdbc:mysql://u:s3cret@db\" - Thread t@%d\n", "\tat app//%s(A.java:7)\n"),
        PARTNER
            .text("\"SELECT\n's3cret'\" prio=10 tid=0x%d\n", "\tat %s(java.base@11/A.java:7)\n")
            .replaceAll("'\" prio=10 tid=0x(\\d)", "$1'\" prio=10"),
        PARTNER.text("#%d \"\" virtual\n", "      java.base/%s(A.java:7)\n"),
        PARTNER.actuator(false),
        PARTNER.actuator(false) + log,
        PARTNER.actuator(true) + log,
        log + PARTNER.actuator(true));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("forms")
  void everyFormGivesTheSame(String text) throws IOException {
    Result report = report(text);

    assertThat(Given.gist(report)).isEqualTo("0 idle_in_transaction null");
    assertThat(report.culprit()).isEqualTo("Partner.call");
    assertThat(seen(report))
        .contains("5 threads waited", "4 threads did other work", "(socket read)", "assumes");
    assertThat(report.json().toString()).doesNotContain("s3cret");
  }

  @Test
  void transactionsAreTheCauseOnlyIfTheyCanFillThePool() throws IOException {
    assertThat(gist(PARTNER + scrape(4, 4, 5))).isEqualTo("0 idle_in_transaction true");
    assertThat(gist(PARTNER + scrape(20, 20, 5))).isEqualTo("0 undetermined true");
    assertThat(gist(PARTNER + scrape(2, 2, 5))).isEqualTo("0 undetermined true");
    assertThat(gist(waiters().and(2, REMOTE))).isEqualTo("0 undetermined null");
    assertThat(gist(waiters().and(3, REMOTE).and(7, QUERY))).isEqualTo("0 undetermined null");
    assertThat(gist(waiters().and(4, "shop.Orders.sum " + TX))).isEqualTo("0 undetermined null");
  }

  @Test
  void aTimeoutsCountsGiveThePoolsSize() throws IOException {
    String counts = " (total=%1$d, active=%1$d, idle=0, waiting=0)\n";
    SimulatedDump holders = SimulatedDump.of(2, REMOTE);

    assertThat(gist(TIMEOUT + counts.formatted(2) + holders))
        .isEqualTo("1 idle_in_transaction true");
    assertThat(gist(TIMEOUT + counts.formatted(30) + PARTNER)).isEqualTo("1 undetermined true");
  }

  @Test
  void threadsInADriverDecideNothing() throws IOException {
    Result report = report(waiters().and(4, QUERY) + scrape(4, 4, 5));

    assertThat(Given.gist(report)).isEqualTo("0 undetermined true");
    assertThat(seen(report)).contains("4 threads called the database, in `Orders.find`");
    assertThat(Stream.of("lock_wait", "long_sql", "unreturned_lease").map(report::status))
        .containsOnly("open");
  }

  @Test
  void aSecondCheckoutIsToldFromATransactionsFirst() throws IOException {
    String lazy = PARK + POOL + "org.hibernate.Session.find shop.Audit.add " + TX;
    String ownDataSource = PARK + POOL + "shop.Routing.getConnection shop.Audit.add " + TX;

    assertThat(gist(SimulatedDump.of(4, WAITER + TX))).isEqualTo("0 nested_checkout null");
    assertThat(gist(SimulatedDump.of(4, PARK + POOL + "shop.Audit.add " + TX)))
        .isEqualTo("0 nested_checkout null");
    assertThat(gist(SimulatedDump.of(4, lazy + TX))).isEqualTo("0 undetermined null");
    assertThat(gist(SimulatedDump.of(4, ownDataSource))).isEqualTo("0 undetermined null");
    assertThat(gist(SimulatedDump.of(2, WAITER + TX).and(8, QUERY)))
        .isEqualTo("0 undetermined null");
    assertThat(gist(SimulatedDump.of(2, WAITER + TX) + scrape(9, 9, 2)))
        .isEqualTo("0 undetermined true");
  }

  @Test
  void holdersThatMayWaitForTheWaitersAreNotCalledIdle() throws IOException {
    String joins = PARK + "java.util.concurrent.CompletableFuture.join shop.Orders.place " + TX;
    String task = PARK + POOL + BEGIN + TX + "shop.Stock.count java.util.concurrent.FutureTask.run";

    assertThat(gist(waiters().and(4, joins))).isEqualTo("0 idle_in_transaction null");
    assertThat(gist(waiters().and(4, joins).and(4, task))).isEqualTo("0 undetermined null");
  }

  @Test
  void aConnectIsTheCauseOnlyWhereThePoolHasRoom() throws IOException {
    assertThat(gist(waiters().and(1, ADDER))).isEqualTo("0 slow_connect false");
    assertThat(gist(waiters().and(1, ADDER).and(9, QUERY))).isEqualTo("0 undetermined null");
    assertThat(gist(waiters().and(1, ADDER).and(2, QUERY) + scrape(2, 10, 5)))
        .isEqualTo("0 slow_connect false");
    assertThat(gist(waiters().and(1, ADDER) + scrape(9, 10, 5))).isEqualTo("0 undetermined true");
  }

  @Test
  void callersThatConnectAreAnIncidentFromThreeOn() throws IOException {
    assertThat(gist(SimulatedDump.of(2, ADDER + POOL))).isEqualTo("0");
    assertThat(gist(SimulatedDump.of(3, ADDER + POOL))).isEqualTo("0 slow_connect false");
  }

  @Test
  void openInViewNeedsAsManyRequestsAsConnections() throws IOException {
    SimulatedDump views =
        waiters().and(4, READ + "org.springframework.web.servlet.DispatcherServlet.render");

    assertThat(gist(views + scrape(4, 4, 5))).isEqualTo("0 unreturned_lease true");
    assertThat(gist(views + scrape(9, 9, 5))).isEqualTo("0 undetermined true");
    assertThat(gist(views)).isEqualTo("0 undetermined null");
  }

  @Test
  void otherPoolsAndADriversOwnThreadsDoNotCount() throws IOException {
    String redis = PARK + "org.apache.commons.pool2.impl.GenericObjectPool.borrowObject";
    String cleaner = PARK + "com.mysql.cj.jdbc.AbandonedConnectionCleanupThread.run";

    assertThat(gist(SimulatedDump.of(9, redis).and(1, POOL + "shop.Api.list"))).isEqualTo("0");
    assertThat(seen(report(waiters().and(1, cleaner)))).doesNotContain("called the database");
  }

  @Test
  void severalDumpsAreOneIncidentAndShowWhatDidNotMove() throws IOException {
    String later = waiters().and(3, REMOTE).and(1, QUERY).at("10:00:20");

    for (Result report :
        List.of(
            report(PARTNER.at("10:00:00") + later),
            Given.report(folder, "first.txt", PARTNER.at("10:00:00"), "second.txt", later))) {
      assertThat(report.verdicts()).containsExactly("idle_in_transaction");
      assertThat(seen(report)).contains("3 of them had the same stack in another dump");
    }
    assertThat(report(PARTNER.at("10:00:00") + PARTNER.at("10:11:00")).verdicts()).hasSize(2);
  }

  @Test
  void aStackIsTheSameThoughAnAgentTookAwayItsLineNumbers() throws IOException {
    String later = PARTNER.at("10:00:20").replaceAll("\\(\\w+\\.java:\\d+\\)", "(Unknown Source)");

    assertThat(later).isNotEqualTo(PARTNER.at("10:00:20"));
    assertThat(seen(report(PARTNER.at("10:00:00") + later))).contains("4 of them had the same");
  }

  @Test
  void aDumpWithNoWaiterJoinsOnlyATimeoutThatIsNear() throws IOException {
    String log = "2031-03-04 10:00:00.000 ERROR [main] shop.Api - " + TIMEOUT + ".\n";
    SimulatedDump holders = SimulatedDump.of(4, REMOTE);

    assertThat(gist(log + holders.at("10:00:40"))).isEqualTo("1 idle_in_transaction null");
    assertThat(gist(log + holders.at("10:03:00"))).isEqualTo("1 undetermined null");
    assertThat(gist(log + PARTNER.at("10:03:00"))).isEqualTo("1 idle_in_transaction null");
  }

  @ParameterizedTest
  @CsvSource({"5, lock_wait, undetermined", "0, undetermined, lock_wait"})
  void aListWithNoTimeWasTakenWithADumpThatShowsWaiters(int waiters, String early, String late)
      throws IOException {
    String timeout = "2031-03-04 %s.000 ERROR [main] shop.Api - " + TIMEOUT + ".\n";
    String log = timeout.formatted("10:00:00") + timeout.formatted("12:00:00");
    String dump = SimulatedDump.of(waiters, WAITER).and(4, QUERY).at("10:00:05");
    String list =
        """
        pid,state,wait_event_type,duration,query
        1,active,Lock,00:00:50,select * from berths
        2,active,Lock,00:00:50,select * from berths
        3,active,Lock,00:00:50,select * from berths
        """;

    assertThat(Given.report(folder, "log", log, "dump", dump, "list", list).verdicts())
        .containsExactly(early, late);
  }

  @Test
  void podsOfOneFileStayApart() throws IOException {
    String text =
        PARTNER.toString().replaceAll("(?m)^", "[pod/a/app] ")
            + waiters().toString().replaceAll("(?m)^", "[pod/b/app] ");

    assertThat(report(text).verdicts()).containsExactly("idle_in_transaction", "undetermined");
  }

  @Test
  void besideAnEventLogItIsShownInTheIncidentOfItsTime() throws IOException {
    String events =
        """
        {"event":"checkout_start","mono_ns":0,"time":"2031-03-04T12:00:00Z","pool_id":"p"}
        {"event":"checkout_end","mono_ns":9000000000,"pool_id":"p","outcome":"timeout"}
        """;
    Result report = Given.report(folder, "e.jsonl", events, "a.txt", PARTNER.at("10:00:05"));

    assertThat(report.verdicts()).hasSize(1);
    assertThat(seen(report)).contains("`Partner.call`");
  }

  @Test
  void placesPastTheLimitAreStillCounted() throws IOException {
    SimulatedDump dump = new SimulatedDump();
    for (int i = 0; i < 600; i++) {
      dump.and(1, PARK + POOL + "shop.Api.list" + i);
    }

    assertThat(seen(report(dump)))
        .startsWith("600 threads waited for a pool, 100 of them in `other code`");
  }

  @ParameterizedTest
  @CsvSource({"2, undetermined", "20, idle_in_transaction"})
  void aTimeFarAboveADumpIsNotItsOwn(int linesBetween, String verdict) throws IOException {
    String log = "2031-03-04 10:00:00.000 ERROR [main] shop.Api - " + TIMEOUT + ".\n";
    String time = "2031-03-04 10:03:00\n" + "other text\n".repeat(linesBetween);

    assertThat(gist(log + time + SimulatedDump.of(4, REMOTE))).isEqualTo("1 " + verdict + " null");
  }
}
