package dev.leaselens.ledger;

import static java.util.Objects.requireNonNull;

import dev.leaselens.event.BadInputException;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventSink;
import dev.leaselens.event.Lines;
import dev.leaselens.event.Words;
import dev.leaselens.store.Spill;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The records of all sources, and the limits that they share. */
public final class Ledger implements EventSink.Factory, AutoCloseable {
  /** Attempts, checkouts and leases open at one time, over all sources. */
  public static final int MOST_IN_FLIGHT = 200_000;

  public static final int MOST_STEPS = 10_000;
  private static final int LINGERING = 2048;

  private final Spill spill = new Spill();
  private final Map<String, Source> sources = new TreeMap<>();
  private final List<Step> steps = new ArrayList<>();
  private final Lines lines;
  private final long stallAfter;
  private final @Nullable String watched;
  private int inFlight;
  private int shareOfLingering;

  /**
   * @param stallAfter the user's stall threshold in nanoseconds, or zero
   * @param watched the request whose events are to be kept, if any
   */
  public Ledger(Lines lines, long stallAfter, @Nullable String watched) {
    this.lines = lines;
    this.stallAfter = stallAfter;
    this.watched = watched;
  }

  @Override
  public EventSink open(String name, boolean wallClockOnly) {
    Source source = new Source(name, wallClockOnly, spill);
    sources.put(name, source);
    shareOfLingering = Math.max(16, LINGERING / sources.size());
    return new SourceLedger(source, this);
  }

  /** In the order of their names. */
  public List<Source> sources() {
    return List.copyOf(sources.values());
  }

  public Source source(String name) {
    return requireNonNull(sources.get(name));
  }

  int sourceCount() {
    return sources.size();
  }

  public Lines lines() {
    return lines;
  }

  public Spill spill() {
    return spill;
  }

  /** The watched request's events. */
  public List<Step> steps() {
    return steps;
  }

  void watch(Source source, Event event, long now, LeaseBook leases) {
    if (watched == null || steps.size() == MOST_STEPS) {
      return;
    }
    OpenLease lease = event.request == null ? leases.find(event.lease) : null;
    if (watched.equals(lease != null ? lease.request : event.request)) {
      steps.add(
          new Step(source.name(), now, lease != null ? lease.attemptNumber : event.attempt, event));
    }
  }

  /** How many finished attempts one source keeps in case more of their events come. */
  int shareOfLingering() {
    return shareOfLingering;
  }

  /** No shorter wait can turn out to be a stall, so its blockers need not be kept. */
  long shortestStall(Pool pool) {
    return stallAfter > 0 ? stallAfter / 10 : pool.holds.lowestSoFar() / 10;
  }

  void entered(Event event) {
    inFlight++;
    checkRoomFor(0, event);
  }

  void checkRoomFor(int connects, Event event) {
    if (inFlight + connects > MOST_IN_FLIGHT) {
      throw new BadInputException(
          lines.resolve(event.at)
              + ": more than "
              + Words.number(MOST_IN_FLIGHT)
              + " attempts, checkouts, connects and leases are in flight at once, which is the limit."
              + " Does the writer record how they end?");
    }
  }

  void left() {
    inFlight--;
  }

  @Override
  public void close() {
    spill.close();
  }
}
