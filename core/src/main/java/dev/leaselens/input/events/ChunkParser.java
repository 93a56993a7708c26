package dev.leaselens.input.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.event.Event;
import dev.leaselens.input.Chunks;
import dev.leaselens.input.events.fast.FlatScanner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the lines that are just one sound event, and leaves the others as text. Each thread has
 * one, with its own caches.
 */
public final class ChunkParser {
  /** In bytes. Events are seldom shorter, so the list of them seldom grows. */
  private static final int SHORT_LINE = 128;

  /** The buffer that this thread reads into. */
  final Chunks.Chunk buffer = new Chunks.Chunk();

  private final FlatScanner scanner;
  final LenientParser lenient;

  public ChunkParser(boolean keepLiterals) {
    scanner = new FlatScanner(keepLiterals);
    lenient = new LenientParser(keepLiterals);
  }

  /** In order, an {@link Event} for each such line, and a string for each run of other lines. */
  List<Object> parse(Chunks.Chunk chunk) {
    List<Object> parsed = new ArrayList<>(chunk.length / SHORT_LINE);
    byte[] bytes = chunk.bytes;
    int textFrom = 0;
    for (int start = 0, next; start < chunk.length; start = next) {
      Event event = new Event();
      next = scanner.scan(bytes, start, event);
      if (next == FlatScanner.DECLINED) {
        next = indexOf('\n', bytes, start) + 1;
        event = unusual(bytes, start, next);
      }
      if (event != null && EventFields.flaw(event) == null) {
        addText(parsed, bytes, textFrom, start);
        parsed.add(event);
        textFrom = next;
      }
    }
    addText(parsed, bytes, textFrom, chunk.length);
    return parsed;
  }

  /** An event behind a prefix, or one that the scanner finds too odd. */
  private @Nullable Event unusual(byte[] bytes, int start, int end) {
    int brace = indexOf('{', bytes, start);
    if (bytes[brace] != '{') {
      return null;
    } else if (brace > start) {
      Event event = new Event();
      return scanner.scan(bytes, brace, event) == FlatScanner.DECLINED ? null : event;
    }
    String line = new String(bytes, start, end - start, UTF_8);
    List<LenientParser.Found> found =
        line.contains("\"event\"") && !holdsLines(line) ? lenient.find(line) : List.of();
    return found.size() == 1 && found.get(0).isSound() ? found.get(0).event() : null;
  }

  /** Whether a JSON record has a value of several lines, which may be a stack trace. */
  static boolean holdsLines(String line) {
    int lineBreak = line.indexOf("\\n");
    return lineBreak >= 0 && !line.startsWith("\"", lineBreak + 2);
  }

  /** The first such byte from there on, or else the line's end. */
  private static int indexOf(char wanted, byte[] bytes, int from) {
    int i = from;
    while (bytes[i] != wanted && bytes[i] != '\n') {
      i++;
    }
    return i;
  }

  private static void addText(List<Object> parsed, byte[] bytes, int from, int to) {
    if (from < to) {
      parsed.add(new String(bytes, from, to - from, UTF_8));
    }
  }
}
