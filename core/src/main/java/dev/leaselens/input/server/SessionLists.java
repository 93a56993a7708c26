package dev.leaselens.input.server;

import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Line;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the session lists in a text: pg_stat_activity, the process list and InnoDB's status. */
public final class SessionLists extends FormatReader {
  /** A statement may have this many lines that look like nothing. After more, the list is over. */
  private static final int MOST_STRAYS = 200;

  private static final Pattern FOOTER =
      Pattern.compile("\\s*(?:\\(\\d+ rows?\\)|\\d+ rows? in set|END OF INNODB MONITOR OUTPUT)");
  private static final Pattern QUOTED = Pattern.compile("^(?:> ?){1,5}");

  private final SessionList list = new SessionList(evidence);
  private @Nullable Layout layout;
  private @Nullable String process;
  private int strays;

  public SessionLists(Evidence evidence) {
    super(evidence);
  }

  @Override
  public void line(Line line) {
    // A first column looks like Compose's name of a container, and was taken off as one.
    String name = line.process();
    String whole = name == null ? line.text() : name + " | " + line.text();
    boolean isCell =
        name != null
            && !name.equals(process)
            && (layout != null
                || Expanded.begins(whole, false)
                || (line.text().contains("|") && isFirstColumn(name)));
    String text = isCell ? whole : line.text();
    if (text.contains("\\nLIST OF TRANSACTIONS")) {
      ServerText.unescaped(text).lines().forEach(part -> take(part, line.number(), name));
    } else {
      take(QUOTED.matcher(text).replaceFirst(""), line.number(), isCell ? null : name);
    }
  }

  private static boolean isFirstColumn(String name) {
    return name.equals("datid") || Column.named(name) != Column.UNUSED;
  }

  /** An empty array, as pg_blocking_pids gives, is also an object of JSON. */
  @Override
  public void json(Line line) {
    if (layout != null && line.text().strip().equals("{}")) {
      line(line);
    }
  }

  private void take(String text, long number, @Nullable String from) {
    Layout next = begunBy(text);
    if (next != null) {
      end(false);
      layout = next;
      process = from;
    }
    if (layout == null) {
      return;
    } else if (FOOTER.matcher(text).lookingAt()) {
      end(true);
    } else if (layout.add(text, number)) {
      strays = 0;
    } else if (++strays > MOST_STRAYS) {
      end(false);
    }
  }

  private @Nullable Layout begunBy(String text) {
    if (InnodbStatus.begins(text, layout instanceof InnodbStatus)) {
      return new InnodbStatus(list::add);
    } else if (Expanded.begins(text, layout instanceof Expanded)) {
      return new Expanded(list::add);
    }
    return Table.withHeader(text, list::add);
  }

  private void end(boolean closed) {
    if (layout != null) {
      layout.end(closed);
    }
    list.end();
    layout = null;
    strays = 0;
  }

  @Override
  public void finish() {
    end(false);
  }
}
