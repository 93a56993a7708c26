package dev.leaselens.benchmark;

import java.sql.DriverManager;
import java.sql.SQLException;

/** What the analyzer is timed beside: a bare JVM, or with a file, DuckDB's totals by attempt. */
public final class Peers {
  private static final String PHASE_TOTALS =
      """
      WITH signed AS (
        SELECT *, CASE WHEN event LIKE '%start' THEN -mono_ns ELSE mono_ns END AS stamp
        FROM read_json(?, format = 'newline_delimited', columns = {event: 'VARCHAR', mono_ns: 'BIGINT',
            source: 'VARCHAR', request_id: 'VARCHAR', attempt: 'INTEGER', outcome: 'VARCHAR'})
        WHERE request_id IS NOT NULL),
      attempts AS (
        SELECT sum(stamp) FILTER (event IN ('checkout_start', 'checkout_end')) AS checkout,
            sum(stamp) FILTER (event IN ('sql_start', 'sql_end')) AS in_sql,
            bool_or(outcome = 'timeout') AS timed_out
        FROM signed GROUP BY source, request_id, attempt)
      SELECT count(*) FILTER (timed_out), max(checkout), max(in_sql) FROM attempts
      """;

  private Peers() {}

  public static void main(String[] args) throws SQLException {
    if (args.length == 0) {
      System.out.println("hello");
      return;
    }
    try (var db = DriverManager.getConnection("jdbc:duckdb:");
        var query = db.prepareStatement(PHASE_TOTALS)) {
      query.setString(1, args[0]);
      try (var row = query.executeQuery()) {
        System.out.println(row.next() ? row.getLong(1) : 0);
      }
    }
  }
}
