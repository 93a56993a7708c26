package dev.leaselens.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** A recorded file: its events, and what the command makes of it. */
record Trace(Path file) {
  private static final ObjectMapper JSON = new ObjectMapper();

  String text() {
    try (InputStream stored = Files.newInputStream(file)) {
      InputStream plain = file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored;
      return new String(plain.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<JsonNode> events(String name) {
    return text()
        .lines()
        .map(Trace::parse)
        .filter(e -> e.get("event").asText().equals(name))
        .toList();
  }

  /** One field of every event of that name that has it. */
  List<String> values(String name, String field) {
    return events(name).stream()
        .filter(e -> e.hasNonNull(field))
        .map(e -> e.get(field).asText())
        .toList();
  }

  JsonNode report() {
    Call analyze = Call.of("analyze", "--format", "json", "--all", file.toString());
    assertThat(analyze.status()).as(analyze.err()).isZero();
    return parse(analyze.out());
  }

  static JsonNode attempt(JsonNode report, String request, int number) {
    return report
        .path("attempts")
        .valueStream()
        .filter(
            a ->
                a.path("request_id").asText().equals(request)
                    && a.path("attempt").asInt() == number)
        .findFirst()
        .orElseThrow();
  }

  private static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
