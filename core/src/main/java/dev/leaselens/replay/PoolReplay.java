package dev.leaselens.replay;

import dev.leaselens.api.Replay;
import dev.leaselens.api.Replay.Change;
import dev.leaselens.api.Replay.Figures;
import dev.leaselens.api.Replay.Headroom;
import dev.leaselens.api.Replay.Prediction;
import dev.leaselens.event.Words;
import dev.leaselens.ledger.Source;
import dev.leaselens.replay.Simulation.Setting;
import dev.leaselens.store.Parallel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the runs for one pool, and makes predictions of them. */
final class PoolReplay {
  /** The unchanged replay may miss a recorded figure by this part of it. */
  private static final double TOLERANCE = 0.25;

  /** It may also miss by so many timeouts, which is chance. */
  private static final int STRAY_TIMEOUTS = 5;

  /** A mean wait below this, or below a usual hold, is none that a caller would notice. */
  private static final double SHORT_WAIT = 5e6;

  /** A pool keeps up while its waits are short, and at most this share of checkouts time out. */
  private static final double FEW_TIMEOUTS = 0.001;

  /** The table fixes a site only if its idle time is this share of the pool's slot time. */
  private static final double WORTH_FIXING = 0.02;

  private static final List<Double> OTHER_SIZES = List.of(0.5, 1.5, 2.0);

  /** Zero stands for none of the others. */
  private static final List<Double> LOADS =
      List.of(0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 5.0);

  /** A thread makes so many runs in one pass. Each has a queue of its own in memory. */
  private static final int SIDE_BY_SIDE = 4;

  private final Demand demand;
  private final Checkouts log;
  private final Source source;
  private final int capacity;
  private final int seeds;

  /** For the runs that only bound a range. */
  private final int fewSeeds;

  private final Parallel parallel;
  private final List<Prediction> predictions = new ArrayList<>();
  private @Nullable Headroom headroom;
  private Callers.Loop loop;

  PoolReplay(Demand demand, int seeds, int threads) {
    this.demand = demand;
    this.seeds = seeds;
    log = demand.log;
    source = log.source;
    capacity = demand.pool.slotsAt(source.end());
    fewSeeds = (seeds + 3) / 4;
    parallel = new Parallel(threads, threads * 2);
    loop = demand.callers.loop();
  }

  Replay.Pool answer(Change change) {
    boolean showsAll = !source.coverage().isReconstructed() && !source.coverage().hidesWaits();
    String refusal =
        showsAll
            ? predictOrRefuse(change)
            : "A replay needs every checkout and close, and only a recording has them.";
    List<Change> changes = predictions.stream().map(Prediction::change).toList();
    return new Replay.Pool(
        source.name(),
        demand.pool.id(),
        capacity,
        demand.pool.timeoutAt(source.end()),
        log.count,
        showsAll ? log.recorded() : null,
        predictions,
        headroom,
        refusal,
        refusal == null ? Assumptions.of(demand, loop, changes) : List.of());
  }

  /** Returns why it made no predictions, or else null. */
  private @Nullable String predictOrRefuse(Change change) {
    if (demand.examples == null) {
      return "No checkout got a connection, so the log does not show how long one is held.";
    } else if (change.fix() != null && !source.coverage().seesAllSql()) {
      return "The log does not have every query, so it does not show when a connection was idle.";
    }
    Prediction unchanged = predict(List.of(Change.NONE)).get(0);
    if (!loop.isSure() && !isSmall(miss(unchanged))) {
      loop = loop.isClosed() ? Callers.Loop.LIKELY_OPEN : Callers.Loop.LIKELY_CLOSED;
      unchanged = predict(List.of(Change.NONE)).get(0);
    }
    Figures miss = miss(unchanged);
    if (!isSmall(miss)) {
      return mismatch(unchanged.expected());
    }
    if (change.equals(Change.NONE)) {
      predictions.add(unchanged);
      headroom = headroom(unchanged);
    }
    predict(change.equals(Change.NONE) ? usualChanges() : List.of(change))
        .forEach(each -> predictions.add(widened(each, miss)));
    return null;
  }

  /** How far the recorded figures lie above the unchanged replay's range, or below if negative. */
  private Figures miss(Prediction unchanged) {
    double share = log.recorded().timeoutShare();
    double wait = log.meanWaitAfterWarmUp();
    Figures low = unchanged.low();
    Figures high = unchanged.high();
    return new Figures(
        share - Math.max(low.timeoutShare(), Math.min(high.timeoutShare(), share)),
        wait - Math.max(low.meanWait(), Math.min(high.meanWait(), wait)));
  }

  private boolean isSmall(Figures miss) {
    Figures real = log.recorded();
    double stray = STRAY_TIMEOUTS / (double) log.count;
    return Math.abs(miss.timeoutShare()) <= TOLERANCE * real.timeoutShare() + stray
        && Math.abs(miss.meanWait()) <= TOLERANCE * real.meanWait() + shortWait();
  }

