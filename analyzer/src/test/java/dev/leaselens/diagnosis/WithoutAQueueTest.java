package dev.leaselens.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Holder;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Traffic;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Trouble in a pool so large that nobody waits for it. All logs are simulated. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3})
class WithoutAQueueTest {
  private final long seed;
  private final Traffic traffic;

  WithoutAQueueTest(long seed) {
    this.seed = seed;
    traffic = new Traffic(seed, 200).lasting(20_000);
  }

  @Test
  void manyAttemptsThatStallTogetherAreAnIncident() {
    Result result =
        Run.report(
            traffic.fault("Orders.place", 8000, 11_000, lease -> lease.inTransaction(3000)).log());

    assertThat(result.verdicts()).containsExactly("idle_in_transaction");
    assertThat(result.json().at("/incidents/0/pool_full").toString()).isEqualTo("false");
  }

  @Test
  void theirLeasesDoNotBlockACheckoutThatIsSlowBesideFreeConnections() {
    Log log = traffic.fault("Orders.place", 8000, 11_000, lease -> lease.inTransaction(3000)).log();

    Result result = Run.report(log.asks("B", 1, 9000, "S").granted(9500).done());

    assertThat(result.fields("B", "stalled_in", "verdict"))
        .isEqualTo("checkout idle_in_transaction");
    assertThat(result.attempt("B").get("blocked_by")).isEmpty();
  }

  /** Several with requests of their own look just like a route whose few callers wait for it. */
  @ParameterizedTest
  @CsvSource({"1, true, ''", "8, false, ''", "8, true, long_sql"})
  void aPollerThatFindsWorkIsNoneIfItIsAloneOrHasNoRequest(int n, boolean named, String verdict) {
    Log log = traffic.log();
    for (int poller = 0; poller < n; poller++) {
      for (double at = 7 * poller; at < 20_000; ) {
        Holder poll = log.checkout("poll" + at, 1, at, "Outbox.poll").on("p" + poller).granted(at);
        poll.sql(at > 8000 && at < 12_000 ? 1500 : 1, "DELETE FROM outbox").write("checkin");
        at = poll.now() + 100;
      }
    }
    String text =
        log.edited(
            event -> {
              if (!named && event.path("request_id").asText().startsWith("poll")) {
                event.remove("request_id");
              }
            });

    assertThat(String.join("", Run.report(text).verdicts())).isEqualTo(verdict);
  }

  @Test
  void aHiccupIsNone() {
    assertThat(Run.report(traffic.queries(8000, 8500, (site, at, usual) -> 700).log()).verdicts())
        .isEmpty();
  }

  @Test
  void aHeavyTailIsNone() {
    Random random = new Random(seed);
    traffic
        .rate(ms -> 4)
        .queries(0, 20_000, (site, at, usual) -> random.nextInt(100) == 0 ? 5000 : usual);

    assertThat(Run.report(traffic.log()).verdicts()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"error, dead_socket", "ok, ''"})
  void aFewStatementsThatHangAndLoseTheirConnectionsAreOne(String outcome, String verdict) {
    Log log = traffic.log();
    for (String table : List.of("a", "b", "c")) {
      log.holder(table, 8000, "Orders.place")
          .sql(5000, "SELECT * FROM " + table, "outcome", outcome, "sql_state", "08S01")
          .done();
    }

    Result result = Run.report(log);

    assertThat(String.join("", result.verdicts())).isEqualTo(verdict);
    assertThat(result.fields("a", "failure", "sql"))
        .isEqualTo((verdict.isEmpty() ? "" : "statement_error") + " SELECT * FROM a");
  }

  @ParameterizedTest
  @CsvSource({"300, 5000, process_pause", "300, 260, ''", "6000, 5000, ''"})
  void aLongPauseOfABusyProcessIsOne(int from, int length, String verdict) {
    Log log =
        new Log(10, 10_000).calm(1, 59).at(from + length, "pause", "duration_ns", length * 1e6);

    assertThat(String.join("", Run.report(log.calm(12_000, 20)).verdicts())).isEqualTo(verdict);
  }

  @Test
  void aWarmUpIsLabelledAndNotCounted() {
    Result result =
        Run.report(traffic.queries(0, 2800, (site, at, usual) -> usual + 2800 - at).log());

    assertThat(result.verdicts()).isEmpty();
    assertThat(result.json().at("/summary/stalled_attempts").asInt()).isZero();
    assertThat(result.gaps()).contains("warm_up");
  }

  @Test
  void aWarmUpInWhichACheckoutFailsIsAnIncident() {
    Result result = Run.report(new Traffic(seed).queries(0, 1000, (site, at, usual) -> 600).log());

    assertThat(result.verdicts()).isNotEmpty();
    assertThat(result.gaps()).doesNotContain("warm_up");
  }
}
