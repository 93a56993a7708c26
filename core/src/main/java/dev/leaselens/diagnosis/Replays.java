package dev.leaselens.diagnosis;

import dev.leaselens.api.BadInputException;
import dev.leaselens.api.Replay;
import dev.leaselens.api.Scope;
import dev.leaselens.ledger.Ledger;
import dev.leaselens.replay.Replayer;
import dev.leaselens.rule.Names;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Replays the sources one after the other, and refuses a question that matches nothing. */
final class Replays {
  private Replays() {}

  static List<Replay.Pool> of(Ledger ledger, Replay.Change change, Scope scope, int threads) {
    List<String> names = ledger.names();
    Results.check("source", scope.sources(), names);
    Replayer replayer = new Replayer(change, scope, threads);
    Set<String> ids = new TreeSet<>();
    for (String name : names.stream().filter(scope::hasSource).toList()) {
      var source = ledger.source(name);
      source.pools().forEach(pool -> ids.add(pool.id()));
      replayer.replay(source, names.size());
    }
    Results.check("pool", scope.pools(), ids);
    if (replayer.pools.isEmpty()) {
      throw new BadInputException("the input has no checkouts to replay");
    }
    String fix = change.fix();
    Set<String> sites = replayer.sites;
    if (fix != null && sites.stream().noneMatch(site -> site.contains(fix))) {
      throw new BadInputException(
          sites.isEmpty() ? "--fix: the input names no sites" : Names.unknown("site", fix, sites));
    }
    return replayer.pools;
  }
}
