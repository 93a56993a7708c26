package dev.leaselens.recorder.log;

import java.util.Locale;

/** How a request, checkout, connect or statement ended. */
public enum Outcome {
  OK,
  TIMEOUT,
  CANCELLED,
  /** Refused at once, because a queue was full. */
  REJECTED,
  ERROR;

  private final String word = name().toLowerCase(Locale.ROOT);

  /** The word that the log uses. */
  @Override
  public String toString() {
    return word;
  }
}
