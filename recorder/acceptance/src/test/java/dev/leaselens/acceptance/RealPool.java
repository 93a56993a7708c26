package dev.leaselens.acceptance;

import com.alibaba.druid.pool.DruidDataSource;
import com.mchange.v2.c3p0.ComboPooledDataSource;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import java.beans.Expression;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;

/** The real pools, each set up to test a connection at every checkout. */
enum RealPool {
  HIKARI_4,
  HIKARI_5,
  HIKARI_6,
  HIKARI_7,
  DRUID,
  DBCP2,
  TOMCAT_DBCP,
  TOMCAT,
  AGROAL,
  C3P0;

  private static final Map<RealPool, ClassLoader> HIKARI_LOADERS = new ConcurrentHashMap<>();

  static String newH2() {
    return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
  }

  /** The {@code pool_kind} that the log gives. */
  String kind() {
    return name().toLowerCase(Locale.ROOT).replaceFirst("_\\d", "");
  }

  DataSource create(String url, int size, int timeoutMs) throws Exception {
    return switch (this) {
      case HIKARI_4, HIKARI_5, HIKARI_6, HIKARI_7 -> {
        System.setProperty("com.zaxxer.hikari.aliveBypassWindowMs", "-1");
        yield set(
            newHikari(),
            "JdbcUrl",
            url,
            "MaximumPoolSize",
            size,
            "ConnectionTimeout",
            (long) timeoutMs,
            "MinimumIdle",
            0);
      }
      case DRUID ->
          set(
              new DruidDataSource(),
              "Url",
              url,
              "MaxActive",
              size,
              "MaxWait",
              (long) timeoutMs,
              "TestOnBorrow",
              true,
              "ValidationQuery",
              "SELECT 1");
      case DBCP2 -> dbcp(new org.apache.commons.dbcp2.BasicDataSource(), url, size, timeoutMs);
      case TOMCAT_DBCP ->
          dbcp(new org.apache.tomcat.dbcp.dbcp2.BasicDataSource(), url, size, timeoutMs);
      case TOMCAT ->
          set(
              new org.apache.tomcat.jdbc.pool.DataSource(),
              "Url",
              url,
              "MaxActive",
              size,
              "MaxWait",
              timeoutMs,
              "InitialSize",
              0,
              "MinIdle",
              0,
              "MaxIdle",
              size,
              "TestOnBorrow",
              true,
              "ValidationInterval",
              0L);
      case AGROAL -> agroal(url, size, timeoutMs);
      case C3P0 ->
          set(
              new ComboPooledDataSource(),
              "JdbcUrl",
              url,
              "MaxPoolSize",
              size,
              "CheckoutTimeout",
              timeoutMs,
              "MinPoolSize",
              0,
              "InitialPoolSize",
              0,
              "AcquireIncrement",
              1,
              "AcquireRetryAttempts",
              1,
              "TestConnectionOnCheckout",
              true);
    };
  }

  void resize(DataSource pool, int size) throws Exception {
    switch (this) {
      case DRUID, TOMCAT -> set(pool, "MaxActive", size);
      case DBCP2, TOMCAT_DBCP -> set(pool, "MaxTotal", size);
      case AGROAL ->
          ((AgroalDataSource) pool)
              .getConfiguration()
              .connectionPoolConfiguration()
              .setMaxSize(size);
      case C3P0 -> set(pool, "MaxPoolSize", size);
      default -> set(pool, "MaximumPoolSize", size);
    }
  }

  /** Sets bean properties, given as name and value in turn. */
  static DataSource set(DataSource pool, Object... properties) throws Exception {
    for (int i = 0; i < properties.length; i += 2) {
      call(pool, "set" + properties[i], properties[i + 1]);
    }
    return pool;
  }

  static void call(Object pool, String method, Object... arguments) throws Exception {
    new Expression(pool, method, arguments).execute();
  }

  private static DataSource dbcp(DataSource pool, String url, int size, int timeoutMs)
      throws Exception {
    return set(pool, "Url", url, "MaxTotal", size, "MaxWait", Duration.ofMillis(timeoutMs));
  }

  private static DataSource agroal(String url, int size, int timeoutMs) throws Exception {
    var settings = new AgroalDataSourceConfigurationSupplier();
    settings
        .connectionPoolConfiguration()
        .maxSize(size)
        .acquisitionTimeout(Duration.ofMillis(timeoutMs))
        .validateOnBorrow(true)
        .connectionValidator(ConnectionValidator.defaultValidator())
        .connectionFactoryConfiguration()
        .jdbcUrl(url);
    return AgroalDataSource.from(settings);
  }

  /** Each version gets a class loader of its own, a child of the agent's as in a fat jar. */
  private DataSource newHikari() throws Exception {
    URL jar = Path.of("target/dependency/hikari-" + name().substring(7) + ".jar").toUri().toURL();
    ClassLoader loader = HIKARI_LOADERS.computeIfAbsent(this, version -> hikariFirst(jar));
    return (DataSource)
        loader.loadClass("com.zaxxer.hikari.HikariDataSource").getConstructor().newInstance();
  }

  private static ClassLoader hikariFirst(URL jar) {
    return new URLClassLoader(new URL[] {jar}, RealPool.class.getClassLoader()) {
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve)
          throws ClassNotFoundException {
        if (!name.startsWith("com.zaxxer.")) {
          return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      }
    };
  }
}
