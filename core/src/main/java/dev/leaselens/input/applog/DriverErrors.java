package dev.leaselens.input.applog;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A checkout that failed with the driver's own exception, so that only its frames tell of it. */
final class DriverErrors {
  /** Where a caller enters each pool. DBCP's are the same in 1, 2 and Tomcat's copy. */
  private static final String[] BORROW = {
    ".HikariDataSource.getConnection(",
    ".DruidDataSource.getConnection",
    ".BasicDataSource.getConnection(",
    ".PoolingDataSource.getConnection(",
    ".InstanceKeyDataSource.getConnection(",
    ".DataSourceProxy.getConnection(",
    "io.agroal.pool.DataSource.getConnection(",
    "io.agroal.pool.ConnectionPool.getConnection(",
    ".AbstractPoolBackedDataSource.getConnection(",
    ", in _checkout"
  };

  private static final String AGROAL_CONNECT = "io.agroal.pool.ConnectionFactory.createConnection(";

  /** Where a pool or a driver opens a connection. */
  private static final String[] CONNECT = {
    "Driver.connect(",
    ".PoolableConnectionFactory.makeObject(",
    ".BasicDataSource.createPoolableConnectionFactory(",
    "jdbc.pool.PooledConnection.connect",
    ".createPhysicalConnection(",
    ".HikariPool.checkFailFast(",
    AGROAL_CONNECT,
    ", in __connect"
  };

  /** How Hibernate and Spring say that their checkout failed. */
  private static final String[] GAVE_UP = {
    "Unable to acquire JDBC Connection",
    "Failed to obtain JDBC Connection",
    "Could not get JDBC Connection",
    "Could not open JDBC Connection"
  };

  private static final Pattern THROWN = Pattern.compile("\\w(?:Exception|Error)\\b");

  /** Mail and cache servers have "too many connections" too, but not in these words. */
  private static final Pattern MYSQL_FULL =
      Pattern.compile(
          "(?:SQL\\w{0,40}Exception|ER_CON_COUNT_ERROR|\\b1040)\\b.{0,100}?Too many connections");

  private static final Pattern POSTGRES_FULL =
      Pattern.compile(
          "(?:Exception|Error)\\b.{0,300}?(?:sorry, too many clients|remaining connection slots)");

  private DriverErrors() {}

  /** The server's code, if a client quotes that it was at its limit of connections. */
  static @Nullable String serverFull(Entry entry) {
    if (!entry.mentions("oo many c", " slots")) {
      return null;
    }
    return Causes.has(entry.lines, MYSQL_FULL)
        ? "1040"
        : Causes.has(entry.lines, POSTGRES_FULL) ? "53300" : null;
  }

  /**
   * Borrow frames alone prove nothing: leak warnings and thread dumps have them too, and so has a
   * failed test after which the pool tried another connection.
   */
  static @Nullable Event read(Entry entry) {
    boolean connecting = entry.mentions(CONNECT);
    boolean borrowing = entry.mentions(BORROW) || isHandedOver(entry);
    if (!borrowing
        || !(connecting || entry.mentions(GAVE_UP))
        || entry.lines.stream().noneMatch(DriverErrors::namesException)) {
      return null;
    }
    Event failure = Obstacle.UNSAID.setOn(Event.of(Kind.CHECKOUT_END));
    if (connecting) {
      Causes.ownConnect(failure, entry.lines);
    }
    failure.outcome = Outcome.ERROR;
    failure.site = Frames.site(entry.lines, entry.lines.size() - 1);
    return entry.mentions("Traceback (") ? failure.set(Field.LANGUAGE, "python") : failure;
  }

  private static boolean namesException(String line) {
    return !Frames.isFrame(line) && THROWN.matcher(line).find();
  }

  /**
   * Agroal may connect on a thread of its own and throw that exception, with no borrow frame, to
   * the caller. Nobody but a caller and Agroal's own logger ever gets it.
   */
  private static boolean isHandedOver(Entry entry) {
    return entry.mentions(AGROAL_CONNECT)
        && !requireNonNullElse(entry.thread, "").startsWith("agroal-")
        && !requireNonNullElse(entry.logger, "").contains("agroal");
  }
}
