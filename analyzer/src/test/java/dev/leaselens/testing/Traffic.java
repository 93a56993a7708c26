package dev.leaselens.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;

/**
 * Simulates ten seconds of seeded random requests at a first-come pool of six, 40% busy when calm.
 */
public final class Traffic {
  private static final int CAPACITY = 6;
  private static final double TIMEOUT = 300;
  private static final List<String> SITES =
      List.of("Catalog.find", "Orders.place", "Reports.monthly");

  private record Fault(String site, double from, double to, Consumer<Holder> work) {}

  private record Arrival(double at, String request, int attempt, String site) {}

  private final Random random;
  private final Log log = new Log(CAPACITY, TIMEOUT);
  private final List<Fault> faults = new ArrayList<>();
  private final PriorityQueue<Double> freeAt =
      new PriorityQueue<>(Collections.nCopies(CAPACITY, 0.0));
  private DoubleUnaryOperator rate = ms -> 1;
  private int retries;
  private double patience = TIMEOUT;
  private double shrinkAt = Double.MAX_VALUE;

  public Traffic(long seed) {
    random = new Random(seed);
  }

  /** In that stretch, that site's leases do this instead of their 40 ms query. */
  public Traffic fault(String site, double from, double to, Consumer<Holder> work) {
    faults.add(new Fault(site, from, to, work));
    return this;
  }

  public Traffic surge(double from, double to, double times) {
    rate = ms -> ms >= from && ms < to ? times : 1;
    return this;
  }

  public Traffic retrying(int times) {
    retries = times;
    return this;
  }

  /** Callers retry after that long, while their old attempts stay queued and are still served. */
  public Traffic givingUpAfter(double ms) {
    patience = ms;
    return this;
  }

  public Traffic shrunkToTwo(double ms) {
    shrinkAt = ms;
    log.at(ms, "pool_config", "capacity", 2, "checkout_timeout_ms", TIMEOUT);
    return this;
  }

  /** One lease is out from the start, for good. */
  public Traffic withListener() {
    log.at(
        0,
        "checkout_end",
        "outcome",
        "ok",
        "waited_ns",
        0,
        "lease_id",
        "listener",
        "site",
        "Feed.listen");
    freeAt.remove();
    return this;
  }

  public Log log() {
    var arrivals = new PriorityQueue<>(Comparator.comparingDouble(Arrival::at));
    int count = 0;
    for (double ms = 1;
        ms < 10_000;
        ms -= 16 * Math.log(1 - random.nextDouble()) / rate.applyAsDouble(ms)) {
      arrivals.add(new Arrival(ms, "r" + ++count, 1, SITES.get(random.nextInt(SITES.size()))));
    }
    for (Arrival next; (next = arrivals.poll()) != null; ) {
      if (!serve(next) && next.attempt() <= retries) {
        arrivals.add(
            new Arrival(next.at() + patience + 1, next.request(), next.attempt() + 1, next.site()));
      }
    }
    return log;
  }

  private boolean serve(Arrival arrival) {
    while (arrival.at() >= shrinkAt && freeAt.size() > 2) {
      freeAt.remove();
    }
    Holder holder = log.asks(arrival.request(), arrival.attempt(), arrival.at(), arrival.site());
    double grant = Math.max(arrival.at(), freeAt.element());
    if (grant - arrival.at() > TIMEOUT) {
      holder.fails(arrival.at() + TIMEOUT, "timeout");
      return false;
    }
    holder.granted(grant);
    double usual = 20 + 40 * random.nextDouble();
    faults.stream()
        .filter(
            fault ->
                fault.site().equals(arrival.site()) && grant >= fault.from() && grant < fault.to())
        .map(Fault::work)
        .findFirst()
        .orElse(lease -> lease.sql(usual, "SELECT * FROM items WHERE id = 7"))
        .accept(holder);
    holder.done();
    freeAt.remove();
    freeAt.add(holder.now + 0.01);
    return grant - arrival.at() <= patience;
  }
}
