package dev.leaselens.recorder.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers events as whole JSON lines in memory. */
final class JsonLines {
  private static final DateTimeFormatter RFC_3339 =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();
  private static final SerializedString EVENT = new SerializedString("event");
  private static final SerializedString SOURCE = new SerializedString("source");
  private static final SerializedString TIME = new SerializedString("time");
  private static final SerializedString MONO_NS = new SerializedString("mono_ns");
  private static final SerializedString SEQ = new SerializedString("seq");
  private static final long NS_PER_MS = 1_000_000;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Map<String, SerializedString> names = new HashMap<>();
  private final JsonGenerator json;
  private final SerializedString source;
  private long wallMinusMonoMs;
  private long lastWallMs;
  private SerializedString lastTime = new SerializedString("");

  JsonLines(String source) {
    this.source = new SerializedString(source);
    try {
      json = new JsonFactory().createGenerator(bytes).setRootValueSeparator(null);
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
  }

  /** Follows steps of the wall clock, so that request threads need to read only one clock. */
  void alignClocks() {
    long before = System.nanoTime();
    long offset = System.currentTimeMillis() - before / NS_PER_MS;
    boolean undisturbed = System.nanoTime() - before < NS_PER_MS;
    if (wallMinusMonoMs == 0 || (undisturbed && Math.abs(offset - wallMinusMonoMs) > 2)) {
      wallMinusMonoMs = offset;
    }
  }

  void add(Event event, long seq) throws IOException {
    json.writeStartObject();
    json.writeFieldName(EVENT);
    json.writeString(encoded(event.name));
    json.writeFieldName(SOURCE);
    json.writeString(source);
    json.writeFieldName(TIME);
    json.writeString(time(event.monoNs));
    json.writeFieldName(MONO_NS);
    json.writeNumber(event.monoNs);
    json.writeFieldName(SEQ);
    json.writeNumber(seq);
    for (int i = 0; i < event.size; i += 2) {
      json.writeFieldName(encoded(String.valueOf(event.fields[i])));
      value(event.fields[i + 1]);
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  int size() {
    return bytes.size() + json.getOutputBuffered();
  }

  /** Hands over the lines gathered so far, and forgets them. */
  byte[] take() throws IOException {
    json.flush();
    byte[] lines = bytes.toByteArray();
    bytes.reset();
    return lines;
  }

  private SerializedString encoded(String name) {
    return names.computeIfAbsent(name, SerializedString::new);
  }

  private SerializedString time(long monoNs) {
    long wallMs = monoNs / NS_PER_MS + wallMinusMonoMs;
    if (wallMs != lastWallMs) {
      lastWallMs = wallMs;
      lastTime = new SerializedString(RFC_3339.format(Instant.ofEpochMilli(wallMs)));
    }
    return lastTime;
  }

  private void value(@Nullable Object value) throws IOException {
    if (value instanceof String) {
      json.writeString((String) value);
    } else if (value instanceof Long) {
      json.writeNumber((Long) value);
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else if (value instanceof Outcome) {
      json.writeString(value.toString());
    } else if (value instanceof Collection) {
      json.writeStartArray();
      for (Object element : (Collection<?>) value) {
        value(element);
      }
      json.writeEndArray();
    } else if (value instanceof Map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        value(entry.getValue());
      }
      json.writeEndObject();
    } else {
      json.writeString(text(value));
    }
  }

  private static String text(Object value) {
    try {
      return value.toString();
    } catch (RuntimeException fault) { // Half a line would spoil the next one too.
      Warnings.fault(fault);
      return "?";
    }
  }
}
