package dev.leaselens.input;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.StampStyle;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the time at the head of one log's lines, however its logger writes it. */
public final class Stamps {
  public static final long SECOND = 1_000_000_000;
  public static final long DAY = 86_400 * SECOND;

  /** The year 2200. A later time is corrupt. */
  public static final long LATEST = 84_000 * DAY;

  /** Every time zone is a multiple of this from UTC. */
  public static final long ZONE_STEP = DAY / 96;

  /** A line's own stamp and its wrapper's, as written. Most lines never need them parsed. */
  public record Written(@Nullable String own, @Nullable String wrapper) {
    public static final Written NONE = new Written(null, null);
  }

  /** A wall time in nanoseconds, as if in UTC where it has no known zone. */
  public record Stamp(StampStyle style, long nanos) {
    public static final Stamp NONE = new Stamp(StampStyle.NONE, 0);

    /** {@link #NONE} unless the text is a possible time. */
    public static Stamp of(StampStyle style, String text) {
      long nanos = WallTimes.parse(text);
      return nanos < 0 || nanos > LATEST ? NONE : new Stamp(style, nanos);
    }
  }

  /** At most a level, a bracket or the like comes before it. A date with no year is passed over. */
  private static final Pattern STAMP =
      Pattern.compile(
          "[\\[(]?(?:[A-Z]{1,8} {0,3}[\\]:|,-]? {0,3}\\[?)??"
              + "(?:(?<date>\\d{4}[-/.]\\d\\d[-/.]\\d\\d|\\d\\d[- /][A-Z][a-z]{2}[- /]\\d{4}|[A-Z][a-z]{2} {1,2}\\d\\d?, \\d{4})[T _:]"
              + "|[A-Z][a-z]{2} {1,2}\\d\\d? |\\d\\d[-/.]\\d\\d(?:[-/.]\\d{2,4})? |\\d{4} )?"
              + "(?<clock>\\d\\d?:\\d\\d:\\d\\d)(?:[.,:](?<fraction>\\d{1,9}))?"
              + "(?<half> [AP]M)?(?<zone>Z| UTC| GMT| ?[-+]\\d\\d:?\\d\\d(?!\\d))?");

  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("[uuuu-MM-dd][dd-MMM-uuuu][MMM-d-uuuu]", Locale.US);
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("[h:mm:ss a][H:mm:ss]", Locale.US);

  private StampStyle style = StampStyle.NONE;
  private long last;

  /** The offset between two zones that is nearest to a difference between two clocks. */
  public static long nearestZone(long difference) {
    return Math.floorDiv(difference + ZONE_STEP / 2, ZONE_STEP) * ZONE_STEP;
  }

  /** The stamp that a line begins with, with whatever comes before it. */
  public static @Nullable String find(String line) {
    Matcher found = STAMP.matcher(line);
    return found.lookingAt() ? found.group() : null;
  }

  /** The most that any stamp gave. */
  public StampStyle style() {
    return style;
  }

  /**
   * Nanoseconds since the epoch, as if an unknown zone were UTC, or since the first midnight if no
   * stamp has a date. A line with no readable stamp has the last one's time, at first zero.
   */
  public long read(Written written) {
    Stamp own = parse(requireNonNullElse(written.own(), ""));
    Stamp outer = parse(requireNonNullElse(written.wrapper(), ""));
    Stamp stamp = outer.style().compareTo(own.style()) > 0 ? outer : own;
    if (stamp.style().compareTo(StampStyle.LOCAL) >= 0) {
      last = stamp.nanos();
    } else if (stamp.style() == StampStyle.TIME_OF_DAY && style.compareTo(StampStyle.LOCAL) < 0) {
      last = stamp.nanos() + DAY * Math.max(0, Math.floorDiv(last - stamp.nanos() + DAY / 2, DAY));
    }
    take(stamp);
    return last;
  }

  /** The time of a stamp that the reader parsed itself. */
  public long take(Stamp stamp) {
    style = stamp.style().compareTo(style) > 0 ? stamp.style() : style;
    return stamp.nanos();
  }

  private static Stamp parse(String text) {
    Matcher found = STAMP.matcher(text);
    if (!found.lookingAt()) {
      return text.isEmpty() ? Stamp.NONE : Stamp.of(StampStyle.ZONED, text);
    }
    String date = found.group("date");
    String zone = found.group("zone");
    try {
      String clock = found.group("clock") + requireNonNullElse(found.group("half"), "");
      String time =
          DateTimeFormatter.ISO_LOCAL_TIME.format(CLOCK.parse(clock))
              + "."
              + requireNonNullElse(found.group("fraction"), "0");
      if (date == null) {
        return Stamp.of(StampStyle.TIME_OF_DAY, LocalDate.EPOCH + "T" + time);
      }
      String local = LocalDate.parse(date.replaceAll("[/., ]+", "-"), DATE) + "T" + time;
      return zone == null
          ? Stamp.of(StampStyle.LOCAL, local)
          : Stamp.of(StampStyle.ZONED, local + zone);
    } catch (DateTimeException e) {
      return Stamp.NONE;
    }
  }
}
