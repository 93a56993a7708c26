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
import java.util.Arrays;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * One contender's JVM. For each byte on standard input it runs a round, and prints the caller's
 * time, the process's CPU time and the compressing thread's to standard error. Standard output is
 * OpenTelemetry's file.
 */
public final class Workload {
  static final int OPERATIONS = 20_000;

  // In bursts, at a rate that every tool can write out: one that dropped would look cheap.
  private static final int BURST = 50;
  private static final int REST_MS = 2;
  private static final int SETTLE_MS = 200;
  private static final int ROWS = 1_000;
  private static final String SQL = "SELECT total FROM orders WHERE id = ?";

  private interface Operation {
    void run(int id) throws SQLException;
  }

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
      Style style = Style.valueOf(arguments[1]);
      var template = new JdbcTemplate(pool);
      Operation operation =
          style == Style.PLAIN ? id -> borrowQueryReturn(pool, id) : id -> query(template, id);
      while (System.in.read() >= 0) {
        long cpuBefore = os.getProcessCpuTime();
        long compressingBefore = compressingNs();
        long callerNs = roundBeneath(style.framesBeneath, operation);
        Thread.sleep(SETTLE_MS); // Background writing and compressing count too.
        long cpuNs = os.getProcessCpuTime() - cpuBefore;
        System.err.println(callerNs + " " + cpuNs + " " + (compressingNs() - compressingBefore));
      }
    }
  }

  private static long compressingNs() {
    var threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
        .filter(thread -> thread != null && thread.getThreadName().equals("leaselens-housekeeper"))
        .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
        .sum();
  }

  private static long roundBeneath(int frames, Operation operation) throws Exception {
    if (frames > 0) {
      return roundBeneath(frames - 1, operation);
    }
    long callerNs = 0;
    for (int done = 0; done < OPERATIONS; done += BURST) {
      long start = System.nanoTime();
      burst(operation, done);
      callerNs += System.nanoTime() - start;
      Thread.sleep(REST_MS);
    }
    return callerNs;
  }

  private static void burst(Operation operation, int done) throws SQLException {
    for (int i = 0; i < BURST; i++) {
      operation.run(1 + (done + i) % ROWS);
    }
  }

  private static void query(JdbcTemplate template, int id) {
    if (!Integer.valueOf(id).equals(template.queryForObject(SQL, Integer.class, id))) {
      throw new IllegalStateException("wrong answer for " + id);
    }
  }

  private static void borrowQueryReturn(DataSource pool, int id) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query = connection.prepareStatement(SQL)) {
      query.setInt(1, id);
      try (ResultSet rows = query.executeQuery()) {
        if (!rows.next() || rows.getInt(1) != id) {
          throw new IllegalStateException("wrong answer for " + id);
        }
      }
    }
  }
}
