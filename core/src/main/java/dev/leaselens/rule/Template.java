package dev.leaselens.rule;

import dev.leaselens.fact.Fact;
import dev.leaselens.fact.Facts;
import dev.leaselens.fact.Reading;
import dev.leaselens.fact.Unit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.text.StringSubstitutor;
import org.apache.commons.text.lookup.StringLookup;
import org.jspecify.annotations.Nullable;

/** A sentence with places such as {@code {slots.idle}}. Filled-in text is never reread. */
public record Template(String text, List<Fact<?>> quoted) {
  private static final int LONGEST_SQL = 100;

  /** A figure and the noun that it counts, as in {@code {site.nested} time(s)}. */
  private static final Pattern COUNTED = Pattern.compile("(\\{([\\w.]+)} \\w+)\\(s\\)");

  /** Looks each name up as it is met, so that a wrong one can be refused. */
  static Template of(String text, Function<String, Fact<?>> factNamed) {
    List<Fact<?>> quoted = new ArrayList<>();
    replace(
        text,
        name -> {
          quoted.add(factNamed.apply(name));
          return "";
        });
    return new Template(text, List.copyOf(quoted));
  }

  private static String replace(String text, StringLookup values) {
    return new StringSubstitutor(values, "{", "}", '\0')
        .setDisableSubstitutionInValues(true)
        .replace(text);
  }

  /** Whether every figure that it quotes is known. Names have words to stand in for them. */
  boolean canFill(Facts facts) {
    return quoted.stream()
        .allMatch(fact -> fact.unit() == Unit.TEXT || facts.get(fact.id()).isKnown());
  }

  String fill(Facts facts) {
    Iterator<Fact<?>> next = quoted.iterator();
    String agreed =
        COUNTED.matcher(text).replaceAll(noun -> facts.value(noun.group(2)) == 1 ? "$1" : "$1s");
    return replace(agreed, name -> inWords(next.next(), facts));
  }

  private static String inWords(Fact<?> fact, Facts facts) {
    if (facts.get(fact.id()) instanceof Reading.Figure figure) {
      return fact.unit().format(figure.value());
    }
    String text = text(fact.id(), facts);
    return switch (fact.id()) {
      case "culprit.site" ->
          text != null
              ? text
              : text("culprit.request", facts) == null
                  ? "the code that holds the connections"
                  : "the code of " + request(facts);
      case "culprit.request" -> request(facts);
      case "culprit.sql" ->
          text == null ? "a query with no text in the log" : "`" + shortened(text) + "`";
      case "site.name" -> text != null ? text : "an unnamed caller";
      default -> text != null ? text : "unknown";
    };
  }

  private static String request(Facts facts) {
    String id = text("culprit.request", facts);
    String route = text("culprit.route", facts);
    return id == null ? "one holder" : "request " + id + (route == null ? "" : " (" + route + ")");
  }

  private static @Nullable String text(String id, Facts facts) {
    return facts.get(id) instanceof Reading.Text known ? known.text() : null;
  }

  /** The end of a long statement has its table and its condition. */
  private static String shortened(String sql) {
    int from = sql.toLowerCase(Locale.ROOT).indexOf(" from ");
    boolean longList = sql.length() > LONGEST_SQL && from > LONGEST_SQL / 2 && from < sql.length();
    String text = longList ? cut(sql, LONGEST_SQL / 5) + sql.substring(from) : sql;
    return text.length() > LONGEST_SQL ? cut(text, LONGEST_SQL - 1) : text;
  }

  /** Between two words if it can, as half a name looks like another name. */
  private static String cut(String sql, int length) {
    int end = Math.max(sql.lastIndexOf(' ', length - 1), sql.lastIndexOf(',', length - 1)) + 1;
    return sql.substring(0, end > 0 ? end : length) + "…";
  }
}
