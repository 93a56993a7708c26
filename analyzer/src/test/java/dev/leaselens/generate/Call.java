package dev.leaselens.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leaselens.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;

/** One run of the command, inside this JVM. */
record Call(int status, String out, String err) {
  static Call of(String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status = Main.run(args, InputStream.nullInputStream(), out, err);
    return new Call(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
