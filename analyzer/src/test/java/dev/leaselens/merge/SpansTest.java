package dev.leaselens.merge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.testing.Result;
import dev.leaselens.testing.Run;
import dev.leaselens.testing.Shown;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"batches\":[%s]} | scopeSpans",
        "{\"batches\":[%s]} | instrumentationLibrarySpans",
        "{\"trace\":{\"resourceSpans\":[%s]}} | scopeSpans",
        "{\"result\":{\"resourceSpans\":[%s]}} | scopeSpans"
      })
  void readsTheExportsOfTempoAndJaeger(String wrapper, String scopes) {
    SimulatedSpans spans = incident(holder -> holder.sql(2000, REPORT));
    String export = wrapper.formatted(spans.element()).replace("scopeSpans", scopes);
    String clean = Run.report(spans).diagnosis();

    assertThat(Run.report(export).diagnosis()).isEqualTo(clean);
    assertThat(verdict(Run.parse(export).toPrettyString())).isEqualTo("long_sql");
  }

  @Test
  void readsTimesWithAnExponentAndIdsInBase64() {
    String spans = incident(holder -> holder.sql(2000, REPORT)).toString();
    String exponents = spans.replaceAll("UnixNano\":\"(\\d)(\\d+)\"", "UnixNano\":$1.$2e+18");
    String base64 =
        Pattern.compile("(?<=Id\":\")\\w+")
            .matcher(spans)
            .replaceAll(
                id -> Base64.getEncoder().encodeToString(HexFormat.of().parseHex(id.group())));

    assertThat(Run.report(exponents).diagnosis()).isEqualTo(Run.report(spans).diagnosis());
    assertThat(Run.report(base64).diagnosis()).isEqualTo(Run.report(spans).diagnosis());
  }

  @Test
  void aSpanWithoutAPossibleTimeIsCounted() {
    String spans = incident(holder -> holder.sql(2000, REPORT)).toString();

    assertThat(Run.report(spans.replaceFirst("endTime", "x")).gaps()).contains("unusable_spans");
    String decades = spans.replaceFirst("(endTimeUnixNano\":\")1", "$12");
    assertThat(Run.report(decades).gaps()).contains("unusable_spans");
    assertThat(Run.report(spans).gaps()).doesNotContain("unusable_spans");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[{\"traceId\":\"a\",\"id\":\"b\",\"timestamp\":1930384800000000,\"name\":\"%s\"}] | zipkin receiver",
        "{\"data\":[{\"traceID\":\"a\",\"spans\":[{\"operationName\":\"%s\"}]}]} | /api/v3/traces"
      })
  void otherExportsAreRefusedWithTheWayForward(String export, String way) {
    String line = export.formatted(SimulatedSpans.TIMEOUT);

    for (String text : new String[] {line, Run.parse(line).toPrettyString()}) {
      Run run = Run.analyze(text);
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains(way);
    }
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

    assertThat(Shown.inAnyFormat(spans)).contains("pin = ?").doesNotContain("hunter2");
    assertThat(Run.analyze(spans, "--format", "json", "--show-literals").out()).contains("hunter2");
  }
}
