package dev.leaselens.read;

import dev.leaselens.event.Gap;
import dev.leaselens.event.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines of one file that gave no event, counted by reason. */
final class Skipped {
  /** Why a line gave no event. */
  enum Why {
    /** It was meant to be an event, so something is lost. */
    UNREADABLE,
    NO_EVENT,
    UNKNOWN_EVENT,
    OTHER_CLOCK
  }

  private static final class Count {
    long lines;
    long first;
    String detail = "";
  }

  private final Map<Why, Count> counts = new EnumMap<>(Why.class);

  /** Why the file could not be read to its end. */
  @Nullable String cutShort;

  void add(Why why, long lines, long first, String detail) {
    Count count = counts.get(why);
    if (count == null) {
      count = new Count();
      count.first = first;
      count.detail = detail;
      counts.put(why, count);
    }
    count.lines += lines;
  }

  void addAll(Skipped later, long linesBefore) {
    for (Map.Entry<Why, Count> entry : later.counts.entrySet()) {
      Count count = entry.getValue();
      add(entry.getKey(), count.lines, linesBefore + count.first, count.detail);
    }
    if (later.cutShort != null) {
      cutShort = later.cutShort;
    }
  }

  List<Gap> gaps(String file) {
    List<Gap> gaps = new ArrayList<>();
    for (Map.Entry<Why, Count> entry : counts.entrySet()) {
      Count count = entry.getValue();
      String lines = Words.count(count.lines, "line");
      String first = count.lines == 1 ? "" : ", first here";
      String text =
          switch (entry.getKey()) {
            case UNREADABLE ->
                "skipped " + lines + " that could not be read" + first + ": " + count.detail;
            case NO_EVENT -> "skipped " + lines + " with no lease event" + first;
            case UNKNOWN_EVENT -> "passed over " + lines + " with an unknown event name" + first;
            case OTHER_CLOCK ->
                "skipped "
                    + lines
                    + " without mono_ns in a source that has it"
                    + first
                    + ": two clocks are never mixed";
          };
      gaps.add(
          new Gap(Words.id(entry.getKey()), null, file + ":" + count.first + ": " + text + "."));
    }
    if (cutShort != null) {
      gaps.add(new Gap("unusable_file", null, file + ": " + cutShort + "."));
    }
    return gaps;
  }
}
