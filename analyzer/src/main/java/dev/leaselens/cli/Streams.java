package dev.leaselens.cli;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The command's standard streams.
 *
 * @param real whether they are the process's own, and so may be terminals
 */
record Streams(InputStream in, OutputStream out, PrintWriter err, boolean real) {
  boolean outHasColour() {
    String noColour = System.getenv("NO_COLOR");
    return (noColour == null || noColour.isEmpty()) && isTerminal(1);
  }

  boolean errIsTerminal() {
    return isTerminal(2);
  }

  /**
   * Java tells only whether input and output both are a terminal; Linux tells it for each stream.
   */
  private boolean isTerminal(int descriptor) {
    if (!real || "dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return consoleIsTerminal();
    }
  }

  @SuppressWarnings("SystemConsoleNull") // It is null before Java 22 and again from 25.
  private static boolean consoleIsTerminal() {
    Console console = System.console();
    try {
      // From Java 22 to 24 there is a console even in a pipe, and this method tells.
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}
