package dev.leaselens.fact;

import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Observation.What;

/** How much of one kind of note there was. */
final class NoteSum {
  private static final Observation NONE =
      new Observation(What.MESSAGE, 0, 0, -1, 0, Double.NaN, null, null);

  double count;
  double total;
  double largest;

  /** Its overlap with the stalled time. */
  double time;

  /** With no note, one of a negative length that has no value, site or detail. */
  Observation longest = NONE;

  void add(Observation note, boolean firstSlice) {
    count += firstSlice ? 1 : 0;
    total += firstSlice ? note.value() : 0;
    largest = Math.max(largest, note.value());
    longest = note.length() > longest.length() ? note : longest;
  }

  NoteSum addAll(NoteSum other) {
    count += other.count;
    total += other.total;
    time += other.time;
    largest = Math.max(largest, other.largest);
    longest = other.longest.length() > longest.length() ? other.longest : longest;
    return this;
  }

  double mean() {
    return total / count;
  }

  Example example() {
    return new Example(longest.length(), longest.from(), longest.line(), longest.line());
  }

  Reading detail() {
    return Reading.text(longest.detail());
  }
}
