package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each pool's words for a failed checkout, with simulated figures. */
class WordingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Timeout after 2001ms of waiting for a connection. | 2001 undetermined null
          Timeout of 2000ms encountered waiting for connection. | 2000 undetermined null
          HikariPool$PoolInitializationException: Failed to initialize pool: Connection refused | 0 connect_failure false
          HikariPool$PoolInitializationException: Failed to initialize pool: Connect timed out | 0 slow_connect null
          Cannot get a connection, pool exhausted | 0 undetermined true
          Cannot get a connection, pool error: Timeout waiting for idle object | 0 undetermined true
          Cannot get a connection, pool error Could not create a validated object | 0 undetermined null
          Cannot create PoolableConnectionFactory (Connection refused) | 0 connect_failure false
          Cannot create PoolableConnectionFactory (Connect timed out) | 0 slow_connect null
          All connections in the Universal Connection Pool are in use | 0 undetermined true
          Cannot get Connection from Datasource: ORA-01017 | 0 connect_failure false
          IJ000655: No managed connections available within configured blocking timeout (500 [ms]) | 500 undetermined true
          No ManagedConnections available within configured blocking timeout ( 500 [ms] ) | 500 undetermined true
          IJ000453: Unable to get managed connection for java:/ShopDS | 0 undetermined null
          Connection acquisition timed out after 700ms | 700 undetermined null
          Connection Acquisition timed out after 700ms | 700 undetermined null
          Failed to obtain R2DBC Connection; nested exception is TimeoutException: Did not observe any item or terminal signal within 700ms | 700 undetermined null
          QueuePool limit of size 2 overflow 1 reached, connection timed out | 0 undetermined true
          wait millis 700, active 8,maxActive 8 | 700 undetermined true
          wait millis 700, active 5, maxActive 8 | 700 undetermined null
          timed out while waiting for an open connection | 0 undetermined null
          timeout exceeded when trying to connect | 0 undetermined null
          Connection terminated due to connection timeout | 0 slow_connect null
          Knex: Timeout acquiring a connection. The pool is probably full. | 0 undetermined null
          ConnectionAcquireTimeoutError [SequelizeConnectionAcquireTimeoutError]: Operation timeout | 0 undetermined null
          SequelizeConnectionRefusedError: connect ECONNREFUSED | 0 connect_failure false
          Timed out fetching a new connection from the connection pool. (Current connection pool timeout: 10, connection limit: 5) | 10000 undetermined null
          Timed out fetching a new connection from the pool. | 0 undetermined null
          could not obtain a connection from the pool within 5.000 seconds (waited 5.002 seconds) | 5000 undetermined true
          could not obtain a database connection within 5 seconds. | 5000 undetermined true
          The connection pool has been exhausted, either raise MaxPoolSize (currently 9) or Timeout (currently 15 seconds) | 15000 undetermined null
          The connection pool has been exhausted, either raise 'Max Pool Size' (currently 9) or 'Timeout' (currently 1 seconds) | 1000 undetermined null
          Timeout expired.  The timeout period elapsed prior to obtaining a connection from the pool. | 0 undetermined null
          Connect Timeout expired. All pooled connections are in use. | 0 undetermined null
          pool timed out while waiting for an open connection | 0 undetermined null
          called unwrap on an Err value: PoolTimedOut | 0 undetermined null
          connection not available and request was dropped from queue after 900ms | 900 undetermined null
          couldn't get a connection after 30.00 sec | 30000 undetermined null
          psycopg2.pool.PoolError: connection pool exhausted | 0 undetermined true
          """)
  void givesTheWaitAndClaimsNoMoreThanItSays(String message, String expected) {
    Result report = Run.report("Error: " + message);
    long waited = report.json().at("/attempts/0/phases_ns/checkout").asLong() / 1_000_000;

    assertThat(Given.gist(report).replaceFirst("^1 ", waited + " ")).isEqualTo(expected);
    assertThat(Given.failures(report)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Timeout after 2000ms of waiting for a reply",
        "Failed to initialize pool: no workers",
        "The connection pool has been exhausted, either raise 'MaxSessionPool' (currently 5)",
        "Lock wait timeout exceeded; try restarting transaction",
        "Pooled object created 2031-03-04 by the following code has not been returned to the pool"
      })
  void wordsOfOtherThingsAreNotRead(String message) {
    assertThat(Run.analyze("Error: " + message).status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Timeout failure pool stats p (total=4, inUse=4, avail=0, waiting=1)\nSQLException: Timeout after 2001ms of waiting for a connection.",
        "Timeout failure pool p stats (total=4, active=4, idle=0, waiting=1)\nSQLException: p - Connection is not available, request timed out after 2001ms.",
        "Timeout failure stats (total=4, active=4, idle=0, waiting=1)\nSQLException: p - Connection is not available, request timed out after 2001ms.",
        "Pool stats (total=4, active=4, idle=0, waiting=1)\nSQLException: p - Connection is not available, request timed out after 2001ms.",
        "Before cleanup pool stats p (total=4, inUse=4, avail=0, waiting=1)\nSQLException: Timeout after 2001ms of waiting for a connection."
      })
  void hikarisCountsOfAnyVersionJoinItsTimeout(String text) {
    Result report = Run.report(text);

    assertThat(Given.gist(report)).isEqualTo("1 undetermined true");
    assertThat(report.texts("incidents", "pool_id")).containsExactly("p");
  }

  @Test
  void oldRailsGivesItsLimit() {
    String error =
        "could not obtain a database connection within 5 seconds. The max pool size is currently 7";

    assertThat(Run.analyze(error).out()).contains("(size 7)");
  }

  @Test
  void aWrapperAndItsCauseAreOneFailure() {
    String wrapper =
        "ResourceException: IJ000453: Unable to get managed connection for java:/ShopDS\n";
    String log =
        "10:00:00.100 ERROR [a.Helper] (task-1) "
            + wrapper
            + "10:00:00.105 ERROR [a.Web] (task-1) "
            + wrapper
            + "\tat a.Dao.find(Dao.java:1)\nCaused by: IJ000655: No managed connections available within configured blocking timeout (500 [ms])";

    assertThat(Given.gist(Run.report(log))).isEqualTo("1 undetermined true");
  }

  @Test
  void anErrorsNameAmongItsPropertiesIsNoSecondFailure() {
    String error = "SequelizeConnectionAcquireTimeoutError";

    assertThat(
            Given.failures(
                Run.report(error + "\n    at find (a.js:1:1) {\n  name: '" + error + "',\n}")))
        .isEqualTo(1);
  }

  @Test
  void anotherLanguageIsNotToldToUseAJavaAgent() {
    assertThat(Run.analyze("Knex: Timeout acquiring a connection").out())
        .contains("other-languages.md")
        .doesNotContain("javaagent", "jcmd");
  }

  @ParameterizedTest
  @CsvSource({
    "org.postgresql.Driver, pg_stat_activity, PROCESSLIST",
    "com.mysql.cj.jdbc.Driver, PROCESSLIST, pg_stat_activity",
    "oracle.jdbc.OracleDriver, v$session, pg_stat_activity"
  })
  void theCommandsAreThoseOfTheServerInTheStack(String driver, String command, String other) {
    String error = "p - Connection is not available, request timed out after 900ms.\n\tat ";

    assertThat(Run.analyze(error + driver + ".connect(Driver.java:1)").out())
        .contains(command)
        .doesNotContain(other);
  }

  @Test
  void whatAFewCountedConnectionsDidIsNotCalledNothing() {
    String error = "p - Connection is not available, request timed out after 900ms";
    String setting = "p - configuration:\nmaximumPoolSize.................16\n";

    assertThat(
            Run.analyze(setting + error + " (total=2, active=2, idle=0, waiting=9)", "--all").out())
        .contains("only 13%")
        .doesNotContain("no query was running", "outside transactions 0%", "ran for 0%");
  }
}
