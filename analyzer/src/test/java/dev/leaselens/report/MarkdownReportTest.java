package dev.leaselens.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownReportTest {
  private static final List<Extension> GITHUB =
      List.of(TablesExtension.create(), AutolinkExtension.create());

  @Test
  void tellsThePhaseTheVerdictTheEvidenceAndWhatIsUnknown() {
    assertThat(brief(PoolLog.oneSlot()))
        .containsSubsequence(
            "# `Shop.export` kept its connection",
            "(`unreturned_lease`)",
            "**Evidence**",
            "held with no query and no transaction",
            "**Ruled out**",
            "Queries ran for a long time? No",
            "**What to do**",
            "**Not known**",
            "1 waiting for the pool",
            "| `Shop.list` (B) | checkout timeout | waiting for the pool | 100 ms | no | `Shop.export`, request A |",
            "The recording does not show");
  }

  @Test
  void aHealthyLogGetsNoVerdict() {
    assertThat(brief(new PoolLog("shop", 1).calm("c1", 0, 200)))
        .contains("none stalled")
        .doesNotContain("Verdict", "Stalled attempts");
  }

  @Test
  void aPastedErrorGetsNoVerdictButTheStepThatWouldGiveOne() {
    assertThat(PoolLog.analyze(PoolLog.PASTED_ERROR, "--format", "markdown"))
        .containsSubsequence(
            "Undetermined", "were in use", "Possible cause", "`long_sql`", "-javaagent");
  }

  @Test
  void literalsStayMasked() {
    assertThat(brief(PoolLog.oneSlot()))
        .contains("`SELECT * FROM cards WHERE pin = ?`")
        .doesNotContain("hunter2");
  }

  @Test
  void aStatementWithQuotedNamesStaysOneSpan() {
    PoolLog log =
        new PoolLog("shop", 1)
            .from("Shop.list", "SELECT `a`.`b` FROM `a`")
            .holds("A", "c1", 95, 205)
            .timesOut("B", 100);
    assertThat(rendered(brief(log))).contains("<code>SELECT `a`.`b` FROM `a`</code>");
  }

  @Test
  void theFileNameChoosesTheFormat(@TempDir Path folder) throws IOException {
    PoolLog.analyze(PoolLog.oneSlot().text(), "-o", folder.resolve("brief.md").toString());
    assertThat(Files.readString(folder.resolve("brief.md"))).isEqualTo(brief(PoolLog.oneSlot()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[a](b) ![a](b)",
        "<img src=x> <!-- a",
        "https://example.invalid www.example.invalid a@example.invalid",
        "a | b \\| c \\\\| d",
        "` <b>a</b> `` <b>a</b> ```",
        "`a`<b>`b`",
        "a\n\n# b\n- c\n```",
        "*a* __b__ &lt; \\"
      })
  void logTextMakesNoMarkup(String text) {
    assertThat(structure(text)).isEqualTo(structure("x"));
  }

  @Test
  void noMixOfSignsMakesMarkup() {
    Random random = new Random(1);
    String[] signs =
        "`,``,\\,|,(,), , ,[,],<b>,*,_,!,a,b,.,#,-,\n,www.a.example,a@b.example".split(",", -1);
    List<String> plain = tags(everyBlock("a"));
    for (int i = 0; i < 1000; i++) {
      String text =
          "a "
              + random
                  .ints(12, 0, signs.length)
                  .mapToObj(n -> signs[n])
                  .collect(Collectors.joining());
      assertThat(tags(everyBlock(text))).as(text).isEqualTo(plain);
    }
  }

  @Test
  void mentionsAndIssueNumbersAreCode() {
    assertThat(everyBlock("ask @admins about #12")).contains("ask `@admins` about `#12`");
  }

  private static String everyBlock(String text) {
    StringBuilder out = new StringBuilder();
    Markdown markdown = new Markdown(out::append);
    markdown.heading(1, text);
    markdown.paragraph(Layout.Role.PLAIN, "Label", text);
    markdown.list(Layout.Role.PLAIN, "Label", List.of(text, text));
    markdown.table(List.of("a", "b"), List.of(List.of(text, "last")));
    assertThat(rendered(out.toString())).as(text).contains("<td>last</td>");
    return out.toString();
  }

  private static List<String> structure(String text) {
    return tags(brief(PoolLog.quoting(text)));
  }

  /** Every tag that it renders to, code aside. */
  private static List<String> tags(String markdown) {
    return Pattern.compile("<(?!/?code>)[^>]*>")
        .matcher(rendered(markdown))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private static String rendered(String markdown) {
    return HtmlRenderer.builder()
        .extensions(GITHUB)
        .build()
        .render(Parser.builder().extensions(GITHUB).build().parse(markdown));
  }

  private static String brief(PoolLog log) {
    return PoolLog.analyze(log.text(), "--format", "markdown");
  }
}
