package dev.muster.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Times each client library through the driver that its tests use, which takes a command a line.
 */
@Command(
    name = "clients",
    description = "Times the client libraries. Run tools/install-test-tools first.")
final class ClientLibraries implements Callable<Integer> {
  private static final String JAVA = ProcessHandle.current().info().command().orElseThrow();
  private static final String JAVA_DRIVER =
      " -cp clients/java/target/muster-client.jar clients/java/test/Driver.java";

  /** Keeps the calls within a socket's rate. */
  private static final Duration PAUSE = Duration.ofMillis(10);

  @Option(names = "--rounds", description = "Rounds to warm up with, and then to measure.")
  int rounds = 400;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (new ProcessBuilder("clients/c/test/build").inheritIO().start().waitFor() != 0) {
      return 1;
    }
    try (var server = new Server()) {
      measure("C", "clients/c/target/driver", server);
      measure("Java on ENet", JAVA + " -Dtransport=enet" + JAVA_DRIVER, server);
      measure("Java on WebSocket", JAVA + " -Dtransport=websocket" + JAVA_DRIVER, server);
      measure("TypeScript", "node clients/typescript/test/driver.ts", server);
    }
    return 0;
  }

  private void measure(String library, String command, Server server)
      throws IOException, InterruptedException {
    String room = UUID.randomUUID().toString();
    try (var ann = new Driver(command, server, room);
        var bob = new Driver(command, server, room)) {
      play(ann, bob);
      System.out.println(play(ann, bob).toMarkdown(library));
    }
  }

  private Medians play(Driver ann, Driver bob) throws InterruptedException {
    var times = new Medians();
    for (int round = 0; round < rounds; round++) {
      times.add("A call, ms", Timing.millisOf(() -> ann.run("group red")));
      times.add(
          "A reliable packet until another client has it, ms",
          Timing.millisOf(() -> {
            ann.run("packet hello");
            bob.await("packet ");
          }));
      Thread.sleep(PAUSE);
    }
    return times;
  }

  private static final class Driver implements AutoCloseable {
    private final Process process;
    private final PrintWriter commands;

    Driver(String command, Server server, String room) throws IOException {
      String line = "%s http://127.0.0.1:%d".formatted(command, server.address.getPort());
      process =
          new ProcessBuilder(line.split(" "))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      commands = new PrintWriter(process.outputWriter(), true);
      run("connect");
      run("join " + room);
    }

    void run(String command) {
      commands.println(command);
      await("ok");
    }

    void await(String start) {
      String line =
          process
              .inputReader()
              .lines()
              .filter(printed -> printed.startsWith(start) || printed.startsWith("error"))
              .findFirst()
              .orElse("nothing");
      if (!line.startsWith(start)) {
        throw new IllegalStateException("A driver printed " + line);
      }
    }

    @Override
    public void close() {
      commands.close();
      process.onExit().join();
    }
  }
}
