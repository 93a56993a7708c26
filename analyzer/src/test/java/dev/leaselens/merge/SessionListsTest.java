package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Log;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The files in server/ are recorded from PostgreSQL 15 and MariaDB. The lists here are simulated.
 */
class SessionListsTest {
  private static final String HEADER = "pid,usename,state,wait_event_type,duration,query\n";
  private static final String WAITING = "app,active,Lock,00:00:20,select * from berths";
  private static final String RUNNING = "app,active,,00:00:20,select * from berths";
  private static final String IN_TRANSACTION = "app,idle in transaction,Client,00:00:20,select 1";
  private static final String IDLE = "app,idle,Client,00:00:20,COMMIT";

  @TempDir Path folder;
  private int pid = 100;

  static String timeout(int active) {
    return "java.sql.SQLTransientConnectionException: main - Connection is not available, request timed out after 30000ms (total=%s, active=%s, idle=0, waiting=5)\n"
        .formatted(active, active);
  }

  private String rows(int count, String cells) {
    return IntStream.range(0, count)
        .mapToObj(i -> pid++ + "," + cells + "\n")
        .collect(Collectors.joining());
  }

  private static String verdict(String text) {
    return String.join(" ", Run.report(text).verdicts());
  }

  @ParameterizedTest
  @CsvSource({
    "psql-aligned, blocked by session 31583 (idle in transaction)",
    "psql-boxed, blocked by session 31583 (idle in transaction)",
    "psql-unicode, blocked by session 31583 (idle in transaction)",
    "psql-wrapped, blocked by session 31583 (idle in transaction)",
    "psql-csv, blocked by session 31583 (idle in transaction)",
    "psql-expanded, blocked by session 31583 (idle in transaction)",
    "psql-expanded-boxed, blocked by session 31583 (idle in transaction)",
    "psql-all-columns, probably blocked by session 31583 (idle in transaction)",
    "psql-all-expanded, probably blocked by session 31583 (idle in transaction)",
    "innodb, probably blocked by session 4 (idle in transaction)",
    "innodb-tabs, probably blocked by session 4 (idle in transaction)",
    "mysql-lock-waits, blocked by session 4",
    "mysql-transactions, probably blocked by session 23 (idle in transaction)",
    "postgres-stderr, blocked by session 31583",
    "postgres-csvlog, blocked by session 31583",
    "postgres-jsonlog, blocked by session 31583"
  })
  void everyFormNamesTheRootAloneOrInAPaste(String name, String root) throws IOException {
    String list = Given.fixture("server/" + name + ".txt.gz");

    for (String text : List.of(list, list + timeout(3), timeout(3) + list.replace("\n", "\r\n"))) {
      Result report = Run.report(text);
      if (!name.startsWith("postgres") || text.equals(list)) {
        assertThat(report.summary())
            .isEqualTo("3 of the server's sessions waited for a lock, " + root + ".");
        assertThat(report.cause("lock_wait").toString())
            .contains("`update berths set name = ? where id = ?`");
      }
      assertThat(report.json().toString()).doesNotContain("hunter2", "s3cret", "日本");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"boxed", "tabs", "expanded", "information-schema"})
  void theProcessListCannotTellARowLockFromSlowWork(String form) throws IOException {
    Result report = Run.report(timeout(3) + Given.fixture("server/mysql-" + form + ".txt.gz"));

    assertThat(report.verdicts()).containsExactly("undetermined");
    assertThat(report.summary())
        .contains("3 of the server's sessions", "`update berths set name = ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"metadata-lock", "threads"})
  void itDoesShowATablesLock(String form) throws IOException {
    assertThat(Run.report(Given.fixture("server/mysql-" + form + ".txt.gz")).summary())
        .isEqualTo(
            "4 of the server's sessions waited for a lock, probably blocked by session 15 (idle).");
  }

  @Test
  void innodbsStatusSettlesWhatTheProcessListLeaves() throws IOException {
    Result report =
        Given.report(
            folder,
            "list.txt",
            Given.fixture("server/mysql-boxed.txt.gz"),
            "status.txt",
            Given.fixture("server/innodb.txt.gz"));

    assertThat(report.verdicts()).containsExactly("lock_wait");
  }

  @Test
  void aPoolsWorthOfStuckSessionsIsACause() {
    assertThat(verdict(timeout(4) + HEADER + rows(4, WAITING) + rows(40, IDLE)))
        .isEqualTo("lock_wait");
    assertThat(verdict(timeout(4) + HEADER + rows(4, RUNNING))).isEqualTo("long_sql");
    assertThat(verdict(timeout(4) + HEADER + rows(4, IN_TRANSACTION)))
        .isEqualTo("idle_in_transaction");
    assertThat(verdict(timeout(9) + " wait_event_type | count\n Lock | 9\n"))
        .isEqualTo("lock_wait");
  }

  @Test
  void rowsThatLookAlikeAreEachASession() {
    String row = "2031-03-04 10:00:00.123456+00 | t | active | select * from berths\n";

    assertThat(Run.report("query_start | waiting | state | query\n" + row.repeat(4)).summary())
        .startsWith("4 of the server's sessions waited for a lock");
  }

  @Test
  void anAgeMayBeInTheJdbcDriversWords() {
    String list =
        timeout(3)
            + "pid,state,age\n"
            + rows(3, "idle in transaction,0 years 0 mons 0 days 0 hours AGE secs");

    assertThat(verdict(list.replace("AGE", "2 mins 0.5"))).isEqualTo("idle_in_transaction");
    assertThat(verdict(list.replace("AGE", "0 mins 0.5"))).isEqualTo("undetermined");
  }

  @Test
  void innodbsStatusMayBeIndentedAndOneWaiterIsToldOf() {
    String status =
        """
        ---TRANSACTION 11, ACTIVE 9 sec
        LOCK WAIT 2 lock struct(s)
        MySQL thread id 4, OS thread handle 1, query id 2 localhost app updating
        update berths set free = 0
        ------- TRX HAS BEEN WAITING 9 SEC FOR THIS LOCK TO BE GRANTED:
        ---TRANSACTION 10, ACTIVE 60 sec
        MySQL thread id 3, OS thread handle 1, query id 1 localhost app
        """;

    assertThat(Run.analyze(status.indent(4)).out().replaceAll("\\s+", " "))
        .contains("no pool incident", "for at least 9 s, probably blocked by session 3");
  }

  @Test
  void aFewAmongManyAreNone() {
    assertThat(verdict(timeout(10) + HEADER + rows(1, IN_TRANSACTION) + rows(9, IDLE)))
        .isEqualTo("undetermined");
    assertThat(verdict(timeout(10) + HEADER + rows(5, WAITING) + rows(40, IDLE)))
        .isEqualTo("undetermined");
    assertThat(verdict(timeout(10) + HEADER + rows(3, WAITING))).isEqualTo("undetermined");
    assertThat(verdict(HEADER + rows(2, WAITING))).isEmpty();
    assertThat(verdict("Sorry, acquisition timeout!\n" + HEADER + rows(2, WAITING)))
        .isEqualTo("undetermined");
  }

  @Test
  void nearMissesAreNone() {
    for (String list :
        List.of(
            rows(4, IN_TRANSACTION.replace("00:00:20", "00:00:00.03")),
            rows(4, RUNNING.replace(",,", ",Client,")),
            rows(4, RUNNING.replace("select * from berths", "COMMIT")),
            rows(2, RUNNING) + rows(2, RUNNING.replace("berths", "decks")),
            rows(4, RUNNING.replace("select * from", "autovacuum: VACUUM")) + rows(1, IDLE),
            rows(4, RUNNING.replace("berths", "pg_stat_activity")) + rows(1, IDLE),
            rows(4, IDLE) + rows(6, WAITING.replace("app", "reports")))) {
      assertThat(verdict(timeout(4) + HEADER + list)).as(list).isEqualTo("undetermined");
    }
  }

  @Test
  void othersSessionsDoNotExplainAPoolThatCouldNotConnect() {
    assertThat(
            Run.report(timeout(0) + HEADER + rows(30, IN_TRANSACTION))
                .status("idle_in_transaction"))
        .isNotEqualTo("supported");
  }

  @ParameterizedTest
  @CsvSource({
    "08:00, 00:00:02, 00:00:03, undetermined lock_wait",
    "08:00, 00:00:02, 00:09:00, lock_wait",
    "08:00, 00:08:30, 00:09:00, lock_wait",
    "00:50, 00:00:02, 00:00:03, lock_wait"
  })
  void aListExplainsNoTimeoutFromLongBeforeItsTroubleBegan(
      String taken, String waited, String held, String verdicts) {
    String now = ",2026-03-02 10:" + taken + "+00,";
    String list =
        "pid,state,wait_event_type,now,duration,blocked_by,query\n"
            + rows(1, "idle in transaction,Client" + now + held + ",{},select 1")
            + rows(3, "active,Lock" + now + waited + ",{100},select * from berths");

    assertThat(verdict("2026-03-02T10:00:00Z ERROR failed\n" + timeout(3) + list))
        .isEqualTo(verdicts);
  }

  @Test
  void idleSessionsProveNothing() {
    Result report = Run.report(timeout(4) + HEADER + rows(4, IDLE));

    assertThat(report.gaps()).contains("idle_sessions");
    assertThat(report.verdicts()).containsExactly("undetermined");
    assertThat(report.status("lock_wait")).isEqualTo("open");
  }

  @Test
  void aRootIsInferredOnlyIfItIsTheOnlyLikelyOne() {
    String waiters = HEADER + rows(6, WAITING);

    assertThat(Run.report(waiters + rows(2, IN_TRANSACTION)).summary()).endsWith("for a lock.");
    assertThat(Run.report(waiters + rows(1, IN_TRANSACTION.replace(":20", ":05"))).summary())
        .endsWith("for a lock.");
    assertThat(
            Run.report(
                    waiters
                        + rows(1, IN_TRANSACTION)
                        + "7,dba,idle in transaction,,00:01:00,delete from berths")
                .summary())
        .endsWith("probably blocked by session 7 (idle in transaction).");
    assertThat(
            Run.report(waiters + "8,dba,active,Lock,00:01:00,alter table berths add deck int")
                .summary())
        .endsWith("probably blocked by session 8 (itself waiting for a lock).");
  }

  @ParameterizedTest
  @CsvSource({"shop, true", "other, false"})
  void aSessionBlocksNobodyInAnotherOfPostgresDatabases(String database, boolean named) {
    String list =
        HEADER.replace("usename", "datname")
            + rows(6, WAITING.replace("app", "shop"))
            + rows(1, IN_TRANSACTION.replace("app", database));

    assertThat(Run.report(list).summary().contains("session 106")).isEqualTo(named);
  }

  @ParameterizedTest
  @CsvSource({
    "0, ', blocked by session 7.'",
    "2, most of them probably blocked by session 7.",
    "4, for a lock."
  })
  void aRootIsNamedOnlyForTheWaitsThatLeadToIt(int behindAnother, String ending) {
    String list =
        HEADER.replace("query", "query,blocked_by")
            + rows(4, WAITING + ",{7}")
            + rows(behindAnother, WAITING + ",{8}");

    assertThat(Run.report(list).summary()).endsWith(ending);
  }

  @Test
  void aPileUpAmongManySessionsIsNoVerdictButNamesItsRoot() {
    Run run = Run.analyze(HEADER + rows(5, WAITING) + rows(1, IN_TRANSACTION) + rows(40, IDLE));

    assertThat(run.out().replaceAll("\\s+", " "))
        .startsWith("Undetermined: 5 of the server's sessions waited for a lock.")
        .contains("probably session 105");
  }

  @Test
  void waitersAndBlockersMayComeInPairs() {
    String pairs = "waiting_pid,blocking_pid,blocking_query\n2,2,\n2,1,delete from t\n3,2,\n4,2,\n";

    assertThat(Run.report(pairs).summary()).endsWith("blocked by session 1.");
    assertThat(Run.report(pairs).cause("lock_wait").toString()).contains("`delete from t`");
  }

  @Test
  void aDeadlockHasNoRoot() {
    assertThat(Run.report("pid\tblocked_by\n1\t{2}\n2\t{3}\n3\t{1}\n").summary())
        .endsWith("for a lock.");
  }

  @Test
  void aPasteMayLoseItsFirstSpaceOrBeQuoted() throws IOException {
    String list = Given.fixture("server/psql-aligned.txt.gz");

    assertThat(verdict(list.strip())).isEqualTo("lock_wait");
    assertThat(verdict(list.replaceAll("(?m)^", "> "))).isEqualTo("lock_wait");
    assertThat(verdict(list.replaceAll("(?m)^", "db-1  | "))).isEqualTo("lock_wait");
  }

  @ParameterizedTest
  @ValueSource(strings = {"psql-expanded", "psql-expanded-boxed", "psql-all-expanded"})
  void anExpandedListMayLackItsFirstHeading(String name) throws IOException {
    String list = Given.fixture("server/" + name + ".txt.gz");
    assertThat(Run.report(list.replaceFirst(".*RECORD 1 .*\n", "")).summary())
        .isEqualTo(Run.report(list).summary());
  }

  @Test
  void soMayItsOnlyRecord() {
    String record = "pid             | 7\nwait_event_type | Lock\nage             | 00:00:09\n";
    assertThat(Run.analyze(record).out().replaceAll("\\s+", " ")).contains("lock for at least 9 s");
    assertThat(Run.analyze("pid  | 7\nname | nginx\n").status()).isEqualTo(2);
  }

  @Test
  void anotherTableIsNoSessionList() {
    assertThat(Run.analyze("id,state,name\n1,active,a\n2,idle,b\n").status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update t set a = 'hunter2 and",
        "update t set  ... hunter2 x' where id = 1",
        "alter role app password 'hunter2'",
        "select 1 /* hunter2",
        "select a || 'x|hunter2' from t"
      })
  void noLiteralOfACutStatementIsShown(String sql) {
    String list =
        " pid | state | blocked_by | query\n"
            + (rows(3, "active,{1},") + "1,active,{},\n")
                .replace(",", " | ")
                .replace("\n", sql + "\n");
    Run run = Run.analyze(list, "--format", "json", "--show-literals");

    assertThat(run.out()).contains("blocked by session 1").doesNotContain("hunter2");
  }

  @Test
  void textAfterAListIsNoPartOfItsLastStatement() {
    String row =
        "*** %s. row ***\n     Id: %1$s\nCommand: Query\n   Time: %1$s\n  State: %s\n   Info: select a from t\n";
    String list =
        row.formatted(1, "Locked")
            + row.formatted(2, "Locked")
            + row.formatted(3, "Locked")
            + row.formatted(4, "executing");

    assertThat(Run.analyze(list + "alice signed in\nINFO: done\n").out())
        .contains("session 4")
        .doesNotContain("alice");
  }

  @Test
  void rowsBeyondTheLimitAreNamed() {
    assertThat(Run.report(HEADER + rows(20_001, IDLE)).gaps()).contains("limit_passed");
  }

  /** Connections 100 to 102 each run one statement, for 30 s or to the end of the log. */
  static Log slowStatements(boolean end) {
    Log log = new Log(3, 5000).calm(1, 20);
    for (int i = 0; i < 3; i++) {
      log.at(
          0.5, "connect_end", "connection_id", i, "outcome", "ok", "server_connection_id", 100 + i);
      var holder =
          log.asks("A" + i, 1, 1000 + i, "Berths.find").granted(1000 + i, "connection_id", i);
      if (end) {
        holder.sql(30_000 + 4000 * i, "select * from berths").done();
      } else {
        holder.write("sql_start", "sql", "select * from berths");
      }
    }
    return log.timesOut("B", 2000).at(40_000, "log_end");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void besideAnEventLogItSettlesALockAgainstSlowWork(boolean end) throws IOException {
    Result locked =
        Given.report(
            folder,
            "events",
            slowStatements(end),
            "list",
            HEADER + rows(3, WAITING) + rows(1, IN_TRANSACTION));
    pid = 100;
    Result slow =
        Given.report(folder, "events", slowStatements(end), "list", HEADER + rows(3, RUNNING));

    assertThat(locked.verdicts()).containsExactly("lock_wait");
    assertThat(locked.summary()).contains("Berths.find", "session 103");
    assertThat(slow.verdicts()).containsExactly("long_sql");
    assertThat(slow.status("lock_wait")).isEqualTo("refuted");
  }

  @ParameterizedTest
  @CsvSource({"00:00:30, true", "00:00:50, false"})
  void aSessionWithOtherTextIsTheLeasesOnlyIfItIsRoughlyAsOld(String age, boolean isIt)
      throws IOException {
    String list = HEADER + rows(2, RUNNING) + rows(1, "app,active,Lock," + age + ",call dock()");

    Result report = Given.report(folder, "events", slowStatements(true), "list", list);

    assertThat(report.all("incidents").get(0).get("slots_ns").has("lock_wait")).isEqualTo(isIt);
  }

  @Test
  void besideAnEventLogOtherSessionsAddNothing() throws IOException {
    pid = 500;

    assertThat(
            Given.report(folder, "events", slowStatements(true), "list", HEADER + rows(9, WAITING))
                .all("incidents"))
        .isEqualTo(Given.report(folder, "events", slowStatements(true)).all("incidents"));
  }

  @ParameterizedTest
  @CsvSource({"500, '', long_sql", "3000, 3.5, lock_wait", "3000, 5, long_sql"})
  void aListWithNoTimeIsPlacedOnlyByLongStatementsOfAboutItsAge(
      int millis, String age, String verdict) throws IOException {
    Log log = new Log(3, 100).calm(1, 20).timesOut("B", 1050).calm(5000, 20).timesOut("C", 9000);
    for (int i = 0; i < 3; i++) {
      log.at(
          0.5, "connect_end", "connection_id", i, "outcome", "ok", "server_connection_id", 100 + i);
      log.asks("A" + i, 1, 1000, "Berths.find")
          .granted(1000, "connection_id", i)
          .sql(millis, "select * from berths")
          .done();
    }
    String list = HEADER + rows(3, "app,active,Lock," + age + ",select * from berths");

    assertThat(Given.report(folder, "events", log, "list", list).verdicts())
        .first()
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"99, long_sql", "100, undetermined"})
  void aReadThatTheProcessListCutMayEndInForUpdate(int length, String verdict) {
    String sql = "select " + "a".repeat(length - "select  from t".length()) + " from t";
    assertThat(
            verdict(
                timeout(3) + "Id,Command,Time,State,Info\n" + rows(3, "Query,20,executing," + sql)))
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"150, lock_wait", "250, ''"})
  void aRowFarBelowAListIsNoPartOfIt(int linesBetween, String verdict) {
    String between = "other text\n".repeat(linesBetween);
    assertThat(verdict(HEADER + rows(2, WAITING) + between + rows(1, WAITING))).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"3, 1, false", "4, 0, true"})
  void slowSessionsAreAnIncidentUnlessMostAreIdle(int idle, int incidents, boolean noted) {
    Result report = Run.report(HEADER + rows(3, RUNNING) + rows(idle, IDLE));
    assertThat(report.verdicts()).hasSize(incidents);
    assertThat(report.gaps().contains("idle_sessions")).isEqualTo(noted);
  }
}
