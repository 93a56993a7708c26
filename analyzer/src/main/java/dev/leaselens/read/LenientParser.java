package dev.leaselens.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.leaselens.event.Event;
import dev.leaselens.event.Field;
import dev.leaselens.event.Kind;
import dev.leaselens.event.Words;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Finds events in any JSON and in any line: behind a prefix, inside a wrapper, oddly spelled. */
final class LenientParser {
  static final int DEEPEST = 64;

  static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(Chunks.LONGEST_LINE)
                  .build())
          .build();

  /** A logger's prefix may have braces of its own; this many are tried. */
  private static final int BRACES_TRIED = 6;

  private final boolean keepLiterals;
  private final Batch batch;

  LenientParser(boolean keepLiterals, Batch batch) {
    this.keepLiterals = keepLiterals;
    this.batch = batch;
  }

  /** Reads one line's text, and accounts for it in the batch. */
  void line(String text, long line) {
    if (!text.isBlank() && !find(text, line)) {
      batch.skip(Skipped.Why.NO_EVENT, line, "");
    }
  }

  /** Returns whether the text had an event, be it a flawed one. */
  private boolean find(String text, long line) {
    boolean found = false;
    String problem = null;
    int brace = text.indexOf('{');
    for (int failures = 0; brace >= 0 && failures < BRACES_TRIED; ) {
      int next = brace + 1;
      try (JsonParser json = JSON.createParser(rest(text, brace))) {
        json.nextToken();
        found |= object(json, line);
        next = brace + (int) json.currentLocation().getCharOffset();
      } catch (StreamConstraintsException e) {
        batch.skip(Skipped.Why.UNREADABLE, line, beyondLimits());
        return true;
      } catch (IOException e) {
        failures++;
        if (text.startsWith("{\"", brace) && (brace == 0 || text.contains("\"event\""))) {
          problem = "it is cut short or is not JSON";
        }
      }
      brace = text.indexOf('{', next);
    }
    if (problem != null) {
      batch.skip(Skipped.Why.UNREADABLE, line, problem);
    }
    return found || problem != null;
  }

  private static Reader rest(String text, int from) throws IOException {
    Reader rest = new StringReader(text);
    long unused = rest.skip(from);
    return rest;
  }

  static String beyondLimits() {
    return "it nests deeper than " + DEEPEST + " levels, or has an overlong value";
  }

  /** Reads the object that the parser has entered. Returns whether it was or held an event. */
  boolean object(JsonParser json, long line) throws IOException {
    Event event = new Event();
    boolean named = false;
    boolean wrapped = false;
    String flaw = null;
    List<String> messages = new ArrayList<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      Field field = Spelling.field(key);
      if (field == Field.OBSERVES && token == JsonToken.START_ARRAY) {
        event.set(field, joined(json));
      } else if (token == JsonToken.START_OBJECT && field == null && event.kind == Kind.OTHER) {
        wrapped |= object(json, line);
      } else if (token.isStructStart()) {
        json.skipChildren();
      } else if (field != null && token != JsonToken.VALUE_NULL) {
        named |= field == Field.EVENT;
        if (!EventFields.set(event, field, scalar(json), keepLiterals)) {
          flaw = "its " + Words.id(field) + " has a value that it cannot have";
        }
      } else if (token == JsonToken.VALUE_STRING && json.getText().contains("{\"")) {
        messages.add(json.getText());
      }
    }
    for (int i = 0; event.kind == Kind.OTHER && i < messages.size(); i++) {
      wrapped |= find(messages.get(i), line);
    }
    if (named && (event.kind != Kind.OTHER || !wrapped)) {
      batch.add(event, line, flaw);
    }
    return named || wrapped;
  }

  /** A spreadsheet or a data frame writes the id 7 as 7.0. */
  private static String scalar(JsonParser json) throws IOException {
    String text = json.getText();
    boolean whole = json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT && text.endsWith(".0");
    return whole ? text.substring(0, text.length() - 2) : text;
  }

  private static String joined(JsonParser json) throws IOException {
    StringJoiner items = new StringJoiner(",");
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (items.length() < EventFields.LONGEST_TEXT) {
        items.add(json.getText());
      }
      json.skipChildren();
    }
    return items.toString();
  }
}
