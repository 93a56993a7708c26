package dev.leaselens.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.procedures.LongProcedure;
import dev.leaselens.api.Replay.Change;
import dev.leaselens.api.Replay.Figures;
import dev.leaselens.replay.Workers.Worker;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One seeded run of a pool's demand through a pool that serves its waiters in order. */
final class Simulation {
  /** Added calls come within so many usual gaps of the one they copy. */
  private static final int SPREAD = 64;

  /** A borrowed call may borrow its own site again, so nesting needs an end. */
  private static final int DEEPEST = 64;

  /** Workers learn of so many calls ahead of time. */
  private static final int LOOK_AHEAD = 10_000;

  /** Workers that never pause could repeat calls without end; they stop at this multiple. */
  private static final int MOST_GROWTH = 10;

  /**
   * What one run simulates.
   *
   * @param closed whether callers wait for their answer before they ask again
   */
  record Setting(Change change, Outlook outlook, boolean closed, long seed) {}

  private record Event(long at, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return Long.compare(at, other.at);
    }
  }

  /** A call on its way through the pool. */
  private static final class Visit {
    Call call;
    final @Nullable Visit outer;
    final @Nullable Worker worker;
    final int depth;
    long asked;
    long deadline;
    boolean holds;
    int innerDone;

    /** The calls that its caller makes next. Null for a first call, until that is served. */
    @Nullable List<Call> later;

    /** Its own time as a multiple of the recorded one. */
    double pace;

    /** The time that a fix moved out of the lease, and that its caller still spends. */
    long afterwards;

    Visit(Call call, @Nullable Visit outer, @Nullable Worker worker) {
      this.call = call;
      this.outer = outer;
      this.worker = worker;
      depth = outer == null ? 0 : outer.depth + 1;
    }

    /** Whether its caller, once served, only has to return the lease. */
    boolean isLast() {
      boolean goesOn = worker != null || outer != null || (later != null && !later.isEmpty());
      return !goesOn && call.inner().isEmpty() && !call.leaked();
    }
  }

  private final Change change;
  private final Demand demand;
  private final Outlook outlook;
  private final SplittableRandom random;
  private final SimulatedDatabase database;
  private final BitSet fixedSites = new BitSet();
  private final double test;
  private final boolean dropsRetries;
  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private final Queue<Visit> waiters = new ArrayDeque<>();

  /**
   * The ends of leases after which their callers do nothing. Events take most of a run's time, so
   * these become events only when somebody has to wait.
   */
  private final LongArrayList quietEnds = new LongArrayList();

  /** Null if calls come as recorded, whatever became of earlier ones. */
  private final @Nullable Workers workers;

  private final Queue<Call> announced = new ArrayDeque<>();
  private long lastAsked = Long.MAX_VALUE;
  private double usualGap;
  private long now = Long.MIN_VALUE;
  private int capacity;
  private long timeout;
  private int leased;
  private long checkouts;
  private long timeouts;
  private double waited;

  private Simulation(Demand demand, Setting setting) {
    this.demand = demand;
    change = setting.change();
    outlook = setting.outlook();
    random = new SplittableRandom(setting.seed());
    database = new SimulatedDatabase(demand, outlook, change);
    workers = setting.closed() ? new Workers(change.load(), random) : null;
    test = demand.log.meanTest();
    dropsRetries = outlook == Outlook.BEST && !change.equals(Change.NONE);
    for (int site = 0; site < demand.sites.size(); site++) {
      fixedSites.set(site, demand.sites.get(site).isFixedBy(change));
    }
    configure();
    demand.pool.configs().forEach(config -> events.add(new Event(config.from(), this::configure)));
  }

  /** Makes those runs side by side, so that the stored calls are decoded once for them all. */
  static List<Figures> run(Demand demand, List<Setting> settings) {
    List<Simulation> runs = settings.stream().map(each -> new Simulation(demand, each)).toList();
    for (Call call : demand.calls) {
      for (Simulation run : runs) {
        run.arrive(call);
      }
    }
    return runs.stream().map(Simulation::finish).toList();
  }

  private Figures finish() {
    catchUp(0);
    long end = demand.log.source.end();
    advance(demand.log.cutOff ? end : Long.MAX_VALUE - 1);
    waiters.forEach(left -> waited += (double) (Math.max(now, end) - left.asked));
    double count = (double) Math.max(1, checkouts);
    return new Figures((double) timeouts / count, waited / count);
  }

  private void configure() {
    capacity = change.capacity() > 0 ? change.capacity() : demand.pool.slotsAt(now);
    timeout = change.timeout() > 0 ? change.timeout() : demand.pool.timeoutAt(now);
    serve();
  }

  private void arrive(Call call) {
    if (workers != null) {
      announced.add(call);
      workers.announce(call, this::wake);
      catchUp(LOOK_AHEAD - 1);
      return;
    }
    long asked = call.asked();
    usualGap += ((double) (asked - Math.min(asked, lastAsked)) - usualGap) / SPREAD;
    lastAsked = asked;
    advance(asked);
    now = asked;
    if (dropsRetries && call.checkout().caller().retry()) {
      return;
    }
    int copies = (int) (change.load() + random.nextDouble()); // Rounded up or down by chance.
    if (copies > 0) {
      ask(new Visit(call, null, null));
    }
    for (int i = 1; i < copies; i++) {
      Visit copy = new Visit(borrow(call.checkout()), null, null);
      after(random.nextDouble() * SPREAD * usualGap, () -> ask(copy));
    }
  }

  /** Lets time pass until the workers know of no more than so many calls ahead. */
  private void catchUp(int ahead) {
    while (workers != null && announced.size() > ahead) {
      advance(announced.element().asked());
      workers.due(announced.remove());
    }
  }

  private void wake(Worker worker, Call call) {
    events.add(new Event(call.asked(), () -> ask(new Visit(call, null, worker))));
  }

  private void after(double nanos, Runnable action) {
    events.add(new Event(now + (long) nanos, action));
  }

  private void advance(long until) {
    while (true) {
      long due = events.isEmpty() ? Long.MAX_VALUE : events.element().at();
      long deadline = waiters.isEmpty() ? Long.MAX_VALUE : waiters.element().deadline;
      if (Math.min(due, deadline) > until) {
        return;
      }
      now = Math.max(now, Math.min(due, deadline));
      if (due <= deadline) {
        events.remove().action().run();
      } else {
        timeOut(waiters.remove());
      }
    }
  }

  private void ask(Visit visit) {
    checkouts++;
    visit.asked = now;
    visit.deadline = timeout > 0 ? now + timeout : Long.MAX_VALUE;
    waiters.add(visit);
    serve();
  }

  private void serve() {
    while (!waiters.isEmpty() && hasRoom()) {
      grant(waiters.remove());
    }
  }

  private boolean hasRoom() {
    if (leased >= capacity) {
      leased -= quietEnds.removeAll(end -> end <= now);
    }
    if (leased >= capacity) {
      quietEnds.forEach((LongProcedure) end -> events.add(new Event(end, this::freeSlot)));
      quietEnds.clear();
    }
    return leased < capacity;
  }

  private void grant(Visit visit) {
    leased++;
    visit.holds = true;
    waited += (double) (now - visit.asked) + test;
    if (visit.call.checkout().fate() == Checkout.Fate.UNSERVED) {
      visit.call = borrow(visit.call.checkout());
    }
    Call call = visit.call;
    visit.later = visit.later != null ? visit.later : call.later();
    Checkout recorded = call.checkout();
    boolean fixed = fixedSites.get(recorded.site());
    long own = call.ownTime();
    double sql = database.sqlTime(call, fixed, now, capacity) * outlook.pace;
    sql = sql > 0 ? Math.max(sql, (double) demand.standstills.delay(now, outlook, random)) : 0;
    double rest = (double) Math.max(0, own - recorded.sql()) * outlook.pace;
    double held = sql + (fixed ? Math.min(rest, (double) recorded.otherWork()) : rest);
    database.started(recorded.site(), now + (long) sql, now + (long) held);
    if (visit.isLast()) {
      quietEnds.add(now + (long) (test + held));
    } else if (fixed) {
      visit.afterwards = (long) (sql + rest - held);
      after(test + held, () -> goOn(release(visit)));
    } else {
      visit.pace = held / (double) Math.max(1, own);
      after(test + visit.pace * (double) call.before(0), () -> goOn(visit));
    }
  }

  /** A served call of the same site, or else of any. How often a site leaks is known roughly. */
  private Call borrow(Checkout like) {
    Examples examples =
        requireNonNullElse(demand.siteOf(like).examples, requireNonNull(demand.examples));
    Call one = examples.draw(now, random);
    if (outlook == Outlook.EXPECTED) {
      return one;
    }
    Call other = examples.draw(now, random);
    return one.leaked() == (outlook == Outlook.WORST) ? one : other;
  }

  /** The holder makes its next inner call, or is done. */
  private void goOn(Visit visit) {
    if (visit.innerDone < visit.call.inner().size() && visit.depth < DEEPEST) {
      ask(new Visit(visit.call.inner().get(visit.innerDone++), visit, visit.worker));
      return;
    }
    if (!visit.call.leaked()) {
      release(visit);
    }
    Visit outer = visit.outer;
    List<Call> later = visit.later;
    if (outer != null) {
      after(outer.pace * (double) outer.call.before(outer.innerDone), () -> goOn(outer));
    } else if (later == null || later.isEmpty()) {
      askAgain(visit);
    } else {
      Visit next = new Visit(later.get(0), null, visit.worker);
      next.later = later.subList(1, later.size());
      long pause = next.call.asked() - visit.call.checkout().done();
      after((double) (pause + visit.afterwards), () -> ask(next));
    }
  }

  private Visit release(Visit visit) {
    if (visit.holds) {
      visit.holds = false;
      freeSlot();
    }
    return visit;
  }

  private void freeSlot() {
    leased--;
    serve();
  }

  /** The caller gives up, and returns the leases that it holds. */
  private void timeOut(Visit visit) {
    timeouts++;
    waited += (double) (now - visit.asked);
    for (Visit outer = visit.outer; outer != null; outer = outer.outer) {
      release(outer);
    }
    askAgain(visit);
  }

  private void askAgain(Visit done) {
    Worker worker = done.worker;
    boolean mayRepeat =
        checkouts < MOST_GROWTH * change.load() * (double) (demand.calls.size() + demand.followed);
    Workers.Turn next = worker == null ? null : worker.next(now, mayRepeat);
    if (next != null) {
      after(
          (double) (next.pause() + done.afterwards),
          () -> ask(new Visit(next.call(), null, worker)));
    }
  }
}
