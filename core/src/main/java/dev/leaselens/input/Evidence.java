package dev.leaselens.input;

import dev.leaselens.api.Gap;
import dev.leaselens.event.Event;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes what one reader finds in one input: events in any order, and gaps.
 *
 * <p>An event's {@code time} is a wall time, and it may lack one. Its {@code source} names the
 * process where the input has several, and its {@code pool} is set only if the text names one.
 */
public final class Evidence {
  public final Input input;

  /** Whether the user asked to see statements as they were sent. */
  public final boolean keepsLiterals;

  /** Times that may have no zone or no date are read through this, so that it is known of them. */
  public final Stamps stamps = new Stamps();

  private final BiConsumer<Event, Stamps> events;
  private final Consumer<Gap> gaps;
  private boolean recognised;

  public Evidence(
      Input input, boolean keepsLiterals, BiConsumer<Event, Stamps> events, Consumer<Gap> gaps) {
    this.input = input;
    this.keepsLiterals = keepsLiterals;
    this.events = events;
    this.gaps = gaps;
  }

  public void add(Event event) {
    add(event, stamps);
  }

  private void add(Event event, Stamps readWith) {
    recognised = true;
    events.accept(event, readWith);
  }

  public void add(Gap gap) {
    recognised = true;
    gaps.accept(gap);
  }

  /** A gap whose text follows the input's name. */
  public void gap(Gap.Kind kind, String text) {
    add(new Gap(kind, null, input.name() + text));
  }

  /** Says that the input is of the reader's format, even if nothing is found in it. */
  public void recognise() {
    recognised = true;
  }

  boolean isRecognised() {
    return recognised;
  }

  /** The part that is of one process, which has stamps of its own. */
  Evidence of(@Nullable String process) {
    return new Evidence(
        input,
        keepsLiterals,
        (event, readWith) -> {
          event.source = process;
          add(event, readWith);
        },
        this::add);
  }
}
