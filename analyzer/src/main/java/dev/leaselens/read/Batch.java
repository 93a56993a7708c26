package dev.leaselens.read;

import dev.leaselens.event.Event;
import dev.leaselens.event.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one stretch of a file gave. Its line numbers count from the stretch's start. */
final class Batch {
  final List<Event> events = new ArrayList<>();
  final Skipped skipped = new Skipped();
  long lines;
  private boolean lostOne;

  void add(Event event, long line, @Nullable String knownFlaw) {
    if (event.kind == Kind.OTHER) {
      skip(Skipped.Why.UNKNOWN_EVENT, line, "");
      // With neither of these it is some other logger's line that has an "event" key.
      if (event.time == Event.ABSENT && (event.seq == Event.ABSENT || event.wall == Event.ABSENT)) {
        return;
      }
    } else {
      String flaw = knownFlaw != null ? knownFlaw : EventFields.flaw(event);
      if (flaw != null) {
        skip(Skipped.Why.UNREADABLE, line, flaw);
        return;
      }
    }
    event.at = line;
    // Where there is a seq, it tells exactly what was lost.
    event.lostBefore = lostOne && event.seq == Event.ABSENT ? 1 : 0;
    lostOne = false;
    events.add(event);
  }

  void skip(Skipped.Why why, long line, String detail) {
    lostOne |= why == Skipped.Why.UNREADABLE;
    skipped.add(why, 1, line, detail);
  }
}
