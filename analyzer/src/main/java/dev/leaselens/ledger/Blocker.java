package dev.leaselens.ledger;

import org.jspecify.annotations.Nullable;

/**
 * A lease that was out during a wait.
 *
 * @param sql its last statement when the wait or the lease ended
 * @param overlap how much of the wait it was out for
 */
public record Blocker(
    String lease,
    @Nullable String request,
    int attempt,
    @Nullable String site,
    @Nullable String sql,
    long overlap,
    long at) {}