  /** What the simulation missed of the recording, it may miss of a change too. */
  private static Prediction widened(Prediction said, Figures miss) {
    return new Prediction(
        said.change(),
        said.expected(),
        shifted(said.low(), Math.min(0, miss.timeoutShare()), Math.min(0, miss.meanWait())),
        shifted(said.high(), Math.max(0, miss.timeoutShare()), Math.max(0, miss.meanWait())));
  }

  private static Figures shifted(Figures figures, double share, double wait) {
    return new Figures(
        Math.max(0, Math.min(1, figures.timeoutShare() + share)),
        Math.max(0, figures.meanWait() + wait));
  }

  private double shortWait() {
    return Math.max(SHORT_WAIT, (double) demand.pool.holds().median());
  }

  private static String mismatch(Figures replayed) {
    return "Replayed with no change, the log gives "
        + Words.number(100 * replayed.timeoutShare())
        + "% timeouts and a mean wait of "
        + Words.duration(replayed.meanWait())
        + ", which is not what was recorded. Something that is not simulated caused the waits,"
        + " such as slow connects, a limit on the queue, a pause or lost lines."
        + " Run leaselens analyze on the log.";
  }

  private List<Change> usualChanges() {
    List<Change> changes = new ArrayList<>();
    OTHER_SIZES.stream()
        .mapToInt(factor -> (int) Math.ceil(capacity * factor))
        .filter(size -> size != capacity)
        .distinct()
        .forEach(size -> changes.add(new Change(size, 0, 1, null)));
    double least = WORTH_FIXING * (double) demand.pool.slotTime(0, source.end());
    demand.sites.stream()
        .filter(it -> !it.name.isEmpty() && it.idle >= least && it.lastAsked > source.startUpEnd())
        .max(Comparator.comparingDouble(site -> site.idle))
        .ifPresent(site -> changes.add(new Change(0, 0, 1, site.name)));
    return changes;
  }

  private Headroom headroom(Prediction unchanged) {
    List<Double> loads = new ArrayList<>();
    parallel.map(
        List.of(Outlook.EXPECTED, Outlook.WORST),
        it -> mostLoad(it, it == Outlook.WORST ? unchanged.high() : unchanged.expected()),
        loads::add);
    return new Headroom(loads.get(0), Collections.min(loads), Collections.max(LOADS));
  }

  /** The largest that the pool keeps up with, by bisection. */
  private double mostLoad(Outlook outlook, Figures unchanged) {
    int good = keepsUp(unchanged) ? LOADS.indexOf(1.0) : 0;
    int bad = keepsUp(unchanged) ? LOADS.size() : LOADS.indexOf(1.0);
    while (bad - good > 1) {
      int middle = (good + bad) / 2;
      Change change = new Change(0, 0, LOADS.get(middle), null);
      List<Setting> runs = settings(change, outlook, loop.isClosed(), fewSeeds);
      if (keepsUp(mean(Simulation.run(demand, runs)))) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    return LOADS.get(good);
  }

  private boolean keepsUp(Figures figures) {
    return figures.timeoutShare() <= FEW_TIMEOUTS && figures.meanWait() <= shortWait();
  }

  /** All at once, as a long log has too few runs for one change to keep the cores busy. */
  private List<Prediction> predict(List<Change> changes) {
    List<Setting> settings = new ArrayList<>();
    for (Change change : changes) {
      settings.addAll(settings(change, Outlook.EXPECTED, loop.isClosed(), seeds));
      settings.addAll(settings(change, Outlook.BEST, loop.isClosed(), fewSeeds));
      settings.addAll(settings(change, Outlook.WORST, loop.isClosed(), fewSeeds));
      if (!loop.isSure() && !change.equals(Change.NONE)) {
        settings.addAll(settings(change, Outlook.EXPECTED, !loop.isClosed(), fewSeeds));
      }
    }
    int atOnce = Math.min(SIDE_BY_SIDE, (settings.size() - 1) / parallel.threads() + 1);
    List<Figures> runs = new ArrayList<>();
    parallel.map(cut(settings, atOnce), some -> Simulation.run(demand, some), runs::addAll);
    Iterator<List<Figures>> byChange =
        cut(runs, runs.size() / Math.max(1, changes.size())).iterator();
    return changes.stream().map(change -> prediction(change, byChange.next())).toList();
  }

  private Prediction prediction(Change change, List<Figures> runs) {
    var shares = runs.stream().mapToDouble(Figures::timeoutShare).summaryStatistics();
    var waits = runs.stream().mapToDouble(Figures::meanWait).summaryStatistics();
    return new Prediction(
        change,
        mean(runs.subList(0, seeds)),
        new Figures(shares.getMin(), waits.getMin()),
        new Figures(shares.getMax(), waits.getMax()));
  }

  private static List<Setting> settings(Change change, Outlook outlook, boolean closed, int seeds) {
    return IntStream.range(0, seeds)
        .mapToObj(seed -> new Setting(change, outlook, closed, seed))
        .toList();
  }

  private static <T> List<List<T>> cut(List<T> all, int size) {
    return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + size)))
        .toList();
  }

  private static Figures mean(List<Figures> runs) {
    return new Figures(
        runs.stream().mapToDouble(Figures::timeoutShare).average().orElseThrow(),
        runs.stream().mapToDouble(Figures::meanWait).average().orElseThrow());
  }
}
