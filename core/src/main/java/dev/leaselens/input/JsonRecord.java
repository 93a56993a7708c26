package dev.leaselens.input;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The scalar fields of one line of JSON. A nested one is named like {@code error.message}. */
public final class JsonRecord {
  /** Bounds the memory for one line. */
  private static final int MOST_FIELDS = 200;

  public static final int DEEPEST = 64;

  /** Parsers with the limits that every reader shares. */
  public static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(Chunks.LONGEST_LINE)
                  .build())
          .build();

  private final Map<String, String> fields = new HashMap<>();

  private JsonRecord() {}

  /** Null if the text is no whole JSON object. */
  public static @Nullable JsonRecord parse(String text) {
    JsonRecord record = new JsonRecord();
    try (JsonParser json = JSON.createParser(text)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      record.object(json, "");
      return record;
    } catch (IOException e) {
      return null;
    }
  }

  /** The key of an object or array, or of the array that it is in; empty at the top. */
  public static String keyOf(JsonStreamContext value) {
    JsonStreamContext outer = value.getParent();
    return outer.inArray() ? keyOf(outer) : requireNonNullElse(outer.getCurrentName(), "");
  }

  private void object(JsonParser json, String prefix) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      String name = prefix + key.toLowerCase(Locale.ROOT);
      if (token == JsonToken.START_OBJECT) {
        object(json, name + ".");
      } else if (token == JsonToken.START_ARRAY) {
        json.skipChildren();
      } else if (token != JsonToken.VALUE_NULL && fields.size() < MOST_FIELDS) {
        fields.put(name, json.getText());
      }
    }
  }

  /** The line, with the time and the pod that this record gives. */
  Line stamp(Line line) {
    String time =
        first(
            "@timestamp",
            "timestamp",
            "time",
            "ts",
            "asctime",
            "timemillis",
            "instant.epochsecond");
    String pod = first("kubernetes.pod_name", "kubernetes.pod.name");
    String process = pod != null ? pod : line.process();
    return new Line(line.text(), line.number(), process, time != null ? time : line.time(), null);
  }

  /** The first of those fields that it has. */
  public @Nullable String first(String... names) {
    for (String name : names) {
      String value = fields.get(name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
