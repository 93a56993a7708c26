package dev.leaselens.read;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the latest events so that those slightly out of order can take their places. All
 * sources share its room, so memory does not grow with their number.
 */
final class Window {
  private static final int EVENTS = 1 << 13;

  private final EventSink.Factory sinks;
  private final Runs runs;
  private final Map<String, SourceOrder> sources = new HashMap<>();

  /** Whose event took each place; when its turn comes, that source lets its earliest go. */
  private final @Nullable SourceOrder[] turns = new SourceOrder[EVENTS];

  private int turn;
  private @Nullable SourceOrder latest;

  Window(EventSink.Factory sinks, Runs runs) {
    this.sinks = sinks;
    this.runs = runs;
  }

  /** Returns false if the event comes too late for its place. */
  boolean add(Event event) {
    SourceOrder source = source(requireNonNull(event.source));
    if (!source.add(event)) {
      return false;
    }
    takeTurn(source);
    return true;
  }

  private void takeTurn(@Nullable SourceOrder next) {
    SourceOrder due = turns[turn];
    if (due != next) {
      turns[turn] = next;
    }
    turn = (turn + 1) % EVENTS;
    if (due != null) {
      due.releaseEarliest();
    }
  }

  private SourceOrder source(String name) {
    if (latest == null || !latest.name.equals(name)) {
      latest = sources.get(name);
      if (latest == null) {
        EventSink sink = sinks.open(name, runs.isWallOnly(name));
        latest = new SourceOrder(name, sink, () -> runs.idsRepeat(name));
        sources.put(name, latest);
      }
    }
    return latest;
  }

  void finish() {
    for (int i = 0; i < EVENTS; i++) {
      takeTurn(null);
    }
    for (SourceOrder source : new TreeMap<>(sources).values()) {
      source.finish();
    }
  }
}
