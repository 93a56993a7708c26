package dev.leaselens.output;

import dev.leaselens.api.Format;
import dev.leaselens.diagnosis.Results;
import dev.leaselens.page.HtmlReport;
import dev.leaselens.report.CsvReport;
import dev.leaselens.report.JsonReport;
import dev.leaselens.report.Outline;
import dev.leaselens.report.View;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Results, ready to be written in any format. */
public final class Output {
  private final Results results;
  private final View view;

  /** With {@code all}, healthy attempts are shown too, and every incident, hazard and gap. */
  public Output(Results results, boolean all) {
    this.results = results;
    view = new View(results.diagnosis(), results, all);
  }

  /** Writes UTF-8. Only text can have colour. */
  public void write(Format format, boolean colour, OutputStream out) throws IOException {
    switch (format) {
      case TEXT, MARKDOWN -> Outline.write(view, format, colour, out);
      case JSON -> JsonReport.write(view, out);
      case CSV -> CsvReport.write(view, out);

      case HTML -> HtmlReport.write(view, results, out);
    }
  }

  /** What that format has no place for, a line each. */
  public List<String> notes(Format format) {
    return format == Format.CSV ? CsvReport.notes(view) : List.of();
  }
}
