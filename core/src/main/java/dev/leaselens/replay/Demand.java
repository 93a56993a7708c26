package dev.leaselens.replay;

import dev.leaselens.ledger.Caller;
import dev.leaselens.ledger.Pool;
import dev.leaselens.store.EvenSample;
import dev.leaselens.store.RecordStore;
import dev.leaselens.store.SpillFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** What was asked of one pool, and what the log shows of its callers and its database. */
final class Demand {
  /** So many calls stay in memory as examples. */
  private static final int MOST_EXAMPLES = 20_000;

  /** A lease takes in no more inner calls once so many later calls wait behind it in memory. */
  private static final int MOST_PENDING = 20_000;

  /**
   * An attempt's next checkout follows from its last one if it comes within so many usual holds.
   */
  private static final int SOON = 10;

  final Checkouts log;
  final Pool pool;
  final Standstills standstills;
  final RecordStore<Call> calls;
  final List<SiteDemand> sites;

  final Callers callers = new Callers();
  long nested;
  long followed;
  long retries;

  long leaks;

  /** The most statements that the log shows running at once, often enough to tell. */
  int mostRunning;

  /** Served calls of all sites. Null if there are none. */
  @Nullable Examples examples;

  private final long soon;
  private final Running running = new Running();
  private final Contention overall = new Contention(Contention.Basis.ALL_STATEMENTS);
  private final EvenSample<Call> sample = new EvenSample<>(MOST_EXAMPLES);
  private final Queue<Call> pending = new ArrayDeque<>();
  private final Map<Long, Call> latest = new HashMap<>();

  Demand(Checkouts log, SpillFile spill) {
    this.log = log;
    pool = log.pool;
    sites = log.sites.keySet().stream().map(SiteDemand::new).toList();
    soon = SOON * pool.holds().usual();
    standstills = new Standstills(pool);
    calls = new RecordStore<>(spill, Call.CODEC);
  }

  SiteDemand siteOf(Checkout checkout) {
    return sites.get(checkout.site());
  }

  /** Takes the checkouts in the order that they were asked for. */
  void add(Checkout checkout) {
    while (!pending.isEmpty()
        && (pending.element().done() + soon <= checkout.asked() || pending.size() > MOST_PENDING)) {
      store(pending.remove());
    }
    Call call = new Call(checkout, count(checkout), new ArrayList<>(), new ArrayList<>());
    SiteDemand site = siteOf(checkout);
    if (site.served.isEmpty() && checkout.fate() != Checkout.Fate.UNSERVED) {
      // The sample may miss a rare site.
      site.served.add(call);
    }
    long caller = identity(checkout.caller());
    Call outer = caller == 0 ? null : latest.get(caller);
    if (outer != null && outer.last().nest(call, log.source.coverage().seesAllSql())) {
      nested++;
    } else if (outer != null && checkout.asked() < outer.done() + soon && outer.follow(call)) {
      followed++;
    } else {
      site.comesFirst = true;
      pending.add(call);
      latest.put(caller, call);
    }
  }

  private static long identity(Caller caller) {
    return ((long) caller.thread() << Integer.SIZE) + caller.attempt();
  }

  private Running.Count count(Checkout checkout) {
    retries += checkout.caller().retry() ? 1 : 0;
    leaks += checkout.fate() == Checkout.Fate.LEAKED ? 1 : 0;
    if (checkout.fate() == Checkout.Fate.UNSERVED) {

      return Running.Count.NONE;
    }
    long granted = checkout.answered();
    Running.Count count = running.at(granted, checkout.site(), Math.max(1, pool.slotsAt(granted)));
    running.add(checkout.site(), granted + checkout.sql(), checkout.done());
    siteOf(checkout).add(checkout, count);
    standstills.add(checkout);
    if (checkout.sql() > 0) {
      overall.add(count, (double) checkout.sql());
    }
    return count;
  }

  private void store(Call call) {
    latest.remove(identity(call.checkout().caller()), call);
    calls.add(call, 0, 0);
    callers.add(call);
    sample.offer(call);
  }

  /** Draws the conclusions. After this it is only read, by any thread. */
  void finish() {
    pending.forEach(this::store);
    calls.seal();
    standstills.finish();
    mostRunning = overall.mostSeen();
    sample.kept().forEach(this::keepIfServed);
    sites.forEach(SiteDemand::finish);
    examples = Examples.of(sites.stream().flatMap(site -> site.served.stream()).toList());
  }

  private void keepIfServed(Call call) {
    List<Call> served = siteOf(call.checkout()).served;
    if (call.checkout().fate() != Checkout.Fate.UNSERVED && !served.get(0).equals(call)) {
      served.add(call);
    }
    call.inner().forEach(this::keepIfServed);
    // A first call that stood in for a whole attempt would lack the later ones.
    call.later().stream()
        .filter(later -> !siteOf(later.checkout()).comesFirst)
        .forEach(this::keepIfServed);
  }
}
