package dev.leaselens.fact;

import static dev.leaselens.event.ThreadDump.Doing.ADDING;
import static dev.leaselens.event.ThreadDump.Doing.CONNECTING;
import static dev.leaselens.event.ThreadDump.Doing.IN_DRIVER;
import static dev.leaselens.event.ThreadDump.Doing.IN_REQUEST;
import static dev.leaselens.event.ThreadDump.Doing.IN_TRANSACTION;
import static dev.leaselens.event.ThreadDump.Doing.IN_VIEW;
import static dev.leaselens.event.ThreadDump.Doing.TESTING;
import static dev.leaselens.event.ThreadDump.Doing.WAITING;
import static dev.leaselens.event.ThreadDump.Doing.WAITING_AGAIN;
import static dev.leaselens.event.ThreadDump.Doing.WAITING_IN_TASK;
import static java.util.Objects.requireNonNull;

import dev.leaselens.api.Cite;
import dev.leaselens.api.Culprit;
import dev.leaselens.api.Evidence;
import dev.leaselens.api.Site;
import dev.leaselens.event.Kind;
import dev.leaselens.event.ThreadDump;
import dev.leaselens.event.ThreadDump.Doing;
import dev.leaselens.event.ThreadDump.Group;
import dev.leaselens.event.Words;
import dev.leaselens.incident.Window;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Source;
import dev.leaselens.profile.Holding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An incident's thread dumps. The one with most waiters is judged, and compared with another. */
final class Dumps {
  private static final int MOST_SHOWN = 6;

  private final Source source;
  private @Nullable Observation main;
  private ThreadDump dump = new ThreadDump(List.of());

  /** The marks in the dump after the main one or, for the last, in the one before it. */
  private Set<String> marksBeside = Set.of();

  Dumps(IncidentData in) {
    source = in.source;
    Window window = in.window;
    if (!source.coverage().hasSeen(Kind.SNAPSHOT)) {
      return;
    }
    Observation previous = null;
    Observation beside = null;
    for (Observation note : source.observations().around(window.from(), window.to())) {
      if (note.what() == Observation.What.THREAD_DUMP
          && note.pool() == in.pool.index()
          && note.to() >= window.from()
          && note.to() <= window.to()) {
        if (main == null || note.value() > main.value()) {
          main = note;
          beside = previous;
        } else if (main.equals(previous)) {
          beside = note;
        }
        previous = note;
      }
    }
    dump = main == null ? dump : decoded(main);
    if (beside != null) {
      marksBeside =
          decoded(beside).groups().stream()
              .flatMap(group -> group.marks().stream())
              .collect(Collectors.toSet());
    }
  }

  private static ThreadDump decoded(Observation note) {
    return ThreadDump.of(requireNonNull(note.detail()));
  }

  /** Largest first. A thread that is at work between two calls is no sign of trouble. */
  Stream<Group> groups(Doing... kinds) {
    return dump.groups(kinds)
        .filter(
            group ->
                !group.blockedOn().isEmpty()
                    || group.doing() == IN_DRIVER
                    || group.doing() == WAITING_AGAIN);
  }

  /** The threads that seem to have a connection, or to be opening one. */
  int busy() {
    return dump.threads(
        WAITING_AGAIN, CONNECTING, ADDING, TESTING, IN_DRIVER, IN_TRANSACTION, IN_VIEW);
  }

  boolean showsOnlyConnects() {
    return per(busy(), CONNECTING, ADDING).value() == 1;
  }

  /** The largest group that would hold connections in that way, and its part of those threads. */
  Optional<Culprit> culprit(Holding way) {
    Stream<Group> holders =
        switch (way) {
          case TRANSACTION -> groups(IN_TRANSACTION);
          case NESTED -> groups(WAITING_AGAIN);
          case IDLE -> groups(IN_VIEW);
          default -> Stream.empty();
        };
    return holders.findFirst().map(this::culprit);
  }

  private Culprit culprit(Group group) {
    double share = (double) group.threads() / dump.threads(group.doing());
    return Culprits.named(Site.of(group.frame()), null, share, cites(group.at()));
  }

  Reading cited(ToDoubleFunction<ThreadDump> figure) {
    return main == null
        ? Reading.none()
        : Reading.of(figure.applyAsDouble(dump), cites(main.line()));
  }

  /** The threads of those kinds over that number. Unknown if none is seen: a dump may be cut. */
  Reading per(double whole, Doing... kinds) {
    int threads = groups(kinds).mapToInt(Group::threads).sum();
    return groups(kinds)
        .findFirst()
        .map(largest -> Reading.of(threads / whole, cites(largest.at())))
        .orElse(Reading.none());
  }

  /** Every thread that could have a connection, over that number. */
  Reading atWorkPer(double whole) {
    int atWork = dump.threads(Doing.values()) - dump.threads(WAITING, WAITING_IN_TASK);
    return cited(unused -> atWork / whole);
  }

  private List<Cite> cites(long line) {
    return List.of(source.cite(line, requireNonNull(main).to()));
  }

  /** The waiters in one sentence, and then the largest groups of the others. */
  List<Evidence> seen() {
    List<Evidence> seen = new ArrayList<>();
    if (main == null) {
      return seen;
    }
    seen.add(
        dump.groups(WAITING, WAITING_IN_TASK, WAITING_AGAIN)
            .findFirst()
            .map(this::waiters)
            .orElse(new Evidence("No thread in the dump waited for a pool", cites(main.line()))));
    Stream.concat(
            dump.groups(WAITING_AGAIN, CONNECTING, ADDING, TESTING, IN_DRIVER, IN_TRANSACTION),
            // Only the dump can show what became of the leases from before a recorder attached.
            source.coverage().isAttached()
                ? dump.groups(IN_VIEW, IN_REQUEST, Doing.ELSEWHERE)
                : dump.groups(IN_VIEW, IN_REQUEST))
        .filter(this::mayMatter)
        .limit(MOST_SHOWN)
        .forEach(
            group -> seen.add(new Evidence(group.inWords() + still(group), cites(group.at()))));
    seen.add(
        new Evidence(
            dump.threads(WAITING_AGAIN, IN_DRIVER, IN_TRANSACTION) > 0
                ? "A dump does not show who holds a connection. The report assumes that a thread in a transaction or a database call does"
                : "No stack in the dump shows a transaction or a database call. A dump cannot show a leaked connection",
            List.of()));
    return seen;
  }

  /**
   * Every process has lone background threads. They count only if nothing else explains a queue.
   */
  private boolean mayMatter(Group group) {
    return group.doing() != Doing.ELSEWHERE
        || group.threads() > 1
        || (dump.waiting() > 0 && busy() == 0);
  }

  private Evidence waiters(Group largest) {
    return new Evidence(
        "%s waited for a pool, %sin `%s`"
            .formatted(
                Words.count(dump.waiting(), "thread"),
                largest.threads() == dump.waiting()
                    ? ""
                    : Words.number(largest.threads()) + " of them ",
                largest.frame()),
        cites(largest.at()));
  }

  private String still(Group group) {
    long same = group.marks().stream().filter(marksBeside::contains).count();

    String which =
        same == 0
            ? "none"
            : group.threads() > group.marks().size() ? "at least " + same : "" + same;
    return marksBeside.isEmpty()
        ? ""
        : "; " + which + " of them had the same stack in another dump";
  }
}
