package dev.leaselens.input.metrics;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;

import dev.leaselens.api.BadInputException;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Words;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.Line;
import dev.leaselens.input.WallTimes;
import dev.leaselens.input.applog.PoolLines;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads pools' gauges in Prometheus' text format. Counters and timers are passed over: they sum the
 * process's whole life, and say nothing of one incident.
 */
public final class Scrapes extends FormatReader {
  private static final int MOST_POOLS = 1000;

  /** As Micrometer names them, and HikariCP's own collector. Agroal has no gauge of its limit. */
  private static final Map<String, Field> GAUGES =
      Map.ofEntries(
          entry("hikaricp_connections_active", Field.ACTIVE),
          entry("hikaricp_connections_idle", Field.IDLE),
          entry("hikaricp_connections_pending", Field.WAITING),
          entry("hikaricp_connections_max", Field.CAPACITY),
          entry("hikaricp_active_connections", Field.ACTIVE),
          entry("hikaricp_idle_connections", Field.IDLE),
          entry("hikaricp_pending_threads", Field.WAITING),
          entry("hikaricp_max_connections", Field.CAPACITY),
          entry("agroal_active_count", Field.ACTIVE),
          entry("agroal_available_count", Field.IDLE),
          entry("agroal_awaiting_count", Field.WAITING),
          entry("jdbc_connections_active", Field.ACTIVE),
          entry("jdbc_connections_idle", Field.IDLE),
          entry("jdbc_connections_max", Field.CAPACITY));

  private static final Pattern SAMPLE =
      Pattern.compile(
          "[>\\s]*+(?:vendor_)?(?<gauge>(?<family>hikaricp|agroal|jdbc)_\\w+)(?<labels>\\{.*})?"
              + "\\s+(?<value>\\d{1,7})(?:\\.0+)?(?:\\s+(?<time>[\\d.]+))?\\s*");
  private static final Pattern POOL = Pattern.compile("[{, ](?:pool|datasource|name)=\"([^\"]*)\"");

  /** Prometheus adds it to what it has scraped from several processes. */
  private static final Pattern INSTANCE = Pattern.compile("[{, ]instance=\"([\\w.:-]{1,100})\"");

  private record Pool(@Nullable String process, String family, @Nullable String name) {}

  private final Map<Pool, Event> pools = new LinkedHashMap<>();
  private boolean hasHikari;

  public Scrapes(Evidence evidence) {
    super(evidence);
  }

  @Override
  public void line(Line line) {
    Matcher sample = SAMPLE.matcher(line.text());
    Field gauge = sample.matches() ? GAUGES.get(sample.group("gauge")) : null;
    if (gauge == null) {
      return;
    }
    String labels = requireNonNullElse(sample.group("labels"), "");
    String process = line.process() != null ? line.process() : label(INSTANCE, labels);
    Pool pool = new Pool(process, sample.group("family"), label(POOL, labels));
    hasHikari |= pool.family.equals("hikaricp");
    // A gauge that comes again is of the next scrape.
    if (pools.containsKey(pool) && pools.get(pool).has(gauge)) {
      report(pool, pools.remove(pool));
    } else if (!pools.containsKey(pool) && pools.size() == MOST_POOLS) {
      throw new BadInputException(
          "%s:%s: gauges of more than %s pools, which is the limit; analyze fewer at a time"
              .formatted(input.name(), line.number(), Words.number(MOST_POOLS)));
    }
    long time = WallTimes.parse(requireNonNullElse(sample.group("time"), ""));
    pools
        .computeIfAbsent(pool, unused -> Event.of(Kind.SNAPSHOT, time, input.at(line.number())))
        .set(gauge, Integer.parseInt(sample.group("value")));
  }

  private static @Nullable String label(Pattern label, String labels) {
    Matcher found = label.matcher(labels);
    return found.find() ? found.group(1) : null;
  }

  private void report(Pool pool, Event gauges) {
    // Spring Boot tells of a HikariCP pool again, under its bean's name.
    if (hasHikari && pool.family.equals("jdbc")) {
      return;
    }

    Event event = gauges.derive(Kind.SNAPSHOT).take(gauges, Field.CAPACITY);
    event.source = pool.process;
    event.pool = PoolLines.shownName(pool.name);
    int active = gauges.count(Field.ACTIVE);
    int idle = gauges.count(Field.IDLE);
    int waiting = gauges.count(Field.WAITING);
    // HikariCP counts a caller as waiting while it picks an idle connection.
    boolean queued = waiting > Math.max(0, idle);
    boolean full = waiting < 0 && active > 0 && active == gauges.count(Field.CAPACITY);
    // A calm scrape may be from after the trouble, so only its limit is used.
    if (queued || full) {
      event.take(gauges, Field.ACTIVE, Field.WAITING).set(Field.STALLED, Math.max(0, waiting));
      if (active >= 0 && idle >= 0) {
        event.set(Field.TOTAL, active + idle);
      }
    }
    evidence.add(event);
  }

  @Override
  public void finish() {
    pools.forEach(this::report);
  }
}
