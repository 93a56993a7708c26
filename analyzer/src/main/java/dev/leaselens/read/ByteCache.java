package dev.leaselens.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what recent runs of bytes meant, so that a repeated name costs no allocation. A run is
 * read in words, so eight readable bytes must follow it.
 */
final class ByteCache<T> {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Function<String, @Nullable T> meaning;
  private final int shift;

  /** Per slot: the first word, the last word, and the length plus one. */
  private final long[] keys;

  /** Only for runs that two words do not cover. */
  private final byte[][] longKeys;

  private final @Nullable Object[] values;

  ByteCache(int slotBits, Function<String, @Nullable T> meaning) {
    this.meaning = meaning;
    shift = 64 - slotBits;
    keys = new long[3 << slotBits];
    longKeys = new byte[1 << slotBits][];
    values = new Object[1 << slotBits];
  }

  static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  @SuppressWarnings("unchecked") // Only results of the function are stored.
  @Nullable T get(byte[] bytes, int from, int to) {
    int length = to - from;
    long first = word(bytes, from);
    long last = 0;
    if (length < 8) {
      first &= (1L << (length << 3)) - 1;
    } else {
      last = word(bytes, to - 8);
    }
    long hash = first * 0x9E3779B97F4A7C15L + last;
    for (int i = from + 8; i < to - 8; i += 8) {
      hash = (hash ^ hash >>> 32) * 0x9E3779B97F4A7C15L + word(bytes, i);
    }
    int slot = (int) (((hash ^ hash >>> 32) * 0xC2B2AE3D27D4EB4FL) >>> shift);
    int key = 3 * slot;
    if (keys[key] != first
        || keys[key + 1] != last
        || keys[key + 2] != length + 1L
        || (length > 16 && !Arrays.equals(longKeys[slot], 0, length, bytes, from, to))) {
      keys[key] = first;
      keys[key + 1] = last;
      keys[key + 2] = length + 1L;
      remember(slot, bytes, from, to);
    }
    return (T) values[slot];
  }

  private void remember(int slot, byte[] bytes, int from, int to) {
    if (to - from > 16) {
      longKeys[slot] = Arrays.copyOfRange(bytes, from, to);
    }
    values[slot] = meaning.apply(new String(bytes, from, to - from, UTF_8));
  }
}
