package dev.leaselens.merge;

import static dev.leaselens.input.Stamps.SECOND;

import dev.leaselens.api.StampStyle;
import dev.leaselens.event.Majority;
import dev.leaselens.input.Stamps;
import dev.leaselens.merge.FailureTimes.Failure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How one file's times lie on a source's, if the two tell of one run. Files of one process share
 * its clock, so they can differ only by a time zone and, where lines have no date, by whole days.
 *
 * @param shift added to the file's times
 * @param score higher where more failures agree, and more closely
 */
record Alignment(Source source, long shift, double score) {
  /** A logger stamps a line this soon after the event that it tells of. */
  static final long SAME_MOMENT = 100_000_000;

  /** People take a dump or a list within minutes of the trouble that they see. */
  private static final long NEARBY = 600_000_000_000L;

  /** No zone is further from UTC, so a larger shift would join the logs of two days. */
  private static final long FURTHEST_ZONE = 14 * 3600 * SECOND;

  // These bound the work.
  private static final int SAMPLES = 24;
  private static final int MOST_SCORED = 2000;

  /** The best of the candidates, unless the file is plainly of another run than each. */
  static Optional<Alignment> best(FailureTimes file, Collection<? extends Source> candidates) {
    return candidates.stream()
        .filter(source -> source.times.style() != StampStyle.NONE)
        .flatMap(
            source ->
                shifts(file.style(), file, samples(source.times))
                    .map(shift -> new Alignment(source, shift, score(file, shift, source.times))))
        .filter(alignment -> alignment.score > 0)
        .max(Comparator.comparingDouble(Alignment::score));
  }

  /** Puts a file that has no failures to go by on a source's clock, if it is of the same time. */
  static Optional<LongUnaryOperator> nearby(FailureTimes file, Source source) {
    StampStyle style = Collections.min(List.of(file.style(), source.times.style()));
    if (style == StampStyle.NONE) {
      long moment = source.likeliestMoment();
      return Optional.of(time -> moment);
    }
    return shifts(style, file, samples(source.times))
        .filter(shift -> file.first() + shift <= source.times.last() + NEARBY)
        .filter(shift -> file.last() + shift >= source.times.first() - NEARBY)
        .findFirst()
        .map(shift -> time -> time + shift);
  }

  /** The shifts that would put one of a file's times near one of those, the smallest first. */
  static Stream<Long> shifts(StampStyle style, FailureTimes file, List<Long> exactTimes) {
    if (style == StampStyle.ZONED || style == StampStyle.NONE) {
      return style == StampStyle.ZONED ? Stream.of(0L) : Stream.empty();
    }
    return samples(file).stream()
        .flatMap(time -> exactTimes.stream().map(exact -> Stamps.nearestZone(exact - time)))
        .filter(shift -> style == StampStyle.TIME_OF_DAY || Math.abs(shift) <= FURTHEST_ZONE)
        .distinct()
        .sorted(Comparator.comparingLong(Math::abs));
  }

  private static List<Long> samples(FailureTimes file) {
    List<Long> times = new ArrayList<>(List.of(file.first(), file.last()));
    spread(file.timed(), SAMPLES).forEach(failure -> times.add(failure.time()));
    return times;
  }

  /** At most that many, evenly taken. */
  static <T> List<T> spread(List<T> all, int most) {
    int stride = all.size() / most + 1;
    return IntStream.iterate(0, i -> i < all.size(), i -> i + stride).mapToObj(all::get).toList();
  }

  private static double score(FailureTimes file, long shift, FailureTimes exact) {
    long from = Math.max(file.first() + shift, exact.first()) - SAME_MOMENT;
    long to = Math.min(file.last() + shift, exact.last()) + SAME_MOMENT;
    List<Failure> own = file.between(from - shift, to - shift);
    List<Failure> others = exact.between(from, to);
    if (from > to || (others.isEmpty() && !own.isEmpty() && !exact.failures().isEmpty())) {
      return 0;
    } else if (own.isEmpty() || others.isEmpty()) {
      // Nothing contradicts it. This is below 1, so any agreement in failures counts for more.
      long longer = Math.max(file.last() - file.first(), exact.last() - exact.first());
      return (double) (to - from) / (double) (longer + SECOND);
    }
    // Either may be sampled, so it is the sparser one that must be found in the other.
    return own.size() <= others.size()
        ? agreement(own, shift, exact)
        : agreement(others, -shift, file);
  }

  private static double agreement(List<Failure> sparse, long shift, FailureTimes dense) {
    List<Failure> scored = spread(sparse, MOST_SCORED);
    // A logger that writes whole seconds is up to one behind.
    boolean coarse =
        Stream.of(scored, spread(dense.failures(), SAMPLES))
            .anyMatch(some -> some.stream().allMatch(failure -> failure.time() % SECOND == 0));
    long near = SAME_MOMENT + (coarse ? SECOND : 0);
    int found = 0;
    double score = 1;
    for (Failure failure : scored) {
      long time = failure.time() + shift;
      OptionalLong apart =
          spread(dense.between(time - near, time + near), MOST_SCORED).stream()
              .filter(other -> other.mayBeOn(failure.thread()))
              .mapToLong(other -> Math.abs(other.time() - time))
              .min();
      found += apart.isPresent() ? 1 : 0;
      score += 1 - (double) apart.orElse(near) / (double) near;
    }
    return Majority.isMost(found, scored.size()) ? score : 0;
  }
}
