package dev.leaselens.page;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leaselens.api.Phase;
import dev.leaselens.api.SlotState;
import dev.leaselens.api.SourceDiagnosis;
import dev.leaselens.diagnosis.Results;
import dev.leaselens.event.Words;
import dev.leaselens.report.Phrases;
import dev.leaselens.report.View;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** As much of a diagnosis as fits on one page, in the form that {@code data.d.ts} describes. */
final class PageData {
  private PageData() {}

  static void write(View view, Results results, Selection selection, OutputStream out)
      throws IOException {
    ObjectMapper mapper = PageJson.mapper(view);
    List<SourceDiagnosis> sources = view.diagnosis().sources();
    ObjectNode data = mapper.createObjectNode();
    data.put("inputs", view.inputs()).put("headline", view.headline());
    data.put("scope", view.scope()).put("hasRange", view.diagnosis().scope().hasRange());
    data.put("all", view.showsAll()).put("request", view.diagnosis().request());
    data.put("toSettle", view.diagnosis().nextStep());
    ObjectNode states = data.putObject("states");
    SlotState.ALL.forEach(state -> states.put(Words.id(state), state.label()));
    ObjectNode phases = data.putObject("phases");
    Phase.ALL.forEach(phase -> phases.put(Words.id(phase), Phrases.phase(phase)));
    if (sources.size() > 1) {
      data.putObject("fleet")
          .put("title", title(view))
          .put("size", sources.size())
          .putPOJO("findings", findings(view, selection))
          .setAll(PageJson.remarks(view, 0));
    }
    // Each is made only when it is written, so that one ledger is in memory at a time.
    data.putPOJO(
        "processes",
        selection.sources().stream()
            .map(source -> new ProcessData(view, source, selection, mapper).data(results))
            .iterator());
    mapper.writeValue(out, data);
  }

  /** Of a report on several processes. */
  static String title(View view) {
    List<SourceDiagnosis> sources = view.diagnosis().sources();
    long ill = sources.stream().filter(source -> !source.incidents().isEmpty()).count();
    long inDanger =
        sources.stream()
            .filter(source -> source.incidents().isEmpty() && Selection.hasSeriousHazard(source))
            .count();
    String all = Words.number(sources.size()) + " processes had an incident";
    String danger = inDanger == 1 ? " has a serious hazard" : " have a serious hazard";
    String count = Words.number((double) inDanger);
    return ill == 0
        ? "None of the " + all + (inDanger == 0 ? "" : ", but " + count + danger)
        : Words.number((double) ill)
            + " of "
            + all
            + (inDanger == 0 ? "" : ", and " + count + " more" + danger);
  }

  /** Those that tell more than a row of the table of processes does. */
  private static List<ObjectNode> findings(View view, Selection selection) {
    return view.diagnosis().findings().stream()
        .filter(PageJson::isSpread)
        .filter(finding -> selection.isInFull(finding.worst()))
        .map(finding -> PageJson.finding(view, finding))
        .toList();
  }
}
