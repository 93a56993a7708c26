package dev.leaselens.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Reads a block that an {@link Encoder} wrote. */
public final class Decoder {
  private final byte[] bytes;
  private int position;
  private final @Nullable String[] names = new String[Encoder.NAME_SLOTS + 1];

  Decoder(byte[] bytes) {
    this.bytes = bytes;
  }

  boolean hasMore() {
    return position < bytes.length;
  }

  public long number() {
    int i = position;
    long value = 0;
    byte next;
    int shift = 0;
    do {
      next = bytes[i++];
      value |= (next & 0x7FL) << shift;
      shift += 7;
    } while (next < 0);
    position = i;
    return value >>> 1 ^ -(value & 1);
  }

  public int integer() {
    return (int) number();
  }

  public boolean flag() {
    return bytes[position++] != 0;
  }

  public <E extends Enum<E>> E constant(E[] values) {
    return values[bytes[position++] - 1];
  }

  public <E extends Enum<E>> @Nullable E constantOrNull(E[] values) {
    int index = bytes[position++];
    return index == 0 ? null : values[index - 1];
  }

  public @Nullable String text() {
    int length = integer();
    if (length < 0) {
      return null;
    }
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  public @Nullable String name() {
    int slot = bytes[position++];
    if (slot < 0) {
      names[-slot] = text();
    }
    return names[Math.abs(slot)];
  }
}
