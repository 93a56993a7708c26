package dev.leaselens.replay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads that wait for their answer before they ask again. Each makes its recorded calls in order.
 * To stay at the log's time, it skips calls when it is slower, and repeats some when it is faster.
 */
final class Workers {
  /** A worker may be so many calls behind the log, or ahead of it. */
  private static final int DRIFT = 3;

  /** It repeats one of its latest calls, out of so many. */
  private static final int REMEMBERED = 16;

  /** A call, and how long its thread had paused before it. */
  record Turn(Call call, long pause) {}

  /** One simulated thread. */
  final class Worker {
    private final Queue<Turn> coming = new ArrayDeque<>();
    private final Turn[] past = new Turn[REMEMBERED];
    private final boolean copy;
    private boolean resting = true;
    private int behind;
    private long taken;

    /** Until when its latest call waited in vain. Its thread would have gone on meanwhile. */
    private long stuckUntil;

    private Worker(boolean copy) {
      this.copy = copy;
    }

    /** Null if the log has no further call of its thread for now. */
    @Nullable Turn next(long now, boolean mayRepeat) {
      if (mayRepeat && (coming.isEmpty() ? now < stuckUntil : behind <= -DRIFT)) {
        return any();
      } else if (coming.isEmpty()) {
        resting = true;
        return null;
      }
      Turn turn = take(coming.remove());
      // A copy in step with its original would always meet it at the pool.
      return copy ? any() : turn;
    }

    private Turn take(Turn turn) {
      behind--;
      past[(int) (taken++ % REMEMBERED)] = turn;
      return turn;
    }

    private Turn any() {
      int known = (int) Math.min(taken, REMEMBERED);
      return past[(int) ((taken - known + random.nextInt(known)) % REMEMBERED)];
    }
  }

  private static final class Recorded {
    final List<Worker> workers = new ArrayList<>();
    long doneAt = Long.MAX_VALUE;
  }

  private final Map<Integer, Recorded> threads = new HashMap<>();
  private final double load;
  private final SplittableRandom random;

  /** The part of a worker that is still to be made. Chance would vary a small crew too much. */
  private double owed;

  Workers(double load, SplittableRandom random) {
    this.load = load;
    this.random = random;
  }

  /** Hands over a call ahead of its time. A worker that had run out of calls wakes for it. */
  void announce(Call call, BiConsumer<Worker, Call> wake) {

    Recorded thread = threadOf(call);
    Turn turn = new Turn(call, call.asked() - Math.min(call.asked(), thread.doneAt));
    boolean stuck = call.last().failed() && thread.doneAt != Long.MAX_VALUE;
    thread.doneAt = call.done();
    for (Worker worker : thread.workers) {
      worker.stuckUntil = stuck ? call.done() : Long.MIN_VALUE;
      if (worker.resting) {
        worker.resting = false;
        wake.accept(worker, worker.take(turn).call());
      } else {
        worker.coming.add(turn);
      }
    }
  }

  /** The time has come at which the log has that call. */
  void due(Call call) {
    for (Worker worker : threadOf(call).workers) {
      if (++worker.behind > DRIFT) {
        worker.take(worker.coming.remove());
      }
    }
  }

  private Recorded threadOf(Call call) {
    return threads.computeIfAbsent(call.checkout().caller().thread(), unused -> hire());
  }

  private Recorded hire() {
    Recorded thread = new Recorded();
    for (owed += load; owed >= 0.5; owed--) {
      thread.workers.add(new Worker(!thread.workers.isEmpty()));
    }
    return thread;
  }
}
