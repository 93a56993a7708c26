package dev.leaselens.input.events;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.leaselens.api.Gap;
import dev.leaselens.event.Event;
import dev.leaselens.event.Kind;
import dev.leaselens.input.Chunks;
import dev.leaselens.input.Input;
import dev.leaselens.input.JsonRecord;
import dev.leaselens.input.Line;
import dev.leaselens.input.Readers;
import dev.leaselens.input.Unwrapper;
import dev.leaselens.store.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One reading of one input. Its lease events go to the caller in the order of their lines, and
 * every other line to the other readers.
 */
public final class EventFile {
  /** A small file is done before more threads would be of use. */
  private static final int CHUNKS_ALONE = 3;

  /** Parsed chunks in reserve, so that the parsers go on while this thread has a slow stretch. */
  private static final int CHUNKS_AHEAD = 8;

  /** Held while a very long line is in memory, as a small heap has room for only one. */
  private static final Object LONG_LINE = new Object();

  private final Input input;
  private final Readers readers;
  private final ThreadLocal<ChunkParser> parsers;
  private final IntSupplier threads;
  private final Skipped skipped = new Skipped();
  private final BiPredicate<Event, Skipped> consumer;
  private final LenientParser parser;
  private @Nullable Unwrapper unwrapper;
  private long lines;
  private long otherLines;
  private boolean hasEvents;
  private boolean lostOne;
  private volatile boolean stopped;

  /**
   * Prepares the reading.
   *
   * @param parsers they outlive the file, so that the next finds their caches filled
   * @param threads how many may parse by now; the number may grow
   * @param consumer takes each event, may count its line as skipped, and says whether to go on
   */
  public EventFile(
      Input input,
      Readers readers,
      ThreadLocal<ChunkParser> parsers,
      IntSupplier threads,
      BiPredicate<Event, Skipped> consumer) {
    this.input = input;
    this.readers = readers;
    this.parsers = parsers;
    this.threads = threads;
    this.consumer = consumer;
    parser = parsers.get().lenient;
  }

  /** Returns the input's gaps, or none if the consumer stopped the reading. */
  public List<Gap> read() {
    try {
      if (!input.isDocument() || !readDocument()) {
        readLines();
      }
    } catch (IOException e) {
      skipped.cutShort = Input.unusable(input.name(), e);
    }
    if (unwrapper != null) {
      unwrapper.flush();
    }
    return stopped ? List.of() : gaps();
  }

  private List<Gap> gaps() {
    boolean recognised = readers.finish();
    if (recognised || !hasEvents) {
      skipped.forget(Skipped.Why.NO_EVENT);
    }
    // JSON logs have an "event" key of their own, and broken lines that were never lease events.
    if (recognised && !hasEvents) {
      skipped.forget(Skipped.Why.UNKNOWN_EVENT);
      skipped.forget(Skipped.Why.UNREADABLE);
    }
    List<Gap> gaps = skipped.gaps(input.name());
    if (!recognised && !hasEvents && skipped.cutShort == null) {
      String text = ": it has no lease event, and nothing else that leaselens reads.";
      gaps.add(0, new Gap(Gap.Kind.NO_EVENT, null, input.name() + text));
    }
    return gaps;
  }

  /** Returns whether the document was of a known kind. */
  private boolean readDocument() throws IOException {
    long line = 1;
    try (JsonParser json = JsonRecord.JSON.createParser(input.content().open())) {
      for (JsonToken token; !stopped && (token = json.nextToken()) != null; ) {
        long begins = json.currentTokenLocation().getLineNr();
        line = begins;
        if (token == JsonToken.START_OBJECT && !parser.object(json, found -> take(found, begins))) {
          skipped.add(Skipped.Why.NO_EVENT, line, "");
        }
      }
    } catch (JsonProcessingException e) {
      String why =
          e instanceof StreamConstraintsException
              ? LenientParser.BEYOND_LIMITS
              : "it is cut short or broken";
      if (hasEvents) {
        skipped.cutShort =
            Input.unusable(input.name(), "its JSON cannot be read past line " + line + ": " + why);
      }
    }
    return hasEvents || readers.offerDocument();
  }

