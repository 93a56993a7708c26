package dev.leaselens.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Holder;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptsTest {
  private final Log log = new Log(1, 100).calm(1, 10);

  @Test
  void anAttemptsTimeIsSplitIntoPhases() {
    log.at(100, "request_start", "request_id", "A");
    log.checkout("A", 1, 101, "S")
        .write("connect_start", "connection_id", "c")
        .idle(2)
        .write("connect_end", "connection_id", "c")
        .granted(106)
        .sql(4, "SELECT 1")
        .idle(5)
        .write("result_end")
        .idle(6)
        .done();

    assertThat(Run.report(log).attempt("A").get("phases_ns").toString().replace("000000", ""))
        .isEqualTo("{\"connect\":2,\"checkout\":3,\"sql\":4,\"result\":5,\"held\":6,\"app\":1}");
  }

  @ParameterizedTest
  @CsvSource({
    "10, 2000, ok, false, 1",
    "5000, 20, ok, false, 1",
    "5000, 2000, error, false, 1",
    "5000, 2000, ok, true, 1",
    "5000, 2000, ok, false, 2"
  })
  void aCheckoutLongAfterItsRequestJoinsItUnlessALongLogHadNoSuchThing(
      int before, int between, String outcome, boolean seenBefore, int attempts) {
    if (seenBefore) {
      log.checkout("calm1-0", 1, 90, "Mail.send").granted(90).write("checkin");
    }
    int end = 100 + 5 * before;
    log.calm(100, before).at(end, "request_start", "request_id", "A");
    log.at(end, "request_end", "request_id", "A", "outcome", outcome).calm(end + 1, between);
    log.checkout("A", 1, end + 10_010, "Mail.send").granted(end + 10_010).write("checkin");

    assertThat(Run.report(log).json().at("/summary/attempts").asInt())
        .isEqualTo(10 + before + between + attempts);
  }

  @Test
  void aTimeoutIsListedBeforeALongerAttemptThatTheLogsEndCutOff() {
    log.holder("stuck", 100, "S").write("sql_start", "sql", "SELECT 1");

    assertThat(Run.analyze(log.timesOut("late", 500)).out())
        .containsSubsequence("Stalled attempts", "(late)", "(stuck)");
  }

  @Test
  void theKindsOfTimeoutAndCancellationAreToldApart() {
    log.holder("slow", 100, "S")
        .sql(300, "SELECT 1", "outcome", "timeout")
        .write("checkin")
        .endsRequest("error");
    log.timesOut("late", 110).asks("gone", 1, 120, "S").fails(150, "cancelled");
    log.asks("refused", 1, 130, "S").fails(130, "rejected");

    Result result = Run.report(log);

    assertThat(result.fields("slow", "failure", "stalled_in", "sql_sent"))
        .isEqualTo("statement_timeout sql yes");
    assertThat(result.fields("late", "failure", "stalled_in", "sql_sent"))
        .isEqualTo("checkout_timeout checkout no");
    assertThat(result.fields("gone", "failure", "stalled_in"))
        .isEqualTo("checkout_cancelled checkout");
    assertThat(result.fields("refused", "failure", "stalled_in"))
        .isEqualTo("checkout_rejected checkout");
  }

  @Test
  void anAttemptThatStalledInItsOwnSqlIsReportedWithNoIncident() {
    log.holder("slow", 100, "S")
        .sql(50, "SELECT 1")
        .done()
        .holder("slowish", 200, "S")
        .sql(10, "SELECT 1")
        .done();

    Result result = Run.report(log);

    assertThat(result.fields("slow", "stalled_in", "verdict")).isEqualTo("sql null");
    assertThat(result.fields("slowish", "stalled_in")).isEqualTo("null");
    assertThat(result.verdicts()).isEmpty();
    assertThat(Run.report(log, "--stall-after", "5ms").fields("slowish", "stalled_in"))
        .isEqualTo("sql");
  }

  @Test
  void anAttemptOpenAtTheEndIsStalledOnlyPastTheThreshold() {
    log.holder("A", 100, "S");
    log.asks("hung", 1, 101, "S");
    log.asks("new", 1, 499, "S");
    log.at(500, "log_end");

    Result result = Run.report(log);

    assertThat(result.fields("hung", "outcome", "stalled_in")).isEqualTo("unfinished checkout");
    assertThat(result.fields("new", "outcome", "stalled_in")).isEqualTo("unfinished null");
  }

  @Test
  void sqlAfterTheRequestGaveUpStillCountsAsSent() {
    log.holder("A", 100, "S").idle(60).done();
    Holder late = log.asks("B", 1, 101, "S");
    late.idle(40).endsRequest("cancelled");
    late.granted(161).sql(1, "SELECT 1").write("checkin");

    assertThat(Run.report(log).fields("B", "outcome", "stalled_in", "sql_sent"))
        .isEqualTo("cancelled checkout yes");
  }

  @Test
  void blockersAreTheFiveLongestOverlaps() {
    double now = 100;
    for (int hold : new int[] {3, 20, 5, 30, 1, 9, 25, 2}) {
      log.holder("held" + hold, now, "S").sql(hold, "SELECT " + hold).done();
      now += hold;
    }
    log.timesOut("B", 100);

    assertThat(Run.report(log).attempt("B").get("blocked_by").findValuesAsText("request_id"))
        .containsExactly("held30", "held25", "held20", "held9", "held5");
  }

  @Test
  void aLeaseFromBeforeTheLogIsNamedOnceItShowsItself() {
    Log cut = new Log(1, 100).without("log_start").timesOut("B", 1);
    cut.at(300, "sql_end", "lease_id", "old", "outcome", "ok")
        .at(301, "checkin", "lease_id", "old");

    assertThat(Run.report(cut).attempt("B").at("/blocked_by/0/lease_id").asText()).isEqualTo("old");
  }

  @Test
  void aConnectionGrantedAgainEndsItsEarlierLease() {
    log.asks("A", 1, 100, "S").granted(100, "connection_id", 7).sql(1, "SELECT 1");
    log.asks("C", 1, 110, "S")
        .granted(110, "connection_id", "7")
        .sql(200, "SELECT 2")
        .done()
        .timesOut("B", 120);

    assertThat(Run.report(log).attempt("B").get("blocked_by").findValuesAsText("request_id"))
        .containsExactly("C");
  }

  @Test
  void aCheckoutWithWaitedNsNeedsNoStart() {
    log.at(300, "checkout_end", "request_id", "B", "outcome", "timeout", "waited_ns", 100_000_000);

    assertThat(Run.report(log).attempt("B").at("/phases_ns/checkout").asLong())
        .isEqualTo(100_000_000);
  }

  @ParameterizedTest
  @CsvSource({"5, 100, statement_error", "100, 5, ''"})
  void aFailedStatementIsItsAttemptsFailureIfItTookMostOfItsTime(
      int idle, int sql, String failure) {
    log.holder("A", 100, "S").idle(idle).sql(sql, "SELECT 1", "outcome", "error").done();

    assertThat(Run.report(log).fields("A", "failure")).isEqualTo(failure);
  }

  @ParameterizedTest
  @CsvSource({"GET /reset?token=hunter2", "GET /reset"})
  void theQueryOfAUrlIsLeftOut(String name) {
    log.at(100, "request_start", "request_id", "A", "name", name);
    log.checkout("A", 1, 100, "S").granted(100).idle(200).done().timesOut("B", 110);

    assertThat(Run.report(log).json().toString())
        .contains("\"GET /reset\"")
        .doesNotContain("token", "hunter2");
  }
}
