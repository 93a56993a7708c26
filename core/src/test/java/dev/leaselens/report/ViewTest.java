package dev.leaselens.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.api.Diagnosis;
import dev.leaselens.api.Evidence;
import dev.leaselens.api.Finding;
import dev.leaselens.api.Format;
import dev.leaselens.api.Hazard;
import dev.leaselens.api.Incident;
import dev.leaselens.api.Scope;
import dev.leaselens.api.SlotState;
import dev.leaselens.api.SlotTimes;
import dev.leaselens.api.SourceDiagnosis;
import dev.leaselens.api.StampStyle;
import dev.leaselens.api.TimeSpan;
import dev.leaselens.api.Totals;
import dev.leaselens.api.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Every format tells what the values hold, whichever rule put it there. */
class ViewTest {
  private static View view(boolean queued) {
    var span = new TimeSpan(0, 1, 0, null, null, StampStyle.ZONED);
    var verdict =
        new Verdict(
            Verdict.UNDETERMINED,
            "Undetermined.",
            List.of(),
            List.of("Sample the server."),
            queued,
            null,
            null,
            List.of(),
            List.of(),
            List.of(),
            Map.of());
    var incident =
        new Incident(
            "app",
            0,
            "main",
            null,
            9,
            null,
            span,
            true,
            new SlotTimes(Map.of(SlotState.SQL, 999L, SlotState.HELD, 1L)),
            Totals.NONE,
            verdict);
    var hazard =
        new Hazard(
            "leak",
            Hazard.Rank.MINOR,
            "app",
            "main",
            null,
            1,
            new Evidence("It leaks.", List.of()),
            List.of("Close it."));
    var source =
        new SourceDiagnosis(
            "app",
            0,
            span,
            false,
            1L,
            false,
            List.of(),
            Totals.NONE,
            List.of(incident),
            List.of(),
            List.of(hazard),
            List.of(),
            List.of(),
            List.of(),
            false);
    var finding = new Finding(Verdict.UNDETERMINED, List.of(incident), null, 1, null);
    var diagnosis =
        new Diagnosis(
            List.of("app.jsonl"),
            Scope.ALL,
            null,
            List.of(source),
            List.of(finding),
            List.of(),
            null);
    return new View(diagnosis, (healthyToo, visitor) -> {}, false);
  }

  private static List<String> formats(View view) throws IOException {
    var text = new ByteArrayOutputStream();
    var markdown = new ByteArrayOutputStream();
    var json = new ByteArrayOutputStream();
    Outline.write(view, Format.TEXT, false, text);
    Outline.write(view, Format.MARKDOWN, false, markdown);
    JsonReport.write(view, json);
    return List.of(
        text.toString(UTF_8),
        markdown.toString(UTF_8),
        json.toString(UTF_8),
        CsvReport.notes(view).toString());
  }

  @Test
  void anUndeterminedVerdictAndAHazardHaveTheirNextSteps() throws IOException {
    assertThat(formats(view(true)))
        .allSatisfy(report -> assertThat(report).contains("Sample the server.", "Close it."));
  }

  @Test
  void withNoQueueTheSharesAreOfTheConnectionsInUse() throws IOException {
    assertThat(formats(view(false)).subList(0, 2))
        .allSatisfy(
            report ->
                assertThat(report)
                    .contains("no long queue", "The connections in use were")
                    .doesNotContain("the pool's connections were"));
    assertThat(formats(view(true)).get(0))
        .contains("the pool's connections were")
        .doesNotContain("no long queue");
  }

  @Test
  void aShareThatRoundsToNothingIsLeftOut() throws IOException {
    assertThat(formats(view(true)).get(0))
        .contains(SlotState.SQL.label())
        .doesNotContain(SlotState.HELD.label());
  }
}
