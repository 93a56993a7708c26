package dev.leaselens.usage;

import dev.leaselens.api.SlotState;
import dev.leaselens.api.Usage;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.PoolUse;
import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.SiteRoute;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pool's slot time by route, site, state, statement and holder's frame. */
final class Stacks {
  private record Key(
      SiteRoute caller, SlotState state, @Nullable String sql, @Nullable String frame) {
    Usage.Stack with(long nanos) {
      return new Usage.Stack(caller.route(), caller.site(), state, sql, frame, nanos);
    }
  }

  private final Map<Key, Long> nanos = new LinkedHashMap<>();
  private final PoolUse use;
  private final boolean seesSql;

  Stacks(PoolUse use, boolean seesSql) {
    this.use = use;
    this.seesSql = seesSql;
    for (PoolUse.Caller caller : use.callers()) {
      caller
          .bySql()
          .forEach(
              (sql, times) ->
                  SlotState.ALL.forEach(state -> add(caller, state, sql, null, times.in(state))));
    }
  }

  /** Whether nothing was in flight, and the holder was not waiting for the pool either. */
  static boolean isIdle(SlotState state) {
    return state.isIdle() || state == SlotState.OUTLIVED;
  }

  /** Replaces a lease as it was summed with what the whole log shows of it. */
  void correct(Lease summed, Lease settled, HolderFrames frames) {
    for (Segment segment : summed.segments()) {
      add(summed, segment, null, -1);
    }
    for (Segment segment : settled.segments()) {
      add(summed, segment, isIdle(segment.state()) ? frames.during(segment, settled) : null, 1);
    }
  }

  private void add(Lease lease, Segment segment, @Nullable String frame, int sign) {
    long within = use.within(segment);
    if (within > 0) {
      PoolUse.Caller caller = use.callerOf(lease);
      String sql = caller.bySql().containsKey(segment.sql()) ? segment.sql() : null;
      add(caller, segment.state(), sql, frame, sign * within);
    }
  }

  private void add(
      PoolUse.Caller caller,
      SlotState state,
      @Nullable String sql,
      @Nullable String frame,
      long more) {
    if (more != 0) {
      SlotState known = state.isIdle() && !seesSql ? SlotState.UNOBSERVED : state;
      nanos.merge(new Key(caller.key(), known, sql, frame), more, Long::sum);
    }
  }

  List<Usage.Stack> all() {
    return nanos.entrySet().stream()
        .filter(each -> each.getValue() > 0)
        .map(each -> each.getKey().with(each.getValue()))
        .toList();
  }
}
