package dev.leaselens.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The agent in a process that is misconfigured, hung, killed, or not alone. */
class HostSafetyIT {
  @TempDir Path folder;

  @Test
  void aWrongOptionCostsOneLineAndTheApplicationRuns() throws Exception {
    try (Jvm jvm = Jvm.recording("dri=" + folder, LeakyApplication.class, "DBCP2")) {
      assertThat(jvm.finish()).contains("leaselens recorder: not recording: dir=DIR", "timed out");
    }
  }

  @Test
  void soDoesAFolderThatCannotBeWritten() throws Exception {
    Path file = Files.createFile(folder.resolve("file"));
    try (Jvm jvm = Jvm.recording("dir=" + file, LeakyApplication.class, "DBCP2")) {
      assertThat(jvm.finish())
          .containsOnlyOnce("leaselens recorder: dropping")
          .contains("timed out");
    }
  }

  @Test
  void twoProcessesShareAFolderAndAKilledOnesLogIsWholeAndKept() throws Exception {
    try (Jvm hung =
        Jvm.recording("name=hung,dir=" + folder, LeakyApplication.class, "DBCP2", "hang")) {
      Events.await(() -> Events.in(folder), e -> e.with("outcome", "timeout").any());
      try (Jvm other = Jvm.recording("dir=" + folder, LeakyApplication.class, "DBCP2")) {
        other.finish();
      }
    }
    Events events = Events.in(folder);
    assertThat(new HashSet<>(events.with("outcome", "timeout").show("source"))).hasSize(2);
    assertThat(events.named("log_end").show("source"))
        .singleElement()
        .asString()
        .startsWith("leases-");

    try (Jvm next = Jvm.recording("dir=" + folder, LeakyApplication.class, "DBCP2")) {
      next.finish();
    }
    assertThat(folder).isDirectoryContaining("glob:**/hung-*.000001.failed.jsonl.gz");
  }

  @Test
  void theJarHoldsOnlyJava8ClassesInItsOwnPackage() throws Exception {
    try (var jar = new JarFile(Jvm.AGENT.toFile())) {
      var classes = jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
      assertThat(classes)
          .isNotEmpty()
          .allMatch(entry -> entry.getName().startsWith("dev/leaselens/recorder/"));
      for (JarEntry entry : classes) {
        assertThat(jar.getInputStream(entry).readNBytes(8)[7])
            .as(entry.getName())
            .isLessThanOrEqualTo((byte) 52);
      }
      assertThat(jar.stream()).noneMatch(entry -> entry.getName().startsWith("META-INF/services"));
    }
  }
}
