package dev.leaselens.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;

/**
 * Writes wrapped lines for a terminal. Text from a log can neither move the cursor nor set a
 * colour.
 */
public final class Screen {
  static final int WIDTH = 100;

  /** The few looks that a line can have. Each repeats what a word or sign already says. */
  enum Look {
    PLAIN(""),
    STRONG("1"),
    FAINT("2"),
    ALARM("1;31"),
    FOR("32"),
    AGAINST("31"),
    UNSURE("33"),
    ACTION("36");

    private final String code;

    Look(String code) {
      this.code = code;
    }
  }

  private final Writer out;
  private final boolean colour;

  Screen(OutputStream out, boolean colour) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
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

  void blank() {
    line(Look.PLAIN, "");
  }

  /** One line, however long. */
  void line(Look look, String text) {
    write(look, harmless(text).stripTrailing());
    write(Look.PLAIN, "\n");
  }

  /** A paragraph after a lead such as a bullet, which alone has the look if there is one. */
  void wrap(Look look, String lead, String text) {
    String rest = harmless(text);
    int room = WIDTH - lead.length();
    for (boolean first = true; first || !rest.isEmpty(); first = false) {
      int cut = rest.length() <= room ? rest.length() : rest.lastIndexOf(' ', room);
      if (cut > 0 && cut < rest.length() && isUnitAfterNumber(rest, cut)) {
        cut = rest.lastIndexOf(' ', cut - 1);
      }
      cut = cut > 0 ? cut : rest.indexOf(' ') > 0 ? rest.indexOf(' ') : rest.length();
      write(first ? look : Look.PLAIN, first ? harmless(lead) : " ".repeat(lead.length()));
      line(lead.isBlank() ? look : Look.PLAIN, rest.substring(0, cut));
      rest = rest.substring(cut).stripLeading();
    }
  }

  private static boolean isUnitAfterNumber(String text, int space) {
    int wordEnd = text.indexOf(' ', space + 1);
    return Character.isDigit(text.charAt(space - 1))
        && (wordEnd < 0 ? text.length() : wordEnd) - space <= 4;
  }

  /** Columns as wide as their cells; the first row is the heading. */
  void table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (int r = 0; r < rows.size(); r++) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append("  ").append(pad(rows.get(r).get(i), widths[i]));
      }
      line(r == 0 ? Look.FAINT : Look.PLAIN, line.toString());
    }
  }

  static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }

  private void write(Look look, String text) {
    try {
      out.write(
          colour && look != Look.PLAIN && !text.isBlank()
              ? "\033[" + look.code + "m" + text + "\033[0m"
              : text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void flush() throws IOException {
    out.flush();
  }
}
