package dev.leaselens.diagnosis;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.BadInputException;
import dev.leaselens.event.Gap;
import dev.leaselens.ledger.Ledger;
import dev.leaselens.read.EventLogs;
import dev.leaselens.read.Inputs;
import dev.leaselens.read.ReadOptions;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The way from inputs to a diagnosis: read once into a ledger, and judge afterwards. */
public final class Analysis {
  private final Inputs inputs;
  private final ReadOptions options;
  private final long stallAfter;
  private final @Nullable String request;
  private @Nullable Ledger ledger;

  private Analysis(Inputs inputs, ReadOptions options, Question question) {
    this.inputs = inputs;
    this.options = options;
    stallAfter = question.stallAfter();
    request = question.request();
  }

  public static Diagnosis run(Inputs inputs, ReadOptions options, Question question) {
    Analysis analysis = new Analysis(inputs, options, question);
    try {
      List<Gap> gaps = analysis.read();
      return new Diagnosis(requireNonNull(analysis.ledger), gaps, question);
    } catch (RuntimeException e) {
      analysis.dropLedger();
      throw e;
    }
  }

  private List<Gap> read() {
    EventLogs logs = new EventLogs(inputs, options);
    List<Gap> gaps =
        logs.unread().isEmpty()
            ? logs.read(this::freshLedger)
            : OtherInputs.read(logs, options, this::freshLedger);
    if (ledger == null || ledger.sources().isEmpty()) {
      StringJoiner why = new StringJoiner("\n", "no input has an event that can be used\n", "");
      for (Gap gap : gaps) {
        why.add("  " + gap.text());
      }
      throw new BadInputException(why.toString().strip());
    }
    return gaps;
  }

  private Ledger freshLedger() {
    dropLedger();
    ledger = new Ledger(inputs.lines(), stallAfter, request);
    return ledger;
  }

  private void dropLedger() {
    if (ledger != null) {
      ledger.close();
    }
  }
}
