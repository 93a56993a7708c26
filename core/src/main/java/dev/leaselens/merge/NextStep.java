package dev.leaselens.merge;

import dev.leaselens.event.Kind;
import dev.leaselens.event.LiveEvidence;
import dev.leaselens.sql.Dialect;

/** The commands that get the evidence which a source lacks, for its language and its server. */
final class NextStep {
  private NextStep() {}

  static String of(Summary summary) {
    if (summary.pgBouncer) {
      return "While it happens, run `SHOW POOLS` in PgBouncer's console. Save the server's "
          + LiveEvidence.POSTGRES
          + " too, and analyze that with this input.";
    }
    String save =
        LiveEvidence.step(
            summary.language.equals("java") && !summary.hasThreadDump,
            summary.logged(Kind.SESSION, false) == 0 ? summary.database : null);
    return (save + " " + byHand(summary.database) + record(summary.language)).strip();
  }

  /** For servers whose lists leaselens does not read. */
  private static String byHand(Dialect database) {
    return switch (database) {
      case ORACLE ->
          "To see what the sessions wait for, run `SELECT sid, status, event, blocking_session FROM v$session`. ";
      case SQL_SERVER ->
          "To see what the sessions wait for, run `SELECT session_id, wait_type, blocking_session_id FROM sys.dm_exec_requests`. ";
      default -> "";
    };
  }

  private static String record(String language) {
    return "To see who holds each connection, "
        + (language.equals("java")
            ? "run `leaselens attach PID`, or start the application with `-javaagent:leaselens-recorder.jar=dir=DIR` and analyze DIR."
            : "record them as docs/other-languages.md shows, and analyze that log.");
  }
}
