package dev.leaselens.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Holder;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All logs are simulated. */
class CompareTest {
  private static final String SITE = "shop.Orders.lambda$place$1(Orders.java:66)";
  @TempDir Path folder;

  private Run run(Object before, Object after, Object... options) throws IOException {
    Path old = Files.writeString(folder.resolve("before.jsonl"), before.toString());
    Path now = Files.writeString(folder.resolve("after.jsonl"), after.toString());
    return Run.of(Stream.concat(Stream.of("compare", old, now), Stream.of(options)).toArray());
  }

  /** Each judged difference, as "measure result". */
  private String changes(Object before, Object after) throws IOException {
    List<String> found = new ArrayList<>();
    for (var change : run(before, after, "--format", "json").result().all("changes")) {
      found.add(change.get("measure").asText() + " " + change.get("result").asText());
    }
    found.removeIf(each -> each.endsWith(" same") || each.endsWith(" shown"));
    return String.join(", ", found);
  }

  /** That many leases, one every so many milliseconds. The work is given each one's number. */
  private static Log leases(int count, int every, BiConsumer<Holder, Integer> work) {
    Log log = new Log(50, 30_000);
    for (int i = 0; i < count; i++) {
      Holder holder = log.holder("r" + i, i * every, SITE);
      work.accept(holder, i);
      holder.done();
    }
    return log;
  }

  private static Log holding(int count, double ms) {
    return leases(count, 100, (lease, i) -> lease.sql(1, "SELECT 1").idle(ms - 1));
  }

  private static Log querying(int count, int even, int odd) {
    return leases(
        count,
        100,
        (lease, i) -> {
          for (int n = 0; n < (i % 2 == 0 ? even : odd); n++) {
            lease.sql(0.01, "SELECT 1");
          }
          lease.idle(10);
        });
  }

  /** A thousand checkouts, of which the first so many fail. */
  private static Log failing(int failures) {
    Log log = holding(1000 - failures, 10);
    for (int i = 0; i < failures; i++) {
      log.asks("f" + i, 1, 50 + i * 100, SITE).fails(51 + i * 100, "rejected");
    }
    return log;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void aRerunIsNoRegressionWhateverItsLength(long seed) throws IOException {
    Log surge = new Traffic(seed).surge(4000, 7000, 4).log();

    assertThat(changes(new Traffic(seed).log(), new Traffic(seed + 9).lasting(40_000).log()))
        .doesNotContain("worse");
    assertThat(changes(surge, new Traffic(seed + 9).surge(4000, 7000, 4).log()))
        .doesNotContain("worse");
  }

  @Test
  void newStallsFailTheBuildAndTheirFixDoesNot() throws IOException {
    Log healthy = new Traffic(1).log();
    Log ill = new Traffic(2).fault("Orders.place", 4000, 7000, lease -> lease.idle(900)).log();

    assertThat(run(healthy, ill, "--fail-on", "regression").status()).isEqualTo(1);
    assertThat(run(healthy, ill).out()).startsWith("Regression");
    assertThat(run(healthy, ill).status()).isZero();
    assertThat(run(ill, healthy, "--fail-on", "regression").status()).isZero();
    assertThat(changes(ill, healthy)).contains("failed_share better");
  }

  @Test
  void stallsUnderMoreLoadAreNotBlamedOnTheChange() throws IOException {
    assertThat(changes(new Traffic(1).log(), new Traffic(2).surge(4000, 7000, 5).log()))
        .contains("failed_share maybe_load")
        .doesNotContain("worse");
  }

  @ParameterizedTest
  @CsvSource({"0, 30, worse", "0, 15, maybe_chance", "30, 100, worse", "30, 80, ''"})
  void failuresMustBeManyAndFarMore(int before, int after, String result) throws IOException {
    assertThat(changes(failing(before), failing(after)).replaceAll(",.*|^(?!failed).*", ""))
        .isEqualTo(result.isEmpty() ? "" : "failed_share " + result);
  }

  @ParameterizedTest
  @CsvSource({
    "20, 40, hold_p50_ns worse",
    "20, 25, ''",
    "5, 40, hold_p50_ns maybe_chance",
    "20, 2, hold_p50_ns better"
  })
  void aHoldMustBeFarLongerInEnoughLeases(int leases, int ms, String change) throws IOException {
    assertThat(changes(holding(leases, 10), holding(leases, ms))).isEqualTo(change);
  }

  @Test
  void aHoldThatGrewWithTheLoadMayBeTheLoad() throws IOException {
    Log busier = leases(2000, 50, (lease, i) -> lease.sql(40, "SELECT 1"));

    assertThat(changes(holding(1000, 10), busier)).isEqualTo("hold_p50_ns maybe_load");
  }

  @Test
  void aMedianThatJumpsBetweenTwoKindsOfLeaseIsNoChange() throws IOException {
    assertThat(
            changes(
                leases(100, 100, (lease, i) -> lease.sql(i % 5 < 2 ? 50 : 5, "SELECT 1")),
                leases(100, 100, (lease, i) -> lease.sql(i % 5 < 3 ? 50 : 5, "SELECT 1"))))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"95, hold_p99_ns worse", "60, ''"})
  void aSlowTailCountsThoughTheMedianStays(int ms, String change) throws IOException {
    Log tail = leases(200, 100, (lease, i) -> lease.sql(i % 10 == 0 ? ms : 10, "SELECT 1"));

    assertThat(changes(holding(200, 10), tail)).isEqualTo(change);
  }

