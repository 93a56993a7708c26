package dev.leaselens.ledger;

import static dev.leaselens.event.Majority.isMost;
import static java.util.Objects.requireNonNull;

import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Checkouts;
import dev.leaselens.event.Event;
import dev.leaselens.event.EventCategory;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Words;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a source can show, and what it lost. Every claim of absence asks here first. */
public final class Coverage {
  /** In fewer leases, those that really send no SQL may be the majority by chance. */
  private static final int ENOUGH_LEASES = 20;

  private final Set<EventCategory> seen = EnumSet.noneOf(EventCategory.class);
  private final Set<Limit> limitsPassed = EnumSet.noneOf(Limit.class);
  private final boolean[] kindSeen = new boolean[Kind.values().length];
  private @Nullable Set<EventCategory> declared;
  private double sqlSampleRate = 1;
  private double formatVersion = 1;
  private boolean hasHead;
  private boolean attached;
  private long events;
  private long numbered;
  private long firstSeq = Event.ABSENT;
  private long lost;
  private long holes;
  private long firstHoleLine;
  private long firstHoleTime = Long.MAX_VALUE;
  private long dropped;
  private long returned;
  private long returnedWithoutSql;
  private boolean hasSlowLog;
  private StampStyle stamps = StampStyle.ZONED;
  private boolean numbersAttempts = true;

  /** Null for a source that has an event log. */
  private @Nullable Checkouts checkouts;

  /** Rises whenever lines may have been lost; things in flight compare it with their own copy. */
  int lossMark;

  long lastHoleTime;
  long unseenEnds;
  long unpairedCheckouts;
  boolean hasRequests;
  boolean namesThreads;

  /** A thread was seen to do something else during its own checkout, as an event loop does. */
  boolean checkoutsDoNotBlock;

  void see(Event event, long now) {
    if (!kindSeen[event.kind.ordinal()]) {
      kindSeen[event.kind.ordinal()] = true;
      EventCategory category = EventCategory.shownBy(event.kind);
      if (category != null) {
        seen.add(category);
      }
    }
    if (events++ == 0) {
      hasSlowLog = event.has(Field.SLOW_LOG);
    }
    if (event.seq != Event.ABSENT && numbered++ == 0) {
      firstSeq = event.seq;
    }
    if (event.lostBefore > 0) {
      lost += event.lostBefore;
      if (holes++ == 0) {
        firstHoleLine = event.at;
        firstHoleTime = now;
      }
      lastHoleTime = now;
      lossMark++;
    }
  }

  void logStart(Event event) {
    attached |= event.number(Field.ATTACHED, 0) > 0;
    hasHead |= !attached && !kindSeen[Kind.CHECKOUT_END.ordinal()];
    sqlSampleRate = Math.min(sqlSampleRate, event.number(Field.SQL_SAMPLE_RATE, 1));
    formatVersion = Math.max(formatVersion, event.number(Field.FORMAT_VERSION, 1));
    if (event.has(Field.CHECKOUTS)) {
      checkouts = Checkouts.valueOf(requireNonNull(event.text(Field.CHECKOUTS)));
      stamps = StampStyle.valueOf(requireNonNull(event.text(Field.STAMPS)));
      numbersAttempts = event.has(Field.NUMBERS_ATTEMPTS);
    }
    String list = event.text(Field.OBSERVES);
    if (list != null) {
      Set<EventCategory> listed = EnumSet.noneOf(EventCategory.class);
      List<String> names = Arrays.asList(list.toLowerCase(Locale.ROOT).split("[, ]"));
      for (EventCategory category : EventCategory.values()) {
        if (names.contains(Words.id(category))
            && (declared == null || declared.contains(category))) {
          listed.add(category);
        }
      }
      declared = listed;
    }
  }

  void logEnd(Event event) {
    dropped += (long) event.number(Field.DROPPED, 0);
  }

