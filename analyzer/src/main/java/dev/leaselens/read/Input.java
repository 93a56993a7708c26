package dev.leaselens.read;

import com.github.luben.zstd.ZstdInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/**
 * One file, or standard input. It can be opened more than once.
 *
 * @param index its place among the inputs, as {@link Lines} counts them
 * @param size its stored size in bytes
 */
public record Input(int index, String name, long size, Opener stored) {
  private static final int BUFFER = 64 << 10;

  /** Opens the bytes as they are stored. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** The content, decompressed if its first bytes say that it is gzip or zstd. */
  public InputStream open() throws IOException {
    return open(bytes -> {});
  }

  InputStream open(LongConsumer storedBytesRead) throws IOException {
    PushbackInputStream in =
        new PushbackInputStream(new Counted(stored.open(), storedBytesRead), 4);
    try {
      byte[] head = in.readNBytes(4);
      in.unread(head);
      int magic = head.length < 4 ? 0 : ByteBuffer.wrap(head).getInt();
      if (magic >>> 16 == 0x1F8B) {
        return new GZIPInputStream(in, BUFFER);
      }
      return magic == 0x28B52FFD ? Zstd.open(in) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** The source of events that name none: the name less rotation and compression suffixes. */
  public String defaultSource() {
    String file = name.substring(folder().length());
    String plain =
        file.replaceAll("(\\.(gz|zst|zstd|\\d+)|[-._]\\d{4}-?\\d\\d-?\\d\\d[-_T\\d]*)+$", "");
    return plain.replaceAll("(\\.\\d+|[-._]\\d{4}-?\\d\\d-?\\d\\d[-_T.\\d]*)(?=\\.[A-Za-z]+$)", "");
  }

  public String folder() {
    return name.substring(0, Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
  }

  /** A class of its own, so that the library is loaded only for a zstd file. */
  private static final class Zstd {
    static InputStream open(InputStream in) throws IOException {
      return new ZstdInputStream(in);
    }
  }

  private static final class Counted extends FilterInputStream {
    private final LongConsumer counter;

    Counted(InputStream in, LongConsumer counter) {
      super(in);
      this.counter = counter;
    }

    /** gzip stops at the end of a member unless more is said to be there; reading then tells. */
    @Override
    public int available() {
      return 1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int read = in.read(into, offset, length);
      counter.accept(Math.max(0, read));
      return read;
    }
  }
}
