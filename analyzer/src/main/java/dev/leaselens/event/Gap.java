package dev.leaselens.event;

import org.jspecify.annotations.Nullable;

/**
 * Something that the input lacks or lost, and what that hides.
 *
 * @param id a stable name for the kind of gap
 * @param source the source that it concerns, or null if it concerns a file or the whole input
 */
public record Gap(String id, @Nullable String source, String text) {}
