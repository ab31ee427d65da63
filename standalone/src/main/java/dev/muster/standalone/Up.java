package dev.muster.standalone;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs Muster in the foreground until it is interrupted. */
@Command(
    name = "up",
    description = "Runs Muster until Ctrl-C. Each flag is also a variable, such as MUSTER_PORT.",
    sortOptions = false)
final class Up implements Callable<Integer> {
  @Mixin private final Options options = new Options();

  @Override
  public Integer call() throws IOException, InterruptedException {
    for (String unknown : Variables.check(System.getenv())) {
      System.err.println(unknown + " is no setting of Muster's, and has no effect.");
    }
    boolean isNew = options.storage.isEmptyFolder();
    var server = new Server(options);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    server.start();
    System.out.println(Banner.of(options, isNew));
    Thread.currentThread().join();
    return 0;
  }
}
