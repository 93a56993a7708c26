package dev.leaselens.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to run the workload. Each tool writes to a file; all but the last have default settings.
 */
enum Contender {
  BARE("HikariCP alone", ""),
  AGENT("recorder, as agent", "\"event\":\"sql_start\""),
  WRAPPER("recorder, as wrapper", "\"event\":\"sql_start\""),
  P6SPY("p6spy", "|statement|"),
  OTEL("OpenTelemetry agent", "\"kind\":3"),
  OTEL_WITH_CHECKOUTS("... with checkout spans", "\"kind\":3");

  /** Large enough that the recorder deletes nothing, so that its statements can be counted. */
  static final String RECORDER_OPTIONS = "dir=.,max_size=4g";

  final String label;

  /** What the tool's output has once for each statement. */
  final String statementMark;

  Contender(String label, String statementMark) {
    this.label = label;
    this.statementMark = statementMark;
  }

  List<String> jvmOptions() {
    return switch (this) {
      case BARE, WRAPPER -> List.of();
      case AGENT -> List.of(agent("../target/leaselens-recorder.jar") + "=" + RECORDER_OPTIONS);
      case P6SPY -> List.of("-Dp6spy.config.logfile=spy.log", "-Dp6spy.config.jmx=false");
      case OTEL ->
          List.of(
              agent("target/dependency/opentelemetry-javaagent.jar"),
              "-Dotel.traces.exporter=experimental-otlp/stdout",
              "-Dotel.metrics.exporter=none",
              "-Dotel.logs.exporter=none",
              "-Dotel.javaagent.logging=none");
      case OTEL_WITH_CHECKOUTS -> {
        var options = new ArrayList<>(OTEL.jvmOptions());
        options.add("-Dotel.instrumentation.jdbc-datasource.enabled=true");
        // Checkout spans need a parent. One for a whole burst costs next to nothing.
        options.add(
            "-Dotel.instrumentation.methods.include=" + Workload.class.getName() + "[burst]");
        yield options;
      }
    };
  }

  private static String agent(String jar) {
    return "-javaagent:" + Path.of(jar).toAbsolutePath();
  }
}
