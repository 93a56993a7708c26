package dev.leaselens.cli;

import dev.leaselens.event.Words;
import dev.leaselens.rule.Rule;
import dev.leaselens.rule.RuleReference;
import dev.leaselens.rule.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rules",
    header = "Lists the causes, hazards and facts, explains one, or checks a folder of rules.",
    footer = {
      "",
      "Examples:",
      "  leaselens rules long_sql",
      "  leaselens rules slots.idle",
      "  leaselens rules --check my-rules/"
    })
final class RulesCommand implements Callable<Integer> {
  private final Streams streams;

  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      description = "A cause, hazard or fact to explain.")
  private @Nullable String name;

  @Option(
      names = "--rules",
      paramLabel = "DIR",
      description = "Include the rule files in that folder.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--check",
      paramLabel = "DIR",
      description = "Check that folder's rule files; exit 2 on a mistake.")
  private @Nullable Path checked;

  @Option(names = "--markdown", description = "Print the list as a Markdown page.")
  private boolean markdown;

  RulesCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() throws IOException {
    if (checked != null) {
      folders.add(checked);
    }
    List<Rule> rules = Rules.load(folders);
    if (checked != null) {
      String count = Words.count(rules.size(), "rule");
      streams.print(checked + ": no mistakes; " + count + " in all, with the built-in ones.");
    } else if (name != null) {
      streams.print(RuleReference.explain(name, rules));
    } else {
      streams.print(markdown ? RuleReference.page(rules) : RuleReference.list(rules));
    }
    return 0;
  }
}
