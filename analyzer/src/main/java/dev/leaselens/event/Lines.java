package dev.leaselens.event;

import java.util.List;

/** The input files, and a file and line packed into one {@code long}, as every record has some. */
public record Lines(List<String> files) {
  private static final int LINE_BITS = 40;

  /** A line of an input, counted from 1. */
  public record Line(String file, long line) {
    @Override
    public String toString() {
      return file + ":" + line;
    }
  }

  public static long at(int file, long line) {
    return (long) file << LINE_BITS | line;
  }

  public static int file(long at) {
    return (int) (at >>> LINE_BITS);
  }

  public Line resolve(long at) {
    return new Line(files.get(file(at)), at & ((1L << LINE_BITS) - 1));
  }
}
