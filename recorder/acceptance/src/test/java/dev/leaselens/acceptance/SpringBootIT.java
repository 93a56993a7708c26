package dev.leaselens.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The fat jar from {@code boot-app}, with one JVM flag added. */
class SpringBootIT {
  private static final String ORDER = "/customers/alice/orders";

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private final HttpClient client = HttpClient.newHttpClient();
  private final Semaphore paymentsAsked = new Semaphore(0);
  private final Semaphore paymentsAllowed = new Semaphore(0);
  private HttpServer payments;
  private String shopUrl;

  @BeforeEach
  void startPayments() throws Exception {
    payments = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    payments.setExecutor(Executors.newCachedThreadPool());
    payments.createContext(
        "/",
        exchange -> {
          paymentsAsked.release();
          paymentsAllowed.acquireUninterruptibly();
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    payments.start();
  }

  @AfterEach
  void stopPayments() {
    payments.stop(0);
  }

  @Test
  void aTransactionAroundASlowRemoteCallIsDiagnosedAtThatMethod() throws Exception {
    try (Jvm shop = startShop()) {
      for (int i = 0; i < 20; i++) {
        paymentsAllowed.release();
        assertThat(send("POST", ORDER).get()).isEqualTo(200);
        assertThat(send("GET", "/orders/count").get()).isEqualTo(200);
      }
      paymentsAsked.drainPermits();
      var slowOrders = List.of(send("POST", ORDER), send("POST", ORDER));
      paymentsAsked.acquire(2);
      assertThat(send("GET", "/orders/count").get()).isEqualTo(500);
      assertThat(send("GET", "/orders/count").get()).isEqualTo(500);
      paymentsAllowed.release(2);
      assertThat(slowOrders).allMatch(order -> order.join() == 200);
      shop.process().destroy();
      shop.process().waitFor();
      assertThat(shop.output()).doesNotContain("leaselens recorder");
    }

    Events events = Events.in(folder.resolve("leases"));
    assertThat(events.named("request_start").show("name"))
        .containsOnly("POST /customers/{customer}/orders", "GET /orders/count");
    assertThat(events.named("request_end").with("outcome", "timeout").all()).hasSize(2);
    assertThat(events.named("pool_config").show("pool_id", "capacity"))
        .containsExactly("HikariPool-1 2");
    assertThat(events.toString()).doesNotContain("alice");

    JsonNode incidents = Jvm.analyze(folder.resolve("leases")).get("incidents");
    JsonNode incident = incidents.get(incidents.size() - 1);
    assertThat(incident.at("/verdict").asText()).isEqualTo("idle_in_transaction");
    assertThat(incident.at("/causes/0/culprits/0/site").asText())
        .isEqualTo("com.example.shop.OrderService.placeOrder");
  }

  private Jvm startShop() throws Exception {
    Jvm shop =
        Jvm.start(
            folder,
            Jvm.agent("dir=leases"),
            "-jar",
            Path.of("../boot-app/target/shop.jar").toAbsolutePath().toString(),
            "--server.port=0",
            "--payments.url=http://127.0.0.1:" + payments.getAddress().getPort());
    try {
      while (!shop.output().contains("Started Shop")) {
        assertThat(shop.process().isAlive()).as(shop.output()).isTrue();
        Thread.sleep(100);
      }
      shopUrl = "http://127.0.0.1:" + Files.readString(folder.resolve("application.port"));
      return shop;
    } catch (Throwable e) {
      shop.close();
      throw e;
    }
  }

  private CompletableFuture<Integer> send(String method, String path) {
    var request =
        HttpRequest.newBuilder(URI.create(shopUrl + path)).method(method, BodyPublishers.noBody());
    return client
        .sendAsync(request.build(), BodyHandlers.discarding())
        .thenApply(HttpResponse::statusCode);
  }
}
