package dev.leaselens.input.slowlog;

import static dev.leaselens.event.Event.ABSENT;
import static dev.leaselens.input.Stamps.SECOND;

import dev.leaselens.input.Stamps;
import dev.leaselens.input.WallTimes;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out when each entry of one slow log began, from the times that its server writes. */
final class EntryTimes {

  private static final Pattern TIMESTAMP =
      Pattern.compile("SET (?:\\w{1,20}=\\d{1,20},){0,3}timestamp=(\\d{1,10})(\\.\\d{1,9})?;\\s*");
  private static final DateTimeFormatter LOCAL =
      DateTimeFormatter.ofPattern("yyMMdd H:mm:ss", Locale.ROOT);

  /** MySQL and Percona Server stamp the end before 8.0.14. */
  private static final Pattern STAMPS_ENDS =
      Pattern.compile(", Version: (?:5\\.|8\\.0\\.(?:\\d|1[0-3])\\b)(?!.*MariaDB)");

  /**
   * An entry's time.
   *
   * @param isEnd false if it may be either: MariaDB stamped the end once, and stamps the start now
   * @param local it has no zone, and is read as if it were UTC
   */
  record Stamp(long time, boolean isEnd, boolean local) {}

  private long exactEnd = ABSENT;
  private long timestamp = ABSENT;

  /** The server leaves this out while it stays the same. */
  private long localTime = ABSENT;

  private boolean localTimeIsNew;
  private long zone = ABSENT;
  private boolean oldMySql;

  /** Entries are written as they end, which shows whether their stamps are starts or ends. */
  private long lastStamp;

  private long lastEnd;
  private long disorderIfEnds;
  private long disorderIfStarts;

  void banner(String line) {
    oldMySql = STAMPS_ENDS.matcher(line).find();
    localTime = ABSENT;
  }

  /** Takes what follows {@code # Time:}. */
  void time(String text) {
    if (text.contains("T") && text.contains("-")) {
      exactEnd = WallTimes.parse(text);
      return;
    }
    try {
      LocalDateTime time =
          LocalDateTime.parse(text.replaceAll(" +", " ").split("\\.", 2)[0], LOCAL);
      localTime = time.toEpochSecond(ZoneOffset.UTC) * SECOND + SECOND / 2;
      localTimeIsNew = true;
    } catch (DateTimeException e) {
      localTime = ABSENT;
    }
  }

  /** Takes the line if it is {@code SET timestamp}. */
  boolean timestamp(String line) {
    Matcher set = TIMESTAMP.matcher(line);
    if (!set.matches()) {
      return false;
    }
    // A whole second stands for any moment in it.
    long fraction =
        set.group(2) == null ? SECOND / 2 : Math.round(1e9 * Double.parseDouble(set.group(2)));
    timestamp = Math.min(Long.parseLong(set.group(1)), Stamps.LATEST / SECOND) * SECOND + fraction;
    return true;
  }

  /** Ends an entry that took so long, in MySQL's layout or another. Null if it has no time. */
  @Nullable Stamp take(long nanos, boolean mySqlLayout) {
    if (localTimeIsNew && timestamp != ABSENT) {
      zone = Stamps.nearestZone(localTime - timestamp);
    }
    // From 5.7 on, MySQL writes an ISO time.
    boolean ends = oldMySql || (mySqlLayout && localTime != ABSENT);
    long time = timestamp != ABSENT ? timestamp : localTime;
    Stamp stamp = null;
    if (exactEnd != ABSENT) {
      stamp = new Stamp(exactEnd, true, false);
    } else if (time != ABSENT) {
      stamp = new Stamp(time, ends, timestamp == ABSENT);
      long utc = utc(stamp);
      disorderIfEnds += utc < lastStamp ? 1 : 0;
      // Stamps in whole seconds may put two ends that much out of order.
      disorderIfStarts += utc + nanos < lastEnd - SECOND ? 1 : 0;
      lastStamp = utc;
      lastEnd = utc + nanos;
    }
    exactEnd = ABSENT;
    timestamp = ABSENT;
    localTimeIsNew = false;
    return stamp;
  }

  /** Whether some entry had both a local time and a timestamp. */
  boolean knowsZone() {
    return zone != ABSENT;
  }

  /** To be asked once all entries are taken. */
  long start(Stamp stamp, long nanos) {
    boolean isEnd = stamp.isEnd() || disorderIfStarts > disorderIfEnds;
    return utc(stamp) - (isEnd ? nanos : 0);
  }

  private long utc(Stamp stamp) {
    return stamp.time() - (stamp.local() && knowsZone() ? zone : 0);
  }
}
