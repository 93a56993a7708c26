package dev.leaselens.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.testing.Holder;
import dev.leaselens.testing.Log;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Traffic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole incidents in simulated traffic, over several seeds. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3})
class IncidentsTest {
  private final Traffic traffic;

  IncidentsTest(long seed) {
    traffic = new Traffic(seed);
  }

  private static void slowQuery(Holder lease) {
    lease.sql(900, "SELECT sum(x) FROM sales");
  }

  private static void remoteCall(Holder lease) {
    lease.inTransaction(900);
  }

  @Test
  void aBusyPoolIsNoIncident() {
    assertThat(Run.report(traffic.withListener().surge(0, 10_000, 1.5).log()).verdicts()).isEmpty();
  }

  @Test
  void aSurgeIsOverloadThoughSqlFillsTheSlotsAndAListenerHoldsOne() {
    Result result = Run.report(traffic.withListener().surge(4000, 7000, 4).log());

    assertThat(result.verdicts()).containsExactly("arrival_overload");
    assertThat(result.cause("long_sql").get("refuting")).isNotEmpty();
  }

  @Test
  void overloadWithNoCalmSaysSo() {
    Result result = Run.report(traffic.surge(0, 10_000, 4).log());

    assertThat(result.verdicts()).containsExactly("arrival_overload");
    assertThat(result.cause("arrival_overload").get("missing").toString())
        .contains("no calm stretch");
  }

  @Test
  void retriesThatOutlastTheirTriggerAreAStorm() {
    traffic
        .retrying(3)
        .givingUpAfter(100)
        .fault("Orders.place", 3000, 3600, lease -> lease.sql(500, "SELECT 1"));

    assertThat(Run.report(traffic.log()).verdicts()).containsExactly("retry_storm");
  }

  @Test
  void retriesDuringAFaultAreItsConsequence() {
    Log log =
        traffic.retrying(2).fault("Orders.place", 4000, 7000, IncidentsTest::remoteCall).log();

    assertThat(Run.report(log).verdicts()).containsExactly("idle_in_transaction");
  }

  @Test
  void aShrunkPoolIsNotOverloaded() {
    assertThat(Run.report(traffic.shrunkToTwo(4000).log()).verdicts())
        .isNotEmpty()
        .containsOnly("capacity_reduced");
  }

  @ParameterizedTest
  @ValueSource(ints = {5000, 7500})
  void twoFaultsInARowAreTwoWithOrWithoutAGap(int second) {
    traffic
        .fault("Reports.monthly", 2000, 5000, IncidentsTest::slowQuery)
        .fault("Orders.place", second, 10_000, IncidentsTest::remoteCall);

    assertThat(Run.report(traffic.log()).verdicts())
        .containsExactly("long_sql", "idle_in_transaction");
  }

  @Test
  void manyShortHoldsOutrankOneLongOneAndTheListener() {
    traffic
        .withListener()
        .fault("Orders.place", 4000, 8000, lease -> lease.sql(30, "SELECT 1").idle(250));
    traffic.fault("Reports.monthly", 5000, 5060, lease -> lease.idle(1000));

    Result result = Run.report(traffic.log());

    assertThat(result.culprit()).isEqualTo("Orders.place");
    assertThat(result.cause("unreturned_lease").toString()).doesNotContain("Feed.listen");
  }

  @Test
  void aHealthyPoolBesideAnIllOneHasNoIncident() {
    String other =
        new Traffic(9)
            .log()
            .edited(event -> event.put("pool_id", "other").remove("seq"))
            .replaceAll("\"([rL]\\d+)\"", "\"o$1\"");
    String ill =
        traffic
            .fault("Orders.place", 4000, 7000, IncidentsTest::remoteCall)
            .log()
            .edited(event -> event.remove("seq"));

    assertThat(Run.report(ill + other).texts("incidents", "pool_id")).containsExactly("main");
  }
}
