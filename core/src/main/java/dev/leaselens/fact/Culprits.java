package dev.leaselens.fact;

import dev.leaselens.api.Cite;
import dev.leaselens.api.Culprit;
import dev.leaselens.api.Site;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.profile.Holding;
import dev.leaselens.profile.SiteBaseline;
import dev.leaselens.profile.StatementBaseline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An incident's sites, ranked by the slot time that they added in one way. It has the facts of the
 * first beside the incident's.
 */
public final class Culprits extends Facts {
  private static final int MOST = 5;

  /** A site with less than this part of the time is not worth a reader's attention. */
  private static final double NOTABLE = 0.02;

  /**
   * Where less than this part of the time was added, the sites are ranked by all that they took.
   */
  private static final double NEXT_TO_NOTHING = 0.1;

  private final IncidentData in;
  private final Holding way;

  /** Most rules are judged without their culprits, so these are found only when asked for. */
  private @Nullable List<Blame> ranked;

  Culprits(IncidentData in, Holding way) {
    super(in.source, in.pool);
    this.in = in;
    // With no sample of the server, statements that waited for a lock are only known as slow ones.
    this.way = way == Holding.LOCK_WAIT && in.all.in(way) == 0 ? Holding.SQL : way;
  }

  @Override
  public Reading get(String id) {
    Fact<Blame> fact = Catalog.OF_CULPRITS.get(id);
    return fact == null ? in.get(id) : first().map(fact.measure()).orElse(Reading.none());
  }

  @Override
  public boolean has(Capability capability) {
    return in.has(capability);
  }

  @Override
  public List<Cite> cites() {
    return in.cites();
  }

  @Override
  public List<Culprit> culprits() {
    return ranked().stream().map(Blame::culprit).toList();
  }

  Optional<Blame> first() {
    return ranked().stream().findFirst();
  }

  private List<Blame> ranked() {
    ranked = ranked != null ? ranked : rank();
    return ranked;
  }

  private List<Blame> rank() {
    boolean byAdded = in.added.in(way) > NEXT_TO_NOTHING * in.added.sum(site -> site.use().in(way));
    Map<@Nullable String, Double> nanos = new LinkedHashMap<>();
    in.added.sites.forEach(
        site -> nanos.put(site.site(), byAdded ? site.in(way) : site.use().in(way)));
    if (way == Holding.TRANSACTION) {
      // An idle transaction answers for the slots of the statements that wait for its lock, too.
      double each = in.added.in(Holding.LOCK_WAIT) / Math.max(1, in.tally.lockSamples().count);
      in.tally
          .notesApart(What.LOCK_BEHIND_IDLE_LEASE)
          .forEach(
              samples -> nanos.merge(samples.longest.site(), each * samples.count, Double::sum));
    }
    double total = nanos.values().stream().mapToDouble(Double::doubleValue).sum();
    List<Blame> most =
        nanos.entrySet().stream()
            .filter(site -> site.getValue() > NOTABLE * total)
            .sorted(Map.Entry.<@Nullable String, Double>comparingByValue().reversed())
            .limit(MOST)
            .map(site -> blame(site.getKey(), site.getValue(), site.getValue() / total))
            .collect(Collectors.toCollection(ArrayList::new));
    // Leases whose grants were lost have no site; their statement shows whose they are.
    if (most.size() > 1
        && most.get(0).culprit().site() == null
        && Objects.equals(most.get(0).culprit().sql(), most.get(1).culprit().sql())) {
      Collections.swap(most, 0, 1);
    }
    return most.isEmpty() ? withoutLeases() : most;
  }

  private Blame blame(@Nullable String site, double nanos, double share) {
    SiteUse use = in.allSites.bySite.getOrDefault(site, new SiteUse());
    Example example = use.example(way);
    if (example.length() < 0 && way == Holding.TRANSACTION) {
      example = in.tally.notes(What.LOCK_BEHIND_IDLE_LEASE, site).example();
    }
    SiteBaseline baseline = in.profile.site(site);
    String sql = heaviestStatement(use);
    Samples stacks = Samples.of(in, site, stacks());
    Culprit culprit =
        new Culprit(
            site == null ? null : Site.of(site),
            sql,
            example.route(),
            example.request(),
            nanos,
            share,
            example.length(),
            use.hold(),
            baseline == null ? Double.NaN : use.expected(Holding.ANY) / use.leases,
            stacks.frames(),
            example.cites(source));
    StatementBaseline usual = in.profile.statement(sql);
    Tally first = in.tallies.get(in.window.first() - in.window.lead());
    return new Blame(
        culprit,
        usual == null ? Double.NaN : usual.mean(),
        baseline == null ? Double.NaN : baseline.slowerFor(in.window.from()),
        use.example(Holding.ANY).nanos(),
        use.lostSince + first.sites.lostBefore(site) + first.standing.lostBefore(site),
        stacks,
        Samples.of(in, site, List.of(What.LOCK_HOLDER)));
  }

  private List<What> stacks() {
    return switch (way) {
      case SQL, LOCK_WAIT -> List.of();
      case TRANSACTION -> List.of(What.STACK_IN_TRANSACTION);
      case IDLE -> List.of(What.STACK);
      default -> List.of(What.STACK, What.STACK_IN_TRANSACTION);
    };
  }

  private @Nullable String heaviestStatement(SiteUse use) {
    return use.bySql.entrySet().stream()
        .filter(statement -> statement.getValue()[way.ordinal()] > 0)
        .max(
            Comparator.comparingDouble(
                statement -> statement.getValue()[way.ordinal()] * weight(statement.getKey())))
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  /** A statement that is as slow as ever counts for little beside one that became slow. */
  private double weight(@Nullable String sql) {
    StatementUse use = way == Holding.SQL ? in.tally.statements.get(sql) : null;
    return use == null ? 1 : Math.max(NEXT_TO_NOTHING, use.added() / use.time);
  }

  /** Where no lease is in sight: the statement that the pool's messages name, or a dump's frame. */
  private List<Blame> withoutLeases() {
    NoteSum running = in.tally.notes(What.MESSAGE_RUNNING_SAME);
    Optional<Culprit> culprit =
        way == Holding.SQL && running.count > 0
            ? Optional.of(
                named(
                    null,
                    running.longest.detail(),
                    running.mean(),
                    running.example().cites(source)))
            : in.dumps.culprit(way).filter(unused -> !in.has(Capability.TRAFFIC));
    double unknown = Double.NaN;
    return culprit.stream()
        .map(it -> new Blame(it, unknown, unknown, unknown, unknown, Samples.NONE, Samples.NONE))
        .toList();
  }

  static Culprit named(@Nullable Site site, @Nullable String sql, double share, List<Cite> cites) {
    return new Culprit(
        site, sql, null, null, 0, share, -1, Double.NaN, Double.NaN, List.of(), cites);
  }
}
