package dev.leaselens.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Reads a block that an {@link Encoder} wrote, a record at a time. */
public final class Decoder {
  private final byte[] bytes;
  private int position;
  private final @Nullable String[] known = new String[Encoder.UNNAMED + 1];

  private long[] numbers = new long[64];
  private @Nullable String[] strings = new String[32];
  private int nextNumber;
  private int nextString;

  Decoder(byte[] bytes) {
    this.bytes = bytes;
  }

  boolean hasMore() {
    return position < bytes.length - Encoder.PADDING;
  }

  void beginRecord() {
    long counts = unpack();
    int numberCount = (int) counts & 0xFFFFF;
    int stringCount = (int) (counts >> 20);
    if (numberCount > numbers.length || stringCount > strings.length) {
      numbers = new long[Math.max(numbers.length, numberCount)];
      strings = new String[Math.max(strings.length, stringCount)];
    }
    for (int i = 0; i < numberCount; i++) {
      numbers[i] = unpack();
    }
    for (int i = 0; i < stringCount; i++) {
      int slot = bytes[position++];
      if (slot < 0) {
        known[-slot] = string();
      }
      strings[i] = known[Math.abs(slot)];
    }
    nextNumber = 0;
    nextString = 0;
  }

  private long unpack() {
    long word = (long) Encoder.WORDS.get(bytes, position);
    int length = Long.numberOfTrailingZeros(word | 0x100) + 1;
    long value =
        length > 8
            ? (long) Encoder.WORDS.get(bytes, position + 1)
            : (word << (64 - 8 * length)) >>> (64 - 7 * length);
    position += length;
    return (value >>> 1) ^ -(value & 1);
  }

  private String string() {
    int length = (int) unpack();
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  public long number() {
    return numbers[nextNumber++];
  }

  public int integer() {
    return (int) number();
  }

  public boolean flag() {
    return number() != 0;
  }

  public <E extends Enum<E>> E constant(E[] values) {
    return values[integer()];
  }

  public <E extends Enum<E>> @Nullable E constantOrNull(E[] values) {
    int index = integer();
    return index < 0 ? null : values[index];
  }

  public @Nullable String text() {
    return name();
  }

  public @Nullable String name() {
    return strings[nextString++];
  }
}
