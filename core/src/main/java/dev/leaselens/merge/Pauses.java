package dev.leaselens.merge;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Majority;
import java.util.Optional;

/** Finds the pause behind a housekeeper that ran late. */
final class Pauses {
  /** HikariCP's housekeeper runs this often, unless it is set otherwise. */
  private static final long PERIOD = 30_000_000_000L;

  /** It warns after this many periods, so a warning of a shorter delay shows a shorter period. */
  private static final double WARNS_AFTER = 1.5;

  private long last = Event.ABSENT;
  private long silence;
  private long silenceEnd;

  /** Takes the time of everything in the input, and keeps the latest long silence. */
  void see(long time) {
    long gap = last == Event.ABSENT ? Long.MAX_VALUE : time - last;
    // A paste may begin with the warning, and then nothing speaks against the silence before it.
    long remembered = silence == Long.MAX_VALUE ? Alignment.SAME_MOMENT : silence;
    if (gap >= silence || time - silenceEnd > remembered) {
      silence = gap;
      silenceEnd = time;
    }
    last = time;
  }

  /**
   * Empty if the process went on for most of the delay, so that only that thread was starved.
   *
   * @param dense whether every request shows in the input, so that its silence is the pause
   */
  Optional<Event> behind(Event warning, boolean dense) {
    long delta = warning.nanos(Field.DURATION_NS);

    long late = delta - Math.min(PERIOD, (long) (delta / WARNS_AFTER));
    if (Majority.isMost(late - Math.min(silence, late), late) || warning.time - silenceEnd > late) {
      return Optional.empty();
    }
    double length = (double) Math.min(silence, dense ? delta : late);
    return Optional.of(Event.of(Kind.PAUSE, silenceEnd, warning.at).set(Field.DURATION_NS, length));
  }
}
