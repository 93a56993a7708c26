package dev.leaselens.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A JSON key as a writer spells it, from the brace or comma before it to the start of its value. A
 * writer gives the keys of one kind of event in one order, so each key remembers what came next,
 * and checking that guess takes three comparisons.
 */
final class Key {
  private static final int LONGEST_GUESSED = 24;

  /** What the scanner does with the value. */
  enum Use {
    SKIP,
    KIND,
    OUTCOME,
    NAME,
    SQL,
    TIME,
    WHOLE,
    OTHER
  }

  /** Matches no line. */
  static final Key NONE = new Key("\n");

  final @Nullable Field field;
  final Use use;
  final int length;

  /** The key that last followed this one, by the event's kind. */
  final Key[] next = new Key[Kind.values().length];

  private final long first;
  private final long second;
  private final long third;
  private final long firstMask;
  private final long secondMask;
  private final long thirdMask;

  Key(String spelled) {
    byte[] bytes = spelled.getBytes(UTF_8);
    int open = spelled.indexOf('"');
    field = open < 0 ? null : Spelling.field(spelled.substring(open + 1, spelled.lastIndexOf('"')));
    use = use(field);
    length = bytes.length;
    // A key that is long, or was not valid UTF-8, is looked up each time.
    boolean guessed = length <= LONGEST_GUESSED && length == spelled.length() && open >= 0;
    byte[] padded = Arrays.copyOf(bytes, LONGEST_GUESSED);
    first = guessed ? ByteCache.word(padded, 0) : -1;
    second = ByteCache.word(padded, 8);
    third = ByteCache.word(padded, 16);
    firstMask = guessed ? mask(length) : 0;
    secondMask = mask(length - 8);
    thirdMask = mask(length - 16);
    Arrays.fill(next, open < 0 ? this : NONE);
  }

  private static long mask(int bytes) {
    return bytes <= 0 ? 0 : bytes >= 8 ? -1 : (1L << (bytes << 3)) - 1;
  }

  private static Use use(@Nullable Field field) {
    if (field == null) {
      return Use.SKIP;
    }
    return switch (field) {
      case EVENT -> Use.KIND;
      case OUTCOME -> Use.OUTCOME;
      case REQUEST_ID, LEASE_ID, SOURCE, POOL_ID, THREAD, CONNECTION_ID, STATEMENT_ID, NAME, SITE ->
          Use.NAME;
      case SQL -> Use.SQL;
      case TIME -> Use.TIME;
      default -> field.type() == Field.Type.TEXT ? Use.OTHER : Use.WHOLE;
    };
  }

  boolean isAt(byte[] in, int at) {
    long differences =
        ((ByteCache.word(in, at) & firstMask) ^ first)
            | ((ByteCache.word(in, at + 8) & secondMask) ^ second)
            | ((ByteCache.word(in, at + 16) & thirdMask) ^ third);
    return differences == 0;
  }
}
