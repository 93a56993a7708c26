package dev.leaselens.report;

import dev.leaselens.event.Words;
import dev.leaselens.report.html.HtmlReport;
import java.nio.file.Path;
import java.util.Locale;

/** The report formats. */
public enum Format {
  TEXT(".txt"),
  JSON(".json"),
  CSV(".csv"),
  MARKDOWN(".md"),
  HTML(".html");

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
      case HTML -> new HtmlReport();
    };
  }

  @Override
  public String toString() {
    return Words.id(this);
  }
}
