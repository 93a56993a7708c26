package dev.leaselens.input.applog;

import dev.leaselens.input.Stamps;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One record of a log: its first line, and the stack trace or further lines that belong to it. */
final class Entry {
  private static final int MOST_LINES = 2000;
  static final int LONGEST_LINE = 8000;

  final List<String> lines = new ArrayList<>();
  final Stamps.Written stamp;
  final long at;
  final @Nullable String thread;

  /** Its level and logger, or null if it is a bare exception. */
  final @Nullable String logger;

  boolean hasFrames;

  Entry(Stamps.Written stamp, long at, @Nullable String thread, @Nullable String logger) {
    this.stamp = stamp;
    this.at = at;
    this.thread = thread;
    this.logger = logger;
  }

  void add(String line) {
    hasFrames |= Frames.isFrame(line);
    if (lines.size() < MOST_LINES) {
      lines.add(line.length() <= LONGEST_LINE ? line : line.substring(0, LONGEST_LINE));
    }
  }

  boolean mentions(String... any) {
    for (String line : lines) {
      if (StringUtils.indexOfAny(line, any) >= 0) {
        return true;
      }
    }
    return false;
  }

  Entry withoutHeading() {
    Entry rest = new Entry(stamp, at + 1, null, null);
    lines.subList(1, lines.size()).forEach(rest::add);
    return rest;
  }
}
