package dev.leaselens.recorder;

import dev.leaselens.recorder.lease.Pool;
import dev.leaselens.recorder.lease.PoolKind;
import dev.leaselens.recorder.lease.Recording;
import dev.leaselens.recorder.log.Daemons;
import dev.leaselens.recorder.log.Event;
import dev.leaselens.recorder.log.EventLog;
import dev.leaselens.recorder.request.Mdc;
import dev.leaselens.recorder.request.Origins;
import dev.leaselens.recorder.request.Sites;
import dev.leaselens.recorder.wrap.DriverWrapper;
import dev.leaselens.recorder.wrap.PoolWrapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Records data sources without the agent.
 *
 * <pre>{@code
 * DataSource recorded = Recorder.start("dir=/var/log/leases").wrap(pool);
 * }</pre>
 *
 * <p>That sees checkouts, statements, results, transactions and checkins. To see connects,
 * validation and discards as well, give the pool a wrapped driver:
 *
 * <pre>{@code
 * Options options = Options.file(Paths.get("run.jsonl"))
 *     .alsoObserving("connect", "request", "db_wait")
 *     .describe("database", "MySQL 8.4.2");
 * try (Recorder recorder = Recorder.start(options)) {
 *   config.setDataSource(recorder.wrapDriver("main", mysqlDataSource));
 *   try (HikariDataSource hikari = new HikariDataSource(config)) {
 *     DataSource pool = recorder.wrap("main", hikari);
 *     // Use the pool, inside a Request. Events of your own join the same stream:
 *     recorder.log().write(Event.of("db_wait").put("pool_id", "main").put("wait", "lock")
 *         .put("server_connection_id", 12).put("blocked_by", 9));
 *   }
 * }
 * }</pre>
 *
 * <p>Recorders may run one after another in a process, each with its own log. A checkout's site is
 * the first frame outside the JDK, this package, and well-known pools, ORMs and frameworks.
 */
public final class Recorder implements AutoCloseable {
  private final Recording recording;
  private final Thread closeAtExit;
  private final Map<String, Pool> poolsWithDriver = new ConcurrentHashMap<>();

  private Recorder(Recording recording) {
    this.recording = recording;
    closeAtExit = Daemons.create("exit", recording::stop);
  }

  /**
   * Starts with options in the agent's form.
   *
   * @throws IllegalArgumentException if they cannot be understood
   */
  public static Recorder start(String options) {
    return start(Options.parse(options));
  }

  /**
   * Starts a log, which ends at {@link #close} or when the JVM exits. A folder that cannot be
   * written costs events and one line on standard error.
   *
   * @throws UncheckedIOException only if an {@link Options#file} cannot be created
   */
  public static Recorder start(Options options) {
    EventLog log = open(options);
    Origins origins = new Origins(log, new Sites(options.skipped), new Mdc(options.mdcKeys));
    Recorder recorder = new Recorder(Recording.start(log, origins, options.sql));
    recorder.changeExitHook(true);
    return recorder;
  }

  /** Records a pool under its own name. Use the result wherever the pool was used. */
  public DataSource wrap(DataSource pool) {
    return PoolWrapper.wrap(pool, recording.newPool(PoolKind.nameOf(pool)), false);
  }

  /** Records a pool under this id, together with the driver wrapped under the same id, if any. */
  public DataSource wrap(String poolId, DataSource pool) {
    Pool withDriver = poolsWithDriver.remove(poolId);
    return withDriver == null
        ? PoolWrapper.wrap(pool, recording.newPool(poolId), false)
        : PoolWrapper.wrap(pool, withDriver, true);
  }

  /** Wraps the driver's data source for a pool to draw on. Call it before wrapping that pool. */
  public DataSource wrapDriver(String poolId, DataSource driver) {
    return DriverWrapper.wrap(driver, poolsWithDriver.computeIfAbsent(poolId, recording::newPool));
  }

  /** The log, for events of your own and for its count of dropped ones. */
  public EventLog log() {
    return recording.log();
  }

  /** Ends the log. Wrapped data sources go on working, unrecorded. */
  @Override
  public void close() {
    recording.stop();
    changeExitHook(false);
  }

  /** For the agent, which reports to the recording directly. */
  public Recording recording() {
    return recording;
  }

  private void changeExitHook(boolean wanted) {
    try {
      if (wanted) {
        Runtime.getRuntime().addShutdownHook(closeAtExit);
      } else {
        Runtime.getRuntime().removeShutdownHook(closeAtExit);
      }
    } catch (IllegalStateException ignored) {
      // The JVM is exiting already.
    }
  }

  private static EventLog open(Options options) {
    Event start =
        Event.of("log_start")
            .put("format_version", 1)
            .put("writer", writerName(Recorder.class.getPackage().getImplementationVersion()))
            .put("observes", new ArrayList<>(options.observes));
    options.logStartFields.forEach(start::put);
    try {
      return options.rotates
          ? EventLog.toFolder(options.path, options.name, options.maxBytes, start)
          : EventLog.toFile(options.path, start);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String writerName(@Nullable String version) {
    return version == null ? "leaselens-recorder" : "leaselens-recorder " + version;
  }
}
