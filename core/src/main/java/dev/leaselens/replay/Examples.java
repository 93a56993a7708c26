package dev.leaselens.replay;

import dev.leaselens.store.Sorted;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Recorded calls, in order, that stand in for those that the log does not have. */
record Examples(List<Call> all, int firstLeak) {
  /**
   * A draw is from so many on each side of its time: enough to vary, and few enough to be local.
   */
  private static final int NEAR = 16;

  /** Null if there are none. */
  static @Nullable Examples of(List<Call> some) {
    List<Call> all = some.stream().sorted(Comparator.comparingLong(Call::asked)).toList();
    int firstLeak = (int) all.stream().takeWhile(each -> !each.leaked()).count();
    return all.isEmpty() ? null : new Examples(all, firstLeak);
  }

  /** One from about that time. Leaks are too rare for that, so all since the first one count. */
  Call draw(long time, SplittableRandom random) {
    int at = Sorted.firstFrom(all, Call::asked, time);
    return all.get(
        at > firstLeak
            ? random.nextInt(firstLeak, all.size())
            : random.nextInt(Math.max(0, at - NEAR), Math.min(all.size(), at + NEAR)));
  }
}
