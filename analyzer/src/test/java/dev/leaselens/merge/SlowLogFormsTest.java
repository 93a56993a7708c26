package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.api.Gap;
import dev.leaselens.event.Event;
import dev.leaselens.event.Kind;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.Input;
import dev.leaselens.input.Line;
import dev.leaselens.input.slowlog.SlowLog;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Simulated entries, in the layouts of each server. */
class SlowLogFormsTest {
  private static final long TEN_O_CLOCK = SimulatedSpans.EPOCH_MS / 1000;
  private static final String MARIADB = "# User@Host: a\n# Thread_id: 4\n# Query_time: 30.0\n";
  private static final String MYSQL = "# User@Host: a  Id: 4\n# Query_time: 30.0\n";
  private static final String STAMP = "SET timestamp=" + TEN_O_CLOCK + ";\n";
  private static final String SQL = "SELECT a FROM t;\n";

  private final List<Gap> gaps = new ArrayList<>();

  private List<Event> read(String text) {
    List<Event> entries = new ArrayList<>();
    SlowLog log =
        new SlowLog(
            new Evidence(
                new Input(0, "slow.log", false, InputStream::nullInputStream),
                false,
                (event, stamps) -> entries.add(event),
                gaps::add));
    long[] number = {0};
    text.lines().forEach(line -> log.line(new Line(line, ++number[0], null, null, null)));
    log.finish();
    return entries.stream()
        .filter(entry -> entry.kind == Kind.SLOW_STATEMENT)
        .sorted(Comparator.comparingLong(entry -> entry.time))
        .toList();
  }

  @Test
  void theOrderOfEntriesShowsWhetherMariaDbStampedTheirEnds() {
    String quick =
        MARIADB.replace("30.0", "2.0") + "SET timestamp=" + (TEN_O_CLOCK + 1) + ";\n" + SQL;

    assertThat(starts(MARIADB + STAMP + SQL + quick)).containsExactly(-30L, -1L);
    // Whole seconds may put two ends a little out of order.
    assertThat(starts(MARIADB + STAMP + SQL + quick.replace("2.0", "28.5")))
        .containsExactly(0L, 1L);
  }

  /** In seconds after ten o'clock. */
  private List<Long> starts(String text) {
    return read(text).stream().map(entry -> entry.time / 1_000_000_000 - TEN_O_CLOCK).toList();
  }

  @ParameterizedTest
  @CsvSource({"5.5.62-log, -30", "8.0.13, -30", "8.0.14, 0", "10.11.19-MariaDB, 0"})
  void theBannerShowsWhetherAStampIsTheEnd(String version, long start) {
    String banner = "mysqld, Version: " + version + " (x). started with:\n";

    assertThat(starts(banner + MARIADB + STAMP + SQL)).containsExactly(start);
  }

  @Test
  void soDoesTheLayoutOfMySql56() {
    String time = "# Time: 310304 10:00:00\n";

    assertThat(starts(time + (MYSQL + STAMP + SQL).repeat(2))).containsExactly(-30L, -30L);
    assertThat(starts(time + MARIADB + STAMP + SQL)).containsExactly(0L);
  }

  @Test
  void anEntryWithoutATimestampHasTheLastTimeLineInTheZoneOfTheOthers() {
    String bare = "# Time: 310304  7:59:00\n" + (MARIADB + SQL).repeat(2);

    assertThat(starts(bare + "# Time: 310304  8:00:00\n" + MARIADB + STAMP + SQL))
        .containsExactly(-60L, -60L, 0L);
    assertThat(starts("# Time: 2031-03-04T10:00:00.000000Z\n" + MYSQL + SQL)).containsExactly(-30L);
    assertThat(gaps).isEmpty();

    assertThat(starts(bare)).containsExactly(-7260L, -7260L);
    assertThat(gaps).extracting(Gap::kind).containsExactly(Gap.Kind.SLOW_LOG_ZONE);
  }

  @Test
  void theShortFormatHasNoUserLine() {
    assertThat(starts(("# Query_time: 30.0\n" + STAMP + SQL).repeat(2))).containsExactly(0L, 0L);
  }

  @Test
  void aPlanATimeoutPrefixAndLaterTextAreNoPartOfTheStatement() {
    String plan = "#\n# explain: id\tselect_type\n# explain: 1\tSIMPLE\n#\nuse `shop`;\n";
    String timeout = "SET STATEMENT max_statement_time=30 FOR ";

    assertThat(read(MARIADB + plan + STAMP + timeout + SQL + "ERROR for hunter\n"))
        .extracting(entry -> entry.sql)
        .isEqualTo(List.of(read(MARIADB + STAMP + SQL).get(0).sql));
  }

  @Test
  void entriesThatCannotBeUsedAreCounted() {
    String quit = MARIADB + STAMP + "# administrator command: Quit;\n";

    assertThat(read((MARIADB + SQL).repeat(2) + quit + "# User@Host: a\n")).isEmpty();
    assertThat(gaps)
        .extracting(Gap::text)
        .containsExactlyInAnyOrder(
            "slow.log:1: 2 entries with neither a Time line nor SET timestamp could not be used, first here.",
            "slow.log:14: 1 entry with no Query_time could not be used, first here.",
            "slow.log:9: 1 entry with no SQL statement could not be used, first here.");
  }

  @Test
  void aLayoutWithNoConnectionIdIsAnOldMySqlsAndStampsTheEnd() {
    assertThat(starts("# Time: 310304 10:00:00\n# User@Host: a\n# Query_time: 30\n" + SQL))
        .containsExactly(-30L);
  }
}
