package dev.leaselens.input.applog;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a pool writes, and the event that it stands for.
 *
 * @param words in every line that fits, and quicker to look for than the pattern
 */
record Form(
    Kind kind,
    @Nullable Outcome outcome,
    @Nullable Obstacle obstacle,
    String words,
    Pattern pattern) {
  /** The text is literal up to its first <code>{</code> or {@code (?}, and a pattern from there. */
  static Form of(Kind kind, @Nullable Outcome outcome, @Nullable Obstacle obstacle, String text) {
    String words = text.split("\\{|\\(\\?", 2)[0];
    Pattern whole = compile(Pattern.quote(words) + text.substring(words.length()));
    return new Form(kind, outcome, obstacle, words, whole);
  }

  /** In a pattern, {@code {active}} stands for a number in a group of that name. */
  static Pattern compile(String pattern) {
    return Pattern.compile(
        pattern
            .replace("{seconds}", "(?<seconds>\\d{1,7}(?:\\.\\d{1,9})?)")
            .replaceAll("\\{(ms|timeoutMs|leakMs|connectMs)}", "(?<$1>\\\\d{1,10})")
            .replaceAll("\\{([a-z]{2,})}", "(?<$1>\\\\d{1,6})"));
  }

  /** The first of the forms that fits the line. */
  static @Nullable Found find(List<Form> forms, String line) {
    for (Form form : forms) {
      Matcher match = line.contains(form.words) ? form.pattern.matcher(line) : null;
      if (match != null && match.find()) {
        return new Found(form, match);
      }
    }
    return null;
  }

  /** A form in a line. The named groups are its figures. */
  record Found(Form form, Matcher match) {
    /** Null if the pattern has no such group, or the line lacks it. */
    @Nullable String text(String group) {
      return form.pattern.pattern().contains("(?<" + group + ">") ? match.group(group) : null;
    }

    /** NaN if it is not given. */
    double number(String group) {
      return Double.parseDouble(requireNonNullElse(text(group), "NaN"));
    }

    Event event() {
      Event event = Event.of(form.kind);
      event.outcome = form.outcome;
      String iso = text("iso");
      double waited = iso == null ? 1e6 * number("ms") : (double) Duration.parse(iso).toNanos();
      // Tomcat gives both: its seconds are rounded down, and the other is only its last round.
      set(event, Field.WAITED_NS, waited, 1e9 * number("seconds"));
      set(event, Field.CHECKOUT_TIMEOUT_MS, number("timeoutMs"));
      set(event, Field.LEAK_THRESHOLD_NS, 1e6 * number("leakMs"));
      set(event, Field.ACTIVE, number("active"));
      set(event, Field.TOTAL, number("active") + number("idle"));
      set(event, Field.TOTAL, number("total"));
      set(event, Field.CAPACITY, number("limit"), number("limit") + number("overflow"));
      set(event, Field.WAITING, number("waiting"));
      return form.obstacle == null ? event : form.obstacle.setOn(event);
    }

    /** Sets the largest of the values that are given. */
    private static void set(Event event, Field field, double... values) {
      DoubleStream.of(values)
          .filter(Double::isFinite)
          .max()
          .ifPresent(value -> event.set(field, value));
    }
  }
}
