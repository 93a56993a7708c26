package dev.leaselens.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.event.Event;

/** Parses chunks of lines. Each thread has one, with its own buffer and caches. */
final class ChunkParser {
  final Chunks.Chunk chunk = new Chunks.Chunk();
  private final FlatScanner scanner;
  private final boolean keepLiterals;

  ChunkParser(boolean keepLiterals) {
    this.keepLiterals = keepLiterals;
    scanner = new FlatScanner(keepLiterals);
  }

  Batch parse() {
    Batch batch = new Batch();
    batch.skipped.cutShort = chunk.cutShort;
    if (chunk.afterOverlongLine) {
      String limit = "it is longer than the limit of " + (Chunks.LONGEST_LINE >> 20) + " MiB";
      batch.skip(Skipped.Why.UNREADABLE, ++batch.lines, limit);
    }
    SplitLines pieces = new SplitLines();
    for (int start = 0; start < chunk.length; ) {
      start = line(start, batch, pieces);
    }
    return batch;
  }

  /** Reads the line that starts there, and returns where the next one does. */
  private int line(int start, Batch batch, SplitLines pieces) {
    batch.lines++;
    Event event = new Event();
    int next = scanner.scan(chunk.bytes, start, event);
    if (next == FlatScanner.DECLINED || pieces.isMidLine()) {
      return unusualLine(start, batch, pieces);
    }
    batch.add(event, batch.lines, null);
    return next;
  }

  private int unusualLine(int start, Batch batch, SplitLines pieces) {
    byte[] bytes = chunk.bytes;
    int end = start;
    int brace = -1;
    for (; bytes[end] != '\n'; end++) {
      brace = brace < 0 && bytes[end] == '{' ? end : brace;
    }
    Event event = new Event();
    if (brace > start && !pieces.isMidLine() && scanner.scan(bytes, brace, event) > 0) {
      batch.add(event, batch.lines, null);
      return end + 1;
    }
    String text = new String(bytes, start, end - start, UTF_8).replace("\uFEFF", "");
    String whole = pieces.join(text, end - start >= Chunks.PIECE_BYTES);
    if (whole != null) {
      new LenientParser(keepLiterals, batch).line(whole, batch.lines);
    }
    return end + 1;
  }
}
