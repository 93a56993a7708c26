package dev.leaselens.acceptance;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Works for a while, leaks both of its connections, and times out. With "hang", it then hangs. */
public final class LeakyApplication {
  private LeakyApplication() {}

  public static void main(String[] arguments) throws Exception {
    String url = RealPool.newH2();
    DriverManager.getConnection(url).close(); // H2's own start is no slow connect.
    DataSource pool = RealPool.valueOf(arguments[0]).create(url, 2, 1_000);
    for (int i = 0; i < 30; i++) {
      showOrder(pool);
    }
    exportOrders(pool);
    exportOrders(pool);
    try {
      showOrder(pool);
    } catch (SQLException expected) {
      System.out.println("timed out");
    }
    if (arguments.length > 1) {
      System.in.read();
    }
    System.exit(0);
  }

  private static void showOrder(DataSource pool) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      query(connection);
    }
  }

  private static void exportOrders(DataSource pool) throws SQLException {
    query(pool.getConnection());
  }

  private static void query(Connection connection) throws SQLException {
    try (var statement = connection.createStatement();
        var rows = statement.executeQuery("SELECT 1")) {
      rows.next();
    }
  }
}
