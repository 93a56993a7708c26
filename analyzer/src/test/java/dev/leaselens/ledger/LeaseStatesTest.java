package dev.leaselens.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Log;
import dev.leaselens.testing.Run;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a lease is taken to have done, as the waiter B sees it from 100 to 200 ms. */
class LeaseStatesTest {
  private final Log log = new Log(1, 100).calm(1, 10).timesOut("B", 100);

  private static long millisIn(String state, Object log) {
    return Run.report(log).attempt("B").at("/slots_ns/" + state).asLong() / 1_000_000;
  }

  @ParameterizedTest
  @CsvSource({"180, 100", "120, 20"})
  void aLockWaitLastsToTheStatementsEndIfItWasSeenLate(int seenAt, int locked) {
    log.holder("A", 100, "S").sql(100, "UPDATE t SET n = 1").done();
    log.at(seenAt, "db_wait", "wait", "lock", "server_connection_id", 9);

    assertThat(millisIn("lock_wait", log)).isEqualTo(locked);
  }

  @ParameterizedTest
  @CsvSource({"80, 19", "20, 99"})
  void aResultThatMostlyWaitedForRowsIsTheDatabasesTime(int fetching, int reading) {
    log.holder("A", 100, "S").reads(99, "fetch_ns", fetching * 1_000_000).done();

    assertThat(millisIn("result", log)).isEqualTo(reading);
  }

  @ParameterizedTest
  @CsvSource({"1, held", "2, result"})
  void nobodyWorksSlowlyThroughOneRow(int rows, String state) {
    log.holder("A", 100, "S").reads(99, "rows", rows).done();

    assertThat(millisIn(state, log)).isEqualTo(99);
  }

  @ParameterizedTest
  @CsvSource({"20, unknown", "2, held"})
  void aRunOfLostLinesHidesWhatHoldersDid(int lost, String state) {
    log.holder("A", 100, "S").idle(100).done();
    IntStream.range(0, lost).forEach(i -> log.at(150, "pool_sample"));

    assertThat(millisIn(state, log.losing(event -> event.toString().contains("pool_sample"))))
        .isEqualTo(100);
  }

  @ParameterizedTest
  @CsvSource({"201, executor_starvation", "400, unreturned_lease"})
  void aHolderLackedItsThreadIfThatWaitedForMostOfItsIdleTime(int resumesAt, String verdict) {
    log.holder("A", 99, "S").idle(resumesAt - 99).on("thread-B").done();

    assertThat(Run.report(log).verdicts()).containsExactly(verdict);
  }

  @ParameterizedTest
  @CsvSource({"10, executor_starvation", "60, unreturned_lease"})
  void briefWorkBetweenTwoCheckoutsDoesNotFreeTheThread(int works, String verdict) {
    log.at(200 + works, "checkout_start", "request_id", "C", "thread", "thread-B");
    log.at(300 + works, "checkout_end", "request_id", "C", "outcome", "timeout");
    log.holder("A", 99, "S").idle(202 + works).on("thread-B").done();

    assertThat(Run.report(log).verdicts()).containsExactly(verdict);
  }

  @ParameterizedTest
  @CsvSource({"1, true", "280, false"})
  void aLockIsBehindAnIdleLeaseIfThatWasIdleForMostOfTheWait(int working, boolean behindIdle) {
    Log two = new Log(2, 100).at(0, "connect_end", "connection_id", "a", "server_connection_id", 1);
    two.calm(1, 10)
        .asks("A", 1, 100, "Locker")
        .granted(100, "connection_id", "a")
        .write("tx_begin")
        .sql(working, "UPDATE t SET n = 1")
        .idle(300 - working)
        .write("tx_end")
        .done();
    two.holder("W", 101, "Waiter").sql(300, "UPDATE t SET n = 2").done().timesOut("B", 295);
    two.at(390, "db_wait", "wait", "lock", "server_connection_id", 2, "blocked_by", 1);

    assertThat(Run.report(two).json().at("/incidents/0/facts/locks.behind_idle").asDouble() > 0)
        .isEqualTo(behindIdle);
  }

  @ParameterizedTest
  @CsvSource({"10, false", "11, true"})
  void farMoreLeasesThanSlotsAreNotAllLateCheckins(int out, boolean endedUnseen) {
    IntStream.range(0, out).forEach(i -> log.holder("A" + i, 100, "S"));

    assertThat(Run.report(log).gaps().contains("unseen_returns")).isEqualTo(endedUnseen);
  }

  @ParameterizedTest
  @CsvSource({"30, true", "6, false"})
  void aFewLeasesWithoutSqlAreNoSignOfSampling(int bare, boolean sampled) {
    Log headless = new Log(1, 100).without("log_start").calm(1, 2);
    IntStream.range(0, bare).forEach(i -> headless.holder("A" + i, 20 + 5 * i, "S").idle(2).done());

    assertThat(Run.report(headless).gaps().contains("sampled_sql")).isEqualTo(sampled);
  }
}
