package dev.leaselens.usage;

import static java.util.Comparator.comparingLong;

import dev.leaselens.api.Usage;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.LeaseSums;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.PoolUse;
import dev.leaselens.ledger.SiteRoute;
import dev.leaselens.ledger.Source;
import dev.leaselens.store.Distribution;
import dev.leaselens.store.RecordStore;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Makes values of the ledger's sums of who used each pool. */
public record Usages(PoolUse use, List<Usage.Stack> stacks, boolean seesSql) {
  /** Limits on the value, of which a fleet has thousands. */
  private static final int MOST_LISTED = 30;

  private static final int MOST_STACKS = 150;

  /**
   * Of the pools that were used in that range. None from logs and spans, which show only some
   * leases.
   */
  public static List<Usage> of(Source source, long since, long until) {
    if (source.coverage().isReconstructed()) {
      return List.of();
    }
    long from = Math.max(0, since);
    long to = Math.min(until, source.end());
    boolean seesSql = source.coverage().seesAllSql();
    List<PoolUse> uses = uses(source, from, to);
    List<Stacks> stacks = uses.stream().map(use -> new Stacks(use, seesSql)).toList();
    HolderFrames frames = new HolderFrames(source);
    RecordStore.Ranges toCorrect =
        (first, last) ->
            !frames.times.subSet(first, true, last, true).isEmpty()
                || source.interruptions().within(first, last).stream()
                    .anyMatch(each -> each.why() != Interruption.Why.LULL);
    for (Lease lease : source.leasesAsRecorded().around(toCorrect)) {
      if (toCorrect.touches(lease.start(), lease.end())) {
        stacks.get(lease.pool()).correct(lease, source.settled(lease), frames);
      }
    }
    List<Usage> used = new ArrayList<>();
    for (Pool pool : source.pools()) {
      var sums = new Usages(uses.get(pool.index()), stacks.get(pool.index()).all(), seesSql);
      used.add(sums.value(source, pool, from, to));
    }
    return used.stream().filter(usage -> usage.checkouts() > 0 || usage.slotNanos() > 0).toList();
  }

  /** The ledger has summed the whole log. A part of it is summed anew. */
  private static List<PoolUse> uses(Source source, long from, long to) {
    if (from == 0 && to == source.end()) {
      return source.pools().stream().map(Pool::use).toList();
    }
    List<PoolUse> uses = source.pools().stream().map(pool -> new PoolUse(from, to)).toList();
    source.waits().around(from, to).forEach(wait -> uses.get(wait.pool()).add(wait));
    source.leasesAsRecorded().around(from, to).forEach(each -> uses.get(each.pool()).add(each));
    return uses;
  }

  private Usage value(Source source, Pool pool, long from, long to) {
    LeaseSums all = new LeaseSums();
    use.callers().forEach(caller -> all.addAll(caller.sums()));
    return new Usage(
        source.name(),
        pool.id(),
        pool.configAt(to).capacity(),
        use.waits().count(),
        use.failed(),
        pool.peakLeases(),
        (double) all.slotNanos() / (double) Math.max(1, to - from),
        all.slotNanos(),
        percentiles(use.waits()),
        percentiles(all.holds()),
        ranked(SiteRoute::site),
        ranked(SiteRoute::route),
        seesSql ? statements() : List.of(),
        largest(stacks, Usage.Stack::slotNanos, MOST_STACKS));
  }

  private List<Usage.Caller> ranked(Function<SiteRoute, @Nullable String> nameOf) {
    Map<@Nullable String, LeaseSums> groups = new LinkedHashMap<>();
    use.addTo(groups, nameOf);
    Map<@Nullable String, Long> idle = new HashMap<>();
    for (Usage.Stack stack : stacks) {
      idle.merge(nameOf.apply(new SiteRoute(stack.site(), stack.route())), idle(stack), Long::sum);
    }
    List<Usage.Caller> named = new ArrayList<>();
    groups.forEach(
        (name, sums) ->
            named.add(
                new Usage.Caller(
                    name,
                    sums.leases(),
                    sums.slotNanos(),
                    seesSql ? idle.getOrDefault(name, 0L) : null,
                    seesSql ? Long.valueOf(sums.statements()) : null,
                    percentiles(sums.holds()))));
    return largest(named, Usage.Caller::slotNanos, MOST_LISTED);
  }

  private List<Usage.Statement> statements() {
    Map<String, Usage.Statement> bySql = new LinkedHashMap<>();
    for (Usage.Stack stack : stacks) {
      String sql = stack.sql();
      if (sql != null) {
        var sum = bySql.getOrDefault(sql, new Usage.Statement(sql, 0, 0));
        long nanos = sum.slotNanos() + stack.slotNanos();
        bySql.put(sql, new Usage.Statement(sql, nanos, sum.idleNanos() + idle(stack)));
      }
    }
    return largest(bySql.values(), Usage.Statement::slotNanos, MOST_LISTED);
  }

  private static long idle(Usage.Stack stack) {
    return Stacks.isIdle(stack.state()) ? stack.slotNanos() : 0;
  }

  private static Usage.@Nullable Percentiles percentiles(Distribution values) {
    return values.count() == 0
        ? null
        : new Usage.Percentiles(values.percentile(50), values.percentile(99), values.max());
  }

  private static <T> List<T> largest(Collection<T> all, ToLongFunction<T> size, int most) {
    return all.stream().sorted(comparingLong(size).reversed()).limit(most).toList();
  }
}