  @ParameterizedTest
  @CsvSource({
    "2, 12, 12, statements_per_lease worse",
    "1, 2, 2, ''",
    "10, 13, 13, ''",
    "2, 0, 9, statements_per_lease maybe_chance"
  })
  void moreQueriesMustBeSeveralAndBeyondChance(int before, int even, int odd, String change)
      throws IOException {
    assertThat(changes(querying(20, before, before), querying(20, even, odd))).isEqualTo(change);
  }

  @Test
  void aSiteIsMatchedThoughItsLineMovedAndCanBeAllowed() throws IOException {
    String moved = holding(20, 40).toString().replace("$1(Orders.java:66)", "$2(Orders.java:71)");
    String other = holding(20, 40).toString().replace("place", "cancel");

    assertThat(run(holding(20, 10), moved, "--fail-on=regression").status()).isEqualTo(1);
    assertThat(run(holding(20, 10), moved, "--fail-on=regression", "--allow=Orders").status())
        .isZero();
    assertThat(run(holding(20, 10), other, "--format=markdown").out())
        .contains("Nothing got clearly worse", "only after the change", "cancel");
  }

  @ParameterizedTest
  @CsvSource({"4, hazard worse", "2, hazard maybe_chance"})
  void aNewHazardMustRecur(int times, String change) throws IOException {
    Log nesting = holding(100, 10);
    for (int i = 0; i < times; i++) {
      Holder outer = nesting.holder("n" + i, 5020 + 100 * i, "Outer.call").sql(1, "SELECT 1");
      nesting
          .checkout("n" + i, 1, 5021 + 100 * i, "Inner.call")
          .granted(5022 + 100 * i)
          .idle(1)
          .write("checkin");
      outer.idle(5).done();
    }

    assertThat(changes(holding(100, 10), nesting)).isEqualTo(change);
  }

  @ParameterizedTest
  @CsvSource({"true, false", "false, true"})
  void stallsInAPauseOfTheProcessAreLeftOut(boolean paused, boolean counted) throws IOException {
    Log log = new Log(50, 30_000).calm(1, 300).calm(4000, 300);
    for (int i = 0; i < 30; i++) {
      log.asks("w" + i, 1, 1500 + i, SITE).granted(3600).sql(2, "SELECT 1").done();
    }
    if (paused) {
      log.at(3599, "pause", "duration_ns", 2_060_000_000L);
    }

    assertThat(changes(new Log(50, 30_000).calm(1, 600), log).contains("stalled_share"))
        .isEqualTo(counted);
  }

  @Test
  void anExceptionCannotBeCompared() throws IOException {
    Run run =
        run(
            "main - Connection is not available, request timed out after 30000ms.",
            holding(20, 10));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("before.jsonl", "needs a recording");
  }

  @Test
  void idleTimeDoesNotDiluteTheLoad() throws IOException {
    Log idling = holding(1000, 10).at(500_000, "log_end");
    var load = run(holding(1000, 10), idling, "--format", "json").result().all("changes").get(0);

    assertThat(load.get("after").asDouble()).isBetween(9.0, 11.0);
  }
}
