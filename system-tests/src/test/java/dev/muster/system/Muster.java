package dev.muster.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.muster.api.Json;
import dev.muster.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** A process of the built product. */
final class Muster implements AutoCloseable {
  static final Path COMMAND = Project.path("dist/muster/bin/muster");
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static Muster shared;

  record Response(int status, JsonNode body, java.net.http.HttpHeaders headers) {
    String text(String field) {
      return body.path(field).asString();
    }
  }

  final int port;
  final Path data;
  final Process process;

  private final Path logFile;

  private Muster(
      Path command, int port, Path data, Map<String, String> environment, String... flags)
      throws IOException {
    this.port = port;
    this.data = data;
    logFile = Files.createTempFile(scratch(), "muster", ".log");
    var builder =
        new ProcessBuilder(Stream.concat(Stream.of(command.toString()), Stream.of(flags)).toList());
    builder
        .environment()
        .putAll(
            Map.of(
                "MUSTER_PORT",
                String.valueOf(port),
                "MUSTER_DATA",
                data.toString(),
                "MUSTER_LOBBY_STEAM_PERIOD",
                "300ms",
                "MUSTER_REDIS_MAY_LOSE_WRITES",
                "true",
                "JAVA_OPTS",
                "-Dio.netty.leakDetection.level=paranoid"));
    builder.environment().putAll(environment);
    process =
        builder
            .directory(scratch().toFile())
            .redirectErrorStream(true)
            .redirectOutput(logFile.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  /**
   * One Muster with default settings, for all tests that leave it running. {@code -Dredis=cluster}
   * gives it another Redis.
   */
  static synchronized Muster shared() {
    if (shared == null) {
      String shape = System.getProperty("redis");
      shared =
          shape == null
              ? start()
              : start(
                  new RedisDeployment(RedisDeployment.Shape.valueOf(shape.toUpperCase(Locale.ROOT)))
                      .flags());
    }
    return shared;
  }

  static Muster start(String... flags) {
    return start(Map.of(), flags);
  }

  static Muster start(Map<String, String> environment, String... flags) {
    return launch(COMMAND, Project.freePort(), newFolder(), environment, flags).ready();
  }

  static Muster launch(
      Path command, int port, Path data, Map<String, String> environment, String... flags) {
    try {
      return new Muster(command, port, data, environment, flags);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs another subcommand to its end. */
  static String command(String... words) {
    return Project.run(
        Stream.concat(Stream.of(COMMAND.toString()), Stream.of(words)).toArray(String[]::new));
  }

  static Path newFolder() {
    return scratch().resolve(UUID.randomUUID().toString());
  }

  static ConditionFactory eventually() {
    return await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .pollInSameThread();
  }

  Muster ready() {
    eventually()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(50))
        .until(() -> log().contains("Muster is ready") || !process.isAlive());
    assertThat(log()).containsPattern("(?m)^Muster is ready");
    return this;
  }

  /** Waits for a start to fail, and returns what it said. */
  String failure() {
    eventually().until(() -> !process.isAlive());
    assertThat(process.exitValue()).isNotZero();
    return log().strip();
  }

  String log() {
    return read(logFile);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void signal(String name) {
    signal(process, name);
  }

  static void signal(Process process, String name) {
    Project.run("bash", "-c", "kill -%s %d".formatted(name, process.pid()));
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  Response call(String op, Object args, String token) {
    return send(
        request("/v1/" + op, token)
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    args instanceof String raw ? raw : Json.text(args))));
  }

  Response call(String op, Object args) {
    return call(op, args, null);
  }

  String guestToken() {
    return call("auth/guest", Map.of()).text("token");
  }

  String operatorToken() {
    return read(data.resolve("admin-token")).strip();
  }

  Response readiness() {
    return send(request("/readyz", null));
  }

  HttpRequest.Builder request(String path, String token) {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).timeout(PATIENCE);
    return token == null ? request : request.header("Authorization", "Bearer " + token);
  }

  static Response send(HttpRequest.Builder request) {
    var response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Response(
        response.statusCode(), Json.MAPPER.readTree(response.body()), response.headers());
  }

  /** Netty reports a leaked buffer as an error too. */
  void assertNoErrors() {
    assertThat(log()).doesNotContain("ERROR", "\tat ");
  }

  @Override
  public void close() {
    process.destroy();
    eventually().until(() -> !process.isAlive());
    assertNoErrors();
  }

  private static Path scratch() {
    Path scratch = Project.path("system-tests/target/scratch");
    scratch.toFile().mkdirs();
    return scratch;
  }
}
