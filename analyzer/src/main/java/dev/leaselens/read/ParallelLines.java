package dev.leaselens.read;

import java.io.InputStream;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parses a stream of lines on several threads and hands the batches over in file order, so that the
 * result does not depend on the number of threads. The caller's thread is one of them: it parses
 * whenever the next batch is not ready, which keeps every core busy.
 */
final class ParallelLines {
  private final Chunks chunks;
  private final boolean keepLiterals;
  private final int helpers;
  private final Queue<CompletableFuture<Batch>> inOrder = new ConcurrentLinkedQueue<>();

  /** Limits how far parsing runs ahead, and so the memory that batches take. */
  private final Semaphore room;

  private boolean stopped;

  ParallelLines(InputStream in, int threads, boolean keepLiterals) {
    chunks = new Chunks(in);
    this.keepLiterals = keepLiterals;
    helpers = threads - 1;
    room = new Semaphore(8 + 2 * helpers);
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
        // A small file is done before they would be of use.
        for (int i = 0; taken == 1 && i < helpers; i++) {
          Thread helper = new Thread(this::help, "leaselens-parser");
          helper.setDaemon(true);
          helper.start();
        }
      }
    } finally {
      synchronized (this) {
        stopped = true;
      }
      room.release(helpers);
    }
  }

  private @Nullable Batch nextBatch(ChunkParser parser) {
    boolean more = true;
    while (true) {
      CompletableFuture<Batch> oldest = inOrder.peek();
      if (more && (oldest == null || !oldest.isDone()) && room.tryAcquire()) {
        more = parseOne(parser);
      } else if (oldest != null) {
        inOrder.remove();
        room.release();
        return oldest.join();
      } else if (!more) {
        return null;
      }
    }
  }

  private void help() {
    ChunkParser parser = new ChunkParser(keepLiterals);
    do {
      room.acquireUninterruptibly();
    } while (parseOne(parser));
  }

  /** Reads the next chunk, reserves its place in the order, and parses it. False at the end. */
  private boolean parseOne(ChunkParser parser) {
    CompletableFuture<Batch> batch = new CompletableFuture<>();
    try {
      synchronized (this) {
        if (stopped || chunks.ended()) {
          room.release();
          return false;
        }
        inOrder.add(batch);
        chunks.next(parser.chunk);
      }
      batch.complete(parser.parse());
    } catch (RuntimeException | Error e) {
      batch.completeExceptionally(e);
    }
    return true;
  }
}
