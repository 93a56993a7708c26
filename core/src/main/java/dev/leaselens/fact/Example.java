package dev.leaselens.fact;

import dev.leaselens.api.Cite;
import dev.leaselens.ledger.Lease;
import dev.leaselens.ledger.Segment;
import dev.leaselens.ledger.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One case of something, kept to be cited by the lines at which it began and ended. */
record Example(
    long length, long time, long at, long endAt, @Nullable String request, @Nullable String route) {
  static final Example NONE = new Example(-1, 0, 0, 0);

  Example(long length, long time, long at, long endAt) {
    this(length, time, at, endAt, null, null);
  }

  static Example of(Lease lease) {
    return new Example(
        lease.length(),
        lease.start(),
        lease.line(),
        lease.endLine(),
        lease.request(),
        lease.route());
  }

  static Example of(Segment step, long endAt, Lease lease) {
    return new Example(
        step.length(), step.from(), step.line(), endAt, lease.request(), lease.route());
  }

  Example orLonger(Example other) {
    return other.length > length ? other : this;
  }

  /** NaN if there was no case. */
  double nanos() {
    return length < 0 ? Double.NaN : (double) length;
  }

  List<Cite> cites(Source source) {
    if (length < 0) {
      return List.of();
    }
    Cite start = source.cite(at, time);
    return endAt == at ? List.of(start) : List.of(start, source.cite(endAt, time + length));
  }
}
