package dev.leaselens.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes one block: numbers in as few bytes as they need, and repeated names as one byte. */
public final class Encoder {
  static final int NAME_SLOTS = 126;

  private byte[] bytes = new byte[256];
  private int size;
  private final @Nullable String[] names = new String[NAME_SLOTS + 1];

  public Encoder number(long value) {
    reserve(10);
    byte[] to = bytes;
    int i = size;
    long rest = value << 1 ^ value >> 63;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      to[i++] = (byte) (rest | 0x80);
    }
    to[i++] = (byte) rest;
    size = i;
    return this;
  }

  public Encoder flag(boolean value) {
    return small(value ? 1 : 0);
  }

  public Encoder constant(@Nullable Enum<?> value) {
    return small(value == null ? 0 : value.ordinal() + 1);
  }

  /** Text that seldom repeats, such as an id. */
  public Encoder text(@Nullable String value) {
    if (value == null) {
      return number(-1);
    }
    byte[] utf8 = value.getBytes(UTF_8);
    number(utf8.length).reserve(utf8.length);
    System.arraycopy(utf8, 0, bytes, size, utf8.length);
    size += utf8.length;
    return this;
  }

  /** Text that repeats, such as a site. The table is per block, so it cannot grow with the log. */
  public Encoder name(@Nullable String value) {
    if (value == null) {
      return small(0);
    }
    int slot = 1 + (value.hashCode() & Integer.MAX_VALUE) % NAME_SLOTS;
    if (value.equals(names[slot])) {
      return small(slot);
    }
    names[slot] = value;
    return small(-slot).text(value);
  }

  private Encoder small(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
    return this;
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, (size + more) * 3 / 2);
    }
  }

  int size() {
    return size;
  }

  long moveTo(Spill spill) {
    long address = spill.put(bytes, size);
    size = 0;
    Arrays.fill(names, null);
    return address;
  }
}
