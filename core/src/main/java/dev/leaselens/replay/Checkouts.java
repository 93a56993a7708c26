package dev.leaselens.replay;

import dev.leaselens.api.Outcome;
import dev.leaselens.api.Phase;
import dev.leaselens.api.Replay.Figures;
import dev.leaselens.api.SlotState;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.Limit;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.Source;
import dev.leaselens.ledger.Wait;
import dev.leaselens.replay.Checkout.Fate;
import dev.leaselens.store.ExternalSort;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes checkouts of one pool's leases and unserved waits, and sums up what the log recorded. */
final class Checkouts {
  private static final int CHECKOUT_BYTES = 100;

  /** A pool that shuts down discards its leaked leases, after this part of the log. */
  private static final double SHUTDOWN = 0.95;

  private record Times(long sql, long idle) {}

  final Source source;
  final Pool pool;

  /** With their numbers. The empty name stands for no site, and for those past the limit. */
  final Map<String, Integer> sites = new LinkedHashMap<>();

  long count;
  long unserved;

  /** Whether the log ended while some were waiting. */
  boolean cutOff;

  private long timeouts;
  private double waited;
  private double waitedInWarmUp;
  private double testing;
  private final @Nullable String fix;
  private final ExternalSort<Checkout> sort;

  /** The sums so far of the leases that are stored in parts, by their line. */
  private final Map<Long, Times> continued = new HashMap<>();

  /** Sites that match {@code fix} are told apart even past the limit. */
  Checkouts(Source source, Pool pool, @Nullable String fix, ExternalSort<Checkout> sort) {
    this.source = source;
    this.pool = pool;
    this.fix = fix;
    this.sort = sort;
  }

  Figures recorded() {
    return new Figures((double) timeouts / count, waited / count);
  }

  /** Without the waits for the first connects, which are not simulated. */
  double meanWaitAfterWarmUp() {
    return (waited - waitedInWarmUp) / count;
  }

  /** The mean time for which a connection is tested, and takes its slot, before it is lent. */
  double meanTest() {
    return testing / Math.max(1, count - unserved);
  }

  void addPassedTest(Observation test) {
    testing += test.length();
  }

  void add(Wait wait) {
    count++;
    timeouts += wait.outcome() == Outcome.TIMEOUT ? 1 : 0;
    cutOff |= wait.outcome() == Outcome.UNFINISHED;
    waited += wait.length();
    waitedInWarmUp += wait.warmUp() ? wait.length() : 0;
    Wait.Unserved by = wait.unserved();
    if (by != null) {
      unserved++;
      add(
          new Checkout(
              wait.pool(), number(by.site()), wait.end(), by.caller(), Fate.UNSERVED, 0, 0, 0));
    }
  }

  void add(Lease lease) {
    Times before = continued.isEmpty() ? null : continued.remove(lease.line());
    long sql = before == null ? 0 : before.sql();
    long idle = before == null ? 0 : before.idle();
    for (Segment segment : lease.segments()) {
      sql += segment.state().isStatement() ? segment.length() : 0;
      idle += segment.state().phase() == Phase.HELD ? segment.length() : 0;
    }
    if (lease.ending() == Lease.Ending.CONTINUES) {
      continued.put(lease.line(), new Times(sql, idle));
      return;
    }
    Fate fate = leaked(lease) ? Fate.LEAKED : Fate.SERVED;
    if (!source.coverage().seesAllSql()) {
      // Any part of it may have been a statement.
      sql = fate == Fate.LEAKED ? 0 : lease.length();
    }
    int site = number(lease.site());
    add(
        new Checkout(
            lease.pool(), site, lease.start(), lease.caller(), fate, lease.length(), sql, idle));
  }

  private void add(Checkout checkout) {
    sort.add(checkout, CHECKOUT_BYTES);
  }

  /** A lease that the log's end cut short is none, nor is one that waits for a second lease. */
  private boolean leaked(Lease lease) {
    List<Segment> segments = lease.segments();
    return lease.ending() != Lease.Ending.RETURNED
        && lease.end() >= SHUTDOWN * source.end()
        && lease.length() > pool.returns(lease.site()).longest()
        && (segments.isEmpty() || segments.get(segments.size() - 1).state() != SlotState.NESTED);
  }

  private int number(@Nullable String site) {
    String name = site == null ? "" : site;
    int room = Limit.SITES.most * (fix != null && name.contains(fix) ? 2 : 1);
    boolean fits = sites.size() < room || sites.containsKey(name);
    return sites.computeIfAbsent(fits ? name : "", unused -> sites.size());
  }
}
