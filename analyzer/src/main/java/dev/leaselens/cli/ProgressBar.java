package dev.leaselens.cli;

import dev.leaselens.event.Words;
import java.io.PrintWriter;
import java.util.function.DoubleConsumer;

/** Shows on a terminal how much of the input has been read, once a run has taken a second. */
final class ProgressBar implements DoubleConsumer, AutoCloseable {
  private static final int WIDTH = 30;
  private static final long FIRST_AFTER_NS = 1_000_000_000;
  private static final long EVERY_NS = 100_000_000;

  private final PrintWriter terminal;
  private final boolean enabled;
  private long due = System.nanoTime() + FIRST_AFTER_NS;
  private boolean drawn;

  ProgressBar(PrintWriter terminal, boolean enabled) {
    this.terminal = terminal;
    this.enabled = enabled;
  }

  @Override
  public synchronized void accept(double share) {
    if (enabled && (System.nanoTime() - due >= 0 || (drawn && share >= 1))) {
      int done = (int) (Math.min(1, share) * WIDTH);
      terminal.print(
          "\r"
              + (share < 1 ? "Reading " : "Judging ")
              + "█".repeat(done)
              + "░".repeat(WIDTH - done)
              + " "
              + Words.percent(Math.min(1, share))
              + " ");
      terminal.flush();
      due = System.nanoTime() + EVERY_NS;
      drawn = true;
    }
  }

  @Override
  public synchronized void close() {
    if (drawn) {
      drawn = false;
      terminal.print("\r\033[K");
      terminal.flush();
    }
  }
}
