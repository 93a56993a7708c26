package dev.leaselens.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A simulated event log, written in a few lines. Times are in milliseconds. */
public final class Log {
  public static final double FOREVER = -1;

  private final List<ObjectNode> events = new ArrayList<>();
  final int capacity;
  final double timeout;
  private int leases;

  /** A pool of that size, whose writer observes everything but the server's waits. */
  public Log(int capacity, double timeout) {
    this.capacity = capacity;
    this.timeout = timeout;
    at(
        0,
        "log_start",
        "observes",
        List.of("request", "checkout", "checkin", "connect", "sql", "result", "tx", "pause"));
    at(0, "pool_config", "capacity", capacity, "checkout_timeout_ms", timeout);
  }

  public Log at(double ms, String event, Object... fields) {
    ObjectNode node =
        Run.JSON.createObjectNode().put("event", event).put("mono_ns", Math.round(ms * 1e6) + 1);
    node.put("source", "app").put("pool_id", "main");
    for (int i = 0; i < fields.length; i += 2) {
      node.set((String) fields[i], Run.JSON.valueToTree(fields[i + 1]));
    }
    events.add(node);
    return this;
  }

  /** Replaces what the writer says of itself. */
  public Log writer(String field, Object value) {
    events.get(0).set(field, Run.JSON.valueToTree(value));
    return this;
  }

  /** A request that arrives, and is given a connection at once. */
  public Holder holder(String request, double ms, String site) {
    return asks(request, 1, ms, site).granted(ms);
  }

  /** A request that arrives, and waits out the pool's timeout. */
  public Log timesOut(String request, double ms) {
    return asks(request, 1, ms, "Victim.find").fails(ms + timeout, "timeout");
  }

  /** Quick requests one after the other, which show what is usual. */
  public Log calm(double from, int requests) {
    for (int i = 0; i < requests; i++) {
      holder("calm" + (int) from + "-" + i, from + 5 * i, "Shop.find")
          .sql(2, "SELECT * FROM items")
          .done();
    }
    return this;
  }

  public Holder asks(String request, int attempt, double ms, String site) {
    at(ms, "request_start", "request_id", request, "attempt", attempt);
    return checkout(request, attempt, ms, site);
  }

  /** A checkout within a request that has begun already. */
  public Holder checkout(String request, int attempt, double ms, String site) {
    Holder holder = new Holder(this, request, attempt, "L" + ++leases, ms);
    return holder.write("checkout_start", "site", site);
  }

  /** In time order and numbered, as a writer would leave them. */
  public List<ObjectNode> events() {
    List<ObjectNode> sorted = new ArrayList<>(events.stream().map(ObjectNode::deepCopy).toList());
    sorted.sort(Comparator.comparingLong(event -> event.get("mono_ns").asLong()));
    for (int i = 0; i < sorted.size(); i++) {
      sorted.get(i).put("seq", i + 1);
    }
    return sorted;
  }

  /** The log after a change to each event. */
  public String edited(Consumer<ObjectNode> change) {
    List<ObjectNode> all = events();
    all.forEach(change);
    return text(all);
  }

  /** The log with those lines lost, which leaves holes in its seq. */
  public String losing(Predicate<ObjectNode> lost) {
    return text(events().stream().filter(lost.negate()).toList());
  }

  /** Makes it the log of a writer that never wrote those events. */
  public Log without(String... names) {
    events.removeIf(event -> List.of(names).contains(event.get("event").asText()));
    return this;
  }

  public static String text(List<?> lines) {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  @Override
  public String toString() {
    return text(events());
  }
}