  /** Whether the writer records that category: it says so or, if it says nothing, it shows some. */
  public boolean observes(EventCategory category) {
    // A recorder may learn only after its first line that the application has requests.
    boolean byItsEvents = declared == null || category == EventCategory.REQUEST;
    return (declared != null && declared.contains(category))
        || (byItsEvents && seen.contains(category));
  }

  /** Whether the writer's own list leaves that category out, and none of it is in the log. */
  public boolean disclaims(EventCategory category) {
    return declared != null && !declared.contains(category) && !seen.contains(category);
  }

  public boolean hasSeen(EventCategory category) {
    return seen.contains(category);
  }

  public boolean hasSeen(Kind kind) {
    return kindSeen[kind.ordinal()];
  }

  /** Whether a lease with no statement in the log can be taken to have none running. */
  public boolean seesAllSql() {
    return observes(EventCategory.SQL) && sqlSampleRate >= 1 && !looksSampled();
  }

  /** With no word from the writer, SQL that is missing from most leases was probably sampled. */
  public boolean looksSampled() {
    return declared == null && returned >= ENOUGH_LEASES && isMost(returnedWithoutSql, returned);
  }

  void leaseReturned(boolean withSql) {
    returned++;
    returnedWithoutSql += withSql ? 0 : 1;
  }

  /** As {@link #seesAllSql}, on the writer's own word. */
  public boolean promisesAllSql() {
    return declared != null && seesAllSql();
  }

  /** Whether the log opens with {@code log_start}, so that it names the leases out before it. */
  public boolean hasHead() {
    return hasHead;
  }

  /** Whether the writer joined a process that was already running. */
  public boolean isAttached() {
    return attached;
  }

  public boolean isNumbered() {
    return numbered == events;
  }

  /** Whether nothing is known to be missing up to that time, the log's head included. */
  public boolean isIntactUntil(long time) {
    // A writer that rotates without lease_open leaves the leases of its earlier files out.
    boolean namesEarlierLeases = firstSeq <= 1 || hasSeen(Kind.LEASE_OPEN);
    return hasHead && namesEarlierLeases && time < firstHoleTime && (dropped == 0 || holes > 0);
  }

  /** Whether the log begins with its process, and not with a later file of it. */
  boolean showsStart() {
    return hasHead && firstSeq <= 1 && !hasSeen(Kind.LEASE_OPEN) && !isReconstructed();
  }

  /** Whether it has no event log, and was reconstructed from logs and spans. */
  public boolean isReconstructed() {
    return checkouts != null;
  }

  public StampStyle stamps() {
    return stamps;
  }

  /** Whether a slow query log was given beside it. */
  public boolean hasSlowLog() {
    return hasSlowLog;
  }

  /** Whether a retry can be told from a new request. */
  public boolean numbersAttempts() {
    return numbersAttempts;
  }

  /** Whether the input has no checkout that succeeded, and so nothing that is usual. */
  public boolean showsOnlyFailures() {
    return checkouts == Checkouts.FAILED_ONLY;
  }

  /** Whether an attempt may have waited for the pool where the input shows it doing nothing. */
  public boolean hidesWaits() {
    return disclaims(EventCategory.CHECKOUT) || (checkouts != null && checkouts != Checkouts.ALL);
  }

  /** Whether one more may be kept beside that many. If not, the limit counts as passed. */
  boolean hasRoom(Limit limit, int kept) {
    if (kept >= limit.most) {
      limitsPassed.add(limit);
    }
    return kept < limit.most;
  }

  public Set<Limit> limitsPassed() {
    return limitsPassed;
  }

  public long events() {
    return events;
  }

  public long firstSeq() {
    return firstSeq;
  }

  public long lost() {
    return lost;
  }

  public long holes() {
    return holes;
  }

  public long firstHoleLine() {
    return firstHoleLine;
  }

  public long dropped() {
    return dropped;
  }

  public double sqlSampleRate() {
    return sqlSampleRate;
  }

  public double formatVersion() {
    return formatVersion;
  }

  public long unseenEnds() {
    return unseenEnds;
  }

  public long unpairedCheckouts() {
    return unpairedCheckouts;
  }
}
