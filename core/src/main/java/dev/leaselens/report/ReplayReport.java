package dev.leaselens.report;

import dev.leaselens.api.Format;
import dev.leaselens.api.Gap;
import dev.leaselens.api.Replay;
import dev.leaselens.api.Replay.Change;
import dev.leaselens.api.Replay.Figures;
import dev.leaselens.api.Replay.Headroom;
import dev.leaselens.api.Replay.Prediction;
import dev.leaselens.event.Words;
import dev.leaselens.report.Layout.Role;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Writes a replay as text or JSON. */
public final class ReplayReport {
  private static final String NOTICE =
      "This is a simulation. Before you change a pool, check the database's limit, and run a load test.";

  private ReplayReport() {}

  public static void text(Replay replay, boolean colour, OutputStream out) throws IOException {
    Layout.write(Format.TEXT, colour, out, screen -> text(replay, screen));
  }

  private static void text(Replay replay, Layout screen) {
    screen.paragraph(Role.NOTICE, "", NOTICE);
    replay.pools().forEach(pool -> text(pool, screen));
    if (!replay.gaps().isEmpty()) {
      screen.heading(2, "Limits of this input");
      screen.list(Role.GAP, "", replay.gaps().stream().map(Gap::text).toList());
    }
  }

  private static void text(Replay.Pool pool, Layout screen) {
    screen.heading(2, "Pool " + pool.id() + " of " + pool.source());
    if (pool.recorded() != null) {
      table(pool, pool.recorded(), screen);
    }
    if (pool.headroom() != null) {
      screen.paragraph(Role.PLAIN, "", headroom(pool.headroom()));
      screen.blank();
    }
    if (pool.refusal() != null) {
      screen.paragraph(Role.GAP, "", "No prediction. " + pool.refusal());
    } else {
      screen.heading(3, "Assumptions");
      screen.list(Role.GAP, "", pool.assumptions().stream().map(Shortener::sentence).toList());
    }
  }

  private static void table(Replay.Pool pool, Figures recorded, Layout screen) {
    String timeout =
        pool.timeout() > 0 ? ", timeout " + Words.duration((double) pool.timeout()) : "";
    String checkouts = Words.count(pool.checkouts(), "checkout");
    screen.paragraph(Role.PLAIN, "", checkouts + ", capacity " + pool.capacity() + timeout);
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("recorded", timeouts(recorded), meanWait(recorded)));
    for (Prediction each : pool.predictions()) {
      String timeouts = range(each, ReplayReport::timeouts);
      rows.add(List.of(label(each.change()), timeouts, range(each, ReplayReport::meanWait)));
    }
    screen.blank();
    screen.table(List.of("", "Timeouts (range)", "Mean wait (range)"), rows);
    screen.blank();
  }

  private static String timeouts(Figures figures) {
    return Words.number(100 * figures.timeoutShare()) + "%";
  }

  private static String meanWait(Figures figures) {
    return figures.meanWait() == 0 ? "0" : Words.duration(figures.meanWait());
  }

  private static String range(Prediction said, Function<Figures, String> figure) {
    return "%s (%s to %s)"
        .formatted(
            figure.apply(said.expected()), figure.apply(said.low()), figure.apply(said.high()));
  }

  private static String label(Change change) {
    StringJoiner parts = new StringJoiner(", ").setEmptyValue("replayed unchanged");
    if (change.capacity() > 0) {
      parts.add("capacity " + change.capacity());
    }
    if (change.timeout() > 0) {
      parts.add("timeout " + Words.duration((double) change.timeout()));
    }
    if (change.load() != 1) {
      parts.add(load(change.load()));
    }
    if (change.fix() != null) {
      parts.add(Shortener.sentence(change.fix()).replaceFirst("(?s)(?<=.)\\(.*", "") + " fixed");
    }
    return parts.toString();
  }

  private static String load(double factor) {
    return BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString() + " × the load";
  }

  private static String headroom(Headroom room) {
    if (room.expected() == 0) {
      return "In the simulation, the pool falls behind even at a quarter of the load.";
    }
    return "In the simulation, the pool keeps up with "
        + (room.expected() < 1 ? "only " : "")
        + load(room.expected())
        + " (short waits, and almost no timeouts)"
        + (room.expected() == room.mostTried() ? ", the most that was tried" : "")
        + (room.low() == room.expected()
            ? "."
            : "; at worst, with "
                + (room.low() == 0 ? "less than a quarter" : load(room.low()))
                + ".");
  }

  public static void json(Replay replay, OutputStream out) throws IOException {
    JsonOut json = new JsonOut(out, true);
    json.object().put("notice", NOTICE).objects("pools", replay.pools(), pool -> json(pool, json));
    json.objects("gaps", replay.gaps(), gap -> json.put("text", gap.text())).end().finish();
  }

  private static void json(Replay.Pool pool, JsonOut json) {
    json.put("source", pool.source()).put("pool_id", pool.id());
    Figures recorded = pool.recorded();
    if (recorded == null) {
      json.put("recorded", null);
    } else {
      json.object("recorded").put("checkouts", pool.checkouts()).put("capacity", pool.capacity());
      json.put("timeout_share", recorded.timeoutShare());
      json.put("mean_wait_ns", Math.round(recorded.meanWait())).end();
    }
    List<Prediction> all = pool.predictions();
    if (all.isEmpty()) {
      json.put("predicted", null).put("no_prediction", pool.refusal());
    } else {
      json(all.get(0), json.object("predicted"));
      json.end().objects("alternatives", all.subList(1, all.size()), each -> json(each, json));
    }
    Headroom room = pool.headroom();
    if (room != null) {
      json.object("load_headroom").put("expected", room.expected()).put("low", room.low()).end();
    }
    json.putAll("assumptions", pool.assumptions());
  }

  private static void json(Prediction said, JsonOut json) {
    Change change = said.change();
    json.object("change").putIfAny("capacity", change.capacity() > 0 ? change.capacity() : null);
    json.putIfAny("timeout_ns", change.timeout() > 0 ? change.timeout() : null);
    json.put("load", change.load()).putIfAny("fix", change.fix()).end();
    range(said, Figures::timeoutShare, json.object("timeout_share"));
    range(said, figures -> Math.round(figures.meanWait()), json.object("mean_wait_ns"));
  }

  private static void range(Prediction said, Function<Figures, Number> figure, JsonOut json) {
    json.put("expected", figure.apply(said.expected())).put("low", figure.apply(said.low()));
    json.put("high", figure.apply(said.high())).end();
  }
}
