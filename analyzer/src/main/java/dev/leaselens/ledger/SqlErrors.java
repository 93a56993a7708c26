package dev.leaselens.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import java.util.Set;
import java.util.regex.Pattern;

/** Sorts a failed statement's error into the kinds that bear on a diagnosis. */
final class SqlErrors {
  /** MySQL and MariaDB codes, then PostgreSQL states. */
  private static final Set<String> LOCK = Set.of("1205", "1213", "3572", "55P03", "40P01");

  private static final Set<String> CONNECTION = Set.of("2006", "2013", "57P01", "57P02", "57P03");

  private static final Pattern LOCK_TEXT =
      Pattern.compile("(?i)lock[ _]?(wait[ _]?)?timeout|deadlock");
  private static final Pattern CONNECTION_TEXT =
      Pattern.compile(
          "(?i)socket|communications|broken pipe|gone away|lost connection|E(CONNRESET|TIMEDOUT|PIPE)"
              + "|connection[ _](reset|terminated|closed|lost)|closed the connection");

  private SqlErrors() {}

  static boolean isLock(Event event) {
    return matches(event, LOCK, LOCK_TEXT);
  }

  static boolean isConnection(Event event) {
    return text(event, Field.SQL_STATE).startsWith("08")
        || matches(event, CONNECTION, CONNECTION_TEXT);
  }

  private static boolean matches(Event event, Set<String> codes, Pattern wording) {
    return codes.contains(text(event, Field.ERROR_CODE))
        || codes.contains(text(event, Field.SQL_STATE))
        || wording.matcher(text(event, Field.ERROR)).find();
  }

  private static String text(Event event, Field field) {
    return requireNonNullElse(event.text(field), "");
  }
}
