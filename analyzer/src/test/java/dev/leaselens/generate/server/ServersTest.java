package dev.leaselens.generate.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.testcontainers.core.CreateContainerCmdModifier;
import org.testcontainers.shaded.com.github.dockerjava.core.command.CreateContainerCmdImpl;

class ServersTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "8.4.2, MySQL 8.4.2",
    "8.0.36-0ubuntu0.22.04.1, MySQL 8.0.36",
    "5.5.5-10.11.6-MariaDB-0+deb12u1, MariaDB 10.11.6",
    "11.4.2-MariaDB-log, MariaDB 11.4.2"
  })
  void namesTheProductAndItsRealVersion(String greeting, String version) {
    assertThat(Server.productAndVersion(greeting)).isEqualTo(version);
  }

  @Test
  void startedServerLetsNobodyInWithoutAPassword() {
    Endpoint started = TestServer.get().endpoint();

    assertThatIOException()
        .isThrownBy(() -> Servers.at(started.url() + "?user=root", Map.of()))
        .withMessageContaining("refused the login");
  }

  @Test
  void everyContainerIsPublishedOnLoopback() {
    var everywhere = new Ports(ExposedPort.tcp(8080), Ports.Binding.empty());
    var host = HostConfig.newHostConfig().withPortBindings(everywhere);
    var command = new CreateContainerCmdImpl(unsent -> null, null, "any").withHostConfig(host);

    ServiceLoader.load(CreateContainerCmdModifier.class).forEach(hook -> hook.modify(command));

    assertThat(host.getPortBindings().getBindings().get(ExposedPort.tcp(8080)))
        .extracting(Ports.Binding::getHostIp)
        .containsExactly("127.0.0.1");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void programOnThePathComesFirstAndItsFailureIsQuoted() throws IOException {
    Path broken = Files.writeString(folder.resolve("mysqld"), "#!/bin/sh\necho no libaio; exit 1");
    Files.setPosixFilePermissions(broken, PosixFilePermissions.fromString("rwx------"));

    ServerProgram found = ServerProgram.find(Map.of("PATH", folder.toString())).orElseThrow();

    assertThat(found.path()).isEqualTo(broken);
    assertThatIOException()
        .isThrownBy(() -> LocalServer.start(found))
        .withMessageContainingAll("did not start", "no libaio");
  }
}
