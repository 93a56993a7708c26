package dev.leaselens.recorder.host;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Attaches a value to an object for as long as that lives, without calling any of its methods. */
public final class WeakIdentityMap<V> {
  private final Map<Object, V> entries = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();
  private volatile @Nullable Entry<V> newest; // Often the only one: a pool, a class loader.

  public @Nullable V get(@Nullable Object key) {
    if (key == null) {
      return null;
    }
    Entry<V> likely = newest;
    return likely != null && likely.get() == key ? likely.value : entries.get(new Probe(key));
  }

  /** The value must not refer to the key, or neither is ever collected. */
  public V computeIfAbsent(Object key, Supplier<V> value) {
    V known = get(key);
    if (known != null) {
      return known;
    }
    for (Reference<?> dead = collected.poll(); dead != null; dead = collected.poll()) {
      entries.remove(dead);
    }
    V added = entries.computeIfAbsent(new Key(key, collected), absent -> value.get());
    newest = new Entry<>(key, added);
    return added;
  }

  private static final class Entry<V> extends WeakReference<Object> {
    final V value;

    Entry(Object key, V value) {
      super(key);
      this.value = value;
    }
  }

  /** Looks up a {@link Key} without the cost of making a reference. */
  private static final class Probe {
    private final Object referent;

    Probe(Object referent) {
      this.referent = referent;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(referent);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key && ((Key) other).get() == referent;
    }
  }

  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object referent, ReferenceQueue<Object> queue) {
      super(referent, queue);
      hash = System.identityHashCode(referent);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object referent = get();
      return this == other
          || (other instanceof Key && referent != null && referent == ((Key) other).get());
    }
  }
}
