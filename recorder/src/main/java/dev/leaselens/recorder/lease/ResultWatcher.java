package dev.leaselens.recorder.lease;

import dev.leaselens.recorder.log.Event;
import org.jspecify.annotations.Nullable;

/** Follows one result: its first row, its end, and the time spent in the driver between them. */
final class ResultWatcher extends Watcher {
  private final Execution execution;
  private long rows;
  private long fetchNs;
  private long callStartNs;
  private boolean ended;

  ResultWatcher(Execution execution) {
    this.execution = execution;
  }

  @Override
  void before(String method, @Nullable Object argument) {
    if (!ended) {
      callStartNs = System.nanoTime();
    }
  }

  @Override
  @Nullable Watcher after(
      String method,
      @Nullable Object argument,
      @Nullable Object result,
      @Nullable Throwable failure) {
    if (ended) {
      return null;
    }
    long nowNs = System.nanoTime();
    fetchNs += nowNs - callStartNs; // Closing a stream reads the rest of it.
    if (!Boolean.TRUE.equals(result)) {
      end(nowNs, failure);
    } else {
      execution.lease.origin.noteUse();
      if (++rows == 1) {
        execution.lease.write(execution.event(nowNs, "first_row"));
      }
    }
    return null;
  }

  /** The statement moved on, and so closed this result. */
  void end() {
    if (!ended) {
      end(System.nanoTime(), null);
    }
  }

  private void end(long nowNs, @Nullable Throwable failure) {
    ended = true;
    Event end = execution.event(nowNs, "result_end").put("rows", rows).put("fetch_ns", fetchNs);
    execution.lease.write(failure == null ? end : execution.withOutcome(end, failure));
  }
}
