package dev.leaselens.input.events.fast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.input.Chunks;
import dev.leaselens.input.JsonRecord;
import dev.leaselens.input.WallTimes;
import dev.leaselens.input.events.EventFields;
import dev.leaselens.input.events.EventNames;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts the values that {@link FlatScanner} finds into events. Each field has its reader in a table,
 * so that the JIT compiles each once, apart from the scanner's loop.
 */
final class FieldReaders {
  /** Reads the text between two places. Returns false if the field cannot have that value. */
  private interface Reader {
    boolean read(Field field, byte[] in, int from, int to, Event event);
  }

  private static final int SECOND = 1_000_000_000;
  private static final boolean[] DIGIT_OR_QUOTE = anyOf("0123456789'`[$\\");
  private static final boolean[] BEFORE_NUMBER = anyOf(" =(,");

  final ByteCache<Kind> kinds = new ByteCache<>(8, EventNames::kind);
  final ByteCache<String> ids = new ByteCache<>(9, Function.identity());

  /** Interned, so that every thread yields the same object, and comparing two is quick. */
  final ByteCache<String> names = new ByteCache<>(12, String::intern);

  private final ByteCache<Outcome> outcomes = new ByteCache<>(5, EventNames::outcome);
  private final ByteCache<EventFields.Sql> statements = new ByteCache<>(9, FieldReaders::masked);
  private final ByteCache<Long> hours = new ByteCache<>(8, hour -> WallTimes.parse(hour + ":00"));
  private final ByteCache<Long> zones =
      new ByteCache<>(4, zone -> WallTimes.parse("1970-01-01T00:00:00.000000000" + zone));
  private final byte[] zeroed = new byte[EventFields.LONGEST_REMEMBERED_SQL + Chunks.PADDING];
  private final Reader[] readers = new Reader[Field.values().length];
  private final boolean keepLiterals;

  FieldReaders(boolean keepLiterals) {
    this.keepLiterals = keepLiterals;
    Reader name = this::name;
    Arrays.fill(readers, (Reader) this::any);
    for (Field field : Key.NAMES) {
      readers[field.ordinal()] = name;
    }
    readers[Field.OUTCOME.ordinal()] = this::outcome;
    readers[Field.TIME.ordinal()] = this::time;
    readers[Field.SQL.ordinal()] = this::sql;
  }

  boolean set(@Nullable Field field, byte[] in, int from, int to, Event event) {
    return field == null || readers[field.ordinal()].read(field, in, from, to, event);
  }

  private boolean name(Field field, byte[] in, int from, int to, Event event) {
    if (to - from > EventFields.LONGEST_TEXT) {
      return any(field, in, from, to, event);
    }
    boolean isId = field == Field.REQUEST_ID || field == Field.LEASE_ID;
    EventFields.setText(event, field, requireNonNull((isId ? ids : names).get(in, from, to)));
    return true;
  }

  private boolean outcome(Field field, byte[] in, int from, int to, Event event) {
    event.outcome = to - from > EventFields.LONGEST_TEXT ? null : outcomes.get(in, from, to);
    return event.outcome != null;
  }

  private boolean time(Field field, byte[] in, int from, int to, Event event) {
    if (event.wall == Event.ABSENT && to - from >= "2026-03-01T14:05:06".length()) {
      event.wall = usualTime(in, from, to);
    }
    return event.wall != Event.ABSENT || any(field, in, from, to, event);
  }

  /** The hour and the zone seldom change, so only what lies between them is read each time. */
  private long usualTime(byte[] in, int from, int to) {
    int hourEnd = from + "2026-03-01T14".length();
    int minutes = sixtieths(in, hourEnd);
    int seconds = sixtieths(in, hourEnd + 3);
    long nanos = (60L * minutes + seconds) * SECOND;
    int i = hourEnd + 6;
    if ((in[i] == '.' || in[i] == ',') && isDigit(in[i + 1])) {
      for (int unit = SECOND / 10; isDigit(in[++i]) && unit > 0; unit /= 10) {
        nanos += (long) (in[i] - '0') * unit;
      }
    }
    if (minutes < 0 || seconds < 0 || to - i > ByteCache.LONGEST_SHORT) {
      return Event.ABSENT;
    }
    long hour = requireNonNull(hours.get(in, from, hourEnd));
    long zone = to - i == 1 && in[i] == 'Z' ? 0 : requireNonNull(zones.get(in, i, to));
    return hour == Event.ABSENT || zone == Event.ABSENT ? Event.ABSENT : hour + zone + nanos;
  }

  /** The value of ":00" to ":59", or -1. */
  private static int sixtieths(byte[] in, int at) {
    boolean valid = in[at] == ':' && in[at + 1] >= '0' && in[at + 1] <= '5' && isDigit(in[at + 2]);
    return valid ? 10 * (in[at + 1] - '0') + (in[at + 2] - '0') : -1;
  }

  private static boolean[] anyOf(String characters) {
    boolean[] byByte = new boolean[256];
    characters.chars().forEach(each -> byByte[each] = true);
    return byByte;
  }

  private static boolean isDigit(byte b) {
    return (char) (b - '0') <= 9;
  }

  private boolean sql(Field field, byte[] in, int from, int to, Event event) {
    if (keepLiterals || to - from > EventFields.LONGEST_REMEMBERED_SQL) {
      String sql = unescaped(new String(in, from, to - from, UTF_8));
      return sql != null && EventFields.set(event, field, sql, keepLiterals);
    }
    EventFields.Sql sql = statements.find(in, from, to);
    sql = sql != null ? sql : statements.get(zeroed, 0, zeroNumbers(in, from, to));
    if (sql != null) {
      sql.putInto(event);
    }
    return sql != null;
  }

  private static EventFields.@Nullable Sql masked(String written) {
    String sql = unescaped(written);
    return sql == null ? null : EventFields.Sql.of(sql);
  }

  /** Null if JSON has no such escape. */
  private static @Nullable String unescaped(String written) {
    if (written.indexOf('\\') < 0) {
      return written;
    }
    try (JsonParser json = JsonRecord.JSON.createParser('"' + written + '"')) {
      return json.nextTextValue();
    } catch (IOException e) {
      return null;
    }
  }

  /**
   * Copies a statement with each number as 0, so that those that differ only in numbers are masked
   * once. From the first sign that may open a quote or escape one, digits can be part of a name,
   * and stay.
   */
  private int zeroNumbers(byte[] in, int from, int to) {
    int length = 0;
    int copied = from;
    for (int i = from; i < to; i++) {
      if (!DIGIT_OR_QUOTE[in[i] & 0xFF]) {
        continue;
      }
      if (!isDigit(in[i])) {
        break;
      } else if (BEFORE_NUMBER[in[i - 1] & 0xFF]) {
        System.arraycopy(in, copied, zeroed, length, i - copied);
        length += i - copied;
        zeroed[length++] = '0';
        while (isDigit(in[i + 1])) {
          i++;
        }
        copied = i + 1;
      }
    }
    System.arraycopy(in, copied, zeroed, length, to - copied);
    return length + to - copied;
  }

  private boolean any(Field field, byte[] in, int from, int to, Event event) {
    return EventFields.set(event, field, new String(in, from, to - from, UTF_8), keepLiterals);
  }
}
