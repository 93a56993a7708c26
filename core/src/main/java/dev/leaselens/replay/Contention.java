package dev.leaselens.replay;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Learns whether a site's statements take longer when more statements run beside them. */
final class Contention {
  /** So many leases show how the database behaves at a concurrency. */
  private static final int ENOUGH = 20;

  /** A curve must explain this many times what noise would; chance does so far below 1 in 1,000. */
  private static final double SIGNIFICANT = 20;

  /** A curve that fits leaves at most this part of the differences unexplained, beside noise. */
  private static final double UNEXPLAINED = 0.1;

  /** Chance adds about one noise to a misfit for each level, and seldom this many. */
  private static final int NOISE_A_LEVEL = 2;

  /** Less growth than this comes from a busier client as well, and says nothing of a limit. */
  private static final double LEAST_GROWTH = 1.3;

  /** Slopes are tried in so many steps, up to that of a queue, whose throughput is flat. */
  private static final int SLOPES = 10;

  /** What a site's statements queue behind. */
  enum Basis {
    /** Each other, as on a hot row. */
    SITE_STATEMENTS,
    /** All statements, as in a database that is at its limit. */
    ALL_STATEMENTS,
    /** The site's whole leases, as for a lock that is kept while its holder is idle. */
    SITE_LEASES;

    int of(Running.Count count) {
      return switch (this) {
        case SITE_STATEMENTS -> count.siteStatements();
        case ALL_STATEMENTS -> count.allStatements();
        case SITE_LEASES -> count.siteLeases();
      };
    }
  }

  /** How far a curve can be trusted. Slow statements also make more of them run at once. */
  enum Trust {
    /** Statements were slower when more ran, but not as in a queue. */
    DOUBTFUL,
    /** It fits, but the log has few leases between the calm and the worst. */
    LIKELY,
    SURE
  }

  /**
   * Up to the knee, statements take their usual time. Each further one adds the slope to that.
   *
   * @param gain how much of the differences between the leases it explains
   */
  record Curve(Basis basis, int knee, double slope, Trust trust, double gain) {
    /** The part of a sure curve's effect that the best case keeps. */
    private static final double AT_BEST = 0.85;

    /** How many times as long a recorded statement takes at another concurrency. */
    double factor(Running.Count recorded, Running.Count now, Outlook outlook) {
      double factor = at(now) / at(recorded);
      double doubted = trust == Trust.SURE ? Math.pow(factor, AT_BEST) : 1;
      return switch (outlook) {
        case BEST -> Math.min(factor, doubted);
        case EXPECTED -> trust == Trust.DOUBTFUL ? 1 : factor;
        case WORST -> Math.max(factor, doubted);
      };
    }

    private double at(Running.Count running) {
      return stretch(basis.of(running), knee, slope);
    }
  }

  /** The times of the leases that started at one concurrency. */
  private static final class Level {
    long count;
    double sum;
    double squares;
  }

  private final Basis basis;
  private final List<Level> levels = new ArrayList<>();

  Contention(Basis basis) {
    this.basis = basis;
  }

  void add(Running.Count running, double time) {
    int concurrency = basis.of(running);
    while (levels.size() <= concurrency) {
      levels.add(new Level());
    }
    Level level = levels.get(concurrency);
    level.count++;
    level.sum += time;
    level.squares += time * time;
  }

  /** The highest concurrency that enough leases reached. */
  int mostSeen() {
    long count = 0;
    for (int n = levels.size() - 1; n > 1; n--) {
      count += levels.get(n).count;
      if (count >= ENOUGH) {
        return n;
      }
    }
    return 1;
  }

  /** Null if the log shows no slowdown. */
  @Nullable Curve fit() {
    int most = mostSeen();
    double flat = misfit(1, 0);
    double least = flat;
    int knee = 1;
    double slope = 0;
    for (int k = 1; k < most; k += 1 + k / SLOPES) {
      for (int step = 1; step <= SLOPES; step++) {
        double tried = (double) step / SLOPES / k;
        double misfit = misfit(k, tried);
        if (misfit < least) {
          least = misfit;
          knee = k;
          slope = tried;
        }
      }
    }
    double noise = noise();
    if (stretch(most, knee, slope) < LEAST_GROWTH || flat - least < SIGNIFICANT * noise) {
      return null;
    }
    long between = levels.subList(knee + 1, most).stream().mapToLong(level -> level.count).sum();
    boolean fits = least <= UNEXPLAINED * flat + NOISE_A_LEVEL * most * noise;
    Trust trust = !fits ? Trust.DOUBTFUL : between < ENOUGH ? Trust.LIKELY : Trust.SURE;
    return new Curve(basis, knee, slope, trust, flat - least);
  }

  private static double stretch(int concurrency, int knee, double slope) {
    return 1 + slope * Math.max(0, concurrency - knee);
  }

  /** The gamma deviance of the levels' means from a curve, which weighs errors by their ratio. */
  private double misfit(int knee, double slope) {
    double work = 0;
    double count = 0;
    double logs = 0;
    for (int n = 1; n < levels.size(); n++) {
      Level level = levels.get(n);
      if (level.count > 0) {
        double alone = level.sum / stretch(n, knee, slope);
        work += alone;
        count += (double) level.count;
        logs += (double) level.count * Math.log(alone / (double) level.count);
      }
    }
    return 2 * (count * Math.log(work / count) - logs);
  }

  /** The squared coefficient of variation within the levels: what chance adds to a misfit. */
  private double noise() {
    double sum = 0;
    double count = 0;
    for (Level level : levels) {
      double n = (double) level.count;
      sum += n == 0 ? 0 : n * (n * level.squares / (level.sum * level.sum) - 1);
      count += n;
    }
    return sum / count;
  }
}
