package dev.leaselens.report;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes from a sentence what would fill the screen: package names, and long lists of columns. */
final class Shortener {
  /**
   * Before a class and its method. With no call after it, one word may as well be an SQL schema.
   */
  private static final Pattern PACKAGE =
      Pattern.compile(
          "(?<![\\w./$-])(?:[a-z_]\\w*+\\.)++(?=[A-Z][\\w$]*+\\.[\\w$<>]++\\()"
              + "|(?<![\\w./$-])(?:[a-z_]\\w*+\\.){2,}+(?=[A-Z][\\w$]*+\\.\\w)");

  private static final String COLUMN = "(?:[\\w.\"?]|`\\w++`)++(?: (?i:as) \\w++)?+";

  /** Five or more in a row. */
  private static final Pattern COLUMNS =
      Pattern.compile("(?<=[ (])(" + COLUMN + ")(?:, ?" + COLUMN + "(?!\\()){4,200}+(?:, ?…)?");

  /** Rules put statements in backticks. */
  private static final Pattern STATEMENT = Pattern.compile("`.*`");

  private Shortener() {}

  static String sentence(String text) {
    return STATEMENT
        .matcher(PACKAGE.matcher(text).replaceAll(""))
        .replaceAll(sql -> Matcher.quoteReplacement(statement(sql.group())));
  }

  static String statement(String sql) {
    return COLUMNS.matcher(sql).replaceAll("$1, …");
  }
}
