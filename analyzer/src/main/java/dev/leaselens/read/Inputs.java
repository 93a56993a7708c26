package dev.leaselens.read;

import dev.leaselens.event.BadInputException;
import dev.leaselens.event.Lines;
import dev.leaselens.store.Spill;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The files that the user's paths stand for. Pipes are kept aside so that they can be reread. */
public final class Inputs implements AutoCloseable {
  private static final String STANDARD_INPUT = "-";
  private static final int PIPE_BLOCK = 1 << 20;

  private final List<Input> all = new ArrayList<>();
  private final Set<Path> files = new HashSet<>();
  private final Spill pipes = new Spill();

  /** Adds a file, every file under a folder, or standard input for "-". */
  public void add(Path path, InputStream standardInput) {
    String argument = path.toString();
    try {
      if (argument.equals(STANDARD_INPUT)) {
        addPipe("stdin", standardInput);
      } else if (Files.isDirectory(path)) {
        addFolder(path);
      } else if (Files.isRegularFile(path)) {
        addFile(path);
      } else {
        try (InputStream pipe = Files.newInputStream(path)) {
          addPipe(argument, pipe);
        }
      }
    } catch (NoSuchFileException e) {
      throw new BadInputException(argument + ": no such file or folder", e);
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(argument + ": cannot be read (" + e.getMessage() + ")", e);
    }
  }

  private void addFolder(Path folder) throws IOException {
    List<Path> found;
    try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      found = tree.filter(Files::isRegularFile).filter(f -> !isHidden(folder, f)).sorted().toList();
    }
    if (found.isEmpty()) {
      throw new BadInputException(folder + ": the folder has no files");
    }
    for (Path file : found) {
      addFile(file);
    }
  }

  private static boolean isHidden(Path folder, Path file) {
    for (Path part : folder.relativize(file)) {
      if (part.toString().startsWith(".")) {
        return true;
      }
    }
    return false;
  }

  private void addFile(Path file) throws IOException {
    if (files.add(file.toRealPath())) {
      all.add(
          new Input(all.size(), file.toString(), Files.size(file), () -> MappedInput.open(file)));
    }
  }

  private record Block(long address, int length) {}

  private void addPipe(String name, InputStream pipe) throws IOException {
    List<Block> blocks = new ArrayList<>();
    byte[] buffer = new byte[PIPE_BLOCK];
    long size = 0;
    for (int read; (read = pipe.readNBytes(buffer, 0, buffer.length)) > 0; size += read) {
      blocks.add(new Block(pipes.put(buffer, read), read));
    }
    all.add(new Input(all.size(), name, size, () -> replay(blocks.iterator())));
  }

  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
  private InputStream replay(Iterator<Block> blocks) {
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          @Override
          public boolean hasMoreElements() {
            return blocks.hasNext();
          }

          @Override
          public InputStream nextElement() {
            Block block = blocks.next();
            return new ByteArrayInputStream(pipes.get(block.address(), block.length()));
          }
        });
  }

  public List<Input> all() {
    return all;
  }

  public Lines lines() {
    return new Lines(all.stream().map(Input::name).toList());
  }

  /** Whether that path is one of the inputs, under any name. */
  public boolean includes(Path path) throws IOException {
    if (Files.exists(path)) {
      for (Path file : files) {
        if (Files.isSameFile(file, path)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void close() {
    pipes.close();
  }
}
