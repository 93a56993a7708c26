package dev.leaselens.ledger;

import static dev.leaselens.event.Majority.isMost;

import dev.leaselens.api.SlotState;
import dev.leaselens.ledger.Interruption.Why;
import dev.leaselens.store.Sorted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The stretches in which a source did or showed nothing. They never overlap. */
public final class Interruptions {
  private final Coverage coverage;

  /** The longest so far, with the shortest of them first. */
  private final PriorityQueue<Interruption> found =
      new PriorityQueue<>(Comparator.comparingLong(Interruption::length));

  private final List<Interruption> inOrder = new ArrayList<>();

  /** When the latest run of lost lines ended. */
  long lostUntil = Long.MIN_VALUE;

  Interruptions(Coverage coverage) {
    this.coverage = coverage;
  }

  void add(Why why, long from, long to, long line) {
    // A log that has only failures is silent whenever all is well.
    if (to > from && (why == Why.PAUSE || !coverage.showsOnlyFailures())) {
      lostUntil = why == Why.LOST ? to : lostUntil;
      found.add(new Interruption(why, from, to, line));
      if (!coverage.hasRoom(Limit.INTERRUPTIONS, found.size() - 1)) {
        found.remove();
      }
    }
  }

  void finish() {
    long free = Long.MIN_VALUE;
    for (Interruption each :
        found.stream().sorted(Comparator.comparingLong(Interruption::from)).toList()) {
      Interruption last = inOrder.isEmpty() ? null : inOrder.get(inOrder.size() - 1);
      if (each.why() == Why.PAUSE && last != null && last.why() != Why.PAUSE) {
        // What the process says of itself outranks lost lines or a silence around it.
        inOrder.remove(inOrder.size() - 1);
        keep(last, last.from(), Math.min(last.to(), each.from()));
        keep(each, Math.max(last.from(), each.from()), each.to());
        keep(last, Math.max(last.from(), each.to()), last.to());
        free = Math.max(free, each.to());
      } else if (each.to() > free && (each.why() == Why.PAUSE || !isExplainedByAPause(each))) {
        keep(each, Math.max(free, each.from()), each.to());
        free = each.to();
      }
    }
  }

  private void keep(Interruption whole, long from, long to) {
    if (to > from) {
      inOrder.add(new Interruption(whole.why(), from, to, whole.line()));
    }
  }

  /** A pause is told after the fact, and then explains the silence that it caused. */
  private boolean isExplainedByAPause(Interruption silence) {
    return found.stream()
        .filter(each -> each.why() == Why.PAUSE)
        .anyMatch(pause -> isMost(pause.overlap(silence.from(), silence.to()), silence.length()));
  }

  public List<Interruption> all() {
    return inOrder;
  }

  /** Those that overlap the range, in order. */
  public List<Interruption> within(long from, long to) {
    if (inOrder.isEmpty()) {
      return List.of();
    }
    int first = Sorted.firstFrom(inOrder, Interruption::to, from + 1);
    return inOrder.subList(
        first, Math.max(first, Sorted.firstFrom(inOrder, Interruption::from, to)));
  }

  /** Cuts them out of a segment, so that their time is blamed on no lease. */
  void overlay(Segment segment, List<Segment> into) {
    long from = segment.from();
    for (Interruption each : within(from, segment.to())) {
      if (each.why() != Why.LULL) {
        if (each.from() > from) {
          into.add(segment.part(segment.state(), from, each.from()));
        }
        long to = Math.min(each.to(), segment.to());
        SlotState state = each.why() == Why.PAUSE ? SlotState.PAUSED : SlotState.UNKNOWN;
        into.add(segment.part(state, Math.max(from, each.from()), to));
        from = to;
      }
    }
    if (from < segment.to()) {
      into.add(segment.part(segment.state(), from, segment.to()));
    }
  }
}
