package dev.leaselens.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Log;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the reports say, through the command. */
class OutlineTest {
  private final Log log =
      new Log(1, 100).calm(1, 20).holder("A", 200, "Keeps.it").idle(300).done().timesOut("B", 210);

  @ParameterizedTest
  @ValueSource(strings = {"text", "markdown", "json", "csv", "html"})
  void aNarrowedReportSaysSo(String format) {
    String words = "Only a part of the input is reported";

    assertThat(Run.analyze(log, "--format", format, "--until", "250ms", "--pool", "main").out())
        .contains(words + ": pool main; until 0.25 s into the log.");
    assertThat(Run.analyze(log, "--format", format).out()).doesNotContain(words);
  }

  @Test
  void andDoesSoRightBelowItsTitle() {
    assertThat(Run.analyze(log, "--source", "app").out().lines().skip(1).findFirst())
        .contains("Only a part of the input is reported: source app.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--since=100s", "--since=150ms --until=160ms", "--since=300ms --until=250ms"})
  void aRangeThatMatchesNothingIsNoAllClear(String range) {
    Run run = Run.analyze(log, (Object[]) range.split(" "));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("no attempt in that time range", "lasts 500 ms");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void theFirstScreenGoesFromTheVerdictToTheStepToTake() {
    List<String> lines = Run.analyze(log).out().lines().limit(24).toList();

    assertThat(lines.get(0)).startsWith("Keeps.it kept its connection");
    assertThat(String.join(" ", lines))
        .containsSubsequence("Cause:", " + ", "Ruled out", " − ", "What to do", "→ In Keeps.it");
  }

  @Test
  void soDoesThatOfEverySample() throws IOException {
    try (var samples = Files.list(Path.of("../sample-logs"))) {
      assertThat(samples.filter(file -> file.toString().matches(".*(?<!healthy)\\.jsonl.*")))
          .hasSize(9)
          .allSatisfy(
              sample ->
                  assertThat(Run.of("analyze", sample).out().lines().limit(24).collect(joining()))
                      .containsSubsequence("Cause:", " + ", "Ruled out", "What to do", "→"));
    }
  }

  @Test
  void theReadmeQuotesWhatIsPrinted() throws IOException {
    String report = Run.of("analyze", "../sample-logs/idle-in-transaction.jsonl.gz").out();

    assertThat(Files.readString(Path.of("../README.md")))
        .contains(report.substring(report.indexOf("Incident 1"), report.indexOf("  More evidence")))
        .contains(report.lines().findFirst().orElseThrow());
  }

  @Test
  void otherRefutedCausesAndThresholdsComeWithAll() {
    String[] rest = {"Also ruled out", "chatty_lease", "counts as stalled"};

    assertThat(Run.analyze(log).out()).doesNotContain(rest);
    assertThat(Run.analyze(log, "--all").out()).contains(rest);
  }

  @Test
  void aLeakWithNoIncidentIsTheHeadlineAndIsToldOnce() {
    Log leak = new Log(9, 100).calm(1, 20).calm(5000, 20);
    leak.holder("A", 200, "shop.Keeps.it(Keeps.java:1)").endsRequest("ok");

    assertThat(Run.report(leak).hazards()).contains("lease_outlived_request");
    assertThat(Run.analyze(leak).out())
        .startsWith("Connection leak")
        .contains("no pool incident", "→ In Keeps.it(Keeps.java:1)")
        .doesNotContain("lease_outlived_request", "shop.");
    assertThat(Run.analyze(leak, "--all").out()).contains("lease_outlived_request", "shop.Keeps");
  }

  @Test
  void aSeriousHazardIsTheHeadlineOnlyWhereThereIsNoIncident() {
    Log nested = new Log(2, 100).calm(1, 20);
    nested.holder("N", 150, "Outer.it").idle(10).done();
    nested.checkout("N", 1, 152, "Inner.it").granted(152).write("checkin");

    assertThat(Run.analyze(nested).out())
        .startsWith("Deadlock risk: Outer.it")
        .containsSubsequence("What to do", "use one connection");
    assertThat(Run.analyze(nested.timesOut("B", 400)).out())
        .doesNotStartWith("Deadlock risk")
        .containsSubsequence("Incident 1", "Hazards", "Deadlock risk");
  }

  @Test
  void anUndeterminedVerdictNamesFewCausesAndTheCommandsToRun() {
    assertThat(Run.analyze(PoolLog.PASTED_ERROR).out())
        .contains("(unreturned_lease)", "jcmd PID Thread.print", "pg_stat_activity")
        .containsOnlyOnce("-javaagent")
        .doesNotContain("chatty_lease");
    assertThat(Run.analyze(PoolLog.PASTED_ERROR).out().lines())
        .filteredOn(line -> line.contains("Possible cause"))
        .hasSize(3);
  }

  @Test
  void aVerdictThatIsAlsoItsEvidenceIsSaidOnceWithACapital(@TempDir Path rules) throws IOException {
    Files.writeString(
        rules.resolve("mine.yaml"),
        """
        id: unreturned_lease
        title: Idle
        summary: "{sessions.locked} is unknown."
        supporting: [{fact: slots.idle, above: 0.5, say: the pool sat idle}]
        """);

    assertThat(Run.analyze(log, "--rules", rules).out())
        .startsWith("The pool sat idle.")
        .doesNotContain("the pool sat idle")
        .contains("+ see line");
  }

  @Test
  void requestsAreShownByRoute() {
    String routed = log.edited(event -> event.put("name", "GET /owners"));

    assertThat(Run.analyze(routed).out()).contains("GET /owners (B)");
    assertThat(Run.analyze(routed, "--format=markdown").out()).contains("| GET `/owners` (B) |");
  }

  @Test
  void aStalledAttemptShowsItsStatementWhereverItStalled() {
    log.holder("C", 600, "Pay.charge").inTransaction(900).done();

    assertThat(Run.analyze(log).out())
        .containsPattern("Pay.charge \\(C\\) +ok +holding a connection .* UPDATE stock");
  }

  @Test
  void severalCulpritsAreListedByTheirShares() {
    Log two = new Log(3, 100).calm(1, 20).timesOut("B", 210);
    two.holder("A1", 200, "Keeps.most").idle(300).done();
    two.holder("A2", 200, "Keeps.most").idle(300).done();
    two.holder("A3", 200, "Keeps.some").idle(300).done();

    assertThat(Run.analyze(two).out())
        .containsSubsequence("Culprits", "67% Keeps.most", "33% Keeps.some");
    assertThat(Run.analyze(log).out()).doesNotContain("Culprits");
  }

  @Test
  void aPoolThatIsOpenedAgainAndAgainGivesAShortReport() {
    Log suite = new Log(1, 100);
    for (int i = 0; i < 300; i++) {
      double at = 1000 * i;
      suite
          .at(at, "pool_config", "capacity", 1, "checkout_timeout_ms", 100)
          .calm(at + 1, 20)
          .timesOut("B" + i, at + 210);
      suite
          .holder("A" + i, at + 200, "Keeps.it")
          .endsRequest("ok")
          .at(at + 500, "checkin", "lease_id", "L" + 22 * (i + 1));
    }
    String reopened =
        suite.edited(
            event -> event.put("pool_id", "Pool-" + event.get("mono_ns").asLong() / 1_000_000_000));

    assertThat(Run.report(reopened).verdicts()).hasSize(300);
    assertThat(Run.analyze(reopened).out())
        .containsIgnoringWhitespaces("300 incidents", "more like it")
        .doesNotContain("Pool-9")
        .hasSizeLessThan(4000);
  }

  @Test
  void waitsForTestsAreNoQueueButAreExplained() {
    Traffic wide = new Traffic(1, 500).testingFor(ms -> ms >= 4000 && ms < 7000 ? 600 : 1);
    Log slow = wide.queries(4000, 7000, (site, at, usual) -> usual + 1200).log();

    assertThat(Run.analyze(slow).out())
        .containsSubsequence("no long queue", "can still wait", "longest 600 ms");
  }

  @Test
  void aBlockerWithALongNameKeepsItsRequest() {
    String site = "OwnerController.findOwner(OwnerController.java:67)";
    Log held =
        new Log(1, 100).calm(1, 20).holder("A", 200, site).idle(300).done().timesOut("B", 210);

    assertThat(Run.analyze(held).out()).contains("OwnerController.findOwner, request A");
  }

  @Test
  void theLastLineOffersAllOnlyIfItWasNotGiven() {
    assertThat(Run.analyze(log).out()).contains("add --all");
    assertThat(Run.analyze(log, "--all").out()).doesNotContain("add --all");
  }
}
