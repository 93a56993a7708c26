package dev.leaselens.input.events.fast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.input.events.EventNames;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON key as a writer spells it, from the brace or comma before it to the start of its value. A
 * writer gives the keys of one kind of event in one order, so each key remembers what came next,
 * and checking that guess takes two or three comparisons.
 */
final class Key {
  private static final int STEADY = 16;

  static final Set<Field> NAMES =
      EnumSet.of(
          Field.SOURCE,
          Field.POOL_ID,
          Field.REQUEST_ID,
          Field.THREAD,
          Field.LEASE_ID,
          Field.CONNECTION_ID,
          Field.STATEMENT_ID,
          Field.NAME,
          Field.SITE);

  /** Matches no line, as a key never starts with a newline. */
  private static final Key NONE = new Key("\n", null, null, new Key[0]);

  final @Nullable Field field;

  /** Whether its value is kept just as it is written. */
  final boolean isName;

  final boolean isNumber;
  final boolean isId;
  final boolean mayBeSteady;
  final int length;

  /** The key that last followed this one, by the event's kind. */
  final Key[] next;

  /** For a key spelled out with its value, that value. */
  final @Nullable String value;

  private @Nullable String lastValue;
  private int repeats;
  private final long first;
  private final long second;
  private final long firstMask;
  private final long secondMask;

  /** All its bytes, if there are more than those two words hold. */
  private final byte @Nullable [] whole;

  Key(String spelled) {
    this(spelled, fieldOf(spelled), null, new Key[Kind.values().length]);
    Arrays.fill(next, NONE);
  }

  private Key(String spelled, @Nullable Field field, @Nullable String value, Key[] next) {
    this.field = field;
    this.value = value;
    this.next = next;
    isName = field != null && NAMES.contains(field);
    isNumber = field != null && field.type() != Field.Type.TEXT;
    isId = field == Field.REQUEST_ID || field == Field.LEASE_ID;
    mayBeSteady = field == Field.SOURCE || field == Field.POOL_ID;
    byte[] bytes = spelled.getBytes(UTF_8);
    length = bytes.length;
    // A key that may not have been valid UTF-8 is looked up each time.
    boolean guessed = length == spelled.length();
    byte[] padded = Arrays.copyOf(bytes, 16);
    first = guessed ? ByteCache.word(padded, 0) : -1;
    second = ByteCache.word(padded, 8);
    firstMask = guessed ? mask(length) : 0;
    secondMask = mask(length - 8);
    whole = length > 16 ? bytes : null;
  }

  private static @Nullable Field fieldOf(String spelled) {
    int open = spelled.indexOf('"');
    return open < 0
        ? null
        : EventNames.field(spelled.substring(open + 1, spelled.lastIndexOf('"')));
  }

  /**
   * Counts the value that those bytes gave, and returns what to guess next time: once it has stood
   * for many lines, as a source's does, the key and the value in one piece.
   */
  @SuppressWarnings("ReferenceEquality") // Values are interned; a miss only restarts the count.
  Key after(@Nullable String name, byte[] in, int from, int to) {
    repeats = name == lastValue ? repeats + 1 : 0;
    lastValue = name;
    if (repeats < STEADY) {
      return this;
    }
    repeats = 0;
    return new Key(new String(in, from, to - from, UTF_8), field, name, next);
  }

  private static long mask(int bytes) {
    return bytes <= 0 ? 0 : bytes >= 8 ? -1 : (1L << (bytes << 3)) - 1;
  }

  boolean isAt(byte[] in, int at) {
    long differences =
        ((ByteCache.word(in, at) & firstMask) ^ first)
            | ((ByteCache.word(in, at + 8) & secondMask) ^ second);
    return differences == 0 && (whole == null || restIsAt(whole, in, at));
  }

  /** It stops at the first difference, and so reads no further than a word past the line. */
  private static boolean restIsAt(byte[] whole, byte[] in, int at) {
    int last = whole.length - 8;
    for (int i = 16; i < last; i += 8) {
      if (ByteCache.word(in, at + i) != ByteCache.word(whole, i)) {
        return false;
      }
    }
    return ByteCache.word(in, at + last) == ByteCache.word(whole, last);
  }
}
