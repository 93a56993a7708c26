package dev.leaselens.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/**
 * Turns a statement into its fingerprint: literals become {@code ?}, comments go, and white space
 * and IN lists shrink. The dialect is unknown, so wherever two dialects would disagree on the end
 * of a literal, the rest of the statement is masked. An instance is reused and is not thread-safe.
 */
public final class SqlMask {
  /** Longer fingerprints are cut, in bytes. */
  private static final int LONGEST = 600;

  private static final List<String> BEFORE_A_NAME =
      List.of("from ", "join ", "update ", "into ", "table ", "as ");

  /** Each byte's class, as a bit, and the classes that may follow it within plain words. */
  private static final byte[] CLASS = new byte[256];

  private static final byte[] FOLLOWS = new byte[256];

  static {
    byte letter = 1;
    byte inWord = 2;
    byte space = 4;
    byte comma = 8;
    for (int i = 0; i < CLASS.length; i++) {
      byte c = (byte) i;
      CLASS[i] =
          isLetter(c)
              ? letter
              : isDigit(c) || c == '$' ? inWord : c == ' ' ? space : c == ',' ? comma : 0;
      FOLLOWS[i] =
          (byte)
              (c == ' '
                  ? letter | comma
                  : c == ',' ? letter | space : letter | inWord | space | comma);
    }
  }

  private final byte[] out = new byte[LONGEST + 32];
  private int length;
  private byte[] in = out;
  private int end;

  public static String mask(String sql) {
    byte[] bytes = sql.getBytes(UTF_8);
    SqlMask mask = new SqlMask();
    return new String(mask.out, 0, mask.mask(bytes, 0, bytes.length), UTF_8);
  }

  /** Holds the last fingerprint, with room to read a word past its end. */
  public byte[] output() {
    return out;
  }

  /** Masks UTF-8 text into {@link #output} and returns the fingerprint's length. */
  public int mask(byte[] text, int from, int to) {
    in = text;
    end = to;
    length = 0;
    int i = from;
    while (i < to && length < LONGEST) {
      byte c = text[i];
      if (isLetter(c)) {
        i = words(i);
      } else if (c <= ' ') {
        i = space(i + 1);
      } else {
        i = token(c, i);
      }
    }
    while (length > 0 && (out[length - 1] == ' ' || out[length - 1] == ';')) {
      length--;
    }
    cutBarePassword();
    return length;
  }

  /** Oracle takes a password as a name, without quotes. */
  private void cutBarePassword() {
    int first = length == 0 ? 0 : out[0] | 0x20;
    if (first == 'c' || first == 'a' || first == 'g') {
      int whole = length;
      for (length = 0; length < whole; length++) {
        if (out[length] == ' ' && endsWith("identified by")) {
          length++;
          out[length++] = '?';
          return;
        }
      }
    }
  }

  /** Copies names and the single spaces and commas between them, which is most of any statement. */
  private int words(int from) {
    byte[] text = in;
    int limit = Math.min(end, from + LONGEST - length);
    int i = from + 1;
    while (i < limit && (FOLLOWS[text[i - 1] & 0xFF] & CLASS[text[i] & 0xFF]) != 0) {
      i++;
    }
    System.arraycopy(text, from, out, length, i - from);
    length += i - from;
    return i;
  }

  private int token(byte c, int i) {
    byte next = at(i + 1);
    if (c == '\'') {
      // Oracle's q'[…]' may hold bare quotes.
      return literal(endsWith(" q") || endsWith("=q") || endsWith("(q") ? end : afterQuoted(i));
    } else if (c == '"') {
      int after = afterQuoted(i);
      return isQuotedName(i, after) ? copy(i, after) : literal(after);
    } else if (c == '`') {
      int after = afterQuoted(i);
      return after < end || at(end - 1) == '`' ? copy(i, after) : literal(end);
    } else if (isDigit(c) || (c == '.' && isDigit(next))) {
      return literal(afterNumber(i));
    } else if (c == '$') {
      return dollar(i);
    } else if (c == '/' && next == '*') {
      return space(afterBlockComment(i));
    } else if ((c == '-' && next == '-') || (c == '#' && next != '>' && next != '-')) {
      return space(afterLineComment(i));
    }
    return c == '?' ? literal(i + 1) : copy(i, i + 1);
  }

