package dev.leaselens.page;

import static com.fasterxml.jackson.annotation.JsonIgnoreProperties.Value.forIgnoredProperties;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.api.AttemptDiagnosis;
import dev.leaselens.api.AttemptDiagnosis.BlockingLease;
import dev.leaselens.api.Cause;
import dev.leaselens.api.Finding;
import dev.leaselens.api.Incident;
import dev.leaselens.api.LineRef;
import dev.leaselens.api.Site;
import dev.leaselens.api.SlotState;
import dev.leaselens.api.SlotTimes;
import dev.leaselens.api.TimeSpan;
import dev.leaselens.api.Verdict;
import dev.leaselens.diagnosis.Values;
import dev.leaselens.event.Words;
import dev.leaselens.ledger.Interruption;
import dev.leaselens.ledger.Pool;
import dev.leaselens.ledger.Source;
import dev.leaselens.report.FindingView;
import dev.leaselens.report.Remarks.Remark;
import dev.leaselens.report.View;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How values look in the page's data. A record goes in as it is, unless it has a form here. */
final class PageJson {
  /** More than a chart shows. */
  private static final MathContext DIGITS = new MathContext(3);

  private static final int MOST_REMARKS = 100;

  private PageJson() {}

  static ObjectMapper mapper(View view) {
    SimpleModule forms =
        new SimpleModule()
            .addSerializer(Enum.class, as(Words::id))
            .addSerializer(Site.class, as(Site::text))
            .addSerializer(LineRef.class, as(line -> view.lines(List.of(line))))
            .addSerializer(Incident.class, as(view::number))
            .addSerializer(SlotTimes.class, as(PageJson::percents))
            .addSerializer(double[].class, as(PageJson::series))
            .addKeySerializer(Enum.class, new IdAsKey());
    ObjectMapper mapper =
        new ObjectMapper()
            .registerModule(forms)
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
            .configure(JsonNodeFeature.WRITE_NULL_PROPERTIES, false);
    // The scripts take a span's fields from its owner, and a blocker's statement from its lease.
    mapper
        .configOverride(AttemptDiagnosis.class)
        .setIgnorals(forIgnoredProperties("span", "source"));
    mapper.configOverride(BlockingLease.class).setIgnorals(forIgnoredProperties("sql", "line"));
    return mapper;
  }

  static String title(Verdict verdict) {
    Cause winner = verdict.winner();
    return winner == null ? "Cause not known" : winner.title();
  }

  /** Whether it tells something beyond one process. */
  static boolean isSpread(Finding finding) {
    return finding.implication() != null || finding.sources().size() > 1;
  }

  static ObjectNode finding(View view, Finding finding) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("title", title(finding.worst().verdict()))
        .putPOJO("site", finding.sites().size() == 1 ? finding.sites().get(0) : null)
        .putPOJO("worst", finding.worst())
        .put("spread", new FindingView(view, finding).spread())
        .put("implication", finding.implication());
  }

  /** Without that many of the first hazards, which the screen begins with. */
  static ObjectNode remarks(View view, int leading) {
    List<Remark> hazards = view.remarks().hazards(false);
    ObjectNode data = JsonNodeFactory.instance.objectNode();
    data.set("hazards", firstOf(hazards.subList(leading, hazards.size())));
    return data.set("gaps", firstOf(view.remarks().gaps(false)));
  }

  private static ObjectNode firstOf(List<Remark> all) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("all", all.size())
        .putPOJO("shown", all.stream().limit(MOST_REMARKS).toList());
  }

  static ObjectNode span(long from, long to) {
    return JsonNodeFactory.instance.objectNode().put("from", from).put("to", to);
  }

  /** Times count from the source's first event: its own stamps are too large for a script. */
  static ObjectNode span(TimeSpan span) {
    Instant wall = span.shownStart();
    return span(span.from(), span.to())
        .putPOJO("stamps", span.stamps())
        .put("wall", wall == null ? null : wall.toEpochMilli());
  }

  /** A range of one pool's time, with its interruptions and the settings that were in force. */
  static ObjectNode backdrop(Source source, Pool pool, Grid range) {
    ObjectNode data = span(Values.span(source, range.from(), range.to()));
    ArrayNode stops = data.putArray("stops");
    for (Interruption stop : source.interruptions().within(range.from(), range.to())) {
      if (stop.why() != Interruption.Why.LULL) {
        stops.add(span(stop.from(), stop.to()).putPOJO("why", stop.why()));
      }
    }
    Pool.Config first = pool.configAt(range.from());
    ArrayNode configs = data.putArray("configs").add(config(first, range.from()));
    for (Pool.Config config : pool.configs()) {
      if (config.from() > range.from() && config.from() <= range.to() && !config.equals(first)) {
        configs.add(config(config, config.from()));
      }
    }
    return data.put("hidesWaits", source.coverage().hidesWaits());
  }

  private static ObjectNode config(Pool.Config config, long from) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("from", from)
        .put("version", config.version())
        .put("capacity", config.capacity() > 0 ? config.capacity() : null)
        .put("timeout", config.timeout() > 0 ? config.timeout() : null);
  }

  private static Map<SlotState, Long> percents(SlotTimes slots) {
    Map<SlotState, Long> percents = new EnumMap<>(SlotState.class);
    slots.shares().forEach((state, share) -> percents.put(state, Math.round(100 * share)));
    return percents;
  }

  /** What is unknown is null. */
  private static List<@Nullable Double> series(double[] values) {
    return Arrays.stream(values)
        .mapToObj(each -> Double.isFinite(each) ? new BigDecimal(each, DIGITS).doubleValue() : null)
        .toList();
  }

  private static <T> JsonSerializer<T> as(Function<T, Object> form) {
    return new JsonSerializer<>() {
      @Override
      public void serialize(T value, JsonGenerator json, SerializerProvider provider)
          throws IOException {
        provider.defaultSerializeValue(form.apply(value), json);
      }
    };
  }

  private static final class IdAsKey extends JsonSerializer<Object> {
    @Override
    public void serialize(Object key, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      json.writeFieldName(Words.id((Enum<?>) key));
    }
  }
}
