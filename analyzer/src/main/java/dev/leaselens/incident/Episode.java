package dev.leaselens.incident;

/** Stalled waits of one pool that overlap or nearly do. */
final class Episode {
  long from;
  long to;
  long queueSince;
  long stalls;
  long longest;

  /**
   * The start of the last wait that was about as long as the longest: the queue grew until then.
   */
  long peak;

  /** Whether something failed or hung; a few slow waits alone are no incident. */
  boolean grave;

  Episode(long from, long to, long queueSince, boolean grave) {
    this.from = from;
    this.to = to;
    this.queueSince = queueSince;
    this.grave = grave;
    stalls = 1;
    longest = to - from;
    peak = from;
  }

  Episode copy() {
    Episode copy = new Episode(from, to, queueSince, grave);
    copy.stalls = stalls;
    copy.longest = longest;
    copy.peak = peak;
    return copy;
  }

  void absorb(Episode other) {
    if (10 * Math.min(longest, other.longest) >= 9 * Math.max(longest, other.longest)) {
      peak = Math.max(peak, other.peak);
    } else if (other.longest > longest) {
      peak = other.peak;
    }
    from = Math.min(from, other.from);
    to = Math.max(to, other.to);
    queueSince = Math.min(queueSince, other.queueSince);
    stalls += other.stalls;
    longest = Math.max(longest, other.longest);
    grave |= other.grave;
  }

  long length() {
    return to - from;
  }
}
