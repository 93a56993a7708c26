package dev.leaselens.fact;

import dev.leaselens.api.Cite;
import dev.leaselens.ledger.Observation.What;
import dev.leaselens.ledger.Sample;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the samples of stacks or of locks found most often. Each share is NaN without samples.
 *
 * @param share the part of all samples that found it
 * @param doubt the part of those that their writer was not sure of
 * @param nobody the part of all that found no holder
 */
record Samples(
    @Nullable Sample commonest, double share, double doubt, double nobody, List<Cite> cites) {
  static final Samples NONE = new Samples(null, Double.NaN, Double.NaN, Double.NaN, List.of());

  static Samples of(IncidentData in, @Nullable String site, List<What> kinds) {
    List<NoteSum> sums =
        kinds.stream()
            .flatMap(what -> in.tally.notesApart(what).stream())
            .filter(sum -> Objects.equals(sum.longest.site(), site))
            .sorted(Comparator.comparingDouble(sum -> -sum.count))
            .toList();
    double all = sums.stream().mapToDouble(sum -> sum.count).sum();
    double nobody =
        sums.stream().mapToDouble(sum -> sum.longest.detail() == null ? sum.count : 0).sum() / all;
    for (NoteSum sum : sums) {
      String detail = sum.longest.detail();
      if (detail != null) {
        List<Cite> cites = sum.example().cites(in.source);
        return new Samples(Sample.of(detail), sum.count / all, sum.mean(), nobody, cites);
      }
    }
    return sums.isEmpty()
        ? NONE
        : new Samples(null, Double.NaN, Double.NaN, nobody, sums.get(0).example().cites(in.source));
  }

  Reading cited(double value) {
    return Reading.of(value, cites);
  }

  Reading age() {
    return cited(commonest == null ? Double.NaN : commonest.age());
  }

  Reading text(Function<Sample, String> part) {
    String text = commonest == null ? "" : part.apply(commonest);
    return text.isEmpty() ? Reading.none() : new Reading.Text(text, cites);
  }

  List<String> frames() {
    return commonest == null ? List.of() : commonest.text().lines().toList();
  }
}
