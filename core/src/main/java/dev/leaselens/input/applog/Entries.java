package dev.leaselens.input.applog;

import static java.util.Objects.requireNonNull;

import dev.leaselens.input.Line;
import dev.leaselens.input.Stamps;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers one process's lines into entries, so that a stack trace counts once. */
final class Entries {
  /** Bounds the search for a level, a logger and a thread. */
  private static final int PREFIX = 200;

  private static final String LEVELS = "TRACE|DEBUG|INFO|WARN|WARNING|ERROR|SEVERE|FATAL|CRITICAL";
  static final Pattern LEVEL = Pattern.compile("\\b(?:" + LEVELS + ")\\b");
  private static final Pattern UNSTAMPED =
      Pattern.compile("(?:\\d{1,12} )?(?:\\[[^\\]]{1,100}] )?\\[?(?:" + LEVELS + ")\\b");
  static final Pattern LOGGER = Pattern.compile("[a-z]\\w{0,40}\\.[\\w.$]{1,150}");
  private static final Pattern UNCAUGHT = Pattern.compile("Exception in thread \"?([^\":]{1,100})");
  static final Pattern THROWN =
      Pattern.compile("[a-z][\\w.$]{1,200}(?:Exception|Error)\\w{0,40}(?::|$)");
  private static final Pattern CONTINUATION =
      Pattern.compile(
          "Caused by|Suppressed:|Wrapped by:|###|\\.\\.\\.|nested exception|; nested|\\[CIRCULAR");

  /** Where a line of a trace begins within a line of text. */
  private static final Pattern TRACE_LINE =
      Pattern.compile(
          "(?<=\\s|\\\\[nt]|#011|^\")(?=at [\\w.$/@<>-]{1,400}\\(|Caused by: |\\.\\.\\. \\d{1,5} (?:more|common))");

  /** What stands before a line of a trace that is an array of JSON. */
  private static final Pattern IN_ARRAY = Pattern.compile("\"(?:\\s|\\\\t){0,8}");

  /** A paste from an issue tracker may be indented, or quoted with {@code >}. */
  private static final Pattern QUOTES = Pattern.compile("^[\\x00- >|]+");

  private static final Pattern INDENT = Pattern.compile("(?:\\s|#011){1,100}$");

  private final Consumer<Entry> to;
  private @Nullable Entry open;

  /** The latest, which a line without one shares. */
  private Stamps.Written stamp = Stamps.Written.NONE;

  /** A line of the open entry's own, neither its heading nor a cause, told of a failure. */
  private boolean failureTold;

  /** The next exception is announced as part of this entry. */
  private boolean chained;

  private boolean inPython;

  /** What stands after the time on each line of the open entry, if its logger repeats that. */
  private @Nullable String repeated;

  Entries(Consumer<Entry> to) {
    this.to = to;
  }

  void add(Line line, long at) {
    String text = QUOTES.matcher(line.text()).replaceFirst("");
    boolean mayHoldTrace =
        text.indexOf("at ", 1) > 0 || text.indexOf("Caused by", 1) > 0 || text.contains("... ");
    String[] parts = mayHoldTrace ? TRACE_LINE.split(text, -1) : new String[] {text};
    boolean prefixed =
        parts.length > 1 && (IN_ARRAY.matcher(parts[0]).matches() || repeatsPrefix(parts[0]));
    if (prefixed || parts.length > 2) { // The second is a trace that has lost its line breaks.
      for (int i = prefixed ? 1 : 0; i < parts.length; i++) {
        add(parts[i].strip(), i == 0 ? line : new Line("", line.number(), null, null, null), at);
      }
    } else {
      add(withinMessage(text), line, at);
    }
  }

  /** A trace that is logged line by line, as from stderr, has its first line's prefix on each. */
  private boolean repeatsPrefix(String start) {
    String time = Stamps.find(start);
    String first = open == null || time == null ? "" : open.lines.get(0);
    String firstTime = Stamps.find(first);
    if (time == null || firstTime == null) {
      return false;
    }
    String prefix = INDENT.matcher(start.substring(time.length())).replaceFirst("");
    repeated = first.startsWith(prefix, firstTime.length()) ? prefix : null;
    return repeated != null;
  }

  /** In such a trace, a cause's message may have several lines. */
  private String withinMessage(String text) {
    if (repeated == null || open == null || Frames.isFrame(open.lines.get(open.lines.size() - 1))) {
      return text;
    }
    String prefix = Stamps.find(open.lines.get(0)) + repeated;
    return text.startsWith(prefix) ? text.substring(prefix.length()).strip() : text;
  }

  private void add(String text, Line line, long at) {
    Line.Heading heading = line.heading();
    if (text.isEmpty() && heading == null) {
      return;
    }
    boolean frame = Frames.isFrame(text);
    String own = frame || heading != null ? null : Stamps.find(text);
    if (own != null || line.time() != null) {
      stamp = new Stamps.Written(own, line.time());
    }
    if (heading != null) {
      begin(new Entry(stamp, at, heading.thread(), heading.levelAndLogger()));
    } else if (own != null || (!frame && UNSTAMPED.matcher(text).lookingAt())) {
      String prefix =
          text.substring(own == null ? 0 : own.length(), Math.min(text.length(), PREFIX));
      String logger = first(LEVEL, text) + " " + first(LOGGER, prefix);
      begin(new Entry(stamp, at, ThreadNames.inPrefix(prefix), logger));
    } else if (open == null || (!frame && beginsAnother(open, text))) {
      Matcher uncaught = UNCAUGHT.matcher(text);
      begin(new Entry(stamp, at, uncaught.lookingAt() ? uncaught.group(1) : null, null));
    }
    Entry entry = requireNonNull(open);
    if (!frame && (entry.logger == null || !entry.lines.isEmpty())) {
      follow(text);
    }
    entry.add(text);
  }

  private boolean beginsAnother(Entry entry, String text) {
    if (chained || isContinuation(text)) {
      return false;
    } else if (text.startsWith("Traceback (")) {
      return entry.hasFrames || failureTold;
    }
    return text.startsWith("Exception in thread")
        || text.startsWith("java.lang.Thread.State:") // A dump's frames are no exception's.
        || (entry.hasFrames && !inPython && THROWN.matcher(text).lookingAt())
        || ((failureTold || (entry.hasFrames && !inPython)) && Failures.isTold(text))
        || PoolLines.mayBe(text, entry);
  }

  private void follow(String text) {
    if (text.startsWith("During handling of the above")
        || text.startsWith("The above exception was")
        || text.regionMatches(true, 0, "root cause", 0, 10)
        || text.endsWith("nested exception is:")) {
      chained = true;
    } else if (text.startsWith("Traceback (")) {
      inPython = true;
      chained = false;
      failureTold = false;
    } else if (!isContinuation(text)) {
      chained = false;
      failureTold |= Failures.isTold(text);
    }
  }

  static boolean isContinuation(String text) {
    return CONTINUATION.matcher(text).lookingAt();
  }

  private static String first(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text).region(0, Math.min(text.length(), PREFIX));
    return found.find() ? found.group() : "";
  }

  private void begin(Entry next) {
    finish();
    open = next;
  }

  void finish() {
    if (open != null) {
      to.accept(open);
    }
    open = null;
    failureTold = false;
    chained = false;
    inPython = false;
    repeated = null;
  }
}
