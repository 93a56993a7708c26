package dev.leaselens.event;

/** What "most of" means wherever a stretch of time or a group is described by one of its parts. */
public final class Majority {
  private Majority() {}

  /** More than half, so that no two parts can both be most of it. */
  public static boolean isMost(long part, long whole) {
    return part > whole - part;
  }
}
