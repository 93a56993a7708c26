package dev.leaselens.input.events.fast;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.input.events.EventFields;
import org.jspecify.annotations.Nullable;

/**
 * Reads the line that writers nearly always write: one flat JSON object. It is several times as
 * fast as a general parser because it reads eight bytes at a time, guesses each key, and makes no
 * string twice. Any other line it declines, and {@code LenientParser} reads that; a fuzz test holds
 * the two to each other.
 *
 * <p>The buffer must end in a newline, followed by {@code Chunks.PADDING} readable bytes.
 */
public final class FlatScanner {
  public static final int DECLINED = -1;

  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long[] POWERS_OF_TEN = {
    1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  private final FieldReaders values;
  private final ByteCache<Key> keys = new ByteCache<>(9, Key::new);
  private final Key lineStart = new Key("\"\"");

  public FlatScanner(boolean keepLiterals) {
    values = new FieldReaders(keepLiterals);
  }

  /** Fills the event from the object at that place, and returns where the next line starts. */
  public int scan(byte[] in, int start, Event event) {
    if (in[start] != '{') {
      return DECLINED;
    }
    Key key = lineStart;
    int i = start;
    do {
      Key[] guesses = key.next;
      int kind = event.kind.ordinal();
      key = guesses[kind];
      if (!key.isAt(in, i)) {
        key = lookUp(in, i);
        if (key == null) {
          return DECLINED;
        }
        guesses[kind] = key;
      }
      i += key.length;
      byte first = in[i];
      if (key.value != null) {
        EventFields.setText(event, requireNonNull(key.field), key.value);
      } else if (first == '"') {
        int from = i;
        i = string(key, in, i + 1, event);
        if (key.mayBeSteady && i > from + "\"\"".length()) {
          String name = key.field == Field.SOURCE ? event.source : event.pool;
          guesses[kind] = key.after(name, in, from - key.length, i);
        }
      } else if (key.isNumber && first > '0' && first <= '9') {
        i = whole(in, i, requireNonNull(key.field), event);
      } else {
        i = bare(key, in, i, event);
      }
      if (i == DECLINED) {
        return DECLINED;
      }
    } while (in[i] == ',');
    if (in[i] != '}' || event.kind == Kind.OTHER) {
      return DECLINED;
    }
    i += in[i + 1] == '\r' ? 2 : 1;
    return in[i] == '\n' ? i + 1 : DECLINED;
  }

  private @Nullable Key lookUp(byte[] in, int at) {
    int open = in[at + 1] == ' ' ? at + 2 : at + 1;
    int close = in[open] == '"' ? plainEnd(in, open + 1) : open;
    if (in[close] != '"' || in[close + 1] != ':' || close - at > EventFields.LONGEST_TEXT) {
      return null;
    }
    int end = in[close + 2] == ' ' ? close + 3 : close + 2;
    Key key = requireNonNull(keys.get(in, at, end));
    return key.length == end - at ? key : null;
  }

  /** Most values are names that end within two words, which then also serve to look them up. */
  private int string(Key key, byte[] in, int from, Event event) {
    long first = ByteCache.word(in, from);
    long second = ByteCache.word(in, from + 8);
    int inFirst = Long.numberOfTrailingZeros(specials(first)) >>> 3;
    int length =
        inFirst + ((Long.numberOfTrailingZeros(specials(second)) >>> 3) & -(inFirst >>> 3));
    if (length > ByteCache.LONGEST_SHORT || length == 0 || in[from + length] != '"') {
      int to = plainEnd(in, from);
      // Some frameworks quote every name in a statement.
      while (in[to] == '\\' && in[to + 1] != '\n' && key.field == Field.SQL) {
        to = plainEnd(in, to + 2);
      }
      return in[to] == '"' && (to == from || values.set(key.field, in, from, to, event))
          ? to + 1
          : DECLINED;
    } else if (key.isName) {
      String name =
          requireNonNull(
              (key.isId ? values.ids : values.names).getShort(first, second, in, from, length));
      EventFields.setText(event, requireNonNull(key.field), name);
    } else if (key.field == Field.EVENT) {
      event.kind = requireNonNull(values.kinds.getShort(first, second, in, from, length));
    } else if (!values.set(key.field, in, from, from + length, event)) {
      return DECLINED;
    }
    return from + length + 1;
  }

  private int bare(Key key, byte[] in, int from, Event event) {
    int to = bareEnd(in, from);
    return to == DECLINED || in[from] == 'n' || values.set(key.field, in, from, to, event)
        ? to
        : DECLINED;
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
