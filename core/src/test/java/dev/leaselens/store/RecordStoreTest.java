package dev.leaselens.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordStoreTest {
  private static final Codec<Long> CODEC =
      new Codec<>() {
        @Override
        public void write(Long value, Encoder out) {
          out.number(value);
        }

        @Override
        public Long read(Decoder in) {
          return in.number();
        }
      };

  @Test
  void aSampleIsTheSameAloneAndBesideAThousandOtherStores() {
    assertThat(sampleBeside(0)).hasSizeBetween(9_000, 11_000).isEqualTo(sampleBeside(1_000));
  }

  private static List<Long> sampleBeside(int others) {
    try (SpillFile spill = new SpillFile()) {
      spill.countWriters(others);
      RecordStore<Long> store = new RecordStore<>(spill, CODEC);
      for (long i = 0; i < 100_000; i++) {
        store.add(i, i, i);
      }
      List<Long> sample = new ArrayList<>();
      store.oneRunIn(10, sample::add);
      return sample;
    }
  }
}
