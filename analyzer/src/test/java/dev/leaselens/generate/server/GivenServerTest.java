package dev.leaselens.generate.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GivenServerTest {
  private static final Map<String, String> LOGIN =
      Map.of("LEASELENS_DB_USER", "app", "LEASELENS_DB_PASSWORD", "s3cret");

  @Test
  void takesTheLoginFromTheEnvironmentAndKeepsTheOptions() throws IOException {
    Endpoint endpoint = GivenServer.parse("jdbc:mariadb://127.0.0.1/shop?sslMode=REQUIRED", LOGIN);

    assertThat(endpoint.url()).isEqualTo("jdbc:mysql://127.0.0.1:3306/shop");
    assertThat(endpoint.properties())
        .containsAllEntriesOf(Map.of("user", "app", "password", "s3cret", "sslMode", "REQUIRED"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:mysql://127.0.0.1/shop?user=me&password=in-url",
        "jdbc:mysql://me:in-url@127.0.0.1/shop",
        "jdbc:mysql://(host=127.0.0.1,user=me,password=in-url)/shop"
      })
  void loginInTheUrlWinsAndIsNotPrinted(String url) throws IOException {
    Endpoint endpoint = GivenServer.parse(url, LOGIN);

    assertThat(endpoint.user()).isEqualTo("me");
    assertThat(endpoint.password()).isEqualTo("in-url");
    assertThat(endpoint).hasToString("jdbc:mysql://127.0.0.1:3306/shop");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://me:s3cret@127.0.0.1/shop",
        "jdbc:postgresql://127.0.0.1/shop?password=s3cret",
        "jdbc:mysql://127.0.0.1:s3cret/shop",
        "jdbc:mysql://127.0.0.1:1,127.0.0.1:2/shop?password=s3cret",
        "jdbc:mysql://127.0.0.1/shop?password=s3cret%"
      })
  void refusesAnUnusableUrlWithoutQuotingIt(String url) {
    assertThatIOException()
        .isThrownBy(() -> GivenServer.parse(url, Map.of()))
        .withMessageContaining("jdbc:mysql://HOST:PORT/DATABASE")
        .withMessageNotContaining("s3cret")
        .withNoCause();
  }

  @ParameterizedTest
  @CsvSource({
    "?password=s3cret, refused the login",
    "_s3cret, no such database",
    "?useSSL=true;password=s3cret, Check the URL's options"
  })
  void explainsAFailedLoginInItsOwnWords(String urlEnding, String explanation) {
    Endpoint real = TestServer.get().endpoint();
    var login = Map.of("LEASELENS_DB_USER", real.user(), "LEASELENS_DB_PASSWORD", real.password());

    assertThatIOException()
        .isThrownBy(() -> Servers.at(real.url() + urlEnding, login))
        .withMessageContaining(explanation)
        .withMessageNotContaining("s3cret")
        .withNoCause();
  }
}
