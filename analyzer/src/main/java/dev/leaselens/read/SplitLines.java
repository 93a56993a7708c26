package dev.leaselens.read;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rejoins a long line that Docker or a Kubernetes runtime wrote in pieces. */
final class SplitLines {
  private static final String DOCKER_START = "{\"log\":\"";
  private static final String DOCKER_END = "\",\"stream\":";

  /** Loaded only for a long line. */
  private static final class Cri {
    static final Pattern PREFIX = Pattern.compile("\\S+ std(?:out|err) ([PF]) ");
  }

  private final StringBuilder pieces = new StringBuilder();

  boolean isMidLine() {
    return pieces.length() > 0;
  }

  /** Returns the whole line, or null if this is a piece that another will follow. */
  @Nullable String join(String line, boolean isLong) {
    if (!isLong && !isMidLine()) {
      return line;
    }
    Matcher cri = Cri.PREFIX.matcher(line);
    int dockerEnd = line.startsWith(DOCKER_START) ? line.lastIndexOf(DOCKER_END) : -1;
    boolean more = false;
    if (cri.lookingAt()) {
      more = cri.group(1).equals("P");
      pieces.append(line, cri.end(), line.length());
    } else if (dockerEnd >= DOCKER_START.length()) {
      more = isLong && !line.startsWith("\\n", dockerEnd - 2);
      int from = isMidLine() ? DOCKER_START.length() : 0;
      pieces.append(line, from, more ? dockerEnd : line.length());
    } else {
      pieces.append(line);
    }
    if (more) {
      return null;
    }
    String whole = pieces.toString();
    pieces.setLength(0);
    return whole;
  }
}
