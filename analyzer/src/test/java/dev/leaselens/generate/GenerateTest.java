package dev.leaselens.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.generate.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateTest {
  @TempDir Path out;

  @Test
  void listsEveryScenarioWithItsCause() {
    Call list = Call.of("generate", "--list");

    assertThat(list.out()).containsPattern("slow-reader +slow_result_consumption");
    assertThat(list.out()).hasLineCount(1 + Scenario.values().length);
  }

  @ParameterizedTest
  @CsvSource({
    "generate, Name a scenario",
    "generate leek, Unknown scenario 'leek'",
    "generate leak jdbc:mysql://127.0.0.1/?password=s3cret, Unknown scenario",
    "generate leak --url=jdbc:mysql://127.0.0.1/?password=s3cret, Unknown option: '--url'",
    "generate leak -ps3cret, Unknown option: '-p'"
  })
  void wrongCallIsExplainedWithoutItsPassword(String line, String explanation) {
    Call call = Call.of(line.split(" ", -1));

    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains(explanation).doesNotContain("s3cret");
  }

  @Test
  void outputFolderIsCheckedBeforeAServerStarts() throws IOException {
    Path file = Files.writeString(out.resolve("notes"), "mine");

    Call call = Call.of("generate", "leak", "--out", file.toString());

    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains("must be a writable folder").doesNotContain("Starting");
    assertThat(file).hasContent("mine");
  }

  @Test
  void singleSlotIsConfirmedByTheServerThatItStarted() throws IOException {
    String version = TestServer.get().version();

    Call call = Call.of("generate", "single-slot", "--out", out.toString());

    var trace = new Trace(out.resolve("single-slot.jsonl"));
    assertThat(call.err()).contains("the server's general and slow logs agree");
    assertThat(files()).containsExactly(trace.file());
    assertThat(trace.values("log_start", "database")).containsExactly(version);
    assertThat(trace.values("checkout_start", "available")).containsExactly("1", "0", "1");
    assertThat(trace.values("checkout_end", "outcome")).containsExactly("ok", "timeout", "ok");
    assertThat(trace.events("sql_end"))
        .extracting(end -> end.at("/result/0").asText())
        .containsExactly(trace.values("connect_end", "server_connection_id").get(0), "1", "1");
  }

  @Test
  void singleSlotNeedsNoRightsToAUsersServerLogs() throws SQLException {
    Call call = generate("single-slot", new Tenant());

    assertThat(call.status()).as(call.err()).isZero();
    assertThat(call.err()).contains("3 statements sent").doesNotContain("logs agree");
    assertThat(call.err() + new Trace(out.resolve("single-slot.jsonl")).text())
        .doesNotContain(Tenant.PASSWORD);
  }

  @Test
  void failedRunKeepsTheOldTraceAndDropsOnlyItsOwnTables() throws IOException, SQLException {
    var tenant = new Tenant();
    Path old = Files.writeString(out.resolve("lock-wait.jsonl.gz"), "old");

    Call call = generate("lock-wait", tenant);

    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains("sampling lock waits needs").doesNotContain(Tenant.PASSWORD);
    assertThat(tenant.tables()).containsExactly("orders");
    assertThat(files()).containsExactly(old);
    assertThat(old).hasContent("old");
  }

  private Call generate(String scenario, Tenant tenant) {
    return Call.of("generate", scenario, "--jdbc-url", tenant.jdbcUrl(), "--out", out.toString());
  }

  private Path[] files() throws IOException {
    try (Stream<Path> files = Files.list(out)) {
      return files.toArray(Path[]::new);
    }
  }
}
