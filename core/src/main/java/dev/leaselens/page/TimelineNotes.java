package dev.leaselens.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.api.SlotState;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Sample;
import dev.leaselens.ledger.Source;
import dev.leaselens.store.EvenSample;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What a timeline shows beside leases and waits: connects, the pool's counts, and lock holders. */
record TimelineNotes(Source source, Pool pool, ObjectNode timeline) {
  private static final int MOST_CONNECTION_WORK = 200;
  private static final int MOST_LOCK_SAMPLES = 2_000;

  /** The server said who held the lock that a query of this site waited for. */
  record LockSample(long time, @Nullable String site, String holder, boolean inferred) {}

  /** Those during the leases' waits for locks, which may reach beyond the timeline. */
  void addLockSamples(List<DrawnLease> leases) {
    LongSummaryStatistics waits =
        leases.stream()
            .flatMap(lease -> lease.pieces().stream())
            .filter(piece -> piece.state() == SlotState.LOCK_WAIT)
            .flatMapToLong(piece -> LongStream.of(piece.from(), piece.to()))
            .summaryStatistics();
    EvenSample<LockSample> samples = new EvenSample<>(MOST_LOCK_SAMPLES);
    for (Observation note : source.observations().around(waits.getMin(), waits.getMax())) {
      if (note.pool() == pool.index() && note.what() == What.LOCK_HOLDER && note.detail() != null) {
        String holder = Sample.of(note.detail()).name();
        samples.offer(new LockSample(note.from(), note.site(), holder, note.value() == 1));
      }
    }
    timeline.putPOJO("lockSamples", samples.kept());
  }

  /** The longest connects and tests, and how many slots were counted free, rounded down. */
  void addWorkAndCounts(Grid grid) {
    var longest = new PriorityQueue<>(Comparator.comparingLong(Observation::length));
    long allWork = 0;
    long[][] free = new long[grid.size()][1];
    for (Observation note : source.observations().around(grid)) {
      if (note.pool() != pool.index() || !grid.touches(note.from(), note.to())) {
        continue;
      }
      if (note.what() == What.COUNTED_FREE) {
        grid.spread(note.from(), note.to(), note.slots(), free, 0);
      } else if (note.slotState() != null && !note.isCount()) {
        longest.add(note);
        if (++allWork > MOST_CONNECTION_WORK) {
          longest.remove();
        }
      }
    }
    timeline.put("step", grid.step()).put("allConnectionWork", allWork);
    timeline.putPOJO("connectionWork", longest.stream().map(this::work).toList());
    ArrayNode counted = timeline.putArray("countedFree");
    IntStream.range(0, grid.size()).forEach(step -> counted.add(free[step][0] / grid.length(step)));
  }

  private ObjectNode work(Observation note) {
    return PageJson.span(note.from(), note.to())
        .putPOJO("state", note.slotState())
        .put("failed", note.what() == What.IDLE_THROWN_AWAY || note.value() == 1)
        .putPOJO("line", source.lines().resolve(note.line()));
  }
}
