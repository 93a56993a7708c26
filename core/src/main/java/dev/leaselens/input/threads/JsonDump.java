package dev.leaselens.input.threads;

import static dev.leaselens.input.JsonRecord.keyOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import dev.leaselens.input.Stamps;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the JSON of {@code Thread.dump_to_file} or of Actuator, as far as it has come. */
final class JsonDump {
  final Dump dump;
  private final JsonParser json;
  private @Nullable DumpedThread thread;
  private final Map<String, String> frame = new HashMap<>();

  JsonDump(JsonParser json, Dump dump) {
    this.json = json;
    this.dump = dump;
  }

  /** Gives one more line to a parser that takes its input in pieces, and reads that. */
  boolean read(String line, long at) throws IOException {
    byte[] bytes = (line + "\n").getBytes(UTF_8);
    ((ByteArrayFeeder) json.getNonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
    return read(at);
  }

  /** Reads what the parser has. Returns whether the document has ended. */
  boolean read(long at) throws IOException {
    for (JsonToken token;
        (token = json.nextToken()) != null && token != JsonToken.NOT_AVAILABLE; ) {
      JsonStreamContext in = json.getParsingContext();
      if (in.inRoot()) {
        return true;
      } else if (token == JsonToken.START_OBJECT && keyOf(in).equals("threads")) {
        thread = new DumpedThread(at);
      } else if (token == JsonToken.END_OBJECT && in.inArray() && thread != null) {
        endObject(keyOf(in), thread);
      } else if (token.isScalarValue()) {
        value(in, json.getText());
      }
    }
    return false;
  }

  private void endObject(String array, DumpedThread open) {
    if (array.equals("stackTrace")) {
      open.add(frame.get("className") + "." + frame.get("methodName") + "(");
      frame.clear();
    } else if (array.equals("threads")) {
      dump.add(open);
      thread = null;
    }
  }

  private void value(JsonStreamContext in, String text) {
    String key = requireNonNullElse(in.getCurrentName(), "");
    if (thread == null) {
      dump.time = key.equals("time") ? new Stamps.Written(text, null) : dump.time;
      return;
    }
    switch (keyOf(in) + "." + key) {
      case "stack." -> thread.add(text);
      case "stackTrace.className", "stackTrace.methodName" -> frame.put(key, text);
      case "threads.tid", "threads.threadId" -> thread.id = text;
      case "threads.state", "threads.threadState" -> thread.state = text;
      case "threads.threadName" -> dump.omitsVirtualThreads |= text.startsWith("VirtualThread-un");
      default -> {}
    }
  }
}