  private int afterQuoted(int open) {
    for (int i = open + 1; i < end; i++) {
      if (in[i] == '\\') {
        if (at(++i) == in[open]) {
          return end; // An escape in MySQL, the literal's end in PostgreSQL.
        }
      } else if (in[i] == in[open] && at(++i) != in[open]) {
        return i;
      }
    }
    return end;
  }

  /** MySQL reads "x" as a string, so it is kept only where a string cannot stand. */
  private boolean isQuotedName(int open, int after) {
    for (int i = open + 1; i < after - 1; i++) {
      if (!isWordPart(in[i])) {
        return false;
      }
    }
    return endsWith(".") || at(after) == '.' || BEFORE_A_NAME.stream().anyMatch(this::endsWith);
  }

  private int afterNumber(int start) {
    int i = start;
    while (isWordPart(at(i))
        || at(i) == '.'
        || ((at(i) == '-' || at(i) == '+') && (in[i - 1] | 0x20) == 'e')) {
      i++;
    }
    return i;
  }

  /** A placeholder such as $1, or a literal between two $tag$. */
  private int dollar(int start) {
    int i = start + 1;
    while (isWordPart(at(i))) {
      i++;
    }
    if (at(i) != '$') {
      return isDigit(at(start + 1)) ? literal(afterNumber(start + 1)) : copy(start, i);
    }
    int tag = i + 1 - start;
    for (int close = i + 1; close + tag <= end; close++) {
      if (Arrays.equals(in, start, start + tag, in, close, close + tag)) {
        return literal(close + tag);
      }
    }
    return literal(end);
  }

  private int afterBlockComment(int start) {
    for (int i = start + 2; i < end; i++) {
      if (in[i] == '/' && at(i + 1) == '*') {
        return end; // Comments nest in PostgreSQL and not in MySQL.
      } else if (in[i] == '*' && at(i + 1) == '/') {
        return i + 2;
      }
    }
    return end;
  }

  private int afterLineComment(int start) {
    boolean everyDialectAgrees = in[start] == '-' && at(start + 2) == ' ';
    int i = start;
    for (; i < end && in[i] != '\n'; i++) {
      if (!everyDialectAgrees && (in[i] == '\'' || in[i] == '"' || in[i] == '$')) {
        return end;
      }
    }
    return i;
  }

  private int literal(int after) {
    boolean afterComma = length > 2 && (out[length - 1] == ',' || out[length - 2] == ',');
    if (afterComma
        && (endsWith("in (?, ") || endsWith("in(?, ") || endsWith("in (?,") || endsWith("in(?,"))) {
      length -= out[length - 1] == ' ' ? 2 : 1;
    } else {
      out[length++] = '?';
    }
    return after;
  }

  private int space(int after) {
    if (length > 0 && out[length - 1] != ' ') {
      out[length++] = ' ';
    }
    return after;
  }

  private int copy(int from, int to) {
    for (int i = from; i < to && length < LONGEST; i++) {
      out[length++] = in[i];
    }
    return to;
  }

  private boolean endsWith(String lowerCase) {
    int start = length - lowerCase.length();
    for (int i = lowerCase.length() - 1; start >= 0 && i >= 0; i--) {
      if ((out[start + i] | 0x20) != lowerCase.charAt(i)) {
        return false;
      }
    }
    return start >= 0;
  }

  private byte at(int i) {
    return i < end ? in[i] : 0;
  }

  private static boolean isLetter(byte c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c < 0;
  }

  private static boolean isDigit(byte c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(byte c) {
    return isLetter(c) || isDigit(c);
  }
}
