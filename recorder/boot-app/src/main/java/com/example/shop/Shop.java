package com.example.shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.server.context.WebServerPortFileWriter;

/** Starts the application, and writes its port to {@code application.port}. */
@SpringBootApplication
public class Shop {
  public static void main(String[] arguments) {
    SpringApplication application = new SpringApplication(Shop.class);
    application.addListeners(new WebServerPortFileWriter());
    application.run(arguments);
  }
}
