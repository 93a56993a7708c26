package dev.leaselens.recorder;

import dev.leaselens.recorder.sql.SqlText;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What to record and where. Each setter changes this object and returns it. */
public final class Options {
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,7})([mg])b?");
  private static final long SMALLEST_CAP = 1 << 20;
  private static final String KNOWN = "dir, name, max_size, sql, skip and mdc";

  final Path path;
  final boolean rotates;
  String name = "leases";
  long maxBytes = 256 << 20;
  SqlText.Mode sql = SqlText.Mode.MASKED;
  final List<String> skipped = new ArrayList<>();
  List<String> mdcKeys =
      Arrays.asList("requestId", "request_id", "traceId", "trace_id", "correlationId");
  final Set<String> observes =
      new LinkedHashSet<>(Arrays.asList("checkout", "checkin", "sql", "result", "tx", "pause"));
  final Map<String, Object> logStartFields = new LinkedHashMap<>();

  private Options(Path path, boolean rotates) {
    this.path = path;
    this.rotates = rotates;
  }

  /** Files in this folder, rotated and compressed under a total size. */
  public static Options directory(Path directory) {
    return new Options(directory, true);
  }

  /** One plain file that grows without limit and replaces any of its name. For tests and trials. */
  public static Options file(Path file) {
    return new Options(file, false);
  }

  /**
   * Reads the agent's form, such as {@code dir=/var/log/leases,max_size=1g}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Options parse(String text) {
    Map<String, String> given = new LinkedHashMap<>();
    for (String pair : text.split(",", -1)) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        given.put(pair.substring(0, equals).trim(), pair.substring(equals + 1).trim());
      } else if (!pair.trim().isEmpty()) {
        throw new IllegalArgumentException("expected NAME=VALUE, as in dir=DIR, not: " + pair);
      }
    }
    String directory = given.remove("dir");
    if (directory == null || directory.isEmpty()) {
      throw new IllegalArgumentException("dir=DIR must say where to write");
    }
    Options options = directory(Paths.get(directory));
    given.forEach(options::set);
    return options;
  }

  /** Begins the name of each file, and of the run. */
  public Options name(String name) {
    if (!name.matches("\\w[\\w-]{0,63}")) {
      throw new IllegalArgumentException("name takes letters, digits, _ and -, not: " + name);
    }
    this.name = name;
    return this;
  }

  /** Caps the recorder's files in the folder, those of other runs included. */
  public Options maxSize(long bytes) {
    if (bytes < SMALLEST_CAP) {
      throw new IllegalArgumentException("max_size must be at least 1m");
    }
    maxBytes = bytes;
    return this;
  }

  /** Whether SQL is written masked (the default), raw, or not at all. */
  public Options sql(SqlText.Mode mode) {
    sql = mode;
    return this;
  }

  /** Passes over classes whose names begin so, when looking for a checkout's site. */
  public Options skip(String... classNamePrefixes) {
    skipped.addAll(Arrays.asList(classNamePrefixes));
    return this;
  }

  /** The MDC keys that hold a request's id, best first. With none, the MDC is not read. */
  public Options mdc(String... keys) {
    mdcKeys = Arrays.asList(keys.clone());
    return this;
  }

  /**
   * Adds to {@code observes} in {@code log_start}, which promises that no such event is left out.
   * Add {@code connect} if every pool's driver is wrapped, {@code request} if all work runs in a
   * {@link Request}, and {@code db_wait} if you sample the server yourself.
   */
  public Options alsoObserving(String... kinds) {
    observes.addAll(Arrays.asList(kinds));
    return this;
  }

  /** Adds a field to {@code log_start}, such as {@code database}. */
  public Options describe(String field, Object value) {
    logStartFields.put(field, value);
    return this;
  }

  private void set(String option, String value) {
    switch (option) {
      case "name":
        name(value);
        break;
      case "max_size":
        maxSize(bytes(value));
        break;
      case "sql":
        if (!value.matches("masked|raw|off")) {
          throw new IllegalArgumentException("sql takes masked, raw or off, not: " + value);
        }
        sql(SqlText.Mode.valueOf(value.toUpperCase(Locale.ROOT)));
        break;
      case "skip":
        skip(list(value));
        break;
      case "mdc":
        mdc(list(value));
        break;
      default:
        throw new IllegalArgumentException("no option " + option + "; there are " + KNOWN);
    }
  }

  private static long bytes(String size) {
    Matcher parts = SIZE.matcher(size);
    if (!parts.matches()) {
      throw new IllegalArgumentException("max_size takes a size like 500m or 2g, not: " + size);
    }
    return Long.parseLong(parts.group(1)) << (parts.group(2).equalsIgnoreCase("g") ? 30 : 20);
  }

  private static String[] list(String value) {
    return Arrays.stream(value.split(":")).filter(item -> !item.isEmpty()).toArray(String[]::new);
  }
}
