package dev.leaselens.fact;

import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Site;
import dev.leaselens.incident.Thresholds;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the facts of one site of one pool are measured on. Hazards are judged by these. */
public final class SiteData extends Facts {
  private static final int MOST_SITES = 2000;

  /** A request's end and the pool's answer are often stamped one such part of a hold apart. */
  private static final int MOMENT = 10;

  private record Key(int pool, @Nullable String site) {}

  final @Nullable String site;
  private final Map<What, NoteSum> notes = new EnumMap<>(What.class);

  /** Leases that were out far longer than any that came back, when the log or the pool ended. */
  final NoteSum neverReturned = new NoteSum();

  /** How many such leases all sites of its pool have. */
  int lostInPool;

  private final LongSummaryStatistics grants = new LongSummaryStatistics();

  private SiteData(Source source, Pool pool, @Nullable String site) {
    super(source, pool);
    this.site = site;
  }

  /** Every site that held a lease or shows a danger, with the dangers of that range. */
  public static List<SiteData> of(Source source, Thresholds thresholds, long from, long to) {
    Map<Key, SiteData> sites = new LinkedHashMap<>();
    Function<Key, SiteData> create =
        key -> new SiteData(source, source.pools().get(key.pool), key.site);
    for (Observation note : source.observations().around(from, to)) {
      if (note.from() <= to && note.to() >= from && isDanger(note, source, thresholds)) {
        Key key = new Key(note.pool(), note.site());
        boolean fits = sites.size() < MOST_SITES || sites.containsKey(key);
        sites.computeIfAbsent(fits ? key : new Key(note.pool(), null), create).add(note);
      }
    }
    for (Pool pool : source.pools()) {
      pool.sitesWithReturns()
          .forEach(site -> sites.computeIfAbsent(new Key(pool.index(), site), create));
    }
    int[] lost = new int[source.pools().size()];
    sites.forEach((key, site) -> lost[key.pool] += (int) site.neverReturned.count);
    sites.forEach((key, site) -> site.lostInPool = lost[key.pool]);
    return List.copyOf(sites.values());
  }

  private static boolean isDanger(Observation note, Source source, Thresholds thresholds) {
    Pool pool = source.pools().get(note.pool());
    long stall = thresholds.forWait(note.pool());
    return switch (note.what()) {
      // A lease returned a moment after its request ended was merely tidied up after.
      case OUTLIVED -> note.length() > stall;
      case STILL_OUT, CLOSED_AT_SHUTDOWN ->
          !source.coverage().showsOnlyFailures()
              && note.length()
                  > Math.max(stall, note.value() > 0 ? 0 : pool.returns(note.site()).longest());
      // A migration takes two connections, once, before there is anyone to compete with.
      case NESTED -> note.from() > source.startUpEnd();
      case LATE_ANSWER -> note.length() > pool.holds().usual() / MOMENT;
      case OVER_BUDGET -> true;
      default -> false;
    };
  }

  private void add(Observation note) {
    notes(note.what()).add(note, true);
    if (note.what() == What.STILL_OUT || note.what() == What.CLOSED_AT_SHUTDOWN) {
      neverReturned.add(note, true);
      grants.accept(note.from());
    }
  }

  NoteSum notes(What what) {
    return notes.computeIfAbsent(what, unused -> new NoteSum());
  }

  double grantSpread() {
    return (double) (grants.getMax() - grants.getMin());
  }

  public @Nullable Site site() {
    return site == null ? null : Site.of(site);
  }

  int capacity() {
    return pool.configAt(source.end()).capacity();
  }

  @Override
  public Reading get(String id) {
    return measure(requireNonNull(Catalog.OF_SITES.get(id)), this);
  }

  @Override
  public boolean has(Capability capability) {
    return capability == Capability.CAPACITY ? capacity() > 0 : capability.isIn(source);
  }
}
