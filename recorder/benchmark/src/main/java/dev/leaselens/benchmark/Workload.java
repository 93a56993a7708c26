package dev.leaselens.benchmark;

import com.p6spy.engine.spy.P6DataSource;
import com.sun.management.OperatingSystemMXBean;
import com.zaxxer.hikari.HikariDataSource;
import dev.leaselens.recorder.Recorder;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * One contender's JVM. For each byte on standard input it runs a round, and prints the caller's
 * time and the process's CPU time to standard error. Standard output is OpenTelemetry's file.
 */
public final class Workload {
  static final int OPERATIONS = 20_000;

  // In bursts, at a rate that every tool can write out: one that dropped would look cheap.
  private static final int BURST = 50;
  private static final int REST_MS = 5;
  private static final int SETTLE_MS = 500;
  private static final int ROWS = 1_000;

  private Workload() {}

  public static void main(String[] arguments) throws Exception {
    var os = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    try (var hikari = new HikariDataSource()) {
      hikari.setJdbcUrl(
          "jdbc:h2:mem:shop;INIT=CREATE TABLE IF NOT EXISTS orders(id INT PRIMARY KEY, total INT)"
              + " AS SELECT x, x FROM SYSTEM_RANGE(1, "
              + ROWS
              + ")");
      DataSource pool =
          switch (Contender.valueOf(arguments[0])) {
            case WRAPPER -> Recorder.start(Contender.RECORDER_OPTIONS).wrap(hikari);
            case P6SPY -> new P6DataSource(hikari);
            default -> hikari;
          };
      while (System.in.read() >= 0) {
        long cpuBefore = os.getProcessCpuTime();
        long callerNs = round(pool);
        Thread.sleep(SETTLE_MS); // Background writing and compressing count too.
        System.err.println(callerNs + " " + (os.getProcessCpuTime() - cpuBefore));
      }
    }
  }

  private static long round(DataSource pool) throws Exception {
    long callerNs = 0;
    for (int done = 0; done < OPERATIONS; done += BURST) {
      long start = System.nanoTime();
      burst(pool, done);
      callerNs += System.nanoTime() - start;
      Thread.sleep(REST_MS);
    }
    return callerNs;
  }

  private static void burst(DataSource pool, int done) throws SQLException {
    for (int i = 0; i < BURST; i++) {
      borrowQueryReturn(pool, 1 + (done + i) % ROWS);
    }
  }

  private static void borrowQueryReturn(DataSource pool, int id) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement("SELECT total FROM orders WHERE id = ?")) {
      query.setInt(1, id);
      try (ResultSet rows = query.executeQuery()) {
        if (!rows.next() || rows.getInt(1) != id) {
          throw new IllegalStateException("wrong answer for " + id);
        }
      }
    }
  }
}
