package dev.leaselens.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.api.Format;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log's text stays text. */
class HostileTextTest {
  private static Log incident(String request, String site) {
    return new Log(1, 100).holder("A", 1, site).idle(300).done().timesOut(request, 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--all", "--request=A", "--format=csv", "--format=json"})
  void inATerminal(String option) {
    String out =
        Run.analyze(incident("B\033[2J", "Evil\033]0;x\007\u009b\u202e\nforged"), option).out();

    assertThat(out).contains("Evil").doesNotContain("\033", "\007", "\u009b", "\u202e", "\nforged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"})
  void inASpreadsheet(String request) throws IOException {
    String csv = Run.analyze(incident(request, "a,\"b\";=2"), "--format", "csv").out();

    var rows =
        CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv)).getRecords();

    assertThat(rows)
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.get("request_id")).startsWith("'");
              assertThat(row.get("blocked_by")).endsWith("a,\"b\";'=2");
              assertThat(row.get("checkout_ns")).isEqualTo("100000000");
            });
  }

  @Test
  void colourIsAddedOnlyWhenAskedFor() throws IOException {
    var out = new ByteArrayOutputStream();
    for (boolean colour : new boolean[] {false, true}) {
      Layout.write(Format.TEXT, colour, out, screen -> screen.heading(1, "x"));
    }

    assertThat(out.toString(UTF_8)).isEqualTo("x\n\033[1mx\033[0m\n");
  }
}
