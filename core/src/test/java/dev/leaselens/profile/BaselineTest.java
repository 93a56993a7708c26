package dev.leaselens.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Histories of 512 leases, one every 1,000 ns, whose lengths are given by their number. */
class BaselineTest {
  private static List<SiteBaseline.Hold> history(IntToDoubleFunction length) {
    List<SiteBaseline.Hold> holds = new ArrayList<>();
    for (int i = 0; i < 512; i++) {
      float[] byHolding = new float[Holding.COUNT];
      float nanos = (float) length.applyAsDouble(i);
      byHolding[Holding.ANY.ordinal()] = nanos;
      holds.add(new SiteBaseline.Hold(1000L * i, (long) nanos, byHolding, 1, 1));
    }
    return holds;
  }

  private static int best(IntToDoubleFunction length) {
    return BestStretches.of(history(length), SiteBaseline.Hold::nanos, 1).size();
  }

  @ParameterizedTest
  @CsvSource({"1150, 512", "2000, 128"})
  void aDriftIsPartOfTheBestAndASlowdownIsNot(int later, int kept) {
    assertThat(best(i -> i < 128 ? 1000 : later)).isEqualTo(kept);
  }

  @Test
  void theLuckiestStretchDoesNotStandAlone() {
    Random random = new Random(1);

    assertThat(best(i -> 1000 * Math.exp(1.5 * random.nextGaussian()))).isGreaterThan(400);
  }

  @ParameterizedTest
  @CsvSource({"192, 20000, 512", "192, 200000, 192", "32, 200000, 512"})
  void aFewVerySlowLeasesSpoilAStretchThoughMostStretchesHaveThem(int from, int slow, int kept) {
    assertThat(best(i -> i >= from && i % 32 == 5 ? slow : 1000)).isEqualTo(kept);
  }

  @Test
  void theMeanOfFewLeasesMayBeFarOffByChanceAndThatOfManyMayNot() {
    SiteBaseline steady = new SiteBaseline(history(i -> 1000), 1);

    assertThat(steady.byChance(2)).isGreaterThan(2);
    assertThat(steady.byChance(1000)).isLessThan(1.3);
  }

  @ParameterizedTest
  @CsvSource({"256, 257000", "448, NaN"})
  void onlyALongSlowTimeIsATrend(int slowFrom, Double since) {
    SiteBaseline site = new SiteBaseline(history(i -> i < slowFrom ? 1000 : 3000), 1);

    assertThat((Object) site.slowerFor(512_000)).isEqualTo(since);
  }
}
