package dev.leaselens.recorder.log;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One line of a lease log. The {@link EventLog} adds {@code time}, {@code source} and {@code seq}.
 * An event belongs to the log once it is written, and must not be changed or written again.
 */
public final class Event {
  static final long NONE = 0;

  private static final @Nullable Object[] NO_FIELDS = {};

  final String name;
  final long monoNs;

  /** Names and values, in turn. */
  @Nullable Object[] fields = NO_FIELDS;

  int size;
  long leaseId;
  long statementId;
  int extraBytes;
  boolean failedCheckout;
  long droppedBefore;
  long bytesSoFar;
  volatile @Nullable Event next;
  @Nullable StandingFact begins;
  @Nullable StandingFact ends;

  private Event(String name, long monoNs) {
    this.name = name;
    this.monoNs = monoNs;
  }

  /** An event that happens now. */
  public static Event of(String name) {
    return new Event(name, System.nanoTime());
  }

  /** An event that happened at a reading of {@link System#nanoTime}. */
  public static Event at(long monoNs, String name) {
    return new Event(name, monoNs);
  }

  /**
   * Adds a field, unless the value is null. Numbers, booleans, collections and maps keep their JSON
   * types. Anything else is written as its {@code toString()}, later and on another thread. Nothing
   * is masked here.
   */
  public Event put(String field, @Nullable Object value) {
    if (value != null) {
      if (size == fields.length) {
        fields = size == 0 ? new Object[4] : Arrays.copyOf(fields, size * 2);
      }
      fields[size++] = field;
      fields[size++] = value;
    }
    return this;
  }

  /** Adds a {@code lease_id}, from 1 up, at less cost than {@link #put}. */
  public Event ofLease(long id) {
    leaseId = id;
    return this;
  }

  /** Adds a {@code statement_id} likewise. */
  public Event ofStatement(long id) {
    statementId = id;
    return this;
  }

  /** Makes room for this many fields at once, before the first is put. */
  public Event expecting(int fieldCount) {
    if (size == 0) {
      fields = new Object[2 * fieldCount];
    }
    return this;
  }

  /** Adds the current thread's name. */
  @SuppressWarnings("deprecation") // Thread.threadId() needs Java 19.
  public Event onThisThread() {
    Thread thread = Thread.currentThread();
    String threadName = thread.getName();
    int request = threadName.indexOf(" - "); // Dropwizard and Jetty append the URL being served.
    if (request > 0 && threadName.indexOf('/', request) > 0) {
      threadName = threadName.substring(0, request);
    }
    return put("thread", threadName.isEmpty() ? "#" + thread.getId() : threadName);
  }

  /** Counts memory that a large value keeps alive against the queue's limit. */
  public Event retaining(int bytes) {
    extraBytes = bytes;
    return this;
  }

  /** Asks that the files around this event be deleted last. */
  public Event asFailedCheckout() {
    failedCheckout = true;
    return this;
  }

  /** From this event on, each new file restates the fact. */
  public Event begins(StandingFact fact) {
    begins = fact;
    return this;
  }

  /** From this event on, the fact no longer holds. */
  public Event ends(@Nullable StandingFact fact) {
    ends = fact;
    return this;
  }

  public long monoNs() {
    return monoNs;
  }
}
