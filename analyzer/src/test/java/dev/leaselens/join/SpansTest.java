package dev.leaselens.join;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What simulated spans show of the holders, and where they cannot tell. */
class SpansTest {
  private static final String REPORT = "SELECT SUM(total) FROM sales WHERE day = ?";
  private static final String RESERVE = "UPDATE stock SET n = n - ? WHERE id = ?";

  private static String verdict(Object spans) {
    return String.join(" ", Run.report(spans).verdicts());
  }

  private static SimulatedSpans incident(Consumer<SimulatedSpans.Request> holder) {
    return new SimulatedSpans().incident(holder);
  }

  @Test
  void namesLongSqlUnderEitherConvention() {
    Result old = Run.report(incident(holder -> holder.sql(2000, REPORT)));
    Result stable =
        Run.report(
            new SimulatedSpans().stableConventions().incident(holder -> holder.sql(2000, REPORT)));

    assertThat(Given.gist(old)).isEqualTo("5 long_sql true");
    assertThat(old.fields("victim0", "outcome", "stalled_in", "sql_sent"))
        .isEqualTo("timeout checkout no");
    assertThat(old.gaps()).contains("returns_unseen");
    assertThat(stable.diagnosis()).isEqualTo(old.diagnosis());
  }

  @Test
  void aStatementThatTwoLibrariesTraceCountsOnce() {
    String timeline =
        Run.analyze(incident(holder -> holder.sql(2000, REPORT)), "--request", "holder0").out();

    assertThat(timeline).containsOnlyOnce("sql_start").contains(REPORT, "inferred");
  }

  @Test
  void readsBareElementsBehindALoggerAndPrintedDocuments() {
    SimulatedSpans spans = incident(holder -> holder.sql(2000, REPORT));

    assertThat(
            verdict("[otel.javaagent 10:00] INFO OtlpJsonLoggingSpanExporter - " + spans.element()))
        .isEqualTo("long_sql");
    assertThat(verdict(Run.parse(spans.toString()).toPrettyString())).isEqualTo("long_sql");
    assertThat(verdict(spans.toString().replaceAll("UnixNano\":\"(\\d+)\"", "UnixNano\":$1")))
        .isEqualTo("long_sql");
  }

  @Test
  void needsNoResource() {
    ObjectNode element = incident(holder -> holder.sql(2000, REPORT)).element();

    assertThat(Run.report(element.without("resource")).texts("sources", "source"))
        .containsExactly("spans");
  }

  @Test
  void aTornBatchIsNamedAndTheRestIsUsed() {
    Result report =
        Run.report(
            incident(holder -> holder.sql(2000, REPORT))
                + "{\"resourceSpans\":[{\"scopeSpans\":[{\"spa");

    assertThat(report.verdicts()).containsExactly("long_sql");
    assertThat(report.gaps()).contains("unreadable");
  }

  @Test
  void anIdleHolderIsInATransactionOnlyWhereCommitsAreTraced() {
    SimulatedSpans spans =
        incident(holder -> holder.begin().sql(5, RESERVE).idle(2000).sql(5, RESERVE).commit());

    assertThat(verdict(spans)).isEqualTo("idle_in_transaction");
    assertThat(verdict(spans.without("autocommit", "Commit"))).isEqualTo("undetermined");
  }

  @Test
  void timeAfterAQueryMayBeReadingUnlessItsResultIsSeenClosed() {
    assertThat(verdict(incident(holder -> holder.streams(2000, REPORT))))
        .isEqualTo("slow_result_consumption");
    assertThat(verdict(incident(holder -> holder.streams(1, REPORT).idle(2000))))
        .isEqualTo("unreturned_lease");
    assertThat(verdict(incident(holder -> holder.sql(5, REPORT).idle(2000))))
        .isEqualTo("undetermined");
  }

  @Test
  void aSlowStatementThatTakesLocksMayBeWaitingForOne() {
    assertThat(verdict(incident(holder -> holder.sql(2000, RESERVE)))).isEqualTo("undetermined");
  }

  @Test
  void statementsLetGoByAnIdleTransactionWereBehindIt() {
    int[] holders = {0};
    Consumer<SimulatedSpans.Request> waiter =
        holder -> holder.sql(2010 - 30 * holders[0]++, RESERVE);
    SimulatedSpans spans = new SimulatedSpans().incident(3, waiter);
    spans
        .request("locker", 3000, "job recount")
        .checkout(0.1)
        .begin()
        .sql(5, "UPDATE stock SET counted = ?")
        .idle(2000)
        .commit()
        .end();

    assertThat(verdict(spans)).isEqualTo("idle_in_transaction");
    assertThat(verdict(spans.toString().replace("stock SET counted", "audit SET counted")))
        .isEqualTo("undetermined");
  }

  @Test
  void aSecondCheckoutInsideATransactionIsNested() {
    assertThat(
            verdict(
                incident(
                    holder ->
                        holder.begin().sql(5, RESERVE).checkout(2000).sql(1, RESERVE).commit())))
        .isEqualTo("nested_checkout");
  }

  @Test
  void aPoolFullOfLeasesThatNoSpanShowsIsUndetermined() {
    assertThat(Given.gist(Run.report(incident(holder -> holder.sql(5, RESERVE)))))
        .isEqualTo("5 undetermined true");
  }

  @Test
  void withoutCheckoutSpansTheRequestsExceptionStillShowsTheTimeout() {
    Result report =
        Run.report(incident(holder -> holder.sql(2000, REPORT)).without("getConnection"));

    assertThat(Given.gist(report)).isEqualTo("5 long_sql true");
    assertThat(report.gaps()).contains("checkouts_unseen");
  }

  @Test
  void literalsStayMaskedUnlessAskedFor() {
    SimulatedSpans spans =
        incident(holder -> holder.sql(2000, "SELECT 1 FROM users WHERE pin = 'hunter2'"));

    assertThat(Run.analyze(spans, "--format", "json").out())
        .contains("pin = ?")
        .doesNotContain("hunter2");
    assertThat(Run.analyze(spans, "--format", "json", "--show-literals").out()).contains("hunter2");
  }
}
