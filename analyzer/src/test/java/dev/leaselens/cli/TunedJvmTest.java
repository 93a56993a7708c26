package dev.leaselens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TunedJvmTest {
  @Test
  void onlyAJvmWithNoOptionsButHeapAndPropertiesIsReplaced() {
    assertThat(TunedJvm.arePlain(List.of("-Xmx256m", "-Djava.io.tmpdir=big"))).isTrue();
    assertThat(TunedJvm.arePlain(List.of("-Xmx256m", "-XX:+UseG1GC"))).isFalse();
    assertThat(TunedJvm.arePlain(List.of("-javaagent:profiler.jar"))).isFalse();
  }

  @Test
  void aSmallFileIsAnalysedInThisJvm() {
    assertThat(TunedJvm.run(new String[] {"analyze", "../sample-logs/single-slot.jsonl"}))
        .isEmpty();
  }
}
