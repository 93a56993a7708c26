package dev.leaselens.cli;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * Runs the analysis of a very large file in a second JVM, with options that suit one pass over a
 * log; a jar cannot carry options of its own. The launcher passes the same ones, and needs no
 * second.
 */
final class TunedJvm {
  /**
   * The collector with the cheapest writes, and a JIT that does not compile a method many times.
   */
  private static final List<String> OPTIONS =
      List.of(
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UseSerialGC",
          "-XX:NewRatio=1",
          "-XX:InlineSmallCode=1000");

  /** From here on, they save several times what a second start costs. */
  private static final long LARGE_FILE = 1L << 30;

  private TunedJvm() {}

  /** The second JVM's exit status, or nothing if this one is to do the work. */
  static OptionalInt run(String[] args) {
    if (!hasLargeFileAndNoPipe(args)) {
      return OptionalInt.empty();
    }
    List<String> own = ManagementFactory.getRuntimeMXBean().getInputArguments();
    if (!arePlain(own)) {
      return OptionalInt.empty();
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(own);
    command.addAll(OPTIONS);
    command.add("-jar");
    command.add(System.getProperty("java.class.path"));
    command.addAll(Arrays.asList(args));
    try {
      Process child = new ProcessBuilder(command).inheritIO().start();
      Runtime.getRuntime().addShutdownHook(new Thread(child::destroy));
      return OptionalInt.of(child.waitFor());
    } catch (IOException | InterruptedException e) {
      return OptionalInt.empty();
    }
  }

  /** A child does not inherit the pipes that a shell names as /dev/fd/N. */
  private static boolean hasLargeFileAndNoPipe(String[] args) {
    boolean large = false;
    for (int i = 1; i < args.length && args[0].equals("analyze"); i++) {
      if (args[i].contains("/dev/") || args[i].contains("/proc/")) {
        return false;
      }
      large |= new File(args[i]).length() >= LARGE_FILE;
    }
    return large && new File(System.getProperty("java.class.path")).isFile();
  }

  /** Whoever chose a collector, an agent or the like gets the JVM that they asked for. */
  static boolean arePlain(List<String> options) {
    for (String option : options) {
      if (!option.startsWith("-Xm") && !option.startsWith("-D")) {
        return false;
      }
    }
    return true;
  }
}
