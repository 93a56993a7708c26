package dev.leaselens.join;

import dev.leaselens.event.BadInputException;
import dev.leaselens.event.Gap;
import dev.leaselens.read.EventLogs;
import dev.leaselens.read.otlp.Span;
import dev.leaselens.read.otlp.SpanCodec;
import dev.leaselens.read.otlp.Traces;
import dev.leaselens.store.ExternalSort;
import dev.leaselens.store.Spill;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that the inputs without lease events hold, by process. */
final class Evidence implements AutoCloseable {
  private static final int MOST_PROCESSES = 500;

  final List<LogPiece> logs = new ArrayList<>();
  final List<SpanPiece> spans = new ArrayList<>();
  final List<Gap> gaps = new ArrayList<>();
  final SlowEntries slow = new SlowEntries();
  private final Spill spill = new Spill();

  void read(List<EventLogs.Unread> inputs, boolean keepLiterals) {
    List<String> spanFiles = new ArrayList<>();
    try (ExternalSort<Span> byTrace = new ExternalSort<>(new SpanCodec(), Span.BY_TRACE)) {
      for (EventLogs.Unread unread : inputs) {
        EvidenceFile file =
            new EvidenceFile(
                unread.input(), keepLiterals, spill, span -> byTrace.add(span, span.weight()));
        file.read();
        gaps.addAll(file.isRecognised() ? file.gaps : unread.why());
        file.logs.values().forEach(this::add);
        if (file.slowLog != null) {
          slow.add(unread.input().name(), file.slowLog, gaps);
        }
        if (file.hasSpans) {
          spanFiles.add(unread.input().name());
        }
      }
      assemble(byTrace);
    }
    if (spans.isEmpty() && !spanFiles.isEmpty()) {
      gaps.add(
          new Gap(
              "no_database_spans",
              null,
              spanFiles.get(0) + ": no span is of a checkout or an SQL statement."));
    }
  }

  private void add(LogPiece piece) {
    // A later file may be the link between two earlier ones.
    List<LogPiece> same = logs.stream().filter(piece::isSameProcess).toList();
    if (same.isEmpty()) {
      checkProcesses(logs.size(), piece.input.name());
      logs.add(piece);
      return;
    }
    same.get(0).absorb(piece);
    for (LogPiece linked : same.subList(1, same.size())) {
      same.get(0).absorb(linked);
      logs.remove(linked);
    }
  }

  private void assemble(ExternalSort<Span> byTrace) {
    Map<String, SpanPiece> byProcess = new LinkedHashMap<>();
    Traces traces =
        new Traces(
            process -> {
              checkProcesses(byProcess.size(), "the spans");
              return byProcess.computeIfAbsent(
                  process, key -> new SpanPiece(key.substring(0, key.indexOf('\n')), spill));
            });
    byTrace.drain(traces::add);
    traces.finish();
    byProcess.values().stream().filter(piece -> piece.hasLeases).forEach(spans::add);
  }

  static void checkProcesses(int count, String where) {
    if (count > MOST_PROCESSES) {
      throw new BadInputException(
          where
              + ": more than "
              + MOST_PROCESSES
              + " processes, which is the limit; analyze fewer at a time");
    }
  }

  @Override
  public void close() {
    spill.close();
  }
}
