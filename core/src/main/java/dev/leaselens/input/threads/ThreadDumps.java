package dev.leaselens.input.threads;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.leaselens.api.Gap;
import dev.leaselens.input.Evidence;
import dev.leaselens.input.FormatReader;
import dev.leaselens.input.JsonRecord;
import dev.leaselens.input.Line;
import dev.leaselens.input.Stamps;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the thread dumps in one process's text. Each becomes one snapshot. */
public final class ThreadDumps extends FormatReader {
  /** On one line, or as the first key of a document that is printed over many. */
  private static final Pattern JSON_START =
      Pattern.compile("\\s*+(\\{\\s*+)?\"(?:threadDump\" ?: ?\\{|threads\" ?: ?\\[)");

  private final TextDump text = new TextDump(input, this::report);
  private @Nullable JsonDump json;

  private boolean omitsVirtualThreads;

  public ThreadDumps(Evidence evidence) {
    super(evidence);
  }

  @Override
  public void json(Line line) {
    if (JSON_START.matcher(line.text()).lookingAt()) {
      line(line);
    }
  }

  /** Actuator's answer is one line, which may be longer than lines can be. */
  @Override
  public boolean document(String head, JsonParser parser) throws IOException {
    if (!head.startsWith("{\"threads\":[")) {
      return false;
    }
    JsonDump whole = new JsonDump(parser, new Dump(input.at(1), Stamps.Written.NONE));
    try {
      if (!whole.read(input.at(1)) || parser.nextToken() != null) {
        return false;
      }
    } catch (JsonProcessingException e) {
      return false; // Other text may follow it, so it is read by lines.
    }
    report(whole.dump);
    return !whole.dump.isEmpty();
  }

  @Override
  public void line(Line line) {
    long at = input.at(line.number());
    Matcher start = JSON_START.matcher(line.text());
    boolean begins = json == null && start.lookingAt();
    try {
      if (begins) {
        Dump dump = new Dump(at, new Stamps.Written(null, line.time()));
        json = new JsonDump(JsonRecord.JSON.createNonBlockingByteArrayParser(), dump);
      }
      if (json == null) {
        text.add(line);
      } else if (json.read((begins && start.group(1) == null ? "{" : "") + line.text(), at)) {
        endJson();
      }
    } catch (IOException e) {
      // The threads that came before the damage are whole.
      endJson();
      text.add(line);
    }
  }

  private void endJson() {
    if (json != null) {
      report(json.dump);
    }
    json = null;
  }

  private void report(Dump dump) {
    if (!dump.isEmpty()) {
      omitsVirtualThreads |= dump.omitsVirtualThreads;
      evidence.add(dump.snapshot(evidence.stamps));
    }
  }

  @Override
  public void finish() {
    endJson();
    text.finish();

    if (omitsVirtualThreads) {
      evidence.gap(
          Gap.Kind.VIRTUAL_THREADS,
          ": the application uses virtual threads, which this kind of dump leaves out."
              + " Run jcmd PID Thread.dump_to_file -format=json FILE, and analyze that file.");
    }
  }
}
