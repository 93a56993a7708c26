package dev.leaselens.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Cuts text into lines, and passes over those that are too long to hold. */
public final class TextLines {
  /** In characters. A batch of spans is one line, so this is generous. */
  public static final int LONGEST = 16 << 20;

  private final Reader in;
  private final char[] buffer = new char[16 << 10];
  private int next;
  private int filled;
  private long number;
  private long firstOverlong;

  public TextLines(InputStream in) {
    this.in = new InputStreamReader(in, UTF_8);
  }

  /** The next line without its ending or a byte-order mark, or null at the end. */
  public @Nullable String next() throws IOException {
    StringBuilder line = new StringBuilder();
    boolean overlong = false;
    for (boolean ended = false; !ended; ) {
      if (next == filled) {
        next = 0;
        filled = Math.max(0, in.read(buffer));
        if (filled == 0 && line.length() == 0) {
          return null;
        }
      }
      int start = next;
      while (next < filled && buffer[next] != '\n') {
        next++;
      }
      overlong |= line.length() + next - start > LONGEST;
      line.append(buffer, start, overlong ? 0 : next - start);
      ended = filled == 0 || next < filled;
      next += next < filled ? 1 : 0;
    }
    number++;
    if (overlong) {
      firstOverlong = firstOverlong == 0 ? number : firstOverlong;
      return "";
    }
    int from = line.length() > 0 && line.charAt(0) == '\uFEFF' ? 1 : 0;
    int to =
        line.length() > from && line.charAt(line.length() - 1) == '\r'
            ? line.length() - 1
            : line.length();
    return line.substring(from, to);
  }

  /** The number of the line last returned, from 1. */
  public long number() {
    return number;
  }

  /** The first line that was too long, or zero. */
  public long firstOverlong() {
    return firstOverlong;
  }
}
