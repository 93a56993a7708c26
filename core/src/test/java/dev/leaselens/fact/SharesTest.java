package dev.leaselens.fact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharesTest {
  @ParameterizedTest
  @CsvSource({"0.4, 0.2, true", "0.4, 0.3, false", "0.6, 0.3, true"})
  void aShareIsKnownIfLittleIsInDoubtOrItIsMostAlready(double share, double doubt, boolean known) {
    assertThat(Shares.bounded(share, doubt, Capability.SQL, List::of).isKnown()).isEqualTo(known);
  }
}
