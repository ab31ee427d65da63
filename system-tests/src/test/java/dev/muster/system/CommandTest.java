package dev.muster.system;

import static dev.muster.system.Client.Kind.ENET;
import static dev.muster.system.Client.Kind.WEBSOCKET;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.testing.Project;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starting and stopping. */
class CommandTest extends Scene {
  @Test
  void theUnpackedArchiveRelaysInAnotherFolder(@TempDir Path folder) throws IOException {
    Path elsewhere = Files.createDirectory(folder.resolve("with a space"));
    try (var archives = Files.newDirectoryStream(Project.path("dist"), "muster-*.tar.gz")) {
      Project.run("tar", "-xzf", archives.iterator().next().toString(), "-C", elsewhere.toString());
    }

    try (Muster unpacked =
        Muster.launch(
                elsewhere.resolve("muster/muster"),
                Project.freePort(),
                elsewhere.resolve("my data"),
                Map.of(),
                "up")
            .ready()) {
      connect(WEBSOCKET, unpacked.port)
          .hello()
          .join(room)
          .isSeenBy(connect(ENET, unpacked.port).hello().join(room));

      assertThat(unpacked.log()).contains("--lan");
    }
  }

  @Test
  void thePrivateRedisHasAPasswordAndSyncsEveryWrite() throws IOException {
    String config = Files.readString(muster().data.resolve("redis/redis.conf"));
    UnaryOperator<String> setting =
        name ->
            config
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .findAny()
                .orElseThrow()
                .split(" ", 2)[1];

    try (var redis =
        new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(setting.apply("port")))) {
      redis
          .getOutputStream()
          .write(
              "PING\r\nAUTH %s\r\nCONFIG GET append*\r\nQUIT\r\n"
                  .formatted(setting.apply("requirepass"))
                  .getBytes(UTF_8));

      assertThat(new String(redis.getInputStream().readAllBytes(), UTF_8))
          .startsWith("-NOAUTH")
          .containsPattern("appendfsync\\s+\\$6\\s+always")
          .containsPattern("appendonly\\s+\\$3\\s+yes");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL"})
  void thePrivateRedisNeverOutlivesMusterAndKeepsWhatItWasTold(String signal) {
    Muster first = Muster.start();
    var device = Map.of("device", UUID.randomUUID().toString());
    var guest = first.call("auth/guest", device);
    connect(WEBSOCKET, first.port).hello(Map.of("token", guest.text("token"))).join(room);
    List<ProcessHandle> family = first.process.descendants().toList();

    first.signal(signal);

    assertThat(family).isNotEmpty();
    // An orphan that has ended has no command, whether or not anyone has reaped it yet.
    Muster.eventually()
        .until(() ->
            !first.process.isAlive()
                && family.stream().allMatch(process -> process.info().command().isEmpty()));
    Muster second =
        closing(Muster.launch(Muster.COMMAND, first.port, first.data, Map.of()).ready());
    assertThat(second.call("auth/guest", device).text("playerId"))
        .isEqualTo(guest.text("playerId"));
    assertThat(
            connect(WEBSOCKET, second.port)
                .hello(Map.of("token", guest.text("token")))
                .join(room)
                .entity)
        .isZero();
  }

  @Test
  void aPrivateRedisThatDiesIsStartedAgain() {
    Muster muster = closing(Muster.start());
    var device = Map.of("device", UUID.randomUUID().toString());
    String playerId = muster.call("auth/guest", device).text("playerId");

    muster
        .process
        .children()
        .flatMap(ProcessHandle::children)
        .forEach(ProcessHandle::destroyForcibly);

    Muster.eventually().until(() -> muster.log().contains("started again"));
    Muster.eventually()
        .until(() -> muster.call("auth/guest", device).text("playerId").equals(playerId));
  }

  @Test
  void stoppingAmidACrowdsDepartureLogsNoError() {
    Muster muster = Muster.start();
    List<Client> crowd =
        IntStream.range(0, 300).mapToObj(n -> connect(WEBSOCKET, muster.port)).toList();
    for (int n = 0; n < crowd.size(); n++) {
      crowd.get(n).ask("hello", Map.of());
      crowd.get(n).ask("room/join", Map.of("room", room + n / 2));
    }
    crowd.forEach(client -> client.reply(2));

    crowd.forEach(Client::close);
    muster.close();

    assertThat(muster.log()).doesNotContain("ERROR");
  }

  @Test
  void itRelaysWithoutEpollToo() {
    Muster portable =
        closing(Muster.start(Map.of("JAVA_OPTS", "-Dio.netty.transport.noNative=true"), "--lan"));

    connect(WEBSOCKET, portable.port)
        .hello()
        .join(room)
        .isSeenBy(connect(ENET, portable.port).hello().join(room));
  }

  @Test
  void theOperatorMayChooseTheToken() {
    Muster muster = closing(Muster.start(Map.of("MUSTER_ADMIN_TOKEN", "chosen-by-the-operator")));

    assertThat(muster.call("admin/auth/none", "", "chosen-by-the-operator").status())
        .isEqualTo(404);
    assertThat(muster.data.resolve("admin-token")).hasContent("chosen-by-the-operator");
  }

  @Test
  void aTakenPortOrDataFolderIsNamed() {
    assertThat(failure(muster().port, Muster.newFolder()))
        .isEqualTo("Port %d is in use. Choose another with --port.".formatted(muster().port));
    assertThat(failure("--internal-port", String.valueOf(muster().port)))
        .endsWith("is in use. Choose another with --internal-port.");
    assertThat(failure(Project.freePort(), muster().data))
        .startsWith("Another Muster is using the data folder");
  }

  @Test
  void aBadFlagIsNamedWithoutAStackTraceOrAPassword() {
    int closedPort = Project.freePort();

    assertThat(failure("--redis", "redis://:hunter2@127.0.0.1:" + closedPort))
        .startsWith("Redis at 127.0.0.1:%d cannot be used".formatted(closedPort))
        .doesNotContain("hunter2")
        .hasLineCount(1);
    assertThat(failure("--redis", "http://:hunter2@localhost"))
        .startsWith("--redis must look like")
        .doesNotContain("hunter2");
    assertThat(failure("--redis", "redis://127.0.0.1:6379x")).startsWith("--redis must look like");
    assertThat(failure("--only", "gatewya")).contains("--only", "gateway");
    assertThat(failure("--port", "70000")).isEqualTo("--port must be from 1 to 65535, not 70000.");
  }

  @Test
  void aBadVariableIsNamed() {
    assertThat(failure(Map.of("MUSTER_TURN_KEEP", "30")))
        .startsWith("MUSTER_TURN_KEEP needs a unit");
    assertThat(failure(Map.of("MUSTER_ADMIN_ACCESS", "local")))
        .isEqualTo("MUSTER_ADMIN_ACCESS must be one of [anywhere, loopback].");
    assertThat(failure(Map.of("MUSTER_ADMIN_ACESS", "loopback", "MUSTER_ADMIN_TOKEN", "short")))
        .contains("MUSTER_ADMIN_ACESS is no setting", "MUSTER_ADMIN_TOKEN must have at least 16");
  }

  @Test
  void aRedisThatWouldLoseWritesIsRefused() throws IOException {
    DurableRedis redis = closing(new DurableRedis());
    var strict =
        Map.of(
            "MUSTER_REDIS",
            "redis://127.0.0.1:" + redis.port,
            "MUSTER_REDIS_MAY_LOSE_WRITES",
            "false",
            "MUSTER_ONLY",
            "realtime");
    redis.ask("CONFIG", "SET", "appendfsync", "everysec");
    assertThat(failure(strict)).contains("would lose acknowledged writes");
    redis.ask("CONFIG", "SET", "appendfsync", "always", "appendonly", "no");
    assertThat(failure(strict)).contains("would lose acknowledged writes");
    redis.ask("CONFIG", "SET", "appendonly", "yes");
    redis.ask("ACL", "SETUSER", "default", "-config");
    Muster.start(strict).close();
  }

  @Test
  void everyMasterOfARedisClusterMustSyncEveryWrite() {
    var redis = closing(new RedisDeployment(RedisDeployment.Shape.CLUSTER));
    var strict = Map.of("MUSTER_REDIS_MAY_LOSE_WRITES", "false", "MUSTER_ONLY", "realtime");
    IntStream.range(0, 3)
        .forEach(node ->
            redis.cli(
                node,
                "CONFIG",
                "SET",
                "appendonly",
                "yes",
                "appendfsync",
                node == 1 ? "no" : "always"));
    assertThat(failure(strict, redis.flags())).contains("would lose acknowledged writes");

    redis.cli(1, "CONFIG", "SET", "appendfsync", "always");
    Muster.start(strict, redis.flags()).close();
  }

  private static String failure(Map<String, String> variables, String... flags) {
    return Muster.launch(Muster.COMMAND, Project.freePort(), Muster.newFolder(), variables, flags)
        .failure();
  }

  private static String failure(String... flags) {
    return failure(Map.of(), flags);
  }

  private static String failure(int port, Path data, String... flags) {
    return Muster.launch(Muster.COMMAND, port, data, Map.of(), flags).failure();
  }
}