  private void readLines() throws IOException {
    try (InputStream in = input.content().open()) {
      Chunks chunks = new Chunks(in);
      ChunkParser own = parsers.get();
      for (int inARow = 1; !stopped && chunks.hasMore(); inARow++) {
        if (chunks.next(own.buffer)) {
          takeChunk(own.parse(own.buffer));
          if (inARow >= CHUNKS_ALONE && threads.getAsInt() > 1) {
            readInParallel(chunks, threads.getAsInt() - 1);
          }
        } else if (chunks.hasMore()) {
          readLongLine(chunks, own);
          inARow = 0;
        }
      }
    }
  }

  /** Reads up to the end or a very long line. This thread is left to take the results. */
  private void readInParallel(Chunks chunks, int count) {
    new Parallel(count, CHUNKS_AHEAD + count)
        .map(
            () -> !stopped && chunks.next(parsers.get().buffer) ? parsers.get() : null,
            (ChunkParser filled) -> filled.parse(filled.buffer),
            this::takeChunk);
  }

  private void readLongLine(Chunks chunks, ChunkParser own) {
    synchronized (LONG_LINE) {
      Chunks.Chunk chunk = chunks.nextLong();
      if (chunk != null) {
        takeChunk(own.parse(chunk));
      } else {
        String limit = "it is longer than the limit of " + (Chunks.LONGEST_LINE >> 20) + " MiB";
        skipped.add(Skipped.Why.OVERLONG, ++lines, limit);
        lostOne = true;
      }
    }
  }

  private void takeChunk(List<Object> parsed) {
    for (Object each : parsed) {
      if (each instanceof Event event) {
        deliver(event, ++lines);
      } else {
        takeText((String) each);
      }
    }
  }

  private void takeText(String text) {
    if (unwrapper == null) {
      unwrapper = new Unwrapper(this::takeLine);
    }
    for (int start = 0, end; !stopped && start < text.length(); start = end + 1) {
      end = text.indexOf('\n', start);
      lines++;
      // A lone carriage return ends a line too, but line numbers are those of grep.
      for (Iterator<String> parts = text.substring(start, end + 1).lines().iterator();
          parts.hasNext(); ) {
        unwrapper.add(parts.next(), lines);
      }
    }
  }

  private void takeLine(Line line) {
    if (stopped) {
      return;
    }
    List<LenientParser.Found> found = parser.find(line.text());
    boolean onlyEvents = !found.isEmpty() && !ChunkParser.holdsLines(line.text());
    for (LenientParser.Found each : found) {
      take(each, line.number());
      onlyEvents &= each.isSound();
    }
    if (found.isEmpty() && !line.text().isBlank()) {
      skipped.add(Skipped.Why.NO_EVENT, line.number(), "");
    }
    if (!onlyEvents) {
      readers.offer(line, ++otherLines);
    }
  }

  private void take(LenientParser.Found found, long line) {
    Event event = found.event();
    if (event != null && event.kind == Kind.OTHER) {
      skipped.add(Skipped.Why.UNKNOWN_EVENT, line, "");
      // With neither of these it is some other logger's line that has an "event" key.
      if (event.time != Event.ABSENT || (event.seq != Event.ABSENT && event.wall != Event.ABSENT)) {
        deliver(event, line);
      }
    } else if (found.flaw() != null) {
      skipped.add(Skipped.Why.UNREADABLE, line, found.flaw());
      lostOne = true;
    } else if (event != null) {
      deliver(event, line);
    }
  }

  private void deliver(Event event, long line) {
    event.at = input.at(line);
    // Where there is a seq, it tells exactly what was lost.
    event.lostBefore = lostOne && event.seq == Event.ABSENT ? 1 : 0;
    lostOne = false;
    hasEvents |= event.kind != Kind.OTHER;
    if (!stopped && !consumer.test(event, skipped)) {
      stopped = true;
    }
  }
}
