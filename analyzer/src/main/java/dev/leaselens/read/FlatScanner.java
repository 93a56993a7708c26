package dev.leaselens.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Outcome;
import dev.leaselens.event.SqlMask;
import org.jspecify.annotations.Nullable;

/**
 * Reads the line that writers nearly always write: one flat JSON object. It is several times as
 * fast as a general parser because it reads eight bytes at a time and makes no string twice. Any
 * other line it declines, and {@link LenientParser} reads that; a fuzz test holds the two to each
 * other.
 *
 * <p>The buffer must end in a newline, followed by {@link Chunks#PADDING} readable bytes.
 */
final class FlatScanner {
  static final int DECLINED = -1;

  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final boolean keepLiterals;
  private final ByteCache<Field> fields = new ByteCache<>(10, Spelling::field);
  private final ByteCache<Kind> kinds = new ByteCache<>(9, Spelling::kind);
  private final ByteCache<Outcome> outcomes = new ByteCache<>(7, Spelling::outcome);
  private final ByteCache<String> names = new ByteCache<>(11, text -> text);
  private final ByteCache<String> ids = new ByteCache<>(9, text -> text);
  private final SqlMask mask = new SqlMask();

  FlatScanner(boolean keepLiterals) {
    this.keepLiterals = keepLiterals;
  }

  /** Fills the event from the object at that place, and returns where the next line starts. */
  int scan(byte[] in, int start, Event event) {
    if (in[start] != '{') {
      return DECLINED;
    }
    boolean named = false;
    int i = start;
    do {
      i = skipSpaces(in, i + 1);
      if (in[i] != '"') {
        return DECLINED;
      }
      int keyEnd = plainEnd(in, i + 1);
      if (in[keyEnd] != '"' || in[keyEnd + 1] != ':' || keyEnd - i > EventFields.LONGEST_TEXT) {
        return DECLINED;
      }
      Field field = fields.get(in, i + 1, keyEnd);
      named |= field == Field.EVENT;
      i = skipSpaces(in, keyEnd + 2);
      i = in[i] == '"' ? string(in, i + 1, field, event) : bare(in, i, field, event);
      if (i == DECLINED) {
        return DECLINED;
      }
    } while (in[i] == ',');
    if (in[i] != '}' || !named || event.kind == Kind.OTHER) {
      return DECLINED;
    }
    i += in[i + 1] == '\r' ? 2 : 1;
    return in[i] == '\n' ? i + 1 : DECLINED;
  }

  private int string(byte[] in, int from, @Nullable Field field, Event event) {
    int to = plainEnd(in, from);
    if (in[to] != '"') {
      return DECLINED;
    }
    return field == null || from == to || text(in, from, to, field, event) ? to + 1 : DECLINED;
  }

  private boolean text(byte[] in, int from, int to, Field field, Event event) {
    if (field == Field.SQL && !keepLiterals) {
      event.sql = names.get(mask.output(), 0, mask.mask(in, from, to));
      return true;
    } else if (to - from > EventFields.LONGEST_TEXT) {
      return uncommon(in, from, to, field, event);
    }
    switch (field) {
      case EVENT -> event.kind = requireNonNull(kinds.get(in, from, to));
      case OUTCOME -> {
        event.outcome = outcomes.get(in, from, to);
        return event.outcome != null;
      }
      case TIME ->
          event.wall = event.wall == Event.ABSENT ? WallTimes.parse(in, from, to) : event.wall;
      case REQUEST_ID,
          LEASE_ID,
          SOURCE,
          POOL_ID,
          THREAD,
          CONNECTION_ID,
          STATEMENT_ID,
          NAME,
          SITE -> {
        ByteCache<String> cache =
            field == Field.REQUEST_ID || field == Field.LEASE_ID ? ids : names;
        EventFields.setText(event, field, requireNonNull(cache.get(in, from, to)));
      }
      default -> {
        return uncommon(in, from, to, field, event);
      }
    }
    return true;
  }

  private boolean uncommon(byte[] in, int from, int to, Field field, Event event) {
    return EventFields.set(event, field, new String(in, from, to - from, UTF_8), keepLiterals);
  }

  /** A whole number, true, false or null. */
  private int bare(byte[] in, int from, @Nullable Field field, Event event) {
    int digits = in[from] == '-' ? from + 1 : from;
    int to = digits;
    long value = 0;
    for (int digit; (digit = in[to] - '0') >= 0 && digit <= 9; to++) {
      value = value * 10 + digit;
    }
    if (to == digits) {
      return constant(in, from, field, event);
    } else if (to - digits > 19 || value < 0 || (in[digits] == '0' && to - from > 1)) {
      return DECLINED;
    } else if (field != null && field.type() != Field.Type.TEXT) {
      EventFields.setWhole(event, field, digits == from ? value : -value);
      return to;
    }
    return field == null || text(in, from, to, field, event) ? to : DECLINED;
  }

  private int constant(byte[] in, int from, @Nullable Field field, Event event) {
    long word = ByteCache.word(in, from);
    if ((int) word == 0x6C6C756E) { // null
      return from + 4;
    }
    int to =
        (int) word == 0x65757274 ? from + 4 : word << 24 >>> 24 == 0x65736C6166L ? from + 5 : from;
    return to > from && (field == null || text(in, from, to, field, event)) ? to : DECLINED;
  }

  /** The first quote, backslash or control character from there on. */
  private static int plainEnd(byte[] in, int from) {
    for (int i = from; ; i += 8) {
      long word = ByteCache.word(in, i);
      long quote = word ^ ('"' * ONES);
      long backslash = word ^ ('\\' * ONES);
      long found = ((quote - ONES) | (backslash - ONES) | (word - ' ' * ONES)) & ~word & HIGH_BITS;
      if (found != 0) {
        return i + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
  }

  private static int skipSpaces(byte[] in, int from) {
    int i = from;
    while (in[i] == ' ') {
      i++;
    }
    return i;
  }
}
