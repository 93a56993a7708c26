package dev.leaselens.store;

/** How records of one type are kept on a {@link Shelf}. */
public interface Codec<T> {
  void write(T value, Encoder out);

  T read(Decoder in);
}
