package dev.leaselens.input;

import static java.util.Objects.requireNonNullElse;

import java.util.Iterator;
import java.util.function.Consumer;

/** Turns a JSON log record into the lines that a plain layout would have written. */
final class JsonLayout {
  private JsonLayout() {}

  /** The field names of Logstash, ECS, GELF, Log4j, Logback and python-json-logger. */
  static void message(JsonRecord json, Line record, Consumer<Line> to) {
    String message =
        json.first("message", "msg", "formattedmessage", "short_message", "event", "body");
    String trace =
        json.first(
            "stack_trace",
            "stacktrace",
            "error.stack_trace",
            "exception.stacktrace",
            "exception",
            "exc_info",
            "thrown.extendedstacktrace",
            "throwable",
            "full_message",
            "error.stack",
            "error.message",
            "exception.message",
            "thrown.message",
            "throwable.message");
    String cause = json.first("thrown.cause.message", "throwable.cause.message");
    String level = json.first("level", "log.level", "levelname", "severity");
    Line.Heading heading =
        new Line.Heading(
            json.first(
                "thread_name", "thread", "threadname", "process.thread.name", "_thread_name"),
            level + " " + json.first("logger_name", "logger", "loggername", "log.logger", "name"));
    String text =
        requireNonNullElse(message, "")
            + (trace == null ? "" : "\n" + trace)
            + (cause == null ? "" : "\nCaused by: " + cause);
    // Log shippers put a plain line in "message", with no level of their own.
    boolean first = level != null || trace != null;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); first = false) {
      String line = Unwrapper.withoutColours(lines.next());
      to.accept(
          new Line(line, record.number(), record.process(), record.time(), first ? heading : null));
    }
  }
}
