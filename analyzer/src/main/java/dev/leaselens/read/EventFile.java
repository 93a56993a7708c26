package dev.leaselens.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.leaselens.event.Event;
import dev.leaselens.event.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.AccessDeniedException;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Reads the events of one file in the order of its lines, be it JSON lines or a JSON document. */
final class EventFile {
  private static final int HEAD_BYTES = 4096;
  private static final int DOCUMENT_BATCH = 1000;

  private final Input input;
  private final Predicate<Event> consumer;
  private final Skipped skipped = new Skipped();
  private long linesBefore;

  private EventFile(Input input, Predicate<Event> consumer) {
    this.input = input;
    this.consumer = consumer;
  }

  /** Reads until the file ends or the consumer returns false, and returns what was skipped. */
  static Skipped read(
      Input input, int threads, boolean keepLiterals, LongConsumer bytesRead, Predicate<Event> to) {
    EventFile file = new EventFile(input, to);
    try (PushbackInputStream in = new PushbackInputStream(input.open(bytesRead), HEAD_BYTES)) {
      String head = head(in);
      if (head.isEmpty()) {
        file.skipped.cutShort = "it is empty";
      } else if (isBinary(head)) {
        file.skipped.cutShort = "it is binary or UTF-16, and a log must be UTF-8 text";
      } else if (isDocument(head)) {
        file.readDocument(in, keepLiterals);
      } else {
        new ParallelLines(in, threads, keepLiterals).read(file::deliver);
      }
    } catch (AccessDeniedException e) {
      file.skipped.cutShort = "permission to read it is denied";
    } catch (IOException e) {
      file.skipped.cutShort = endsEarly(e);
    }
    return file.skipped;
  }

  static String endsEarly(IOException e) {
    String reason = requireNonNullElse(e.getMessage(), "it ends too early");
    return "it could not be read to its end (" + reason + "), so what followed is unknown";
  }

  /** The first bytes, which stay unread. A failure here recurs, and is reported, on reading on. */
  private static String head(PushbackInputStream in) throws IOException {
    byte[] head = new byte[HEAD_BYTES];
    int length = 0;
    try {
      for (int read;
          length < head.length && (read = in.read(head, length, head.length - length)) > 0; ) {
        length += read;
      }
    } catch (IOException e) {
      if (length == 0) {
        throw e;
      }
    }
    in.unread(head, 0, length);
    return new String(head, 0, length, UTF_8).replace("\uFEFF", "");
  }

  /** A crash can leave zeros in a text file, so they alone do not make it binary. */
  private static boolean isBinary(String head) {
    int odd = 0;
    for (int i = 0; i < head.length(); i++) {
      odd += head.charAt(i) < '\t' || head.charAt(i) == '\uFFFD' ? 1 : 0;
    }
    return odd > head.length() / 4 && !head.contains("\"event\"");
  }

  /** A JSON array, or objects printed over several lines. */
  private static boolean isDocument(String head) {
    String start = head.stripLeading();
    return (start.startsWith("[") && start.substring(1).stripLeading().startsWith("{"))
        || start.startsWith("{\n")
        || start.startsWith("{\r\n");
  }

  private void readDocument(InputStream in, boolean keepLiterals) throws IOException {
    Batch batch = new Batch();
    long line = 1;
    try (JsonParser json = LenientParser.JSON.createParser(in)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        line = json.currentTokenLocation().getLineNr();
        if (token == JsonToken.START_OBJECT
            && !new LenientParser(keepLiterals, batch).object(json, line)) {
          batch.skip(Skipped.Why.NO_EVENT, line, "");
        }
        if (batch.events.size() >= DOCUMENT_BATCH) {
          if (!deliver(batch)) {
            return;
          }
          batch = new Batch();
        }
      }
    } catch (JsonProcessingException e) {
      String why =
          e instanceof StreamConstraintsException
              ? LenientParser.beyondLimits()
              : "it is cut short or broken";
      skipped.cutShort = "its JSON cannot be read past line " + line + ": " + why;
    } catch (IOException e) {
      skipped.cutShort = endsEarly(e);
    }
    deliver(batch);
  }

  private boolean deliver(Batch batch) {
    skipped.addAll(batch.skipped, linesBefore);
    long base = Lines.at(input.index(), linesBefore);
    linesBefore += batch.lines;
    for (Event event : batch.events) {
      event.at += base;
      if (!consumer.test(event)) {
        return false;
      }
    }
    return true;
  }
}
