package dev.leaselens.recorder.sql;

/** How a server reads quotes and comments. */
public enum Dialect {
  /** Double quotes enclose strings, and {@code #} starts a comment. */
  MYSQL,
  /** Double quotes enclose names, comments nest, and there are dollar quotes. */
  STANDARD,
  /** Either: whatever one of the two would hide is hidden. */
  UNKNOWN
}
