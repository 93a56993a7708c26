package dev.leaselens.event;

import dev.leaselens.sql.Dialect;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The commands that show a stall while it lasts. */
public final class LiveEvidence {
  public static final String POSTGRES = "`SELECT *, pg_blocking_pids(pid) FROM pg_stat_activity`";
  private static final String MYSQL = "`SHOW FULL PROCESSLIST`";

  private LiveEvidence() {}

  /**
   * The step that saves their output; empty if there is none to take.
   *
   * @param server whose sessions to list; null if they are in the input already
   */
  public static String step(boolean threadDump, @Nullable Dialect server) {
    StringJoiner saves =
        new StringJoiner(" and ", "While it happens, save ", ", and analyze that with this input.")
            .setEmptyValue("");
    if (threadDump) {
      saves.add("a thread dump (`jcmd PID Thread.print`)");
    }

    if (server == Dialect.POSTGRESQL || server == Dialect.MYSQL) {
      saves.add("the server's sessions (" + (server == Dialect.MYSQL ? MYSQL : POSTGRES) + ")");
    } else if (server == Dialect.UNKNOWN) {
      saves.add(
          "the server's sessions (PostgreSQL: " + POSTGRES + "; MySQL, MariaDB: " + MYSQL + ")");
    }
    return saves.toString();
  }
}
