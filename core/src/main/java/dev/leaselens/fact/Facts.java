package dev.leaselens.fact;

import dev.leaselens.api.Cite;
import dev.leaselens.api.Culprit;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.profile.Holding;
import java.util.List;

/** The facts of one subject in one pool: an incident, an incident with its culprit, or a site. */
public abstract class Facts {
  final Source source;
  public final Pool pool;

  Facts(Source source, Pool pool) {
    this.source = source;
    this.pool = pool;
  }

  public abstract Reading get(String id);

  public abstract boolean has(Capability capability);

  /** These, and the facts of the first culprit in that way. */
  public Facts blaming(Holding way) {
    return this;
  }

  /** The sites by what they added, once {@link #blaming} has named a way. */
  public List<Culprit> culprits() {
    return List.of();
  }

  /** What a claim of absence cites: the stall that it is about. */
  public List<Cite> cites() {
    return List.of();
  }

  /** NaN if it is unknown. */
  public double value(String id) {
    return get(id).value();
  }

  /** What to record for it, after a space; nothing if the log has such events already. */
  public String advice(Capability capability) {
    return capability.advice(source.coverage());
  }

  static <S extends Facts> Reading measure(Fact<S> fact, S subject) {
    for (Capability need : fact.needs()) {
      if (!subject.has(need)) {
        return new Reading.Unknown(need);
      }
    }
    return fact.measure().apply(subject);
  }

  Reading cited(double value, Example example) {
    return Reading.of(value, () -> example.cites(source));
  }

  Reading cited(double value, NoteSum notes) {
    return cited(value, notes.example());
  }
}
