package dev.leaselens.ledger;

import org.jspecify.annotations.Nullable;

/** A list in order of entry from which any member leaves in constant time, without allocation. */
final class IntrusiveList<T extends IntrusiveList.Link<T>> {
  /** A member. It can be in one list at a time. */
  static class Link<T> {
    @Nullable T earlier;
    @Nullable T later;
    boolean linked;
  }

  private @Nullable T first;
  private @Nullable T last;
  private int size;

  void add(T member) {
    member.earlier = last;
    member.linked = true;
    if (last == null) {
      first = member;
    } else {
      last.later = member;
    }
    last = member;
    size++;
  }

  void remove(T member) {
    if (!member.linked) {
      return;
    }
    if (member.earlier == null) {
      first = member.later;
    } else {
      member.earlier.later = member.later;
    }
    if (member.later == null) {
      last = member.earlier;
    } else {
      member.later.earlier = member.earlier;
    }
    member.earlier = null;
    member.later = null;
    member.linked = false;
    size--;
  }

  @Nullable T first() {
    return first;
  }

  @Nullable T last() {
    return last;
  }

  int size() {
    return size;
  }
}
