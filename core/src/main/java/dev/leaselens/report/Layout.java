package dev.leaselens.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.api.Format;
import dev.leaselens.api.SlotTimes;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** How the parts of an {@link Outline} look: on a terminal, or in Markdown. It chooses nothing. */
interface Layout {
  /** The few looks of a line on a terminal. Each repeats what a word or sign already says. */
  enum Look {
    PLAIN(""),
    STRONG("1"),
    FAINT("2"),
    ALARM("1;31"),
    FOR("32"),
    AGAINST("31"),
    UNSURE("33"),
    ACTION("36");

    final String code;

    Look(String code) {
      this.code = code;
    }
  }

  /** What a text is to the reader. A terminal shows that by a lead, where Markdown has a label. */
  enum Role {
    VERDICT(Look.ALARM, ""),
    NOTICE(Look.UNSURE, ""),
    FINDING(Look.STRONG, "  • "),
    IMPLICATION(Look.PLAIN, "  ⇒ "),
    PLAIN(Look.PLAIN, "  "),
    SEEN(Look.PLAIN, "    • "),
    SUPPORTING(Look.FOR, "    + "),
    REFUTING(Look.AGAINST, "    − "),
    MISSING(Look.UNSURE, "    ? "),
    STEP(Look.ACTION, "    → "),
    OTHER_CAUSES(Look.FAINT, "  "),
    HAZARD(Look.UNSURE, "  ! "),
    GAP(Look.UNSURE, "  ? "),
    FOOTNOTE(Look.FAINT, ""),
    LAST_STEP(Look.ACTION, "→ ");

    final Look look;
    final String lead;

    Role(Look look, String lead) {
      this.look = look;
      this.lead = lead;
    }
  }

  /** Writes that content as UTF-8: in Markdown if that is the format, and else for a terminal. */
  static void write(Format format, boolean colour, OutputStream out, Consumer<Layout> content)
      throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    Consumer<String> text = part -> Uncheck.run(() -> writer.write(part));
    try {
      content.accept(format == Format.MARKDOWN ? new Markdown(text) : new Screen(text, colour));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    writer.flush();
  }

  /** Level 1 is the title, 2 a section, and 3 a cause. */
  void heading(int level, String text);

  /** Nothing, if there is no text. The label is the outline's own, and never from a log. */
  void paragraph(Role role, String label, @Nullable String text);

  /** Nothing, if there are no items. */
  void list(Role role, String label, List<String> items);

  void shares(String label, SlotTimes slots);

  void table(List<String> columns, List<List<String>> rows);

  /** Parts the text before from the text after, where paragraphs do not. */
  default void blank() {}
}
