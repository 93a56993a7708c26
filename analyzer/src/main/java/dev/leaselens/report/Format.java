package dev.leaselens.report;

import dev.leaselens.event.Words;
import java.nio.file.Path;
import java.util.Locale;

/** The report formats. */
public enum Format {
  TEXT(".txt"),
  JSON(".json"),
  CSV(".csv"),
  MARKDOWN(".md");

  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  /** The format that a file's name asks for, or text. */
  public static Format forFile(Path file) {
    for (Format format : values()) {
      if (file.toString().toLowerCase(Locale.ROOT).endsWith(format.extension)) {
        return format;
      }
    }
    return TEXT;
  }

  public Report report() {
    return switch (this) {
      case TEXT -> new TextReport();
      case JSON -> new JsonReport();
      case CSV -> new CsvReport();
      case MARKDOWN -> new MarkdownReport();
    };
  }

  @Override
  public String toString() {
    return Words.id(this);
  }
}
