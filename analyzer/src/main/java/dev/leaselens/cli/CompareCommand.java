package dev.leaselens.cli;

import dev.leaselens.api.Comparison;
import dev.leaselens.api.Format;
import dev.leaselens.api.Scope;
import dev.leaselens.compare.Recording;
import dev.leaselens.diagnosis.Analysis;
import dev.leaselens.input.Inputs;
import dev.leaselens.input.ReadOptions;
import dev.leaselens.report.ComparisonReport;
import dev.leaselens.rule.Rule;
import dev.leaselens.rule.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    header = "Shows what changed between two recordings, for each pool and each place in the code.",
    footer = {
      "",
      "Example:",
      "  leaselens compare --fail-on regression leases-main/ leases-branch/",
      "",
      "Exit status: 0 compared; 1 a regression, with --fail-on; 2 wrong arguments or unusable input."
    })
final class CompareCommand implements Callable<Integer> {
  enum Offered {
    TEXT,
    JSON,
    MARKDOWN
  }

  enum Condition {
    REGRESSION
  }

  private final Streams streams;

  @Parameters(index = "0", paramLabel = "BEFORE", description = "A file, folder or archive.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "AFTER", description = "The same, after the change.")
  private Path after = Path.of("");

  @Option(names = "--format", paramLabel = "FORMAT", description = "text, json or markdown.")
  private Offered format = Offered.TEXT;

  @Option(
      names = "--rules",
      paramLabel = "DIR",
      description = "Add the rule files in that folder, as analyze does.")
  private List<Path> ruleFolders = new ArrayList<>();

  @Option(
      names = "--fail-on",
      paramLabel = "regression",
      description = "Exit 1 if a figure got clearly worse.")
  private @Nullable Condition failOn;

  @Mixin private Allowed allowed = new Allowed();

  CompareCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    List<Rule> rules = Rules.load(ruleFolders);
    new FailOn(List.of(), allowed).check(rules);
    Comparison comparison = read(before, rules).changesIn(read(after, rules));
    new ComparisonReport(comparison)
        .write(Format.valueOf(format.name()), streams.colour().enabled(), streams.out());
    boolean fails =
        failOn != null
            && comparison.with(Comparison.Result.WORSE).stream()
                .anyMatch(change -> !allowed.has(change.hazard(), change.site()));
    if (fails) {
      streams.tell("failing on regression");
    }
    return fails ? 1 : 0;
  }

  private Recording read(Path path, List<Rule> rules) throws IOException {
    try (Inputs inputs = new Inputs()) {
      inputs.add(path, streams.in());
      ReadOptions options = new ReadOptions(ReadOptions.defaultThreads(), false);
      try (Analysis analysis = Analysis.read(inputs, options, 0, null)) {
        return new Recording(analysis.judge(rules, Scope.ALL));
      }
    }
  }
}
