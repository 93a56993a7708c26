package dev.leaselens.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An append-only list of records, each with a time range by which whole blocks can be skipped. One
 * thread writes it; once it is sealed, any may read it.
 */
public final class RecordStore<T> implements Iterable<T> {
  /** From so many blocks on, decoding on another core is worth the start of a thread. */
  private static final int MANY_BLOCKS = 64;

  private static final Parallel READ_AHEAD = new Parallel(1, 8);

  /** In records; long enough to show a rate, and short enough that many fit in a sample. */
  private static final int RUN = 2048;

  /** It holds the records from the {@code first} up to the {@code end}. */
  private record Block(
      long first, long end, long address, int length, long from, long to, long heaviest) {}

  private final SpillFile spill;
  private final Codec<T> codec;
  private final List<Block> blocks = new ArrayList<>();
  private @Nullable Encoder open;
  private long openFrom = Long.MAX_VALUE;
  private long openTo = Long.MIN_VALUE;
  private long openHeaviest;
  private long size;
  private int blockBytes;

  public RecordStore(SpillFile spill, Codec<T> codec) {
    this.spill = spill;
    this.codec = codec;
  }

  public void add(T value, long from, long to) {
    add(value, from, to, 0);
  }

  /** Adds a record with a weight, by which blocks can be skipped as well. */
  public void add(T value, long from, long to, long weight) {
    size++;
    openHeaviest = Math.max(openHeaviest, weight);
    if (open == null) {
      open = new Encoder();
      spill.countWriters(1);
      blockBytes = spill.blockBytes();
    }
    codec.write(value, open);
    open.endRecord();
    openFrom = Math.min(openFrom, from);
    openTo = Math.max(openTo, to);
    if (open.size() >= blockBytes) {
      closeBlock(open);
    }
  }

  /** Gives up the write buffer. Reading does so too. */
  public synchronized void seal() {
    if (open != null) {
      if (open.size() > 0) {
        closeBlock(open);
      }
      spill.countWriters(-1);
      open = null;
    }
  }

  private void closeBlock(Encoder block) {
    int length = block.size() + Encoder.PADDING;
    long first = blocks.isEmpty() ? 0 : blocks.get(blocks.size() - 1).end();
    blocks.add(new Block(first, size, block.moveTo(spill), length, openFrom, openTo, openHeaviest));
    openHeaviest = 0;
    openFrom = Long.MAX_VALUE;
    openTo = Long.MIN_VALUE;
    blockBytes = spill.blockBytes();
  }

  /** Selects time ranges. */
  public interface Ranges {
    boolean touches(long from, long to);
  }

  @Override
  public Iterator<T> iterator() {
    return around(Long.MIN_VALUE, Long.MAX_VALUE).iterator();
  }

  @Override
  public void forEach(Consumer<? super T> visitor) {
    around(Long.MIN_VALUE, Long.MAX_VALUE).forEach(visitor);
  }

  /** Every record that touches the range, in the order added, and some beside it that do not. */
  public Iterable<T> around(long from, long to) {
    return around((first, last) -> first <= to && last >= from);
  }

  public Iterable<T> around(Ranges wanted) {
    return select(block -> wanted.touches(block.from(), block.to()));
  }

  /** Every record of at least that weight, and some lighter ones beside them. */
  public Iterable<T> weighingAtLeast(long weight) {
    return select(block -> block.heaviest() >= weight);
  }

  /**
   * Visits one run of records in so many. The runs are not blocks, whose size depends on what else
   * was being stored.
   */
  public void oneRunIn(long stride, Consumer<T> visitor) {
    seal();
    long period = stride * RUN;
    for (Block block : blocks) {
      long index = block.first();
      if (index % period < RUN || index / period < block.end() / period) {
        for (T each : decode(block)) {
          if (index++ % period < RUN) {
            visitor.accept(each);
          }
        }
      }
    }
  }

  private Iterable<T> select(Predicate<Block> wanted) {
    seal();
    List<Block> some = blocks.stream().filter(wanted).toList();
    return new Iterable<>() {
      @Override
      public Iterator<T> iterator() {
        return new Cursor(some);
      }

      @Override
      public void forEach(Consumer<? super T> visitor) {
        if (some.size() < MANY_BLOCKS) {
          iterator().forEachRemaining(visitor);
        } else {
          READ_AHEAD.map(some, RecordStore.this::decode, records -> records.forEach(visitor));
        }
      }
    };
  }

  private List<T> decode(Block block) {
    List<T> records = new ArrayList<>();
    new Cursor(List.of(block)).forEachRemaining(records::add);
    return records;
  }

  public long size() {
    return size;
  }

  private final class Cursor implements Iterator<T> {
    private final Iterator<Block> rest;
    private Decoder in = new Decoder(new byte[0]);

    Cursor(List<Block> some) {
      rest = some.iterator();
    }

    @Override
    public boolean hasNext() {
      if (!in.hasMore() && rest.hasNext()) {
        Block block = rest.next();
        in = new Decoder(spill.get(block.address(), block.length()));
      }
      return in.hasMore();
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      in.beginRecord();
      return codec.read(in);
    }
  }
}
