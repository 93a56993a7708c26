package dev.leaselens.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.diagnosis.Results;
import dev.leaselens.report.View;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;

/** Writes the page, with as much of the diagnosis as keeps it small and quick to open. */
public final class HtmlReport {
  /** In Base64 and with the scripts, this makes a page of under 5 MB. */
  private static final int MOST_PACKED_BYTES = 3_500_000;

  /** What a browser has to parse before it can draw. */
  private static final int MOST_JSON_BYTES = 16_000_000;

  private HtmlReport() {}

  /** The leases and waits to draw come from the results' ledgers. */
  public static void write(View view, Results results, OutputStream out) throws IOException {
    for (int divisor = 1; divisor < 2 * Selection.LEASES; divisor *= 2) {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      DataOutputStream json = new DataOutputStream(new GZIPOutputStream(packed));
      try (json) {
        PageData.write(view, results, new Selection(view.diagnosis(), divisor), json);
      }
      if (json.size() <= MOST_JSON_BYTES && packed.size() <= MOST_PACKED_BYTES) {
        out.write(Page.html(view.inputs(), verdict(view), packed.toByteArray()).getBytes(UTF_8));
        out.flush();
        return;
      }
    }
    throw new IOException("not even one incident fits on a page of 5 MB; choose the JSON report");
  }

  /** All that the page shows without its scripts. */
  private static String verdict(View view) {
    return (view.scope() == null ? "" : view.scope() + " ")
        + (view.hasSeveralSources() ? PageData.title(view) + ". " : "")
        + view.title();
  }
}
