package dev.leaselens.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.ledger.Caller;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a replay learns from recorded checkouts, on both sides of each bound. */
class LearningTest {
  private static Call served(int thread, long asked, long held) {
    Caller caller = new Caller(asked, thread, 0, false);
    Checkout checkout = new Checkout(0, 1, asked, caller, Checkout.Fate.SERVED, held, 0, 0);
    return new Call(checkout, Running.Count.NONE, new ArrayList<>(), new ArrayList<>());
  }

  private static Call call(long asked, long held) {
    return served(1, asked, held);
  }

  @ParameterizedTest
  @CsvSource({"550, true", "900, false"})
  void anInnerLeaseMayBeClosedJustAfterItsOuterOne(long held, boolean nested) {
    assertThat(call(0, 1000).nest(call(500, held), true)).isEqualTo(nested);
  }

  @Test
  void aStandInIsOneOfSeveralFromAboutThatTime() {
    Examples examples = Examples.of(LongStream.range(0, 1000).mapToObj(at -> call(at, 1)).toList());
    SplittableRandom random = new SplittableRandom(1);

    assertThat(
            Stream.generate(() -> examples.draw(500, random).checkout().asked())
                .limit(100)
                .distinct())
        .hasSizeGreaterThan(10)
        .allMatch(at -> Math.abs(at - 500) < 50);
  }

  @ParameterizedTest
  @CsvSource({"500, CLOSED", "20, LIKELY_OPEN"})
  void aThreadThatOftenAsksBeforeItIsDoneDoesNotWait(int overlapEvery, Callers.Loop loop) {
    Callers callers = new Callers();
    for (int i = 1; i <= 1000; i++) {
      callers.add(served(1, 100L * i, i % overlapEvery == 0 ? 150 : 90));
    }

    assertThat(callers.loop()).isEqualTo(loop);
  }

  @ParameterizedTest
  @CsvSource({"10, LIKELY_CLOSED", "60, OPEN"})
  void itTakesManyPausesToShowThatTheNewestIdleThreadGoesFirst(int rounds, Callers.Loop loop) {
    Callers callers = new Callers();
    for (int i = 0; i < rounds; i++) {
      // The thread that was done last is the first to ask in the next round.
      callers.add(served(1 + i % 2, 1000L * i, 10));
      callers.add(served(2 - i % 2, 1000L * i + 20, 10));
    }

    assertThat(callers.loop()).isEqualTo(loop);
  }

  @ParameterizedTest
  @CsvSource({"1500, 2, LIKELY_CLOSED", "100000, 2, LIKELY_OPEN", "100000, 3, LIKELY_CLOSED"})
  void withUnevenPausesALooserOrderShowsAnExecutor(long lull, int swapsInFive, Callers.Loop loop) {
    Callers callers = new Callers();
    long time = 0;
    for (int i = 0, first = 1; i < 200; i++) {
      time += i % 10 == 0 ? lull : 1000;
      first = i % 5 < swapsInFive ? 3 - first : first;
      callers.add(served(first, time, 10));
      callers.add(served(3 - first, time + 20, 10));
    }

    assertThat(callers.loop()).isEqualTo(loop);
  }

  @ParameterizedTest
  @CsvSource({"20, LIKELY_CLOSED", "200, LIKELY_OPEN"})
  void threadsInTurnAreNoExecutorIfTheirPausesHardlyVary(int jitter, Callers.Loop loop) {
    Callers callers = new Callers();
    for (int i = 0; i < 100; i++) {
      long time = 1000L * i + i % 2 * jitter / 2;
      callers.add(served(1, time, 10));
      callers.add(served(2, time + 20, 10));
    }

    assertThat(callers.loop()).isEqualTo(loop);
  }

  @ParameterizedTest
  @CsvSource({"15000, LIKELY_CLOSED", "25000, OPEN"})
  void veryManyThreadsAreNoWorkers(int threads, Callers.Loop loop) {
    Callers callers = new Callers();
    for (int i = 0; i < 10 * threads; i++) {
      callers.add(served(1 + i % threads, i, 1));
    }

    assertThat(callers.loop()).isEqualTo(loop);
  }

  /** Fits that many leases at each concurrency, whose times vary by that part of their mean. */
  private static Contention.Curve fit(int each, double scatter, double... means) {
    Contention contention = new Contention(Contention.Basis.ALL_STATEMENTS);
    for (int level = 0; level < means.length; level++) {
      for (int i = 0; i < each; i++) {
        contention.add(
            new Running.Count(1, level + 1, 1),
            means[level] * (1 + (i % 2 == 0 ? scatter : -scatter)));
      }
    }
    return contention.fit();
  }

  @ParameterizedTest
  @CsvSource({"20, 0.1, true", "4, 0.1, false", "20, 0.9, false"})
  void aSlowdownNeedsEnoughLeasesAndMoreThanNoise(int each, double scatter, boolean found) {
    assertThat(fit(each, scatter, 10, 20, 30) != null).isEqualTo(found);
  }

  @Test
  void aStepIsNoQueue() {
    assertThat(fit(100, 0.1, 10, 20, 30, 40).trust()).isEqualTo(Contention.Trust.SURE);
    assertThat(fit(100, 0.1, 10, 40, 40, 40).trust()).isEqualTo(Contention.Trust.DOUBTFUL);
  }

  @Test
  void aQueueMayBeAsUnevenAsTheNoiseMakesIt() {
    assertThat(fit(40, 0.8, 10, 28, 24, 40).trust()).isEqualTo(Contention.Trust.SURE);
    assertThat(fit(40, 0.1, 10, 28, 24, 40).trust()).isEqualTo(Contention.Trust.DOUBTFUL);
  }

  @Test
  void aSlightSlowdownIsNoLimit() {
    assertThat(fit(1000, 0.01, 10, 11, 12)).isNull();
    assertThat(fit(1000, 0.01, 10, 12, 14)).isNotNull();
  }

  @Test
  void theBestCaseKeepsMostOfASureSlowdown() {
    Contention.Curve curve = fit(100, 0.1, 10, 20, 30, 40);
    Running.Count alone = new Running.Count(1, 1, 1);
    Running.Count ofFour = new Running.Count(1, 4, 1);

    assertThat(curve.factor(alone, ofFour, Outlook.EXPECTED)).isEqualTo(4);
    assertThat(curve.factor(alone, ofFour, Outlook.BEST)).isBetween(3.0, 3.5);
  }

  @Test
  void aSlowWorkerSkipsCallsToKeepUpAndItsCopyDrawsFromTheLatest() {
    Workers workers = new Workers(2, new SplittableRandom(1));
    List<Workers.Worker> woken = new ArrayList<>();
    List<Call> calls = LongStream.range(0, 100).mapToObj(at -> call(at, 1)).toList();
    calls.forEach(call -> workers.announce(call, (worker, first) -> woken.add(worker)));
    calls.subList(0, 50).forEach(workers::due);

    assertThat(woken.get(0).next(50, false).call().checkout().asked()).isBetween(45L, 50L);
    assertThat(
            Stream.generate(() -> woken.get(1).next(50, false).call().checkout().asked()).limit(10))
        .allMatch(at -> at > 25)
        .anyMatch(at -> at < 45);
  }
}
