package dev.leaselens.read;

import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parses a stream of lines on several threads and hands the batches over in file order, so that the
 * result does not depend on the number of threads. The caller's thread is one of them: it parses
 * whenever the next batch is not ready, which keeps every core busy without any standing in line.
 */
final class ParallelLines {
  private final Chunks chunks;
  private final boolean keepLiterals;
  private final int helpers;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final ArrayDeque<CompletableFuture<Batch>> inOrder = new ArrayDeque<>();
  private boolean stopped;

  ParallelLines(InputStream in, int threads, boolean keepLiterals) {
    chunks = new Chunks(in);
    this.keepLiterals = keepLiterals;
    helpers = threads - 1;
  }

  /** Reads until the stream ends or the consumer returns false. */
  void read(Predicate<Batch> consumer) {
    ChunkParser parser = new ChunkParser(keepLiterals);
    try {
      for (int taken = 0; ; taken++) {
        Batch batch = nextBatch(parser);
        if (batch == null || !consumer.test(batch)) {
          return;
        }
        for (int i = 0; taken == 0 && i < helpers; i++) {
          Thread helper = new Thread(this::help, "leaselens-parser");
          helper.setDaemon(true);
          helper.start();
        }
      }
    } finally {
      lock.lock();
      try {
        stopped = true;
        changed.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  private @Nullable Batch nextBatch(ChunkParser parser) {
    while (true) {
      CompletableFuture<Batch> mine;
      CompletableFuture<Batch> oldest = null;
      lock.lock();
      try {
        boolean ready = !inOrder.isEmpty() && inOrder.peekFirst().isDone();
        mine = ready || isFarAhead() ? null : claim(parser);
        if (mine == null) {
          oldest = inOrder.pollFirst();
          changed.signal();
        }
      } finally {
        lock.unlock();
      }
      if (mine == null) {
        return oldest == null ? null : oldest.join();
      }
      mine.complete(parser.parse());
    }
  }

  private void help() {
    ChunkParser parser = new ChunkParser(keepLiterals);
    while (true) {
      CompletableFuture<Batch> mine;
      lock.lock();
      try {
        while (!stopped && isFarAhead()) {
          changed.awaitUninterruptibly();
        }
        mine = stopped ? null : claim(parser);
      } finally {
        lock.unlock();
      }
      if (mine == null) {
        return;
      }
      try {
        mine.complete(parser.parse());
      } catch (RuntimeException | Error e) {
        mine.completeExceptionally(e);
      }
    }
  }

  private boolean isFarAhead() {
    return inOrder.size() >= 6 + 2 * helpers;
  }

  /** Reads the next chunk into the parser's buffer, and reserves its place in the order. */
  private @Nullable CompletableFuture<Batch> claim(ChunkParser parser) {
    CompletableFuture<Batch> batch = new CompletableFuture<>();
    try {
      if (!chunks.next(parser.chunk)) {
        return null;
      }
    } catch (RuntimeException | Error e) {
      batch.completeExceptionally(e);
    }
    inOrder.addLast(batch);
    return batch;
  }
}
