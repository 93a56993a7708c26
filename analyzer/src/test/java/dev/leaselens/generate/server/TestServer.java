package dev.leaselens.generate.server;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** One throwaway server for all the tests of a JVM, removed when that exits. */
public final class TestServer {
  private static boolean searched;
  private static Optional<Server> server = Optional.empty();

  private TestServer() {}

  /** Skips the calling test on a machine with no server. Do not close the result. */
  public static synchronized Server get() {
    if (!searched) {
      try {
        server = Servers.start(progress -> {});
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      searched = true;
    }
    return server.orElseGet(() -> abort(Servers.NONE_FOUND));
  }
}
