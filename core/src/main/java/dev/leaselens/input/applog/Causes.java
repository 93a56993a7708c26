package dev.leaselens.input.applog;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Obstacle;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what the error beneath a failed checkout shows. Its own text is never shown. */
final class Causes {
  /** An error of a connect, in leaselens's words, and how drivers say it. */
  private record Known(Obstacle obstacle, String meaning, Pattern words) {}

  private static final Pattern TIMED_OUT =
      Pattern.compile("(?i)timed out|TimeoutException|socket timeout");
  private static final Pattern CONNECTING =
      Pattern.compile("PoolBase\\.newConnection|Driver\\.connect\\(");
  private static final Pattern TESTED =
      Pattern.compile(
          "isConnection(?:Alive|Dead)|(?i:closed connection|connection (?:is |has been )?closed)|SQLState: 08003|'wait_timeout'");

  /** The line in which Hibernate gives an exception's codes, just before its message. */
  private static final Pattern CODES =
      Pattern.compile("(?:SQL Error|ErrorCode): -?\\d{1,9}, SQLState: \\w{1,5}$");

  /** Tomcat then prints only the innermost cause. */
  private static final String ROOT_FOLLOWS = "with root cause";

  private static final List<Known> KNOWN =
      List.of(
          known(
              Obstacle.SERVER_LIMIT,
              "too many connections",
              "too many (?:clients|connections)|remaining connection slots|max_user_connections|max_client_conn"
                  + "|ORA-000(?:18|20)|: (?:1040|1203), SQLState|SQLState: 53300"),
          known(
              Obstacle.LAST_CONNECT_FAILED,
              "access denied",
              "access denied for user|authentication failed|login failed for user|ORA-01017|SQLState: 28"),
          known(
              Obstacle.LAST_CONNECT_FAILED,
              "connection refused",
              "connection (?:to \\S{1,200} )?refused|ECONNREFUSED"),
          known(Obstacle.LAST_CONNECT_FAILED, "unknown host", "UnknownHostException|ENOTFOUND"));

  private Causes() {}

  private static Known known(Obstacle obstacle, String meaning, String words) {
    return new Known(obstacle, meaning, Pattern.compile(words, Pattern.CASE_INSENSITIVE));
  }

  /** For a pool that attaches its last failure to the timeout, which is told on that line. */
  static void attached(Event failure, List<String> lines, int told) {
    int end = endOfTrace(lines, told);
    List<String> trace = lines.subList(told, end);
    // A cause further down may be its own or not.
    if (trace.stream().anyMatch(Frames::isFrame)
        && lines.stream().skip(end).noneMatch(Causes::beginsCause)) {
      failure.set(Field.CAUSE_SHOWN, 1);
    }
    List<String> cause =
        (trace.get(0).startsWith("Wrapped by:")
                ? lines.stream().takeWhile(line -> !Failures.isTold(line))
                : trace.stream()
                    .skip(1)
                    .dropWhile(line -> !beginsCause(line) && !trace.get(0).endsWith(ROOT_FOLLOWS)))
            .toList();
    if (!has(cause, CONNECTING) && has(cause, TESTED)) {
      Obstacle.LAST_TEST_FAILED.setOn(failure);
    } else if (!cause.isEmpty()) {
      requireNonNullElse(
              name(failure, cause),
              timedOut(cause) ? Obstacle.CONNECTING : Obstacle.LAST_CONNECT_FAILED)
          .setOn(failure);
    }
  }

  /** Another exception ends a trace, and so does prose below its frames. */
  private static int endOfTrace(List<String> lines, int told) {
    for (int i = told + 1; i < lines.size(); i++) {
      String line = lines.get(i);
      String above = lines.get(i - 1);
      boolean goesOn =
          Frames.isFrame(line) || Entries.isContinuation(line) || above.endsWith(ROOT_FOLLOWS);
      if (!goesOn
          && (Entries.THROWN.matcher(line).lookingAt()
              || Frames.isFrame(above)
              || above.startsWith("..."))) {
        return i;
      }
    }
    return lines.size();
  }

  private static boolean beginsCause(String line) {
    return line.startsWith("Caused by");
  }

  /** For a checkout that failed with its own connect. */
  static void ownConnect(Event failure, List<String> lines) {
    (name(failure, lines) == null && timedOut(lines)
            ? Obstacle.CONNECTING
            : Obstacle.OWN_CONNECT_FAILED)
        .setOn(failure);
  }

  static boolean isCodes(String line) {
    return line.contains(", SQLState: ") && CODES.matcher(line).find();
  }

  /** HikariCP gives a timeout the codes of its cause, and none if it has no cause. */
  static void codes(Event failure, String line) {
    if (line.endsWith("null")) {
      failure.set(Field.CAUSE_SHOWN, 1);
    } else if (Obstacle.of(failure) == Obstacle.UNSAID) {
      requireNonNullElse(
              name(failure, List.of(line)),
              TESTED.matcher(line).find() ? Obstacle.LAST_TEST_FAILED : Obstacle.UNSAID)
          .setOn(failure);
    }
  }

  /** Names the error on the failure if it is a known one, and returns what that shows. */
  private static @Nullable Obstacle name(Event failure, List<String> lines) {
    for (Known known : KNOWN) {
      if (has(lines, known.words)) {
        failure.set(Field.CONNECT_ERROR, known.meaning);
        return known.obstacle;
      }
    }
    return null;
  }

  static boolean timedOut(List<String> lines) {
    return lines.stream().anyMatch(line -> !Frames.isFrame(line) && TIMED_OUT.matcher(line).find());
  }

  static boolean has(List<String> lines, Pattern words) {
    return lines.stream().anyMatch(line -> words.matcher(line).find());
  }
}
