package dev.leaselens.input.otlp;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.leaselens.api.Gap;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Input;
import dev.leaselens.input.JsonRecord;
import dev.leaselens.input.Line;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads OTLP/JSON: a batch a line, bare or behind a logger's prefix, or a printed document. */
public final class SpanReader extends FormatReader {
  private static final Pattern ZIPKIN =
      Pattern.compile(
          "(?s)\\W{0,200}\\[\\s*\\{(?=.*\"traceId\")(?=.*\"id\").*\"timestamp\" ?: ?\\d{16}\\b");
  private static final Pattern JAEGER_UI =
      Pattern.compile("(?s)\\W{0,200}\\{(?=.*\"spans\")(?=.*\"traceID\").*\"operationName\"");

  private final SpanJson spans = new SpanJson(evidence);

  /** The first of each kind. */
  private final Map<Gap.Kind, Gap> gaps = new EnumMap<>(Gap.Kind.class);

  public SpanReader(Evidence evidence) {
    super(evidence);
  }

  public static boolean isBatch(Line line) {
    return line.text().contains("{\"") && isOtlp(line.text());
  }

  private static boolean isOtlp(String text) {
    return text.contains("\"scopeSpans\"")
        || text.contains("\"resourceSpans\"")
        || text.contains("\"instrumentationLibrarySpans\"");
  }

  @Override
  public void json(Line line) {
    if (!refuses(StringUtils.left(line.text(), HEAD_LENGTH))) {
      line(line);
    }
  }

  @Override
  public void line(Line line) {
    if (isBatch(line)) {
      evidence.recognise();
      try (JsonParser json =
          JsonRecord.JSON.createParser(line.text().substring(line.text().indexOf("{\"")))) {
        spans.read(json, input.at(line.number()));
      } catch (IOException e) {
        broken(line.number());
      }
    }
  }

  @Override
  public boolean document(String head, JsonParser json) throws IOException {
    boolean found = false;
    try {
      while (!refuses(head) && isOtlp(head) && spans.read(json, input.at(1))) {
        found = true;
      }
    } catch (JsonProcessingException e) {
      broken(json.currentLocation().getLineNr());
    }
    return found || !gaps.isEmpty();
  }

  /** Names an export of spans in another format. */
  private boolean refuses(String head) {
    String refusal = null;
    if (ZIPKIN.matcher(head).lookingAt()) {
      refusal =
          "these are Zipkin spans, which are not read. Export OTLP/JSON, or post this file to an OpenTelemetry Collector with the zipkin receiver and the file exporter";
    } else if (JAEGER_UI.matcher(head).lookingAt()) {
      refusal =
          "this is an export of Jaeger's UI, which is not read. Get the same traces as OTLP/JSON from Jaeger's /api/v3/traces";
    }
    if (refusal != null) {
      gaps.putIfAbsent(Gap.Kind.UNUSABLE_FILE, Input.unusable(input.name(), refusal));
    }
    return refusal != null;
  }

  private void broken(long line) {
    gap(Gap.Kind.UNREADABLE, line, "a batch of spans is cut short or is not JSON");
  }

  private void gap(Gap.Kind kind, long line, String text) {
    gaps.putIfAbsent(
        kind, new Gap(kind, null, input.name() + ":" + line + ": " + text + ", first here."));
  }

  @Override
  public void finish() {
    if (spans.unusable > 0) {
      String count = Words.count(spans.unusable, "span");
      String text = count + " had no id, or no possible start and end, and could not be used";
      gap(Gap.Kind.UNUSABLE_SPANS, Lines.number(spans.unusableAt), text);
    }
    gaps.values().forEach(evidence::add);
  }
}
