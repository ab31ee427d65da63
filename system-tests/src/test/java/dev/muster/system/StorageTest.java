package dev.muster.system;

import static dev.muster.system.Client.Kind.ENET;
import static dev.muster.system.Client.Kind.WEBSOCKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What becomes of stored data: on each shape of Redis, in a backup, and when Redis is full. */
class StorageTest extends Scene {
  @Test
  void dataOfFormatOneOpensWhole() throws Exception {
    Path data = Muster.newFolder();
    Muster.command(
        "restore",
        Project.path("system-tests/src/test/resources/format-1.backup").toString(),
        "--data",
        data.toString());

    new Keepsakes(
            closing(Muster.launch(Muster.COMMAND, Project.freePort(), data, Map.of()).ready()))
        .find();
  }

  @Test
  void aBackupOfARunningMusterRestoresIntoARedisClusterAndADamagedOneRestoresNothing()
      throws Exception {
    Muster source = closing(Muster.start());
    new Keepsakes(source).store();
    Path backup = Path.of(Muster.newFolder() + ".backup");
    Muster.command("backup", backup.toString(), "--data", source.data.toString());
    byte[] whole = Files.readAllBytes(backup);
    Path cutOff = Files.write(Path.of(backup + ".cut"), Arrays.copyOf(whole, whole.length - 20));
    String[] target = closing(new RedisDeployment(RedisDeployment.Shape.CLUSTER)).flags();

    assertThatThrownBy(() -> restore(cutOff, target)).hasMessageContaining("Nothing was restored.");
    restore(backup, target);

    assertThatThrownBy(() -> restore(backup, target))
        .hasMessageContaining("data of Muster's here already");
    assertThat(Files.getPosixFilePermissions(backup)).hasSize(2);
    new Keepsakes(closing(Muster.start(target))).find();
  }

  @Test
  void whenSentinelReplacesAMasterThatHasVanishedMusterFollows() throws Exception {
    var redis = closing(new RedisDeployment(RedisDeployment.Shape.SENTINEL));
    Muster muster = closing(Muster.start(redis.flags()));
    new Keepsakes(muster).store();
    Client ann = connect(WEBSOCKET, muster.port).hello().join(room);
    Client bob = connect(ENET, muster.port).hello().join(room);
    redis.cli(0, "SET", "replicated", "yes");
    Muster.eventually().until(() -> redis.cli(1, "GET", "replicated").equals("yes"));

    Project.run("bash", "-c", "kill -STOP " + redis.processes.getFirst().pid());

    Muster.eventually().until(() -> muster.readiness().status() == 503);
    ann.isSeenBy(bob);
    Muster.eventually().until(() -> muster.readiness().status() == 200);
    new Keepsakes(muster).find();
  }

  @Test
  void aRedisThatEvictsIsRefusedAndAFullOneLosesNothing() throws Exception {
    var redis = closing(new RedisDeployment(RedisDeployment.Shape.ALONE));
    redis.cli(0, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
    assertThat(
            Muster.launch(
                    Muster.COMMAND, Project.freePort(), Muster.newFolder(), Map.of(), redis.flags())
                .failure())
        .contains("maxmemory-policy to noeviction");
    redis.cli(0, "CONFIG", "SET", "maxmemory-policy", "noeviction");
    Muster muster = closing(Muster.start(redis.flags()));
    new Keepsakes(muster).store();
    Client ann = connect(WEBSOCKET, muster.port).hello().join(room);
    Client bob = connect(ENET, muster.port).hello().join(room);

    redis.cli(0, "CONFIG", "SET", "maxmemory", "1");

    assertThat(muster.call("auth/guest", Map.of("device", room)).text("code"))
        .isEqualTo("unavailable");
    ann.isSeenBy(bob);
    redis.cli(0, "CONFIG", "SET", "maxmemory", "0");
    Muster.eventually().until(() -> muster.readiness().status() == 200);
    new Keepsakes(muster).find();
  }

  @Test
  void aGuestWhoseAccountHasExpiredLeavesTheLeaderboard() throws Exception {
    var redis = closing(new DurableRedis());
    Muster muster = closing(Muster.start("--redis", "redis://127.0.0.1:" + redis.port));
    Client ann = connect(WEBSOCKET, muster.port).hello(Map.of("token", muster.guestToken()));
    Client bob = connect(WEBSOCKET, muster.port).hello(Map.of("token", muster.guestToken()));
    bob.call("match/resign", MatchScene.at(MatchScene.start(MatchScene.freeform(), ann, bob)));

    redis.ask("PEXPIRE", "muster:{auth}:player:" + bob.playerId(), "1");
    redis.ask("ZADD", "muster:{auth}:due:lapses", "XX", "0", ann.playerId(), "0", bob.playerId());

    Muster.eventually()
        .pollInterval(Duration.ofMillis(100))
        .untilAsserted(() ->
            assertThat(
                    LobbyScene.texts(
                        ann.call("match/leaderboard", MatchScene.freeform()).get("ranks"),
                        "playerId"))
                .containsExactly(ann.playerId()));
  }

  private static void restore(Path backup, String[] flags) {
    Muster.command(
        Stream.concat(Stream.of("restore", backup.toString()), Stream.of(flags))
            .toArray(String[]::new));
  }
}
