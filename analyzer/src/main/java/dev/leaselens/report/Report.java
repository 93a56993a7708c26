package dev.leaselens.report;

import dev.leaselens.diagnosis.Diagnosis;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a diagnosis in one format, as UTF-8. */
public interface Report {
  void write(Diagnosis diagnosis, Style style, OutputStream out) throws IOException;

  /**
   * The user's choices that bear on the look of a report.
   *
   * @param all whether healthy attempts, and in text every incident, are shown too
   */
  record Style(boolean all, boolean colour) {}
}
