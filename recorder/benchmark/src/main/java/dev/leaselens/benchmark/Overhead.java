package dev.leaselens.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs every contender in turn, round after round, so that other load falls on all alike. */
public final class Overhead {
  private static final int WARM_UP_ROUNDS = 6;
  private static final int ROUNDS = 11;

  private Overhead() {}

  public static void main(String[] arguments) throws Exception {
    var trials = new ArrayList<Trial>();
    for (Contender contender : Contender.values()) {
      trials.add(new Trial(contender));
    }
    var order = new ArrayList<>(trials);
    for (int round = 1; round <= WARM_UP_ROUNDS + ROUNDS; round++) {
      System.err.printf("round %d of %d%n", round, WARM_UP_ROUNDS + ROUNDS);
      for (Trial trial : order) {
        trial.round(round > WARM_UP_ROUNDS);
      }
      Collections.rotate(order, 1);
    }
    report(trials, (long) (WARM_UP_ROUNDS + ROUNDS) * Workload.OPERATIONS);
  }

  private static void report(List<Trial> trials, long operations) throws Exception {
    System.out.printf(
        "Microseconds for each of %d operations; Java %s, %s, %d cores%n",
        operations,
        Runtime.version(),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
    System.out.printf(
        "%-24s %7s %13s %7s %7s %7s %11s %8s %9s%n",
        "", "caller", "(range)", "added", "CPU", "added", "statements", "dropped", "bytes/op");
    Trial bare = trials.get(0);
    for (Trial trial : trials) {
      List<Double> caller = trial.callerMicros();
      Trial.Written written = trial.finish();
      System.out.printf(
          "%-24s %7.1f %13s %7.1f %7.1f %7.1f %11d %8d %9d%n",
          trial.contender.label,
          caller.get(ROUNDS / 2),
          String.format("(%.1f-%.1f)", caller.get(0), caller.get(ROUNDS - 1)),
          caller.get(ROUNDS / 2) - bare.callerMicros().get(ROUNDS / 2),
          trial.cpuMicros(),
          trial.cpuMicros() - bare.cpuMicros(),
          written.statements(),
          written.dropped(),
          written.bytes() / operations);
    }
  }
}
