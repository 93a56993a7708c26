package dev.leaselens.report;

import dev.leaselens.api.SlotTimes;
import dev.leaselens.report.Layout.Role;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes Markdown in which text from a log stays text. Escapes would not do: sites make links of
 * addresses, mentions and issue numbers after they have removed them. So whatever is not a plain
 * word or number goes in a code span, which nothing looks into.
 */
final class Markdown implements Layout {
  private static final Pattern PLAIN =
      Pattern.compile(
          "[\\p{L}\\p{N}]++(?:['/,-][\\p{L}\\p{N}]++)*+[%×]?|\\d+\\.\\d+(?:[%×]|/\\p{L}+)?|[→·…]");

  /**
   * An opening bracket; then a span that a rule put in backticks, perhaps with MySQL's quoted names
   * in it, or else a word or call; then punctuation.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(\\(?)(?:`((?:[^`]++|(?<=[ (.,])`\\w+`)++)`|([^ (]+\\([^ ()]*\\)|[^ ]+?))(\\)?[.,;:?]?)(?= |$)");

  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final Consumer<String> out;
  private String beforeBlock = "";

  Markdown(Consumer<String> out) {
    this.out = out;
  }

  @Override
  public void heading(int level, String text) {
    block("#".repeat(level) + " " + inert(text));
  }

  @Override
  public void paragraph(Role role, String label, @Nullable String text) {
    if (text != null) {
      block("**" + label + ":** " + inert(text));
    }
  }

  @Override
  public void list(Role role, String label, List<String> items) {
    if (!items.isEmpty()) {
      block("**" + label + "**");
      block(items.stream().map(item -> "- " + inert(item)).collect(Collectors.joining("\n")));
    }
  }

  @Override
  public void shares(String label, SlotTimes slots) {
    paragraph(Role.PLAIN, label, Phrases.shares(slots) + ".");
  }

  @Override
  public void table(List<String> columns, List<List<String>> rows) {
    StringJoiner table = new StringJoiner("\n");
    table.add(row(columns)).add("|" + " --- |".repeat(columns.size()));
    rows.forEach(cells -> table.add(row(cells)));
    block(table.toString());
  }

  /**
   * A pipe ends a cell even in a code span, and parsers differ on a backslash before its escape.
   */
  private static String row(List<String> cells) {
    return cells.stream()
        .map(cell -> inert(cell).replace("\\|", "\\ |").replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |"));
  }

  private void block(String text) {
    out.accept(beforeBlock + text + "\n");
    beforeBlock = "\n";
  }

  private static String inert(String text) {
    return TOKEN
        .matcher(Screen.harmless(text).strip())
        .replaceAll(token -> Matcher.quoteReplacement(inert(token)));
  }

  private static String inert(MatchResult token) {
    String word = token.group(3);
    boolean plain = word != null && PLAIN.matcher(word).matches();
    return token.group(1)
        + (plain ? word : code(word != null ? word : token.group(2)))
        + token.group(4);
  }

  private static String code(String text) {
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(longest + 1);
    return longest == 0 ? fence + text + fence : fence + " " + text + " " + fence;
  }
}
