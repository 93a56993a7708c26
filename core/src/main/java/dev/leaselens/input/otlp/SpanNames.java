package dev.leaselens.input.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Names a request after its span. The conventions ask for a name without values, but
 * instrumentation puts URLs, ids and addresses in it, so only what reads as code is kept.
 */
final class SpanNames {
  /** A name in code has few digits, as in {@code v2}, and an id has more. */
  private static final Pattern WORD =
      Pattern.compile("(?!(?:\\D*\\d){3})[\\p{L}_][\\p{L}\\d_.$#-]*:?");

  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\*?[\\w.:]+}|<[\\w:]+>|:[A-Za-z_]+|\\*{1,2}");
  private static final Pattern METHOD =
      Pattern.compile("(?i)\\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\\b");

  /** The conventions' names have up to two words, an operation and its target; more is prose. */
  private static final int MOST_WORDS = 2;

  private SpanNames() {}

  static String of(String name, Conventions span, boolean keepLiterals) {
    // Spring's own observations keep a server's route in "uri", always beside "outcome".
    boolean observed = span.has("outcome") && span.isEntry();
    String route = observed ? span.first("http.route", "uri") : span.first("http.route");
    if (route != null) {
      Matcher method = METHOD.matcher(name.split("/", 2)[0]);
      String verb = span.first("http.request.method", "http.method");
      verb = verb == null && method.find() ? method.group().toUpperCase(Locale.ROOT) : verb;
      return (verb == null ? "" : verb + " ") + withoutQuery(route);
    } else if (keepLiterals || span.has("rpc.method")) {
      return withoutQuery(name);
    }
    String[] words = withoutQuery(name).strip().split("\\s+", -1);
    StringJoiner shown = new StringJoiner(" ");
    for (int i = 0; i < words.length; i++) {
      if (i == MOST_WORDS || !(WORD.matcher(words[i]).matches() || isTemplate(words[i]))) {
        return shown.add("…" + tag(withoutQuery(name))).toString();
      }
      shown.add(words[i]);
    }
    return shown.toString();
  }

  /** A question mark that ends a segment or opens a group is part of a route's pattern. */
  private static String withoutQuery(String name) {
    return name.split("(?<!\\()\\?(?![/}]|$)", 2)[0];
  }

  /** A path as it was requested has no placeholder. */
  private static boolean isTemplate(String path) {
    String[] segments = path.replaceFirst("^/", "").split("/", 0);
    return path.startsWith("/")
        && Stream.of(segments).anyMatch(PLACEHOLDER.asMatchPredicate())
        && Stream.of(segments).allMatch(PLACEHOLDER.asMatchPredicate().or(WORD.asMatchPredicate()));
  }

  /** Keeps different code apart. It leaves ids out, and is too short to give the text back. */
  private static String tag(String name) {
    CRC32 sum = new CRC32();
    Stream.of(name.split("[\\s/]", -1))
        .forEach(part -> sum.update((WORD.matcher(part).matches() ? part : "?").getBytes(UTF_8)));
    return "#%04x".formatted(sum.getValue() & 0xffff);
  }
}
