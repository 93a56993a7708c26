package dev.leaselens.fact;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Facts on one topic. A subclass declares each as {@code unit(id, meaning).needs(…).is(…)}. */
abstract class FactGroup<S> {
  final List<Fact<S>> all = new ArrayList<>();
  private final List<Capability> needs;

  /** Takes what each of its facts needs, unless that says otherwise. */
  FactGroup(Capability... needs) {
    this.needs = List.of(needs);
  }

  /** A fact that lacks only its measure. */
  record Draft<S>(
      List<Fact<S>> group, String id, Unit unit, String meaning, List<Capability> needed) {
    Draft<S> needs(Capability... capabilities) {
      return new Draft<>(group, id, unit, meaning, List.of(capabilities));
    }

    void is(Function<S, Reading> measure) {
      group.add(new Fact<>(id, unit, meaning, measure, needed));
    }
  }

  Draft<S> share(String id, String meaning) {
    return new Draft<>(all, id, Unit.SHARE, meaning, needs);
  }

  Draft<S> count(String id, String meaning) {
    return new Draft<>(all, id, Unit.COUNT, meaning, needs);
  }

  Draft<S> ratio(String id, String meaning) {
    return new Draft<>(all, id, Unit.RATIO, meaning, needs);
  }

  Draft<S> duration(String id, String meaning) {
    return new Draft<>(all, id, Unit.DURATION, meaning, needs);
  }

  Draft<S> rate(String id, String meaning) {
    return new Draft<>(all, id, Unit.RATE, meaning, needs);
  }

  Draft<S> text(String id, String meaning) {
    return new Draft<>(all, id, Unit.TEXT, meaning, needs);
  }
}
