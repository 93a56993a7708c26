package dev.leaselens.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into buffers of whole lines, so that several threads can parse it. */
final class Chunks {
  /** A longer line is skipped, in bytes. */
  static final int LONGEST_LINE = 1 << 20;

  static final int PADDING = 48;

  private static final int USUAL_BYTES = 256 << 10;

  /** Container runtimes split longer lines into pieces of this size. */
  static final int PIECE_BYTES = 16 << 10;

  /** Whole lines; reused once it has been parsed. */
  static final class Chunk {
    byte[] bytes = new byte[USUAL_BYTES + PADDING];
    int length;

    /** Whether a line over the limit was dropped just before these. */
    boolean afterOverlongLine;

    @Nullable String cutShort;
  }

  private final InputStream in;
  private byte[] carried = new byte[0];
  private boolean ended;

  Chunks(InputStream in) {
    this.in = in;
  }

  boolean ended() {
    return ended;
  }

  /** Fills the chunk with the next lines. */
  void next(Chunk chunk) {
    chunk.afterOverlongLine = false;
    chunk.cutShort = null;
    reserve(chunk, carried.length + USUAL_BYTES / 2);
    System.arraycopy(carried, 0, chunk.bytes, 0, carried.length);
    chunk.length = carried.length;
    int cut = 0;
    for (int want = Math.max(USUAL_BYTES, carried.length + USUAL_BYTES / 2); cut == 0; ) {
      fill(chunk, want);
      if (ended) {
        if (chunk.length > 0 && chunk.bytes[chunk.length - 1] != '\n') {
          chunk.bytes[chunk.length++] = '\n';
        }
        return;
      }
      cut = lastCut(chunk);
      if (cut == 0 && want > LONGEST_LINE) {
        dropLine(chunk);
        return;
      }
      want = LONGEST_LINE + 1;
    }
    carried = Arrays.copyOfRange(chunk.bytes, cut, chunk.length);
    chunk.length = cut;
  }

  /** After the last line, but not between the pieces of a split one if that can be helped. */
  private static int lastCut(Chunk chunk) {
    int last = lineStart(chunk.bytes, chunk.length);
    for (int cut = last; cut > 0; ) {
      int start = lineStart(chunk.bytes, cut - 1);
      if (cut - start < PIECE_BYTES) {
        return cut;
      }
      cut = start;
    }
    return last;
  }

  private static int lineStart(byte[] bytes, int before) {
    int i = before;
    while (i > 0 && bytes[i - 1] != '\n') {
      i--;
    }
    return i;
  }

  private void dropLine(Chunk chunk) {
    carried = new byte[0];
    for (boolean found = false; !found && !ended; ) {
      chunk.length = 0;
      fill(chunk, USUAL_BYTES);
      for (int i = 0; i < chunk.length && !found; i++) {
        if (chunk.bytes[i] == '\n') {
          carried = Arrays.copyOfRange(chunk.bytes, i + 1, chunk.length);
          found = true;
        }
      }
    }
    ended &= carried.length == 0;
    chunk.length = 0;
    chunk.afterOverlongLine = true;
  }

  private void fill(Chunk chunk, int upTo) {
    reserve(chunk, upTo);
    try {
      while (!ended && chunk.length < upTo) {
        int read = in.read(chunk.bytes, chunk.length, upTo - chunk.length);
        ended = read < 0;
        chunk.length += Math.max(0, read);
      }
    } catch (IOException e) {
      ended = true;
      chunk.cutShort = EventFile.endsEarly(e);
    }
  }

  private static void reserve(Chunk chunk, int bytes) {
    if (chunk.bytes.length < bytes + PADDING) {
      chunk.bytes = Arrays.copyOf(chunk.bytes, bytes + PADDING);
    }
  }
}
