package dev.leaselens.input.threads;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.leaselens.input.Input;
import dev.leaselens.input.Line;
import dev.leaselens.input.Stamps;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads one process's dumps as jstack, jcmd, kill -3 and Actuator print them. */
final class TextDump {
  /** What follows a thread's name, which may hold quotes and run over several lines. */
  private static final Pattern AFTER_NAME =
      Pattern.compile(
          "\" (?:#\\d+ |(?:daemon )?(?:os_)?prio=\\d|- Thread t@\\d+|(?:daemon )?Id=\\d+)");

  /** The plain form of {@code Thread.dump_to_file}, and a virtual thread under its carrier. */
  private static final Pattern NUMBERED =
      Pattern.compile("#\\d+ \".*\"|Mounted virtual thread .*#\\d+");

  private static final Pattern STATE =
      Pattern.compile("(?<= )(?:RUNNABLE|BLOCKED|TIMED_WAITING|WAITING)\\b");
  private static final Pattern THROWN = Pattern.compile("Exception|Error");

  /** A dump's time stands alone on a line, at most this far above its start. */
  private static final int LINES_AFTER_TIME = 6;

  /** Spares the search for a time in most lines of a log. */
  private static final int LONGEST_TIME = 40;

  private final Input input;
  private final Consumer<Dump> to;
  private @Nullable Dump dump;
  private @Nullable DumpedThread thread;
  private @Nullable String firstThread;
  private @Nullable String time;
  private int linesSinceTime;

  TextDump(Input input, Consumer<Dump> to) {
    this.input = input;
    this.to = to;
  }

  void add(Line line) {
    // A paste from an issue tracker may be quoted.
    String text = StringUtils.strip(line.text(), "> \t");
    time = ++linesSinceTime > LINES_AFTER_TIME ? null : time;
    if (text.isEmpty() && line.time() != null) {
      // A time with nanoseconds looks like a container runtime's prefix, and was taken off as one.
      time = line.time();
      linesSinceTime = 0;
    }
    if (text.isEmpty() || (thread != null && thread.add(text))) {
      return;
    }
    String id = threadId(text);
    if (id != null) {
      begin(id, line);
    } else if (text.startsWith("java.lang.Thread.State:")) {
      if (thread == null || thread.hasFrames()) {
        begin("", line);
      }
    } else {
      other(text, line);
      return;
    }
    Matcher state = STATE.matcher(text).region(text.lastIndexOf('"') + 1, text.length());
    if (state.find()) {
      requireNonNull(thread).state = state.group();
    }
  }

  /** Null unless the line begins a thread. */
  private static @Nullable String threadId(String text) {
    if (text.startsWith("#") || text.startsWith("Mounted ")) {
      Matcher numbered = NUMBERED.matcher(text);
      return numbered.lookingAt() ? numbered.group() : null;
    }
    int quote = text.lastIndexOf("\" ");
    Matcher after = quote < 0 ? null : AFTER_NAME.matcher(text).region(quote, text.length());
    return after != null && after.lookingAt() ? text.substring(0, after.end()) : null;
  }

  private void begin(String id, Line line) {
    endThread();
    // Dumps that were pasted without their headings each begin with the same thread.
    if (!id.isEmpty() && id.equals(firstThread)) {
      finish();
    }
    Dump open = dump != null ? dump : open(line);
    firstThread = requireNonNullElse(firstThread, id);
    open.omitsVirtualThreads |= id.startsWith("\"VirtualThread-un");
    thread = new DumpedThread(input.at(line.number()));
    thread.id = id;
  }

  private Dump open(Line line) {
    dump = new Dump(input.at(line.number()), new Stamps.Written(time, line.time()));
    return dump;
  }

  private void other(String text, Line line) {
    if (text.startsWith("Full thread dump ")) {
      finish();
      open(line);
    } else if (text.length() <= LONGEST_TIME && text.equals(Stamps.find(text))) {
      finish();
      time = text;
      linesSinceTime = 0;
    } else if (thread != null && !isWithinThread(text)) {
      endThread();
    }
  }

  /** A lock, or a log line that the application wrote while the JVM printed the dump. */
  private static boolean isWithinThread(String text) {
    return text.startsWith("- ")
        || text.startsWith("...")
        || (Stamps.find(text) != null && !THROWN.matcher(text).find());
  }

  private void endThread() {
    if (thread != null) {
      requireNonNull(dump).add(thread);
    }
    thread = null;
  }

  void finish() {
    endThread();
    if (dump != null) {
      to.accept(dump);
    }
    dump = null;
    firstThread = null;
  }
}
