package dev.leaselens.benchmark;

/** The kinds of simulated log that the benchmark times. Each strains a different part. */
enum Shape {
  /** 20 slots at 500 requests a second; for 4 s a minute, one site returns its leases late. */
  USUAL(1, 20, 2, 500),
  MOST_STALL(1, 4, 1, 500),
  /** 10,000 waiters on 500 slots. */
  CROWD(1, 500, 0.01, 100),
  MANY_SOURCES(1000, 20, 2, 500),
  EVERY_SQL_DIFFERENT(1, 20, 2, 500),
  /** No checkin is ever written. */
  ENDLESS_LEASES(1, 20, 2, 500),
  NEWEST_FIRST(1, 20, 2, 500);

  final int sources;
  final int slots;
  final double arrivalGapMs;
  final double timeoutMs;

  Shape(int sources, int slots, double arrivalGapMs, double timeoutMs) {
    this.sources = sources;
    this.slots = slots;
    this.arrivalGapMs = arrivalGapMs;
    this.timeoutMs = timeoutMs;
  }
}
