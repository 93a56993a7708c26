package dev.leaselens.report;

import static org.apache.commons.lang3.StringUtils.rightPad;

import dev.leaselens.api.SlotState;
import dev.leaselens.api.SlotTimes;
import dev.leaselens.event.Words;
import dev.leaselens.report.Layout.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes wrapped lines for a terminal. Text from a log can neither move the cursor nor set a
 * colour.
 */
public final class Screen implements Layout {
  private static final int WIDTH = 100;
  private static final int BAR = 20;
  private static final Set<Role> LABELLED =
      EnumSet.of(Role.SEEN, Role.MISSING, Role.REFUTING, Role.STEP);

  /** A line should not end within "39 ms" or "line 7", nor within a command that one may copy. */
  private static final Pattern UNBROKEN =
      Pattern.compile("`[^`]*`|\\d [^ `]{1,3}(?=[).,;:]*(?: |$))|\\(lines? (?=\\d)");

  private static final int LONGEST_UNBROKEN = 64;

  private final Consumer<String> out;
  private final boolean colour;
  private boolean afterBlank;

  Screen(Consumer<String> out, boolean colour) {
    this.out = out;
    this.colour = colour;
  }

  /** Replaces control characters, and those that reorder or hide text. */
  public static String harmless(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (isHarmful(chars[i])) {
        chars[i] = Character.isWhitespace(chars[i]) ? ' ' : '\uFFFD';
      }
    }
    return new String(chars);
  }

  static boolean hasHarmful(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isHarmful(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isHarmful(char c) {
    int type = c >= ' ' && c <= '~' ? Character.OTHER_LETTER : Character.getType(c);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  @Override
  public void heading(int level, String text) {
    if (level == 2) {
      blank();
    }
    wrap(Look.STRONG, level == 3 ? "  " : "", text);
  }

  @Override
  public void paragraph(Role role, String label, @Nullable String text) {
    if (text != null) {
      wrap(role.look, role.lead, text);
    }
  }

  @Override
  public void list(Role role, String label, List<String> items) {
    // The other lists belong to the line above them.
    if (LABELLED.contains(role) && !items.isEmpty()) {
      line(Look.STRONG, "  " + label);
    }
    items.forEach(item -> paragraph(role, label, item));
  }

  @Override
  public void shares(String label, SlotTimes slots) {
    line(Look.PLAIN, "  " + label);
    for (Map.Entry<SlotState, Double> share : slots.shares().entrySet()) {
      int blocks = (int) Math.round(share.getValue() * BAR);
      String percent = Words.percent(share.getValue());
      String bar = rightPad(blocks == 0 ? "▏" : "█".repeat(blocks), BAR + 5 - percent.length());
      line(Look.PLAIN, "    " + rightPad(share.getKey().label(), 34) + bar + percent);
    }
  }

  @Override
  public void blank() {
    if (!afterBlank) {
      line(Look.PLAIN, "");
    }
  }

  /** One line, however long. */
  private void line(Look look, String text) {
    afterBlank = text.isEmpty();
    out.accept(in(look, harmless(text).stripTrailing()) + "\n");
  }

  /** A paragraph after a lead such as a bullet, which alone has the look if there is one. */
  private void wrap(Look look, String lead, String text) {
    String glued = UNBROKEN.matcher(harmless(text)).replaceAll(Screen::glued);
    String[] lines = WordUtils.wrap(glued, WIDTH - lead.length(), "\n", false).split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      out.accept(in(look, i == 0 ? lead : " ".repeat(lead.length())));
      line(lead.isBlank() ? look : Look.PLAIN, lines[i].replace('\0', ' '));
    }
  }

  private static String glued(MatchResult match) {
    String text = match.group();
    return Matcher.quoteReplacement(
        text.length() > LONGEST_UNBROKEN ? text : text.replace(' ', '\0'));
  }

  /** Columns as wide as their cells. */
  @Override
  public void table(List<String> columns, List<List<String>> cells) {
    List<List<String>> rows = new ArrayList<>(List.of(columns));
    rows.addAll(cells);
    int[] widths = new int[columns.size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    for (int r = 0; r < rows.size(); r++) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append("  ").append(rightPad(rows.get(r).get(i), widths[i]));
      }
      line(r == 0 ? Look.FAINT : Look.PLAIN, line.toString());
    }
  }

  private String in(Look look, String text) {
    boolean coloured = colour && look != Look.PLAIN && !text.isBlank();
    return coloured ? "\033[" + look.code + "m" + text + "\033[0m" : text;
  }
}
