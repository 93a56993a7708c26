package dev.leaselens.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into buffers of whole lines, so that several threads can parse it. */
public final class Chunks {
  /** A longer line is skipped, in bytes. A batch of spans is one line, so this is generous. */
  public static final int LONGEST_LINE = 16 << 20;

  /** Readable bytes after a chunk's last newline, for a parser that reads in words. */
  public static final int PADDING = 48;

  /** Each input is first read only as far as its first event, so its first chunk is small. */
  private static final int FIRST_BYTES = 1 << 10;

  private static final int USUAL_BYTES = 256 << 10;

  /** Whole lines; reused once it has been parsed. */
  public static final class Chunk {
    public byte[] bytes = new byte[0];
    public int length;
  }

  private final InputStream in;
  private byte[] carried = new byte[0];
  private boolean begun;
  private boolean ended;
  private @Nullable IOException failure;

  public Chunks(InputStream in) {
    this.in = in;
  }

  /** Throws at the end of a stream that ended early. */
  public boolean hasMore() throws IOException {
    if (failure != null && carried.length == 0) {
      throw failure;
    }
    return !ended || carried.length > 0;
  }

  /** Fills the chunk with the next lines. False from the end on, and before a very long line. */
  public boolean next(Chunk chunk) {
    boolean first = !begun;
    begun = true;
    return carried.length < USUAL_BYTES
        && ((first && next(chunk, FIRST_BYTES)) || next(chunk, USUAL_BYTES));
  }

  private boolean next(Chunk chunk, int upTo) {
    if (chunk.bytes.length < upTo + PADDING) {
      chunk.bytes = new byte[upTo + PADDING];
    }
    System.arraycopy(carried, 0, chunk.bytes, 0, carried.length);
    int end = fill(chunk.bytes, carried.length, upTo);
    if (ended && end > 0 && chunk.bytes[end - 1] != '\n') {
      chunk.bytes[end++] = '\n';
    }
    chunk.length = end;
    while (chunk.length > 0 && chunk.bytes[chunk.length - 1] != '\n') {
      chunk.length--;
    }
    carried = Arrays.copyOfRange(chunk.bytes, chunk.length, end);
    return chunk.length > 0;
  }

  /** The chunk that begins with a very long line; null if that is over the limit, and skipped. */
  public @Nullable Chunk nextLong() {
    Chunk chunk = new Chunk();
    while (carried.length <= LONGEST_LINE) {
      if (next(chunk, Math.min(LONGEST_LINE + 1, 2 * carried.length))) {
        return chunk;
      }
    }
    do {
      carried = new byte[0];
    } while (!next(chunk, USUAL_BYTES) && !ended);
    int rest = new String(chunk.bytes, 0, chunk.length, ISO_8859_1).indexOf('\n') + 1;
    carried = Arrays.copyOfRange(chunk.bytes, rest, chunk.length + carried.length);
    return null;
  }

  private int fill(byte[] bytes, int from, int upTo) {
    int end = from;
    try {
      while (!ended && end < upTo) {
        int read = in.read(bytes, end, upTo - end);
        ended = read < 0;
        end += Math.max(0, read);
      }
    } catch (IOException e) {
      ended = true;
      failure = e;
    }
    return end;
  }
}
