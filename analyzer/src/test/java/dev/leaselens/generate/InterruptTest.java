package dev.leaselens.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leaselens.cli.Main;
import dev.leaselens.generate.server.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Stops a running command with SIGTERM, which the JVM treats as it does Ctrl-C. */
@Timeout(600)
@DisabledOnOs(OS.WINDOWS)
class InterruptTest {
  @TempDir Path temporary;
  @TempDir Path out;

  @Test
  void startedServerAndItsFolderAreGone() throws Exception {
    TestServer.get();
    Process command = generate("healthy");
    assertThat(command.errorReader().lines().anyMatch(line -> line.startsWith("[1/1]"))).isTrue();
    List<ProcessHandle> children = command.descendants().toList();

    stop(command);

    assertThat(children).noneMatch(ProcessHandle::isAlive);
    assertThat(temporary).isEmptyDirectory();
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void tablesOnAUsersServerAreDropped() throws Exception {
    var tenant = new Tenant();
    Process command = generate("idle-in-transaction", "--jdbc-url", tenant.jdbcUrl());
    while (tenant.tables().size() == 1) {
      assertThat(command.isAlive()).isTrue();
      Thread.sleep(20);
    }

    stop(command);

    assertThat(tenant.tables()).containsExactly("orders");
    assertThat(out).isEmptyDirectory();
  }

  private static void stop(Process command) throws InterruptedException {
    command.toHandle().destroy();
    assertThat(command.waitFor()).isNotZero();
  }

  private Process generate(String... arguments) throws IOException {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Djava.io.tmpdir=" + temporary);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of("generate", "--out", out.toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).start();
  }
}
