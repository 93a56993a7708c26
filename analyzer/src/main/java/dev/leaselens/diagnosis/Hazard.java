package dev.leaselens.diagnosis;

import dev.leaselens.event.Words;
import dev.leaselens.incident.Cite;
import dev.leaselens.ledger.Hazards;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import org.jspecify.annotations.Nullable;

/** A danger that the log shows, with or without an incident. */
public record Hazard(
    Hazards.Type type,
    Source source,
    Pool pool,
    @Nullable String site,
    long count,
    String text,
    Cite cite) {
  public String id() {
    return Words.id(type);
  }
}
