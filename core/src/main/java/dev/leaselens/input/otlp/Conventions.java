package dev.leaselens.input.otlp;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.lang3.StringUtils.left;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.SpanRole;
import dev.leaselens.event.SqlShape;
import dev.leaselens.input.applog.Failures;
import dev.leaselens.input.applog.ThreadNames;
import dev.leaselens.sql.Dialect;
import dev.leaselens.sql.SqlMask;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a span's name and attributes mean, under the old and the stable database conventions. */
final class Conventions {
  /** A span's own fields travel among its attributes, behind this, with which no key begins. */
  static final String OWN = " ";

  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_SQL = 2000;
  private static final Set<String> ENTRY_KINDS =
      Set.of("2", "5", "SPAN_KIND_SERVER", "SPAN_KIND_CONSUMER");

  /**
   * The values of {@code db.system} and {@code db.system.name} that speak SQL. Another store's
   * commands hold values as bare words, which no SQL masker hides.
   */
  private static final Set<String> SQL_SYSTEMS =
      Set.of(
          """
          other_sql mysql mariadb postgresql postgres oracle oracle.db mssql mssqlcompact sqlserver
          microsoft.sql_server h2 h2database hsqldb derby cloudscape sqlite sqlite3 db2 ibm.db2
          informix ibm.informix netezza ibm.netezza cockroachdb edb redshift aws.redshift spanner
          gcp.spanner clickhouse trino hive vertica teradata sybase hanadb sap.hana maxdb sap.maxdb
          firebird firebirdsql interbase ingres actian.ingres pervasive pointbase progress firstsql
          instantdb cache intersystems_cache intersystems.cache tidb oceanbase polardb snowflake
          """
              .strip()
              .split("\\s+"));

  private final Map<String, String> attributes;

  Conventions(Map<String, String> attributes) {
    this.attributes = attributes;
  }

  /** Gives a span its process, if these are its resource's attributes. */
  void resource(Event span) {
    String instance = name("service.instance.id", "k8s.pod.name", "container.id");
    span.source = requireNonNullElse(name("service.name"), "spans");
    span.set(
        Field.INSTANCE,
        requireNonNullElse(instance, name("host.name") + " " + name("process.pid")));
  }

  void interpret(Event span, boolean keepLiterals) {
    String name = get(OWN + "name");
    String statement =
        first(
            "db.query.text",
            "db.statement",
            "db.query.summary",
            "db.operation.name",
            "db.operation");
    String system = first("db.system.name", "db.system");
    boolean sql = system != null && SQL_SYSTEMS.contains(system.toLowerCase(Locale.ROOT));
    SpanRole role = system == null || sql ? role(name, statement, sql) : SpanRole.OTHER;
    span.set(Field.ROLE, role.name());
    exception(span);
    if (role == SpanRole.STATEMENT || role == SpanRole.TRANSACTION_END) {
      span.sql = SqlMask.mask(requireNonNullElse(statement, name), Dialect.named(system));
      set(span, Field.SQL_AS_SENT, keepLiterals ? left(statement, LONGEST_SQL) : null);
    } else if (system == null && statement == null && !name.isEmpty()) {
      // A database span may be named after its statement, so only another names a request.
      span.name = left(SpanNames.of(left(name, LONGEST_NAME), this, keepLiterals), LONGEST_NAME);
    }
    String thread = ThreadNames.withoutValues(name("thread.name"));
    span.thread = thread != null ? thread : name("thread.id");
    span.request = name("request.id", "request_id");
    if (get("request.attempt").matches("[1-9]\\d{0,5}")) {
      span.set(Field.NUMBERS_ATTEMPTS, 1).attempt = Integer.parseInt(get("request.attempt"));
    }
    set(span, Field.SCHEMA, name("db.namespace", "db.name"));
    if (span.has(Field.SCHEMA)) {
      span.set(Field.SERVER, name("server.address") + ":" + name("server.port"));
    }
  }

  private void exception(Event span) {
    String message = requireNonNullElse(first("exception.message", OWN + "message"), "");
    if (Set.of("2", "STATUS_CODE_ERROR").contains(get(OWN + "code"))) {
      span.set(Field.ERROR, left(get("exception.type") + ": " + message, LONGEST_NAME));
      String code = name("db.response.status_code", "error.type");
      // A code is shown, and some instrumentation puts the whole message in its place.
      set(span, Field.ERROR_CODE, code != null && code.matches("[\\w.$-]+") ? code : null);
    }
    Event failure = Failures.inException(attributes.getOrDefault("exception.stacktrace", message));
    if (failure != null) {
      span.take(failure, Field.WAITED_NS).take(failure, Field.inMessages());
      span.outcome = failure.outcome;
      span.pool = failure.pool;
      span.sql = failure.sql;
      set(span, Field.CALLER, failure.site);
    }
  }

  private static void set(Event span, Field field, @Nullable String text) {
    if (text != null) {
      span.set(field, text);
    }
  }

  private SpanRole role(String name, @Nullable String statement, boolean sql) {
    if (name.endsWith(".getConnection")) {
      // HikariCP opens its connections through a DataSource of its own.
      boolean opens = name.startsWith("DriverDataSource.") || get("thread.name").endsWith("adder");
      return opens ? SpanRole.CONNECT : SpanRole.CHECKOUT;
    } else if (!sql) {
      return isEntry() ? SpanRole.ENTRY : SpanRole.OTHER;
    }
    return switch (name) {
      case "Create connection" -> SpanRole.CONNECT;
      case "Ping" -> SpanRole.PING;
      case "Set variable 'autocommit'" -> SpanRole.AUTOCOMMIT;
      case "Set variable 'net_write_timeout'" -> SpanRole.STREAM_EDGE;
      case "Prepare statement", "Load server variables", "Deallocate prepared statement" ->
          SpanRole.DRIVER;
      default -> {
        if (name.startsWith("Set variable") || name.startsWith("Get variable")) {
          yield SpanRole.DRIVER;
        } else if (SqlShape.endsTransaction(requireNonNullElse(statement, name))) {
          yield SpanRole.TRANSACTION_END;
        }
        yield statement == null ? SpanRole.OTHER : SpanRole.STATEMENT;
      }
    };
  }

  boolean isEntry() {
    return ENTRY_KINDS.contains(get(OWN + "kind"));
  }

  private @Nullable String name(String... keys) {
    return left(first(keys), LONGEST_NAME);
  }

  String get(String key) {
    return attributes.getOrDefault(key, "");
  }

  boolean has(String key) {
    return attributes.containsKey(key);
  }

  @Nullable String first(String... keys) {
    for (String key : keys) {
      if (!get(key).isEmpty()) {
        return get(key);
      }
    }
    return null;
  }
}
