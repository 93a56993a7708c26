package dev.leaselens.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a large file through the page cache's own memory, at a fraction of the cost of read(2). */
final class MappedInput extends InputStream {
  /** Below this, mapping costs more than it saves. */
  private static final long LARGE = 32 << 20;

  private static final long MAPPED_AT_ONCE = 256 << 20;

  private final FileChannel file;
  private final long size;
  private long mappedUntil;
  private ByteBuffer mapped = ByteBuffer.allocate(0);

  private MappedInput(FileChannel file) throws IOException {
    this.file = file;
    size = file.size();
  }

  static InputStream open(Path path) throws IOException {
    return Files.size(path) < LARGE
        ? Files.newInputStream(path)
        : new MappedInput(FileChannel.open(path));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!mapped.hasRemaining()) {
      if (mappedUntil == size) {
        return -1;
      }
      mapped =
          file.map(
              FileChannel.MapMode.READ_ONLY,
              mappedUntil,
              Math.min(MAPPED_AT_ONCE, size - mappedUntil));
      mappedUntil += mapped.remaining();
    }
    // Touching a page that a rotation has cut off would be an error that no caller can catch.
    if (file.size() < size) {
      throw new IOException("it was truncated meanwhile");
    }
    int read = Math.min(length, mapped.remaining());
    mapped.get(into, offset, read);
    return read;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
