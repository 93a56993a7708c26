package dev.leaselens.recorder.lease;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** The JDBC methods that a {@link Watcher} is told about. */
public final class WatchedMethods {
  public static final Set<String> ALL =
      Collections.unmodifiableSet(
          new HashSet<>(
              Arrays.asList(
                  "createStatement",
                  "prepareStatement",
                  "prepareCall",
                  "setAutoCommit",
                  "commit",
                  "rollback",
                  "execute",
                  "executeQuery",
                  "executeUpdate",
                  "executeLargeUpdate",
                  "executeBatch",
                  "executeLargeBatch",
                  "addBatch",
                  "clearBatch",
                  "setQueryTimeout",
                  "cancel",
                  "getResultSet",
                  "getMoreResults",
                  "next",
                  "close")));

  private WatchedMethods() {}
}
