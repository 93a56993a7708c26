package dev.leaselens.fact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.leaselens.api.Cite;
import dev.leaselens.event.Activity;
import dev.leaselens.event.Kind;
import dev.leaselens.incident.Window;
import dev.leaselens.ledger.Observation;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.ServerSession;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What the server's lists and log show of its sessions during one window. */
final class Sessions {
  /** A pool of unknown size is taken to have at least this many connections. */
  private static final int SMALL_POOL = 5;

  /** Fewer stuck sessions are about as many as a tiny pool has by chance. */
  private static final int FEWEST_TO_FILL = 3;

  /** Saves memory. */
  private static final int MOST = 20_000;

  /** Stands for the logged waits whose statements and holders are too many to keep. */
  private static final ServerSession OTHER_WAITS =
      new ServerSession(Activity.LOCKED, "", "", "", false, null);

  /**
   * One session in one list, or the waits in a log that are alike.
   *
   * @param weight 1 in a list; in a log, the part of the stalled time for which they waited
   * @param age in nanoseconds, or NaN
   */
  record Seen(ServerSession session, double weight, double age, Cite cite) {

    Seen plus(Seen other) {
      return new Seen(session, weight + other.weight, age, cite);
    }
  }

  /**
   * Some sessions of one list.
   *
   * @param among how many sessions they are to be measured against
   */
  record Group(List<Seen> all, double among) {
    private static final Group NONE = new Group(List.of(), 1);

    double weight() {
      return all.stream().mapToDouble(Seen::weight).sum();
    }

    double share() {
      return Math.min(1, weight() / among);
    }

    /** The lower median. */
    double age() {
      return all.stream().mapToDouble(Seen::age).sorted().toArray()[(all.size() - 1) / 2];
    }

    /** Unknown if there are none. */
    Reading figure(ToDoubleFunction<Group> figure) {
      return all.isEmpty() ? Reading.none() : Reading.of(figure.applyAsDouble(this), cites());
    }

    Group withOneStatement() {
      return commonest(ServerSession::sql);
    }

    Reading sql() {
      return all.isEmpty() ? Reading.none() : new Reading.Text(all.get(0).session.sql(), cites());
    }

    /** The session at the root of the most of their lock waits. */
    Samples root() {
      Group behind = commonest(session -> session.root() == null ? "" : session.root().name());
      if (behind.all.isEmpty()) {
        return Samples.NONE;
      }
      double doubt = behind.all.stream().allMatch(seen -> seen.session.rootIsInferred()) ? 1 : 0;
      return new Samples(
          behind.all.get(0).session.root(), behind.share(), doubt, 0, behind.cites());
    }

    private Group commonest(Function<ServerSession, String> key) {
      double whole = weight();
      return by(all, key)
          .filter(some -> !key.apply(some.get(0).session).isEmpty())
          .map(some -> new Group(some, whole))
          .max(Comparator.comparingDouble(Group::weight))
          .orElse(NONE);
    }

    private List<Cite> cites() {
      return List.of(all.get(0).cite);
    }
  }

  private final List<List<Seen>> lists;

  /** Zero if unknown. */
  private final long poolSize;

  Sessions(IncidentData in) {
    // A pool that says only that it is full counts as one slot.
    boolean counted = in.has(Capability.CAPACITY) || in.slotCount() >= 2;
    poolSize = counted ? Math.round(in.slotCount()) : 0;
    lists =
        in.source.coverage().hasSeen(Kind.SESSION)
            ? by(seen(in), ServerSession::list).map(this::ofThePool).toList()
            : List.of();
  }

  private static List<Seen> seen(IncidentData in) {

    List<Seen> listed = new ArrayList<>();
    Map<ServerSession, Seen> logged = new LinkedHashMap<>();
    Window window = in.window;
    for (Observation note : in.source.observations().around(window.from(), window.to())) {
      long from = Math.max(note.from(), window.from());
      long to = Math.min(note.to(), window.to());
      if (note.what() != What.SESSION || note.pool() != in.pool.index() || from >= to) {
        continue;
      }
      ServerSession session = ServerSession.of(requireNonNull(note.detail()));
      if (session.list().isEmpty()) {
        double part = (double) window.timeline().stalled().overlap(from, to) / in.stalledTime();
        session = logged.size() < MOST || logged.containsKey(session) ? session : OTHER_WAITS;
        Seen wait = new Seen(session, part, Double.NaN, in.source.cite(note.line(), from));
        logged.merge(session, wait, Seen::plus);
      } else if (listed.size() < MOST) {
        listed.add(new Seen(session, 1, note.value(), in.source.cite(note.line(), to)));
      }
    }
    listed.addAll(logged.values());
    return listed;
  }

  /** If just one client has as many sessions as the pool has connections, it is the pool. */
  private List<Seen> ofThePool(List<Seen> list) {
    List<List<Seen>> fitting =
        by(list, ServerSession::client).filter(own -> own.size() == poolSize).toList();
    return fitting.size() == 1 ? fitting.get(0) : list;
  }

  /** From the list that has the largest share of them. Lists are never added up. */
  Group stuck(Activity activity) {
    return lists.stream()
        .map(list -> stuck(activity, list))
        .max(Comparator.comparingDouble(group -> group.weight() / group.among))
        .orElse(Group.NONE);
  }

  private Group stuck(Activity activity, List<Seen> list) {
    List<Seen> stuck =
        list.stream()
            .filter(seen -> seen.session.activity() == activity && activity.isStuckAfter(seen.age))
            .toList();
    // Where they could be the whole pool, but for one that blocks them, the idle may be others'.
    boolean couldFillPool =
        poolSize > 0
            && new Group(stuck, 1).weight() + 1 >= poolSize
            && stuck.size() >= FEWEST_TO_FILL;
    double among =
        list.stream()
            .filter(seen -> !couldFillPool || seen.session.activity() != Activity.IDLE)
            .mapToDouble(Seen::weight)
            .sum();
    return new Group(stuck, Math.max(poolSize > 0 ? (double) poolSize : SMALL_POOL, among));
  }

  private static Stream<List<Seen>> by(List<Seen> all, Function<ServerSession, String> key) {
    return all.stream()
        .collect(groupingBy(seen -> key.apply(seen.session), LinkedHashMap::new, toList()))
        .values()
        .stream();
  }
}
