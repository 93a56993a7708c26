package dev.leaselens.input.server;

import dev.leaselens.api.Outcome;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Obstacle;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Line;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the clients that PgBouncer turned away, as failed checkouts of the database's pool. */
public final class PgBouncerLog extends FormatReader {
  private static final Pattern CLOSED =
      Pattern.compile(
          " C-(?<client>(?:0x)?\\p{XDigit}{1,16}: (?<database>[^/\\s]{1,64})/\\S{1,300}) (?<told>closing because|[Pp]ooler [Ee]rror): "
              + "(?:(?<timeout>query_wait_timeout)|(?<limit>no more connections allowed)"
              + "|pgbouncer cannot connect to server|server login has been failing|client_login_timeout \\(server down)");

  /**
   * PgBouncer says why it closes a client, and then what it tells the client. Either may be off.
   */
  private String justClosed = "";

  public PgBouncerLog(Evidence evidence) {
    super(evidence);
  }

  @Override
  public void line(Line line) {
    Matcher closed = CLOSED.matcher(line.text());
    if (!line.text().contains(" C-") || !closed.find()) {
      return;
    }
    boolean closing = closed.group("told").startsWith("closing");
    boolean repeated = !closing && closed.group("client").equals(justClosed);
    justClosed = closing ? closed.group("client") : "";
    if (repeated) {
      return;
    }
    String prefix = line.text().substring(0, closed.start()) + " " + line.time();
    long time = evidence.stamps.take(ServerText.time(prefix));
    Event failure = Event.of(Kind.CHECKOUT_END, time, input.at(line.number()));
    failure.pool = closed.group("database").matches("[\\w-]+") ? closed.group("database") : null;
    failure.outcome =
        closed.group("timeout") != null
            ? Outcome.TIMEOUT
            : closed.group("limit") != null ? Outcome.REJECTED : Outcome.ERROR;
    // A client also times out while the server is down, so a timeout does not show a full pool.
    (failure.outcome == Outcome.ERROR ? Obstacle.OWN_CONNECT_FAILED : Obstacle.UNSAID)
        .setOn(failure);
    evidence.add(failure.set(Field.POOL_KIND, "pgbouncer").set(Field.LANGUAGE, "unknown"));
    if (failure.outcome == Outcome.REJECTED) {
      evidence.add(failure.derive(Kind.REFUSAL).set(Field.SQL_STATE, PostgresMessages.SERVER_FULL));
    }
  }
}
