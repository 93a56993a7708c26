package dev.leaselens.merge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Gap;
import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.SpanRole;
import dev.leaselens.input.Input;
import dev.leaselens.input.PerProcess;
import dev.leaselens.store.SpillFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sorts the spans of all files by trace, finds each one's request, and turns them into events. */
final class Traces implements AutoCloseable {
  /** Bounds the search in a trace whose parents form a ring. */
  private static final int DEEPEST = 200;

  private static final Comparator<Event> BY_TRACE =
      Comparator.<Event, String>comparing(span -> text(span, Field.TRACE_ID))
          .thenComparing(Traces::process);

  private final EventSort spans =
      new EventSort(
          BY_TRACE
              .thenComparingLong(span -> span.time)
              .thenComparingLong(span -> -span.end())
              .thenComparing(Traces::id));
  private @Nullable Input firstInput;
  private final Map<String, Part> processes = new TreeMap<>();
  private final Map<String, Event> trace = new LinkedHashMap<>();
  private final SpillFile spill;

  Traces(SpillFile spill) {
    this.spill = spill;
  }

  private static String text(Event span, Field field) {
    return requireNonNullElse(span.text(field), "");
  }

  private static String process(Event span) {
    return span.source + "\n" + span.text(Field.INSTANCE);
  }

  static String id(Event span) {
    return text(span, Field.SPAN_ID);
  }

  static SpanRole role(Event span) {
    return SpanRole.valueOf(text(span, Field.ROLE));
  }

  void add(Event span, Input input) {
    firstInput = requireNonNullElse(firstInput, input);
    spans.accept(span);
  }

  /** The processes that used a database. */
  List<Part> finish(List<Gap> gaps) {
    spans.drainInGroups(BY_TRACE, this::read);
    Set<SpanRole> leases = Set.of(SpanRole.CHECKOUT, SpanRole.STATEMENT, SpanRole.TRANSACTION_END);
    List<Part> parts = new ArrayList<>(processes.values());
    parts.removeIf(
        part -> Collections.disjoint(part.roles, leases) && part.times.failures().isEmpty());
    if (parts.isEmpty() && firstInput != null) {
      String text = firstInput.name() + ": no span is of a checkout or an SQL statement.";
      gaps.add(new Gap(Gap.Kind.NO_DATABASE_SPANS, null, text));
    }
    return parts;
  }

  private void read(List<Event> ofOneTrace) {
    ofOneTrace.forEach(span -> trace.putIfAbsent(id(span), span));
    Event first = ofOneTrace.get(0);
    PerProcess.checkLimit(processes.size(), "the spans");
    Part part =
        processes.computeIfAbsent(
            process(first), unused -> new Part(requireNonNull(first.source), spill));
    String traceId = text(first, Field.TRACE_ID);
    Map<String, List<Event>> requests = new LinkedHashMap<>();
    Set<String> streamed = new HashSet<>();
    for (Event span : trace.values()) {
      SpanRole role = role(span);
      Event outer = enclosing(span);
      part.numbersAttempts |= span.has(Field.NUMBERS_ATTEMPTS);
      if (role == SpanRole.CONNECT && outer == null) {
        connect(span, traceId, part);
      } else if (role == SpanRole.PING && outer != null && role(outer) == SpanRole.CHECKOUT) {
        Event test = RequestSpans.event(Kind.VALIDATION, span.end(), outer, traceId);
        test.outcome = span.has(Field.ERROR) ? Outcome.ERROR : Outcome.OK;
        part.add(test.take(span, Field.DURATION_NS).take(outer, Field.SCHEMA, Field.SERVER));
      } else if (role == SpanRole.STREAM_EDGE && outer != null) {
        streamed.add(id(outer));
      } else if (outer == null) {
        part.roles.add(role);
        requests.computeIfAbsent(rootOf(span), id -> new ArrayList<>()).add(span);
      }
    }
    requests.forEach(
        (root, own) -> {
          String id = requests.size() == 1 ? traceId : traceId + "/" + root;
          new RequestSpans(trace.get(root), id, streamed, part::add).read(own);
        });
    trace.clear();
  }

  private @Nullable Event parent(Event span) {
    return trace.get(text(span, Field.PARENT_ID));
  }

  /** The outermost database span around it: two libraries may both trace one call. */
  private @Nullable Event enclosing(Event span) {
    Event outermost = null;
    Event parent = parent(span);
    for (int i = 0; parent != null && role(parent) != SpanRole.ENTRY && i < DEEPEST; i++) {
      // The pool's thread inherits the context of the checkout that woke it.
      if (role(span) == SpanRole.CONNECT
          ? role(parent) == SpanRole.CONNECT
          : role(parent) != SpanRole.OTHER) {
        outermost = parent;
      }
      parent = parent(parent);
    }
    return outermost;
  }

  /** The id of its request's span, which is missing from the trace if it never ended. */
  private String rootOf(Event span) {
    Event root = span;
    for (int i = 0;
        role(root) != SpanRole.ENTRY && !text(root, Field.PARENT_ID).isEmpty() && i < DEEPEST;
        i++) {
      Event parent = parent(root);
      if (parent == null) {
        return text(root, role(root) == SpanRole.OTHER ? Field.SPAN_ID : Field.PARENT_ID);
      }
      root = parent;
    }
    return id(root);
  }

  private static void connect(Event span, String request, Part to) {
    Event start = RequestSpans.event(Kind.CONNECT_START, span.time, span, request);
    Event end = RequestSpans.event(Kind.CONNECT_END, span.end(), span, request);
    start.connection = id(span);
    end.connection = id(span);
    String error = span.text(Field.ERROR);
    end.outcome =
        error == null ? Outcome.OK : error.contains("timed out") ? Outcome.TIMEOUT : Outcome.ERROR;
    to.add(start);
    to.add(end);
  }

  @Override
  public void close() {
    spans.close();
  }
}
