package dev.leaselens.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recorded events, in the order written. */
record Events(List<JsonNode> all) {
  static final ObjectMapper JSON = new ObjectMapper();

  /** Reads the plain files in a folder, less a line that is still being written. */
  static Events in(Path folder) throws IOException {
    var events = new ArrayList<JsonNode>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".jsonl")).sorted().toList()) {
        String text = new String(Files.readAllBytes(file), UTF_8);
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
          events.add(JSON.readTree(line));
        }
      }
    } catch (NoSuchFileException notYetOrJustCompressed) {
      return new Events(List.of());
    }
    return new Events(events);
  }

  /** A file is all that another thread or process shows, so this polls. */
  static Events await(Callable<Events> read, Predicate<Events> ready) throws Exception {
    long deadline = System.nanoTime() + 30_000_000_000L;
    Events events = read.call();
    while (!ready.test(events)) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("never came, in " + events);
      }
      Thread.sleep(10);
      events = read.call();
    }
    return events;
  }

  Events named(String... names) {
    return new Events(
        all.stream().filter(e -> Set.of(names).contains(e.path("event").asText())).toList());
  }

  Events with(String field, String value) {
    return new Events(all.stream().filter(e -> e.path(field).asText().equals(value)).toList());
  }

  boolean any() {
    return !all.isEmpty();
  }

  /** For each event, those of these fields that it has, joined by spaces. */
  List<String> show(String... fields) {
    return all.stream()
        .map(
            e ->
                Stream.of(fields)
                    .filter(e::has)
                    .map(f -> e.get(f).asText())
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  /** What happened on the leases, between checkout and checkin. */
  List<String> work() {
    return named(
            "sql_start",
            "sql_end",
            "first_row",
            "result_end",
            "tx_begin",
            "tx_end",
            "checkin",
            "discard")
        .show("event", "sql", "outcome", "rows", "action", "reason");
  }
}
