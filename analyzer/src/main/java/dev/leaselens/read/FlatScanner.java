package dev.leaselens.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Outcome;
import dev.leaselens.event.SqlMask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the line that writers nearly always write: one flat JSON object. It is several times as
 * fast as a general parser because it reads eight bytes at a time, guesses each key, and makes no
 * string twice. Any other line it declines, and {@link LenientParser} reads that; a fuzz test holds
 * the two to each other.
 *
 * <p>The buffer must end in a newline, followed by {@link Chunks#PADDING} readable bytes.
 */
final class FlatScanner {
  static final int DECLINED = -1;

  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long[] POWERS_OF_TEN = {
    1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  private final boolean keepLiterals;
  private final ByteCache<Key> keys = new ByteCache<>(9, Key::new);
  private final ByteCache<Kind> kinds = new ByteCache<>(8, Spelling::kind);
  private final ByteCache<Outcome> outcomes = new ByteCache<>(5, Spelling::outcome);
  private final ByteCache<String> strings = new ByteCache<>(12, Function.identity());
  private final SqlMask mask = new SqlMask();
  private final Key lineStart = new Key("\"\"");

  FlatScanner(boolean keepLiterals) {
    this.keepLiterals = keepLiterals;
  }

  /** Fills the event from the object at that place, and returns where the next line starts. */
  int scan(byte[] in, int start, Event event) {
    if (in[start] != '{') {
      return DECLINED;
    }
    Key key = lineStart;
    int i = start;
    do {
      Key guess = key.next[event.kind.ordinal()];
      key = guess.isAt(in, i) ? guess : lookUp(in, i, key, event.kind);
      if (key == null) {
        return DECLINED;
      }
      i += key.length;
      int from = i + 1;
      int to;
      if (in[i] == '"') {
        to = plainEnd(in, from);
        i = in[to] == '"' ? to + 1 : DECLINED;
      } else if (key.use == Key.Use.WHOLE && in[i] > '0' && in[i] <= '9') {
        i = whole(in, i, requireNonNull(key.field), event);
        to = from;
      } else {
        from = i;
        i = bareEnd(in, from);
        to = in[from] == 'n' ? from : i;
      }
      if (i == DECLINED || (to > from && !set(key, in, from, to, event))) {
        return DECLINED;
      }
    } while (in[i] == ',');
    if (in[i] != '}' || event.kind == Kind.OTHER) {
      return DECLINED;
    }
    i += in[i + 1] == '\r' ? 2 : 1;
    return in[i] == '\n' ? i + 1 : DECLINED;
  }

  private @Nullable Key lookUp(byte[] in, int at, Key previous, Kind kind) {
    int open = in[at + 1] == ' ' ? at + 2 : at + 1;
    int close = in[open] == '"' ? plainEnd(in, open + 1) : open;
    if (in[close] != '"' || in[close + 1] != ':' || close - at > EventFields.LONGEST_TEXT) {
      return null;
    }
    int end = in[close + 2] == ' ' ? close + 3 : close + 2;
    Key key = requireNonNull(keys.get(in, at, end));
    previous.next[kind.ordinal()] = key;
    return key.length == end - at ? key : null;
  }

  private boolean set(Key key, byte[] in, int from, int to, Event event) {
    Key.Use use = key.use;
    if (use == Key.Use.NAME && to - from <= EventFields.LONGEST_TEXT) {
      EventFields.setText(
          event, requireNonNull(key.field), requireNonNull(strings.get(in, from, to)));
    } else if (use == Key.Use.KIND && to - from <= EventFields.LONGEST_TEXT) {
      event.kind = requireNonNull(kinds.get(in, from, to));
    } else if (use != Key.Use.SKIP) {
      return setRarer(key, in, from, to, event);
    }
    return true;
  }

  private boolean setRarer(Key key, byte[] in, int from, int to, Event event) {
    if (key.use == Key.Use.SQL && !keepLiterals) {
      int length = mask.mask(in, from, to);
      event.sql = strings.get(mask.output(), 0, length);
    } else if (key.use == Key.Use.OUTCOME && to - from <= EventFields.LONGEST_TEXT) {
      event.outcome = outcomes.get(in, from, to);
      return event.outcome != null;
    } else if (key.use == Key.Use.TIME && event.wall == Event.ABSENT) {
      event.wall = WallTimes.parse(in, from, to);
    } else {
      String text = new String(in, from, to - from, UTF_8);
      return EventFields.set(event, requireNonNull(key.field), text, keepLiterals);
    }
    return true;
  }

  /** Reads a positive number, up to eight digits at a time. */
  private static int whole(byte[] in, int from, Field field, Event event) {
    long value = 0;
    int to = from;
    for (int digits = 8; digits == 8; to += digits) {
      long word = ByteCache.word(in, to) ^ ('0' * ONES);
      digits = Long.numberOfTrailingZeros((word | (word + 0x76 * ONES)) & HIGH_BITS) >>> 3;
      // Leading zeros take the place of what follows the digits; then pairs, fours and eight are
      // summed.
      word = digits == 0 ? 0 : word << (64 - 8 * digits);
      word = (word * 10 + (word >>> 8)) & 0x00FF00FF00FF00FFL;
      word = (word * 100 + (word >>> 16)) & 0x0000FFFF0000FFFFL;
      value = value * POWERS_OF_TEN[digits] + ((word * 10_000 + (word >>> 32)) & 0xFFFFFFFFL);
    }
    if (to - from > 19 || value < 0) {
      return DECLINED;
    }
    EventFields.setWhole(event, field, value);
    return to;
  }

  /** The end of a whole number, true, false or null. */
  private static int bareEnd(byte[] in, int from) {
    long word = ByteCache.word(in, from);
    if ((int) word == 0x6C6C756E || (int) word == 0x65757274) {
      return from + 4;
    } else if ((word & 0xFFFFFFFFFFL) == 0x65736C6166L) {
      return from + 5;
    }
    int digits = in[from] == '-' ? from + 1 : from;
    int to = digits;
    while (in[to] >= '0' && in[to] <= '9') {
      to++;
    }
    return to == digits || to - digits > 20 || (in[digits] == '0' && to - from > 1) ? DECLINED : to;
  }

  /** The first quote, backslash or control character from there on. */
  private static int plainEnd(byte[] in, int from) {
    long found = specials(ByteCache.word(in, from));
    int i = from;
    while (found == 0) {
      i += 8;
      found = specials(ByteCache.word(in, i));
    }
    return i + (Long.numberOfTrailingZeros(found) >>> 3);
  }

  private static long specials(long word) {
    long quote = word ^ ('"' * ONES);
    long backslash = word ^ ('\\' * ONES);
    return ((quote - ONES) | (backslash - ONES) | (word - ' ' * ONES)) & ~word & HIGH_BITS;
  }
}
