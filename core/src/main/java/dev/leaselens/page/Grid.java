package dev.leaselens.page;

import dev.leaselens.store.RecordStore;

/** A range of time cut into equal steps, the last of which may be shorter. */
record Grid(long from, long to, long step) implements RecordStore.Ranges {
  /** With about that many steps. */
  static Grid of(long from, long to, long steps) {
    long length = Math.max(1, to - from);
    return new Grid(from, from + length, (length + steps - 1) / steps);
  }

  int size() {
    return index(to - 1) + 1;
  }

  long start(int index) {
    return from + index * step;
  }

  long end(int index) {
    return Math.min(to, start(index + 1));
  }

  long length(int index) {
    return end(index) - start(index);
  }

  @Override
  public boolean touches(long start, long end) {
    return start <= to && end >= from;
  }

  boolean has(long time) {
    return time >= from && time <= to;
  }

  /** The step that holds the time, or else the nearest one. */
  int index(long time) {
    return (int) ((Math.max(from, Math.min(to - 1, time)) - from) / step);
  }

  /** Adds to each step's cell in that column the part of a stretch that lies in the step. */
  void spread(long start, long end, int slots, long[][] cells, int column) {
    for (int i = index(start), last = index(end); i <= last; i++) {
      cells[i][column] += slots * Math.max(0, Math.min(end, end(i)) - Math.max(start, start(i)));
    }
  }
}
