package dev.leaselens.input.otlp;

import static dev.leaselens.input.otlp.Conventions.OWN;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.Stamps;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Walks OTLP/JSON, bare or as an exporter, Tempo or Jaeger wraps it, and hands on its spans. */
final class SpanJson {
  private static final int MOST_ATTRIBUTES = 200;
  private static final int LONGEST_VALUE = 32 << 10;

  /** Ten years: a longer span is corrupt. */
  private static final long LONGEST_SPAN = 3650 * Stamps.DAY;

  private static final Pattern NUMBER =
      Pattern.compile("\\d{1,19}(?:\\.\\d{1,30})?(?:[eE]\\+?\\d{1,2})?");

  /** Ids of 8 and 16 bytes, as Protobuf's own JSON has them. */
  private static final Pattern BASE64_ID =
      Pattern.compile("[A-Za-z\\d+/]{11}=|[A-Za-z\\d+/]{22}==");

  /** What holds resources and spans. Tempo's and Jaeger's APIs add the first three. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "batches trace result resourceSpans scopeSpans instrumentationLibrarySpans".split(" "));

  private static final Set<String> FIELDS =
      Set.of("traceId spanId parentSpanId name kind startTimeUnixNano endTimeUnixNano".split(" "));

  /** How many spans had no id or impossible times, and where the first of them is. */
  long unusable;

  long unusableAt;
  private final Evidence to;
  private Map<String, String> resource = Map.of();

  /** Of the resource or span at hand, and the attribute at hand. */
  private Map<String, String> attributes = new HashMap<>();

  private String key = "";
  private String value = "";

  SpanJson(Evidence to) {
    this.to = to;
  }

  /** Reads the parser's next value, whose first line is at that place. False if there is none. */
  boolean read(JsonParser json, long firstAt) throws IOException {
    if (json.nextToken() == null) {
      return false;
    }
    resource = Map.of();
    members(json, "", firstAt);
    return true;
  }

  /** Reads the object at hand, or each object in the array at hand, which has that key. */
  private void members(JsonParser json, String part, long firstAt) throws IOException {
    if (json.currentToken() == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        members(json, part, firstAt);
      }
    } else if (json.currentToken() == JsonToken.START_OBJECT) {
      long at = part.equals("spans") ? firstAt + json.currentTokenLocation().getLineNr() - 1 : 0;
      if (part.equals("resource") || part.equals("spans")) {
        attributes = new HashMap<>();
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        if (json.nextToken().isScalarValue()) {
          scalar(part, name, text(json));
        } else if (isRead(part, name)) {
          members(json, name, firstAt);
        }
        json.skipChildren();
      }
      end(part, at);
    }
  }

  private static boolean isRead(String part, String name) {
    return switch (part) {
      case "spans" -> name.equals("attributes") || name.equals("events") || name.equals("status");
      case "resource", "events" -> name.equals("attributes");
      case "attributes" -> name.equals("value");
      case "value", "status" -> false;
      default -> name.equals("resource") || name.equals("spans") || WRAPPERS.contains(name);
    };
  }

  private void scalar(String part, String name, String text) {
    if (part.equals("value")) {
      value = text;
    } else if (part.equals("attributes") && name.equals("key")) {
      key = text;
    } else if (part.equals("status") || (part.equals("spans") && FIELDS.contains(name))) {
      attributes.put(OWN + name, text);
    }
  }

  private void end(String part, long at) {
    if (part.equals("attributes")) {
      if (attributes.size() < MOST_ATTRIBUTES) {
        attributes.put(key, value);
      }
      key = "";
      value = "";
    } else if (part.equals("resource")) {
      resource = attributes;
    } else if (part.equals("spans")) {
      span(at);
    }
  }

  private void span(long at) {
    Conventions own = new Conventions(attributes);
    Event span = Event.of(Kind.SPAN, nanos(own.get(OWN + "startTimeUnixNano")), at);
    long length = nanos(own.get(OWN + "endTimeUnixNano")) - span.time;
    boolean possible =
        span.time > 0 && span.time < Stamps.LATEST && length >= 0 && length < LONGEST_SPAN;
    if (possible && own.first(OWN + "spanId") != null) {
      span.set(Field.TRACE_ID, id(own.get(OWN + "traceId")));
      span.set(Field.SPAN_ID, id(own.get(OWN + "spanId")));
      span.set(Field.PARENT_ID, id(own.get(OWN + "parentSpanId")));
      new Conventions(resource).resource(span);
      own.interpret(span, to.keepsLiterals);
      to.add(span.set(Field.DURATION_NS, (double) length));
    } else if (unusable++ == 0) {
      unusableAt = at;
    }
  }

  private static String text(JsonParser json) throws IOException {
    return StringUtils.left(json.getValueAsString(""), LONGEST_VALUE);
  }

  /** Tools that hold numbers as doubles write them with an exponent. */
  private static long nanos(String text) {
    return NUMBER.matcher(text).matches()
        ? new BigDecimal(text).min(BigDecimal.valueOf(Stamps.LATEST)).longValue()
        : 0;
  }

  private static String id(String text) {
    String id = StringUtils.left(text, 32);
    return BASE64_ID.matcher(id).matches()
        ? HexFormat.of().formatHex(Base64.getDecoder().decode(id))
        : id.toLowerCase(Locale.ROOT);
  }
}
