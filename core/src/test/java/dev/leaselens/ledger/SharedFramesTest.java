package dev.leaselens.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedFramesTest {
  private final SharedFrames frames = new SharedFrames();

  @Test
  void aSiteThatAllShareGivesWayToItsFirstRareCaller() {
    rounds(10, "list", "pay", "export");

    assertThat(through("pay")).isEqualTo("pay");
    assertThat(frames.siteOf("intercept", null)).isEqualTo("intercept");
    assertThat(frames.siteOf("other", "log < pay")).isEqualTo("other");
  }

  @Test
  void notInTheFirstFewCheckouts() {
    rounds(5, "list", "pay", "export");

    assertThat(through("pay")).isEqualTo("intercept");
  }

  @Test
  void notWithOnlyTwoCallers() {
    rounds(20, "list", "pay");

    assertThat(through("pay")).isEqualTo("intercept");
  }

  @ParameterizedTest
  @CsvSource({"1, pay", "6, intercept"})
  void notIfOtherSitesHaveAFairShare(int others, String site) {
    rounds(10, "list", "pay", "export");
    for (int i = 0; i < others; i++) {
      frames.siteOf("other", null);
    }

    assertThat(through("pay")).isEqualTo(site);
  }

  private void rounds(int count, String... callers) {
    for (int i = 0; i < count * callers.length; i++) {
      through(callers[i % callers.length]);
    }
  }

  private String through(String caller) {
    return frames.siteOf("intercept", "log < " + caller + " < main");
  }
}
