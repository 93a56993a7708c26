package dev.leaselens.input.server;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A list with a line for each cell: psql's {@code \x}, or mysql's {@code \G}. */
final class Expanded implements Layout {
  private static final Pattern HEADING =
      Pattern.compile(
          "\\s*+(?:[-+─┌├]{1,3}\\[ RECORD (\\d{1,9}) ]|\\*{3,40} (\\d{1,9})\\. row \\*)");

  /** A paste may lack the first heading. Its record is then read from the session's number on. */
  private static final Pattern FIRST_CELL =
      Pattern.compile("\\s*+(?:[|│] )?(?:datid|pid) ++[|│][ \\d|│]*");

  private static final Pattern PSQL_CELL =
      Pattern.compile("\\s*+(?:([|│]) )?([\\w?][\\w? ]{0,80}+|\\s*+)[|│](.*)");
  private static final Pattern MYSQL_CELL = Pattern.compile("\\s*+(\\w{1,64}):(?: (.*))?");

  private final Consumer<Row> to;
  private @Nullable Row row;
  private boolean psql;

  /** The cell that the next line may go on with, and its last line. */
  private Column column = Column.UNUSED;

  private String above = "";

  /** Lines after a statement of mysql's. They are its own only if more of the list follows. */
  private final StringBuilder unsure = new StringBuilder();

  Expanded(Consumer<Row> to) {
    this.to = to;
  }

  static boolean begins(String text, boolean inOne) {
    Matcher heading = HEADING.matcher(text);
    return heading.lookingAt()
        ? !inOne || requireNonNullElse(heading.group(1), heading.group(2)).equals("1")
        : !inOne && FIRST_CELL.matcher(text).matches();
  }

  @Override
  public boolean add(String text, long line) {
    Matcher heading = HEADING.matcher(text);
    if (heading.lookingAt()) {
      end(true);
      row = new Row(line);
      psql = heading.group(1) != null;
      return true;
    } else if (row == null) {
      row = new Row(line);
      psql = true;
    }
    return psql ? ofPsql(text, row) : ofMysql(text, row);
  }

  private boolean ofPsql(String text, Row row) {
    Matcher cell = PSQL_CELL.matcher(text);
    if (!cell.matches()) {
      column = Column.UNUSED;
      return false;
    }
    String value = cell.group(1) == null ? cell.group(3) : cell.group(3).replaceFirst("[|│]$", "");
    if (!cell.group(2).isBlank()) {
      begin(cell.group(2), Table.value(value), row);
    } else if (Table.goesOn(above)) {
      row.append(column, Table.rest(above, value));
    } else {
      column = Column.UNUSED;
    }
    above = value;
    return true;
  }

  private boolean ofMysql(String text, Row row) {
    Matcher cell = MYSQL_CELL.matcher(text);
    if (cell.matches()) {
      // A line of an application's log may look like a cell, but is not indented like one.
      if (text.indexOf(':') == above.indexOf(':')) {
        row.append(column, unsure.toString());
      }
      begin(cell.group(1), requireNonNullElse(cell.group(2), ""), row);
      above = text;
      return true;
    } else if (text.isBlank()) {
      begin("", "", row);
    } else if (column.isStatement() && unsure.length() < ServerText.LONGEST_SQL) {
      unsure.append('\n').append(text);
    }
    return false;
  }

  private void begin(String name, String value, Row row) {
    Column named = Column.named(name);
    column = row.put(named, value) ? named : Column.UNUSED;
    unsure.setLength(0);
  }

  @Override
  public void end(boolean closed) {
    if (row != null && Column.areOfSessions(row.columns()) && Session.isRow(row)) {
      row.append(column, closed ? unsure.toString() : "");
      to.accept(row);
    }
    row = null;
    column = Column.UNUSED;
    unsure.setLength(0);
  }
}
