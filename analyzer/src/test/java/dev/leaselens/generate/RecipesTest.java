package dev.leaselens.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leaselens.generate.server.Endpoint;
import dev.leaselens.generate.server.TestServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the files in docs/recipes inside small faulty applications, on real servers. */
class RecipesTest {
  private static final Path RECIPES = Path.of("../docs/recipes").toAbsolutePath();
  private static final Path APPLICATIONS = Path.of("src/test/recipes").toAbsolutePath();

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>();

  /** The system's, and any other that has a different version of SQLAlchemy. */
  static Stream<String> pythons() {
    return Stream.of("/usr/bin/python3", System.getenv("LEASELENS_TEST_PYTHON"))
        .filter(Objects::nonNull);
  }

  @ParameterizedTest
  @MethodSource("pythons")
  void sqlAlchemy(String python) throws Exception {
    assumeTrue(
        succeeds(python, "-c", "import sqlalchemy, pymysql"), "needs SQLAlchemy and PyMySQL");
    Endpoint server = TestServer.get().endpoint();
    String login = server.user() + ":" + server.password() + "@";
    environment.put(
        "DATABASE_URL", server.url().replace("jdbc:mysql://", "mysql+pymysql://" + login));
    environment.put("PYTHONPATH", RECIPES.toString());

    Trace trace = runApplication(python, "-B", "shop.py");

    assertThat(trace.values("sql_start", "sql")).contains("SELECT NOW()", "SELECT ...", "COMMIT");
    assertThat(trace.values("sql_end", "error")).containsExactly("ProgrammingError");
    assertThat(trace.events("tx_end")).hasSameSizeAs(trace.events("tx_begin"));
    assertCartWasBlockedByExport(trace, "idle_in_transaction", "__main__.export_orders");
  }

  @Test
  void nodePostgres() throws Exception {
    environment.put(
        "NODE_PATH", RECIPES + File.pathSeparator + APPLICATIONS.resolve("node_modules"));
    assumeTrue(succeeds("node", "-e", "require('pg')"), "needs `npm ci` in " + APPLICATIONS);
    assumeTrue(
        succeeds("sh", "-c", "pg_lsclusters && ls /usr/lib/postgresql/*/bin/initdb"),
        "needs Debian's postgresql");

    // Debian's wrapper makes a throwaway cluster for one command, and tells it the login.
    Trace trace =
        runApplication(
            "pg_virtualenv", "-t", "-o", "listen_addresses=localhost", "node", "shop.cjs");

    assertThat(trace.values("sql_start", "sql"))
        .contains(
            "SELECT $1::text AS value", "SELECT ...", "SELECT version()", "SELECT current_user");
    assertThat(trace.values("sql_end", "sql_state")).containsExactly("22P02", "57014");
    assertThat(trace.values("sql_end", "outcome")).containsOnlyOnce("error", "timeout");
    assertCartWasBlockedByExport(trace, "unreturned_lease", "exportOrders");
  }

  /** Both applications send secrets as literals, bind values and comments, and see one quoted. */
  private Trace runApplication(String... command) throws Exception {
    Path logs = folder.resolve("logs");
    environment.put("LEASELENS_DIR", logs.toString());

    boolean succeeded = succeeds(command);

    String output = Files.readString(folder.resolve("output"));
    assertThat(succeeded).as(output).isTrue();
    assertThat(output.lines()).contains("s3cret", "cart timed out");
    assertThat(output).containsIgnoringCase("driver quoted it: true");
    try (Stream<Path> files = Files.list(logs)) {
      var trace = new Trace(files.findFirst().orElseThrow());
      assertThat(trace.text()).doesNotContain("s3cret", "7654321987654321");
      assertThat(trace.events("sql_end")).hasSameSizeAs(trace.events("sql_start"));
      assertThat(trace.events("first_row")).isNotEmpty();
      assertThat(trace.events("discard")).isNotEmpty();
      return trace;
    }
  }

  private static void assertCartWasBlockedByExport(Trace trace, String cause, String site) {
    JsonNode report = trace.report();
    JsonNode cart = Trace.attempt(report, "cart", 1);
    assertThat(cart.path("stalled_in").asText()).isEqualTo("checkout");
    assertThat(cart.path("verdict").asText()).isEqualTo(cause);
    assertThat(cart.at("/blocked_by/0/request_id").asText()).isEqualTo("export");
    assertThat(report.at("/incidents/0/causes/0/culprits/0/site").asText()).isEqualTo(site);
  }

  private boolean succeeds(String... command) {
    var builder = new ProcessBuilder(command).directory(APPLICATIONS.toFile());
    builder.redirectErrorStream(true).redirectOutput(folder.resolve("output").toFile());
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      boolean ended = process.waitFor(2, TimeUnit.MINUTES);
      process.destroy();
      return ended && process.exitValue() == 0;
    } catch (IOException | InterruptedException notInstalled) {
      return false;
    }
  }
}
