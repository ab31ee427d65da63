package dev.muster.standalone;

import dev.muster.api.socket.TransportKind;
import dev.muster.load.Crowd;
import dev.muster.load.HttpApi;
import dev.muster.load.Lines;
import dev.muster.load.Rush;
import dev.muster.load.Tour;
import dev.muster.load.Workload;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/**
 * A short run of a throwaway Muster, from which the JVM learns what to load and compile ahead of
 * time.
 */
@Command(name = "train", description = "Makes later starts faster, for this machine's Java.")
final class Train implements Callable<Integer> {
  private static final Duration EACH = Duration.ofSeconds(2);
  private static final int PLAYERS = 200;

  @Override
  public Integer call() throws Exception {
    Path data = Files.createTempDirectory("muster-training");
    int port = Ports.free();
    Options options = new Options();
    new CommandLine(options)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(
            "--port=" + port, "--data=" + data, "--lan=false", "--redis=", "--internal-port=0");
    options.only = null;
    System.setProperty("MUSTER_APPS", ""); // The tour makes apps of its own.
    try (var server = new Server(options)) {
      server.start();
      play(
          new InetSocketAddress(InetAddress.getLoopbackAddress(), port),
          Files.readString(data.resolve(DataFolder.TOKEN_FILE)).strip());
    } finally {
      FileSystemUtils.deleteRecursively(data);
    }
    return 0;
  }

  private static void play(InetSocketAddress gateway, String operatorToken)
      throws InterruptedException {
    try (var http = new HttpApi(gateway);
        var lines = new Lines(gateway)) {
      var tour = new Tour(http, lines, operatorToken, (_, _) -> {});
      tour.overHttp();
      Stream.of(TransportKind.values()).forEach(tour::over);
      endure(Rush.ofSignIns(http, PLAYERS)::close);
      endure(Rush.ofMatches(lines, PLAYERS)::close);
      endure(Rush.ofMoves(lines, PLAYERS)::close);
    }
    List<Crowd> crowds =
        Stream.of(Workload.ENET_TICKED, Workload.WS_TICKED)
            .map(workload ->
                new Crowd(workload, Crowd.Shape.roomsOfEight(PLAYERS), List.of(gateway), () -> {}))
            .toList();
    endure(() -> crowds.forEach(Crowd::close));
  }

  private static void endure(Runnable stop) throws InterruptedException {
    Thread.sleep(EACH);
    stop.run();
  }
}
