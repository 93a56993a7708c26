package dev.leaselens.generate;

import dev.leaselens.generate.server.Endpoint;
import dev.leaselens.generate.server.TestServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Someone's own database on the test server: one table, and a user with rights to it alone. */
final class Tenant {
  static final String PASSWORD = "s3cret";

  private final Endpoint admin = TestServer.get().endpoint();
  private final String name = "tenant" + UUID.randomUUID().toString().substring(0, 8);

  Tenant() throws SQLException {
    asAdmin("CREATE DATABASE " + name);
    asAdmin("CREATE TABLE " + name + ".orders (id INT)");
    asAdmin("CREATE USER " + name + " IDENTIFIED BY '" + PASSWORD + "'");
    asAdmin("GRANT ALL ON " + name + ".* TO " + name);
  }

  String jdbcUrl() {
    return jdbcUrl(admin.withDatabase(name), name, PASSWORD);
  }

  /** As a user who may do anything, and with no database named. */
  String adminUrl() {
    return jdbcUrl(admin.withDatabase(""), admin.user(), admin.password());
  }

  List<String> tables() throws SQLException {
    return asAdmin("SHOW TABLES FROM " + name);
  }

  List<String> databases() throws SQLException {
    return asAdmin("SHOW DATABASES");
  }

  private static String jdbcUrl(Endpoint server, String user, String password) {
    return server.url() + "?user=" + user + "&password=" + password;
  }

  private List<String> asAdmin(String sql) throws SQLException {
    try (Connection connection = admin.connect();
        Statement statement = connection.createStatement()) {
      var firstColumn = new ArrayList<String>();
      ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
      while (rows != null && rows.next()) {
        firstColumn.add(rows.getString(1));
      }
      return firstColumn;
    }
  }
}
