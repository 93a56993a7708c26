package dev.leaselens.profile;

import dev.leaselens.ledger.Interruptions;
import dev.leaselens.ledger.Wait;
import dev.leaselens.store.EvenSample;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rate at which new requests usually come, lulls and bursts aside. */
public final class ArrivalBaseline {
  /** The rate of this many random arrivals is seldom off by more than {@link #UNUSUAL}. */
  private static final int BATCH = 8;

  private static final int UNUSUAL = 3;
  private static final int KEPT_BATCHES = 2048;

  private final EvenSample<Long> batches = new EvenSample<>(KEPT_BATCHES);
  private final Interruptions stops;
  private long batchStart;
  private int calm;
  private int inBatch = -1;
  private long checkouts;
  private long arrivals;
  private @Nullable Usual usual;

  ArrivalBaseline(Interruptions stops) {
    this.stops = stops;
  }

  /** Takes the checkouts outside trouble, roughly in order. No batch spans two calms. */
  public void add(Wait wait, int itsCalm) {
    inBatch = itsCalm == calm ? inBatch : -1;
    calm = itsCalm;
    checkouts++;
    arrivals += wait.arrival() == Wait.Arrival.FURTHER ? 0 : 1;
    if (wait.arrival() == Wait.Arrival.NEW_REQUEST && ++inBatch % BATCH == 0) {
      if (inBatch > 0 && stops.within(batchStart, wait.start()).isEmpty()) {
        batches.offer(Math.max(1, wait.start() - batchStart));
      }
      batchStart = wait.start();
    }
  }

  /**
   * So many requests in so much time.
   *
   * @param checkouts how many one request makes
   */
  public record Usual(double requests, double nanos, double checkouts) {}

  /** Null if there were too few. All checkouts must have been added. */
  public @Nullable Usual usual() {
    usual = usual != null ? usual : measure();
    return usual;
  }

  private @Nullable Usual measure() {
    long[] lengths = batches.kept().stream().mapToLong(Long::longValue).sorted().toArray();
    if (lengths.length == 0) {
      return null;
    }
    long median = lengths[lengths.length / 2];
    long[] plain =
        Arrays.stream(lengths)
            .filter(length -> length <= UNUSUAL * median && UNUSUAL * length >= median)
            .toArray();
    return new Usual(
        (double) BATCH * plain.length,
        (double) Arrays.stream(plain).sum(),
        (double) checkouts / (double) arrivals);
  }
}
