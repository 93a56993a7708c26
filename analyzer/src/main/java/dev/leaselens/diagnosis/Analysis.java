package dev.leaselens.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.BadInputException;
import dev.leaselens.event.Gap;
import dev.leaselens.ledger.Ledger;
import dev.leaselens.read.EventLogs;
import dev.leaselens.read.Inputs;
import dev.leaselens.read.ReadOptions;
import dev.leaselens.rule.Rule;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The way from inputs to a diagnosis: read once into a ledger, and judge afterwards. */
public final class Analysis implements AutoCloseable {
  private final Inputs inputs;
  private final ReadOptions options;
  private final long stallAfter;
  private final @Nullable String request;
  private @Nullable Ledger ledger;

  private List<Gap> gaps = List.of();

  private Analysis(Inputs inputs, ReadOptions options, long stallAfter, @Nullable String request) {
    this.inputs = inputs;
    this.options = options;
    this.stallAfter = stallAfter;
    this.request = request;
  }

  /**
   * Reads the inputs.
   *
   * @param stallAfter in nanoseconds; zero for the defaults
   * @param request the one request to follow, if any
   */
  public static Analysis read(
      Inputs inputs, ReadOptions options, long stallAfter, @Nullable String request) {
    Analysis analysis = new Analysis(inputs, options, stallAfter, request);
    try {
      analysis.gaps = analysis.read();
      return analysis;
    } catch (RuntimeException e) {
      analysis.close();
      throw e;
    }
  }

  /** The diagnosis reads from the ledger, so it is good until this is closed. */
  public Diagnosis judge(List<Rule> rules, Scope scope) {
    return new Diagnosis(
        requireNonNull(ledger), gaps, new Question(rules, stallAfter, scope, request));
  }

  private List<Gap> read() {
    EventLogs logs = new EventLogs(inputs, options);
    List<Gap> found =
        logs.unread().isEmpty()
            ? logs.read(this::freshLedger)
            : OtherInputs.read(logs, options, this::freshLedger);
    if (ledger == null || ledger.sources().isEmpty()) {
      StringJoiner why = new StringJoiner("\n", "no input has an event that can be used\n", "");
      for (Gap gap : found) {
        why.add("  " + gap.text());
      }
      throw new BadInputException(why.toString().strip());
    }
    return found;
  }

  private Ledger freshLedger() {
    close();
    ledger = new Ledger(inputs.lines(), stallAfter, request);
    return ledger;
  }

  @Override
  public void close() {
    if (ledger != null) {
      ledger.close();
    }
  }
}
