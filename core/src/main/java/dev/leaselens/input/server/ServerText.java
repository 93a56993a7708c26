package dev.leaselens.input.server;

import static dev.leaselens.input.Stamps.SECOND;

import dev.leaselens.api.StampStyle;
import dev.leaselens.input.Stamps.Stamp;
import dev.leaselens.sql.Dialect;
import dev.leaselens.sql.SqlMask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Statements, times and ages as servers and their clients print them. */
final class ServerText {
  static final int LONGEST_SQL = 8000;

  /** What was last seen with no end is taken to go on for this long. */
  static final long OPEN_ENDED = 300 * SECOND;

  private static final Pattern LEFT_OUT = Pattern.compile("\\.\\.\\.|…");
  private static final Pattern AGE =
      Pattern.compile(
          "(?:(\\d{1,4}) days?,? ?)?(?:(\\d{1,4}):(\\d\\d):)?(\\d{1,8}(?:\\.\\d{1,20})?)?");

  /** An interval as the JDBC driver prints it, and so the tools that use it. */
  private static final Pattern IN_WORDS =
      Pattern.compile(
          "0 years 0 mons (\\d{1,4}) days (\\d{1,4}) hours (\\d\\d?) mins (\\d{1,2}(?:\\.\\d{1,9})?) secs");

  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?)"
              + "(?: ?([-+]\\d\\d(?::?(?:00|30|45)(?![\\d.]))?|Z|[A-Z]{3,4})(?![A-Za-z]))?|\\b(1\\d{9}\\.\\d{3})\\b");

  private ServerText() {}

  /** Null if it is empty. What follows a part that was left out may be the inside of a string. */
  static @Nullable String masked(String sql, Dialect dialect) {
    String start = LEFT_OUT.split(StringUtils.left(sql, LONGEST_SQL), 2)[0];
    String masked = SqlMask.mask(start, dialect);
    return masked.isEmpty() ? null : masked;
  }

  /** Undoes what the mysql client does to a value when it writes to a file. */
  static String unescaped(String text) {
    return StringUtils.replaceEach(
        text, new String[] {"\\\\", "\\n", "\\t"}, new String[] {"\\", "\n", "\t"});
  }

  /** An interval, or a number of seconds, in nanoseconds; NaN if it is neither. */
  static double age(String text) {
    // now() is the start of the observer's transaction, so a young statement's age is negative.
    Matcher age =
        (text.endsWith("secs") ? IN_WORDS : AGE).matcher(text.startsWith("-00:00:0") ? "0" : text);
    if (text.isEmpty() || !age.matches()) {
      return Double.NaN;
    }
    double hours = 24 * number(age.group(1)) + number(age.group(2));
    return SECOND * (3600 * hours + 60 * number(age.group(3)) + number(age.group(4)));
  }

  private static double number(@Nullable String digits) {
    return digits == null ? 0 : Double.parseDouble(digits);
  }

  /** The first time in the text. */
  static Stamp time(String text) {
    Matcher found = TIME.matcher(text);
    if (!found.find()) {
      return Stamp.NONE;
    }
    String offset = found.group(2) == null ? "" : offset(found.group(2));
    return found.group(3) != null
        ? Stamp.of(StampStyle.ZONED, found.group(3))
        : Stamp.of(offset.isEmpty() ? StampStyle.LOCAL : StampStyle.ZONED, found.group(1) + offset);
  }

  /** Hours from UTC; empty if unknown. CST and IST are left out, as each names several zones. */
  private static String offset(String zone) {
    return switch (zone) {
      case "Z", "UTC", "GMT", "WET" -> "+00";
      case "CET", "BST", "WEST" -> "+01";
      case "CEST", "EET", "SAST" -> "+02";
      case "EEST", "MSK" -> "+03";
      case "JST", "KST" -> "+09";
      case "EDT" -> "-04";
      case "EST", "CDT" -> "-05";
      case "MDT" -> "-06";
      case "MST", "PDT" -> "-07";
      case "PST" -> "-08";
      default -> Character.isLetter(zone.charAt(0)) ? "" : zone;
    };
  }
}
