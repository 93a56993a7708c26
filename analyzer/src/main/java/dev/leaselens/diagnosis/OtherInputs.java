package dev.leaselens.diagnosis;

import dev.leaselens.event.EventSink;
import dev.leaselens.event.Gap;
import dev.leaselens.join.Join;
import dev.leaselens.join.SlowLogCheck;
import dev.leaselens.join.Testimony;
import dev.leaselens.ledger.Ledger;
import dev.leaselens.read.EventLogs;
import dev.leaselens.read.ReadOptions;
import dev.leaselens.store.Spill;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads event logs together with inputs of other kinds. A plain event log never loads this. */
final class OtherInputs implements Join.Target {
  private final Supplier<Ledger> freshLedger;
  private Ledger ledger;

  private OtherInputs(Supplier<Ledger> freshLedger) {
    this.freshLedger = freshLedger;
    ledger = freshLedger.get();
  }

  /** Fills the ledger that the supplier made last, and returns the gaps of all inputs. */
  static List<Gap> read(EventLogs logs, ReadOptions options, Supplier<Ledger> freshLedger) {
    OtherInputs target = new OtherInputs(freshLedger);
    try (Join join = new Join()) {
      join.read(logs, options);
      List<Gap> gaps = new ArrayList<>(logs.read(() -> join.enriching(target.renew())));
      gaps.addAll(join.feed(target, target.ledger.lines()));
      return gaps;
    }
  }

  private Ledger renew() {
    ledger = freshLedger.get();
    return ledger;
  }

  @Override
  public EventSink open(String source, Testimony testimony) {
    EventSink sink = ledger.open(source, true);
    ledger.source(source).coverage().piecedFrom(testimony);
    return sink;
  }

  @Override
  public void attach(String source, SlowLogCheck check) {
    ledger.source(source).coverage().checkedAgainst(check);
  }

  @Override
  public Spill spill() {
    return ledger.spill();
  }
}
