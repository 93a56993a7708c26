package dev.leaselens.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Log;
import dev.leaselens.testing.Run;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a stretch with no event is unknown time. Requests come every 5 ms until 500 ms. */
class SilencesTest {
  private final Log log = new Log(1, 10_000).calm(1, 100);

  private static boolean fellSilent(Log log) {
    return Run.report(log).gaps().contains("silence");
  }

  /** A holds the only connection for 300 ms, and B waits for it. */
  private Log withAWaiter() {
    log.holder("A", 501, "S").idle(300).done();
    return log.asks("B", 1, 502, "S").granted(801).done();
  }

  @ParameterizedTest
  @CsvSource({"300, true", "60, false"})
  void itIsFarLongerThanTheGapsBetweenArrivals(int length, boolean silent) {
    assertThat(fellSilent(log.holder("A", 501, "S").idle(length).done())).isEqualTo(silent);
  }

  @ParameterizedTest
  @CsvSource({"800, true", "200, false"})
  void itIsFarLongerThanALease(int length, boolean silent) {
    Log slow = new Log(100, 10_000);
    IntStream.range(0, 200).forEach(i -> slow.holder("r" + i, i, "S").sql(50, "SELECT 1").done());

    assertThat(fellSilent(slow.holder("A", 250, "S").idle(length).done())).isEqualTo(silent);
  }

  @ParameterizedTest
  @CsvSource({"50, true", "250, false"})
  void aPauseExplainsItIfItFillsMostOfIt(int paused, boolean silent) {
    log.holder("A", 501, "S").idle(300).done().at(801, "pause", "duration_ns", paused * 1e6);

    assertThat(fellSilent(log)).isEqualTo(silent);
  }

  @ParameterizedTest
  @CsvSource({"20, true", "11, false", "0, false"})
  void workersThatNearlyAllWaitForThePoolAreSilentAnyway(int busyEarlier, boolean silent) {
    IntStream.range(0, busyEarlier)
        .forEach(i -> log.asks("w" + i, 1, 99, "S").fails(100, "cancelled"));
    IntStream.range(0, 8).forEach(i -> log.asks("x" + i, 1, 502, "S").granted(802 + i).done());

    assertThat(fellSilent(withAWaiter())).isEqualTo(silent);
  }

  @ParameterizedTest
  @CsvSource({"400, true", "220, false"})
  void butTheirTimeoutsStillFire(int firesAfter, boolean silent) {
    Log timed = new Log(1, 200).calm(1, 100).holder("A", 501, "S").idle(firesAfter + 2).done();

    assertThat(fellSilent(timed.asks("B", 1, 502, "S").fails(502 + firesAfter, "timeout")))
        .isEqualTo(silent);
  }

  @ParameterizedTest
  @CsvSource({"10, 20, true", "3, 20, false", "5, 90, false"})
  void andThePoolsSamplesStillCome(int samples, int every, boolean silent) {
    IntStream.range(0, samples).forEach(i -> log.at(500 - i * every, "pool_sample"));

    assertThat(fellSilent(withAWaiter())).isEqualTo(silent);
  }
}
