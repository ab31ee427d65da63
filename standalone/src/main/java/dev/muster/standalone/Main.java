package dev.muster.standalone;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.muster.cluster.StartupException;
import dev.muster.standalone.remote.Load;
import dev.muster.standalone.remote.Status;
import dev.muster.standalone.roster.Import;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.BindException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code muster} command. Without a subcommand it is {@code muster up}. */
@Command(
    name = "muster",
    description = "A self-hosted multiplayer backend.",
    subcommands = {
      Up.class,
      Status.class,
      Load.class,
      Backup.class,
      Restore.class,
      Main.Accounts.class,
      Main.Games.class,
      Train.class
    },
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class Main {
  private static final Set<String> OWN_OPTIONS = Set.of("-h", "--help", "-V", "--version");

  private Main() {}

  static void main(String[] args) {
    boolean implied =
        args.length == 0 || (args[0].startsWith("-") && !OWN_OPTIONS.contains(args[0]));
    String[] words =
        implied ? Stream.concat(Stream.of("up"), Stream.of(args)).toArray(String[]::new) : args;
    int status =
        new CommandLine(new Main())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((error, _) ->
                report(
                    error.getMessage()
                        + "\nSee '"
                        + error.getCommandLine().getCommandSpec().qualifiedName()
                        + " --help'.",
                    CommandLine.ExitCode.USAGE))
            .setExecutionExceptionHandler(
                (error, _, _) -> report(explain(error), CommandLine.ExitCode.SOFTWARE))
            .execute(words);
    System.exit(status);
  }

  private static int report(String message, int status) {
    System.err.println(message);
    return status;
  }

  private static String explain(Exception error) {
    for (Throwable cause : Throwables.getCausalChain(error)) {
      if (cause instanceof StartupException) {
        return requireNonNull(cause.getMessage());
      }
      if (cause instanceof BindException setting) {
        return Variables.explain(setting);
      }
    }
    return Throwables.getStackTraceAsString(error);
  }

  @Command(
      name = "accounts",
      description = "Manages the accounts of a running Muster.",
      subcommands = Import.class)
  static final class Accounts {}

  @Command(
      name = "games",
      description = "Helps with writing a game.",
      subcommands = CheckGame.class)
  static final class Games {}

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Muster " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
