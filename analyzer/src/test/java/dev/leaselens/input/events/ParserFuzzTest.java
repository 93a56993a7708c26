package dev.leaselens.input.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.input.Chunks;
import dev.leaselens.input.events.fast.FlatScanner;
import dev.leaselens.sql.Dialect;
import dev.leaselens.sql.SqlMask;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded mutations of real lines. Run longer with -Dfuzz.rounds=N. */
class ParserFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 100);
  private static final List<String> BITS =
      List.of(
          "\"",
          "\\",
          "\\\"",
          "\\n",
          "\\u002",
          ",",
          ":",
          "{",
          "}",
          "[",
          " ",
          "-",
          "0",
          "9",
          ".0",
          "e9",
          "null",
          "true",
          "é",
          "\t",
          "\r",
          "99999999999",
          "\"event\":\"checkin\",",
          "\"time\":\"2026-03-01T14:05:06Z\",",
          "\"lease_id\":7,");

  private final List<String> lines =
      new Traffic(1)
          .fault("Orders.place", 0, 500, lease -> lease.inTransaction(900))
          .log()
          .toString()
          .lines()
          .limit(300)
          .toList();

  private static String mutated(String line, Random random) {
    int at = random.nextInt(line.length());
    String bit = random.nextBoolean() ? "" : BITS.get(random.nextInt(BITS.size()));
    return line.substring(0, at)
        + bit
        + line.substring(Math.min(line.length(), at + random.nextInt(3)));
  }

  @Test
  void theFastScannerAgreesWithTheGeneralParserOrDeclines() {
    Random random = new Random(1);
    FlatScanner scanner = new FlatScanner(false);
    int accepted = 0;
    for (int i = 0; i < 200 * ROUNDS; i++) {
      String line = mutated(lines.get(i % lines.size()), random);
      Event event = new Event();
      if (scanner.scan((line + "\n" + " ".repeat(Chunks.PADDING)).getBytes(UTF_8), 0, event) > 0) {
        assertThat(new LenientParser(false).find(line))
            .as(line)
            .extracting(found -> content(found.event(), found.flaw()))
            .containsExactly(content(event, EventFields.flaw(event)));
        accepted++;
      }
    }
    assertThat(accepted).isGreaterThan(50 * ROUNDS);
  }

  @Test
  void statementsThatShareACachedFingerprintAreMaskedAlikeOneByOne() {
    String[] bits =
        "select ~ from t~ where a=~ in (~,~ ~)~7~42~.5~e~x~'~`~[~]~$~#~--~/*~*/~;~call ~q~\"~\\~\n"
            .split("~", -1);
    Random random = new Random(3);
    FlatScanner scanner = new FlatScanner(false);
    for (int i = 0; i < 500 * ROUNDS; i++) {
      StringBuilder sql = new StringBuilder("select ");
      random.ints(8, 0, bits.length).forEach(bit -> sql.append(bits[bit]));
      String written = new String(JsonStringEncoder.getInstance().quoteAsString(sql));
      written = i % 2 == 0 ? written : written.replace("'", "\\u0027");
      String line = "{\"event\":\"sql_start\",\"sql\":\"" + written + "\"}\n";
      Event event = new Event();

      scanner.scan((line + " ".repeat(Chunks.PADDING)).getBytes(UTF_8), 0, event);

      assertThat(event.sql).as(line).isEqualTo(SqlMask.mask(sql.toString(), Dialect.UNKNOWN));
      for (Dialect dialect : event.has(Field.SQL_UNMASKED) ? Dialect.values() : new Dialect[0]) {
        assertThat(SqlMask.mask(event.text(Field.SQL_UNMASKED), dialect))
            .as(line)
            .isEqualTo(SqlMask.mask(sql.toString(), dialect));
      }
    }
  }

  private static Object content(Event event, String flaw) {
    if (event.has(Field.SQL_UNMASKED)) { // The scanner may have zeroed its numbers.
      event.set(Field.SQL_UNMASKED, SqlMask.mask(event.text(Field.SQL_UNMASKED), Dialect.MYSQL));
    }
    return Arrays.asList(event.content(), event.source, event.wall, flaw);
  }

  @Test
  void noDamagedLogCrashesTheCommand() {
    Random random = new Random(2);
    int reports = 0;
    for (int i = 0; i < ROUNDS; i++) {
      List<String> log = new ArrayList<>(lines);
      for (int edits = random.nextInt(60); edits > 0; edits--) {
        int at = random.nextInt(log.size());
        switch (random.nextInt(4)) {
          case 0 -> log.remove(at);
          case 1 ->
              log.set(
                  at,
                  log.get(at)
                      .replaceFirst(
                          "\"event\":\"\\w+",
                          "\"event\":\"" + Kind.values()[random.nextInt(Kind.values().length)]));
          case 2 ->
              log.set(
                  at, log.get(at).replaceFirst("\"(L|r)\\d+\"", "\"$1" + random.nextInt(9) + "\""));
          default -> log.set(at, mutated(log.get(at), random));
        }
      }
      String text = i % 2 == 0 ? Log.text(log) : Log.text(log).replaceAll(",\"seq\":\\d+", "");

      Run run = Run.analyze(text, "--all", "--format", i % 3 == 0 ? "text" : "json");

      assertThat(run.err()).as("round %d", i).doesNotContain("internal error");
      assertThat(run.status()).as("round %d", i).isIn(0, 2);
      reports += run.status() == 0 && run.out().contains("attempts") ? 1 : 0;
      assertThat(run.out())
          .as("round %d", i)
          .doesNotContainPattern("\"(checkout|connect|sql|result|held|app|unknown)\": -");
    }
    // Damage can make a log look like two runs mixed, which is refused.
    assertThat(reports).isGreaterThan(ROUNDS * 9 / 10);
  }
}
