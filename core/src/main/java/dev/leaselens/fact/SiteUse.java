package dev.leaselens.fact;

import dev.leaselens.profile.Holding;
import dev.leaselens.profile.SiteBaseline;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The slot time that one site's leases took in some slices, by what they did and by statement. */
final class SiteUse {
  private static final int MOST_STATEMENTS = 16;

  /** Slot time by {@link Holding}. */
  private final double[] time = new double[Holding.COUNT];

  /** The part of it taken by leases that are long by any standard. */
  private final double[] overlong = new double[Holding.COUNT];

  /** What the same leases take at their best; zero if the site has no baseline. */
  private final double[] expected = new double[Holding.COUNT];

  final Map<@Nullable String, double[]> bySql = new LinkedHashMap<>();
  private final Map<Holding, Example> examples = new EnumMap<>(Holding.class);

  /** Each lease counts by the share of it that lies in the slices, so edges cause no bias. */
  double leases;

  /** Its leases that never came back: granted in these slices, and out already as they began. */
  int lostSince;

  int lostBefore;

  /** The slot time of its loops × their statements, and of leases side by side × their number. */
  double statementTime;

  double siblingTime;
  int widest;

  void add(Holding holding, @Nullable String sql, double nanos, boolean isOverlong) {
    time[holding.ordinal()] += nanos;
    overlong[holding.ordinal()] += isOverlong ? nanos : 0;
    statement(sql)[holding.ordinal()] += nanos;
  }

  void count(double share, @Nullable SiteBaseline baseline) {
    leases += share;
    if (baseline != null) {
      addTo(expected, baseline.perLease(), share);
    }
  }

  /**
   * When full, the lightest statement makes way and leaves the newcomer its weight ("space
   * saving"), so that a heavy one is kept though it comes late and in small parts.
   */
  private double[] statement(@Nullable String sql) {
    double[] times = bySql.get(sql);
    if (times == null) {
      times = new double[Holding.COUNT];
      if (bySql.size() == MOST_STATEMENTS) {
        int any = Holding.ANY.ordinal();
        double[] least =
            Collections.min(bySql.values(), Comparator.comparingDouble(each -> each[any]));
        bySql.values().remove(least);
        times[any] = least[any];
      }
      bySql.put(sql, times);
    }
    return times;
  }

  double in(Holding holding) {
    return time[holding.ordinal()];
  }

  double overlong(Holding holding) {
    return overlong[holding.ordinal()];
  }

  double expected(Holding holding) {
    return expected[holding.ordinal()];
  }

  double hold() {
    return in(Holding.ANY) / leases;
  }

  double loopStatements() {
    return statementTime / in(Holding.CHATTY);
  }

  double width() {
    return siblingTime / in(Holding.FAN_OUT);
  }

  Example example(Holding holding) {
    return examples.getOrDefault(holding, Example.NONE);
  }

  void offer(Holding holding, Example example) {
    examples.put(holding, example(holding).orLonger(example));
  }

  void addAll(SiteUse other) {
    addTo(time, other.time, 1);
    addTo(overlong, other.overlong, 1);
    addTo(expected, other.expected, 1);
    other.bySql.forEach((sql, times) -> addTo(statement(sql), times, 1));
    other.examples.forEach(this::offer);
    lostSince += other.lostSince;
    leases += other.leases;
    statementTime += other.statementTime;
    siblingTime += other.siblingTime;
    widest = Math.max(widest, other.widest);
  }

  private static void addTo(double[] sums, double[] more, double share) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += share * more[i];
    }
  }
}
