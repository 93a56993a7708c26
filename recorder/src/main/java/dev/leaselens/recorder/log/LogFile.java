package dev.leaselens.recorder.log;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** One plain file that only ever grows by whole lines. */
final class LogFile implements Destination {
  private final Path path;
  // Unlike a channel, this survives a stray interrupt of the writing thread.
  private final RandomAccessFile file;
  private long size;

  /** Creates the file and its folder, or empties the file. */
  LogFile(Path path) throws IOException {
    this.path = path;
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    file = new RandomAccessFile(path.toFile(), "rw");
    if (file.length() > 0) {
      file.setLength(0);
    }
  }

  @Override
  public boolean needsNewFile(int pendingBytes) {
    return size == 0 && pendingBytes == 0;
  }

  @Override
  public void startFile() {}

  @Override
  public void append(byte[] lines, int length) throws IOException {
    try {
      file.write(lines, 0, length);
      size += length;
    } catch (IOException full) {
      try {
        file.setLength(size);
      } catch (IOException alsoFailed) {
        full.addSuppressed(alsoFailed);
      }
      throw full;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  Path path() {
    return path;
  }

  long size() {
    return size;
  }

  FileChannel channel() {
    return file.getChannel();
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
