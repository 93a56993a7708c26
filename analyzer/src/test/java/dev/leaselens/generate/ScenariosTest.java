package dev.leaselens.generate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the analyzer to the fault that each scenario injects. */
class ScenariosTest {
  /** The other faults lie outside the application's code. */
  private static final Map<Scenario, String> CULPRITS =
      Map.of(
          Scenario.SINGLE_SLOT, "takeAndKeep",
          Scenario.LEAK, "showOrder",
          Scenario.LONG_SQL, "salesReport",
          Scenario.IDLE_IN_TRANSACTION, "placeOrder",
          Scenario.SLOW_READER, "exportOrders",
          Scenario.LOCK_WAIT, "placeOrder",
          Scenario.NESTED_CHECKOUT, "writeInvoice");

  @ParameterizedTest
  @EnumSource
  void committedSampleGetsItsOwnCause(Scenario scenario) {
    var trace = new Trace(Path.of("../sample-logs", scenario.fileName()));

    assertThat(trace.values("log_start", "database").get(0)).startsWith("MySQL 8.4.");
    assertDiagnosed(scenario, trace);
  }

  @ParameterizedTest
  @EnumSource
  void freshRecordingGetsItsOwnCause(Scenario scenario, @TempDir Path out) throws SQLException {
    var tenant = new Tenant();
    List<String> databases = tenant.databases();
    // Only sampling lock waits needs more than one's own database.
    String url = scenario == Scenario.LOCK_WAIT ? tenant.adminUrl() : tenant.jdbcUrl();

    Call call = Call.of("generate", scenario.id(), "--jdbc-url", url, "--out", out.toString());

    var trace = new Trace(out.resolve(scenario.fileName()));
    assertThat(call.status()).as(call.err()).isZero();
    assertThat(tenant.tables()).containsExactly("orders");
    assertThat(tenant.databases()).isEqualTo(databases);
    assertThat(trace.text()).doesNotContain(out.toString(), "127.0.0.1", Tenant.PASSWORD);
    assertDiagnosed(scenario, trace);
  }

  private static void assertDiagnosed(Scenario scenario, Trace trace) {
    JsonNode report = trace.report();
    JsonNode incidents = report.path("incidents");
    if (scenario == Scenario.HEALTHY) {
      assertThat(report.path("attempts")).hasSizeGreaterThan(50);
      assertThat(incidents).isEmpty();
      return;
    }
    assertThat(incidents)
        .extracting(i -> i.path("verdict").asText())
        .containsOnly(scenario.cause());
    if (CULPRITS.containsKey(scenario)) {
      assertThat(incidents.at("/0/causes/0/culprits/0/site").asText())
          .contains(CULPRITS.get(scenario));
    }
    if (scenario == Scenario.SINGLE_SLOT) {
      assertOnlyBsFirstAttemptStalled(report);
      assertHeldButNotLeaked(incidents.at("/0/causes"));
    }
  }

  private static void assertOnlyBsFirstAttemptStalled(JsonNode report) {
    JsonNode first = Trace.attempt(report, "B", 1);
    assertThat(first.path("stalled_in").asText()).isEqualTo("checkout");
    assertThat(first.path("sql_sent").asText()).isEqualTo("no");
    assertThat(first.path("blocked_by").findValuesAsText("request_id")).containsExactly("A");
    JsonNode retry = Trace.attempt(report, "B", 2);
    assertThat(retry.path("outcome").asText()).isEqualTo("ok");
    assertThat(retry.path("stalled_in").isNull()).isTrue();
  }

  private static void assertHeldButNotLeaked(JsonNode causes) {
    assertThat(causes.at("/0/supporting").toString()).doesNotContainIgnoringCase("leak");
    assertThat(causes)
        .filteredOn(cause -> !cause.path("refuting").isEmpty())
        .extracting(cause -> cause.path("cause").asText())
        .contains("long_sql", "slow_connect", "arrival_overload");
  }
}
