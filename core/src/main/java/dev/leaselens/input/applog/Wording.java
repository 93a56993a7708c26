package dev.leaselens.input.applog;

import static dev.leaselens.api.Outcome.CANCELLED;
import static dev.leaselens.api.Outcome.ERROR;
import static dev.leaselens.api.Outcome.REJECTED;
import static dev.leaselens.event.Obstacle.CONNECTING;
import static dev.leaselens.event.Obstacle.FULL;
import static dev.leaselens.event.Obstacle.UNSAID;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How each pool says that a checkout failed. The first form that fits a line counts. */
enum Wording {
  HIKARI(
      timeout(
          UNSAID,
          "Connection is not available, request timed out after {ms}ms(?:\\.? \\(total={total}, active={active}, idle={idle}, waiting={waiting}\\))?"),
      timeout(UNSAID, "Timeout after {ms}ms of waiting for a connection"), // To 2.3.
      timeout(UNSAID, "Timeout of {ms}ms encountered waiting for connection"), // To 2.1.
      form(CANCELLED, UNSAID, "Interrupted during connection acquisition"),
      failedConnect("PoolInitializationException: Failed to initialize pool")),
  DRUID(
      timeout(
          UNSAID,
          "wait millis {ms}, active {active}(?:, ?maxActive {limit})?(?:, creating {creating})?"
              + "(?:, createElapseMillis {connectMs})?(?:, createErrorCount {errors})?"),
      form(REJECTED, UNSAID, ", current wait Thread count "),
      failedConnect("druid.pool.DataSourceNotAvailableException")),
  DBCP(
      // It states what was left of the timeout after waiting for other callers' connects.
      timeout(CONNECTING, "Timeout waiting for idle object(?:, \\w{1,30}=PT-)"),
      timeout(
          FULL,
          "Timeout waiting for idle object(?:, \\w{1,30}Millis={ms}|, \\w{1,30}=(?<iso>PT(?=\\d)(?:\\d{1,3}H)?(?:\\d{1,2}M)?(?:\\d{1,2}(?:\\.\\d{1,9})?S)?(?<!T)))?"),
      form(REJECTED, FULL, "Cannot get a connection, pool error(?::)? Pool exhausted"),
      // DBCP to 1.2.1 also says "exhausted" above a failed test, so that has an entry too.
      timeout(FULL, "Cannot get a connection, pool exhausted"),
      form(ERROR, UNSAID, "Could not create a validated object"),
      failedConnect("Cannot create PoolableConnectionFactory"),
      form(CANCELLED, UNSAID, "Cannot get a connection, general error")),
  TOMCAT(
      // A caller waits only once size has reached maxActive; size counts connects under way.
      timeout(
          UNSAID,
          "Pool empty. Unable to fetch a connection in {seconds} seconds, none available ?\\[size:{limit}; busy:{active}; idle:{idle}; lastwait:{ms}]"),
      timeout(
          FULL, "Pool empty. Unable to fetch a connection in {seconds} seconds, none available"),
      form(REJECTED, FULL, "Pool empty. Unable to fetch a connection, none available"),
      form(CANCELLED, UNSAID, "Pool wait interrupted.")),
  AGROAL(
      timeout(UNSAID, "Sorry, acquisition timeout!"),
      timeout(CONNECTING, "Acquisition timeout while waiting for new connection"),
      form(CANCELLED, UNSAID, "Interrupted while acquiring")),
  C3P0(
      timeout(UNSAID, "An attempt by a client to checkout a Connection has timed out"),
      timeout(UNSAID, "A client timed out while waiting to acquire a resource from"),
      failedConnect("Connections could not be acquired from the underlying database")),
  UCP(
      timeout(FULL, "All connections in the Universal Connection Pool are in use"),
      failedConnect("Cannot get Connection from Datasource")),
  WILDFLY(
      timeout(
          FULL, "onnections available within configured blocking timeout(?: \\( ?{ms} \\[ms])?"),
      form(ERROR, UNSAID, "IJ000453: ")),
  R2DBC(
      timeout(UNSAID, "Connection acquisition timed out after {ms}ms"),
      timeout(UNSAID, "Connection Acquisition timed out after {ms}ms"),
      timeout(
          UNSAID,
          "Failed to obtain R2DBC Connection(?:.{0,100}?)TimeoutException: Did not observe any item or terminal signal within {ms}ms")),
  NODE_POSTGRES(
      timeout(UNSAID, "timeout exceeded when trying to connect"),
      timeout(CONNECTING, "Connection terminated due to connection timeout")),
  // "The pool is probably full" is Knex's guess: it says so too when connects hang.
  KNEX(timeout(UNSAID, "Knex: Timeout acquiring a connection")),
  // In quotes it is a property of the error, which Node prints after the stack.
  SEQUELIZE(
      timeout(UNSAID, "SequelizeConnectionAcquireTimeoutError(?!',?$)"),
      failedConnect("SequelizeConnectionRefusedError(?!',?$)")),
  PRISMA(
      timeout(
          UNSAID,
          "Timed out fetching a new connection from the (?:connection )?pool(?:.{0,200}?(?:pool timeout: {seconds}, )?connection limit: {limit})?")),
  RAILS(
      timeout(FULL, "could not obtain a connection from the pool within {seconds} seconds"),
      timeout(
          FULL,
          "could not obtain a database connection within {seconds} seconds(?:.{0,60}? max pool size is currently {limit})?")),
  // These two also say so when the process has no thread to open or hand over a connection.
  NPGSQL(
      timeout(
          UNSAID,
          "The connection pool has been exhausted, either raise (?:'?Max ?Pool ?Size'?)(?: \\(currently {limit}\\) or '?Timeout'? \\(currently {seconds} seconds)?")),
  SQLCLIENT(
      timeout(UNSAID, "timeout period elapsed prior to obtaining a connection from the pool")),
  MYSQLCONNECTOR(timeout(UNSAID, "Connect Timeout expired. All pooled connections are in use")),
  SQLX(
      timeout(UNSAID, "timed out while waiting for an open connection"),
      timeout(UNSAID, "PoolTimedOut(?!\\w)")),
  ECTO(timeout(UNSAID, "connection not available and request was dropped from queue after {ms}ms")),
  PSYCOPG(
      timeout(UNSAID, "couldn't get a connection after {seconds} sec"),
      form(REJECTED, FULL, "PoolError: connection pool exhausted")),
  SQLALCHEMY(
      timeout(
          FULL,
          "QueuePool limit of size {limit} overflow (?:{overflow}|-\\d) reached, connection timed out(?:, timeout {seconds})?"));

  static final List<Wording> ALL = List.of(values());

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<Form> forms;

  Wording(Form... forms) {
    this.forms = List.of(forms);
  }

  /** Null on a JVM. */
  @Nullable String language() {
    return switch (this) {
      case SQLALCHEMY, PSYCOPG -> "python";
      case NODE_POSTGRES, KNEX, SEQUELIZE, PRISMA -> "javascript";
      case NPGSQL, SQLCLIENT, MYSQLCONNECTOR -> "dotnet";
      case RAILS -> "ruby";
      case SQLX -> "rust";
      case ECTO -> "elixir";
      default -> null;
    };
  }

  private static Form timeout(Obstacle obstacle, String text) {
    return form(Outcome.TIMEOUT, obstacle, text);
  }

  private static Form failedConnect(String text) {
    return form(ERROR, Obstacle.OWN_CONNECT_FAILED, text);
  }

  private static Form form(Outcome outcome, Obstacle obstacle, String text) {
    return Form.of(Kind.CHECKOUT_END, outcome, obstacle, text);
  }
}
