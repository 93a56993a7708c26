package dev.leaselens.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leaselens.cli.Main;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/** One run of the command, as a user would make it. */
public record Run(int status, String out, String err) {
  public static final ObjectMapper JSON = new ObjectMapper();

  public static Run of(Object... args) {
    return withInput(new byte[0], args);
  }

  public static Run withInput(byte[] input, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int status = Main.run(words, new ByteArrayInputStream(input), out, err);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Analyzes a log given on standard input. */
  public static Run analyze(Object log, Object... options) {
    Object[] args = Stream.concat(Stream.of("analyze", "-"), Stream.of(options)).toArray();
    return withInput(log.toString().getBytes(UTF_8), args);
  }

  /** The JSON report of a log, with every attempt. */
  public static Result report(Object log, Object... options) {
    return analyze(
            log,
            Stream.concat(Stream.of("--format", "json", "--all"), Stream.of(options)).toArray())
        .result();
  }

  public Result result() {
    assertThat(status).as(err).isZero();
    return new Result(parse(out));
  }

  public static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }
}
