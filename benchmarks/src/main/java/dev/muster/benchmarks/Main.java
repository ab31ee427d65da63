package dev.muster.benchmarks;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Without a subcommand, it prints the headline figures. */
@Command(
    name = "benchmarks/run",
    description = "Prints Muster's headline figures, or others by a subcommand.",
    subcommands = {
      Rooms.class,
      OperationTimes.class,
      ClientLibraries.class,
      LargeInputs.class,
      Scale.class,
      LobbyPages.class,
      LongMatches.class,
      PollingClass.class,
      Soak.class
    },
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    sortOptions = false,
    scope = ScopeType.INHERIT)
public final class Main implements Callable<Integer> {
  @Option(names = "--runs", description = "How many runs each median is taken of.")
  int runs = 3;

  @Mixin private final Timing timing = new Timing();

  static void main(String[] args) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    var table = new Medians();
    for (int run = 0; run < runs; run++) {
      new Headlines(timing, table).measure();
    }
    System.out.println(table.toMarkdown("Work"));
    return 0;
  }
}
