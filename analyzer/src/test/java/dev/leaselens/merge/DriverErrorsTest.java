package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Run;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checkouts that fail with the driver's own exception. These traces are simulated. */
class DriverErrorsTest {
  private static final String REFUSED = "org.postgresql.util.PSQLException: Connection refused\n";
  private static final String CONNECT = at("org.postgresql.Driver.connect");
  private static final String BORROW = at("org.apache.commons.dbcp2.BasicDataSource.getConnection");
  private static final String CALLER = at("com.example.Dao.find");
  private static final String ON_AGROALS_THREAD =
      REFUSED
          + CONNECT
          + at("io.agroal.pool.ConnectionFactory.createConnection", "java.lang.Thread.run");

  private static String at(String... methods) {
    return Stream.of(methods).map("\tat %s(A.java:1)\n"::formatted).collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "org.apache.commons.dbcp.BasicDataSource",
        "org.apache.commons.dbcp2.PoolingDataSource",
        "org.apache.tomcat.dbcp.dbcp2.BasicDataSource",
        "org.apache.tomcat.jdbc.pool.DataSourceProxy",
        "com.alibaba.druid.pool.DruidDataSource",
        "com.zaxxer.hikari.HikariDataSource",
        "io.agroal.pool.DataSource"
      })
  void aConnectUnderAnyPoolsBorrowIsAFailedCheckout(String pool) {
    var report = Run.report(REFUSED + CONNECT + at(pool + ".getConnection") + CALLER);

    assertThat(Given.gist(report)).isEqualTo("1 connect_failure false");
    assertThat(report.texts("attempts", "site")).containsExactly("Dao.find");
  }

  @Test
  void agroalHandsItsThreadsExceptionToTheCaller() {
    String log =
        "10:00:00.100 DEBUG [io.agroal.pool] (agroal-11) Cause: "
            + ON_AGROALS_THREAD
            + "10:00:00.101 ERROR [shop.Web] (executor-thread-1) a.FailedException: no\n"
            + CALLER
            + "Caused by: "
            + ON_AGROALS_THREAD;

    assertThat(Given.gist(Run.report(log))).isEqualTo("1 connect_failure false");
  }

  @Test
  void twoLoggersTellOfOneFailureOnlyIfItsCallerIsTheSame() {
    String first = "10:00:00.100 WARN [exec-1] a.Dao - " + REFUSED + CONNECT + BORROW + CALLER;
    String second = first.replace("100 WARN", "160 ERROR");

    assertThat(Given.failures(Run.report(first + second))).isEqualTo(1);
    assertThat(Given.failures(Run.report(first + second.replace("find", "count")))).isEqualTo(2);
  }

  @Test
  void anErrorOutsideAConnectBlamesNone() {
    String wrapper = "a.CannotGetJdbcConnectionException: Failed to obtain JDBC Connection\n";

    assertThat(Given.gist(Run.report(wrapper + CALLER + "Caused by: a.SQLException\n" + BORROW)))
        .isEqualTo("1 undetermined null");
  }

  @Test
  void borrowOrConnectFramesAloneAreNoFailedCheckout() {
    assertThat(
            Stream.of(
                "java.lang.Exception: taken here\n" + BORROW + CALLER,
                REFUSED
                    + CONNECT
                    + at("org.apache.commons.pool2.impl.GenericObjectPool.ensureIdle")))
        .allSatisfy(text -> assertThat(Run.analyze(text).status()).isEqualTo(2));
    assertThat(Given.gist(Run.report("\"exec-1\" #31 RUNNABLE\n" + CONNECT + BORROW + CALLER)))
        .isEqualTo("0");
  }

  @Test
  void aServersLimitThatAnyClientQuotesIsNamedWithThatServersCode() {
    String postgres = "Npgsql.PostgresException: 53300: sorry, too many clients already\n";

    assertThat(Run.report(postgres).summary()).contains("refused", "53300");
    assertThat(Run.report("Error: ER_CON_COUNT_ERROR: Too many connections").summary())
        .contains("refused", "1040");
    assertThat(Run.analyze("SmtpException: 421 Too many connections").status()).isEqualTo(2);
    assertThat(
            Given.gist(Run.report(postgres + "Exception in thread x: Sorry, acquisition timeout!")))
        .isEqualTo("1 undetermined null");
  }

  @Test
  void agroalsOwnWarningIsOfAConnectOnlyInAConnectsWords() {
    String warning = "10:00:00,100 WARN [io.agr.pool] (agroal-11) Datasource 'ferry': ";

    assertThat(Run.analyze(warning + "Connection to db:5432 refused.").out())
        .contains("1 line about a connection");
    assertThat(Run.analyze(warning + "Connection acquired without transaction.").status())
        .isEqualTo(2);
  }

  @Test
  void aThreadMayFailAgainWithinASecond() {
    String first = "10:00:00.100 WARN [exec-1] a.Dao - " + REFUSED + CONNECT + BORROW + CALLER;

    assertThat(Given.failures(Run.report(first + first.replace("100 WARN", "500 ERROR"))))
        .isEqualTo(2);
  }

  @Test
  void aPoolThatCouldNotStartFailedOnceThoughItLogsThatToo() {
    String cause = REFUSED + CONNECT + at("com.zaxxer.hikari.pool.HikariPool.checkFailFast");
    String borrow = at("com.zaxxer.hikari.HikariDataSource.getConnection") + CALLER;
    String logged =
        "10:00:00.100 ERROR [main] a.HikariPool - p - Exception during pool initialization.\n";
    String thrown =
        "10:00:00.120 ERROR [main] a.App - HikariPool$PoolInitializationException: Failed to initialize pool: no\n";
    String log = logged + cause + borrow + thrown + borrow + "Caused by: " + cause;
    assertThat(Given.gist(Run.report(log))).isEqualTo("1 connect_failure false");
  }
}
