package dev.muster.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Follows the manual's page on writing a game, from an empty folder. */
class PluginTest extends MatchScene {
  private final Path folder = Muster.newFolder();
  private Muster muster;

  @Override
  Muster muster() {
    return muster;
  }

  @Test
  void theManualsGameIsBuiltCheckedAndPlayed() throws IOException {
    assertThat(build(source -> source)).contains("nim passes 100 games");
    muster = closing(Muster.start("--games", folder.resolve("games").toString()));
    Client ann = guest();
    JsonNode match = start(args("game", "nim", "botsAfterSeconds", 0), ann);

    assertThat(ann.refusal("match/move", at(match, "move", Map.of("take", 4))))
        .isEqualTo("illegal_move");
    Muster.eventually()
        .pollInterval(Duration.ofMillis(30))
        .until(() ->
            ann.refusal("match/move", at(match, "move", Map.of("take", 1))).equals("conflict"));

    assertThat(strings(outcome(ann, match).get("winners"))).containsExactly("bot-1");

    List<Program> bots = Stream.of("ann", "bob").map(this::startBot).toList();
    assertThat(bots.stream().flatMap(bot -> bot.finish().stream()))
        .containsExactlyInAnyOrder("won", "lost");
  }

  private Program startBot(String login) {
    muster.call("auth/register", Map.of("login", login, "password", "correct-horse"));
    return closing(
        new Program(
            Project.path("clients/typescript"),
            List.of(
                "node",
                "-C",
                "source",
                "example/bot.ts",
                login,
                "correct-horse",
                "1",
                "http://127.0.0.1:" + muster.port)));
  }

  @Test
  void rulesThatThrowEndTheirOwnMatchAndRulesThatHangSwitchTheirOwnGameOff() throws IOException {
    build(source ->
        source.replace(
            "if (move.take < 1",
            "if (move.take == 66) throw new StackOverflowError(\"a\\nb\"); while (move.take == 99) java.util.concurrent.locks.LockSupport.park(); if (move.take < 1"));
    muster =
        closing(
            Muster.start(
                Map.of("MUSTER_TURN_HANG_AFTER", "2s"),
                "--games",
                folder.resolve("games").toString()));
    Client ann = guest();
    Client bob = guest();
    List<JsonNode> nims =
        Stream.generate(() -> start(Map.of("game", "nim"), ann, bob)).limit(3).toList();

    assertThat(move(ann, nims.get(0), Map.of("take", 66)).at("/outcome/reason").asString())
        .isEqualTo("error");
    assertThat(muster.log()).contains("The rules of nim failed", "a\\nb");
    move(ann, nims.get(1), Map.of("take", 1));
    int hanging = ann.ask("match/move", at(nims.get(2), "move", Map.of("take", 99)));
    Client cat = guest();
    move(bob, start(freeform(), bob, cat), "meanwhile");

    assertThat(ann.reply(hanging).at("/error/detail").asString()).contains("switched off");
    assertThat(outcome(bob, nims.get(2)).get("detail").asString()).contains("hang");
    assertThat(bob.refusal("match/move", at(nims.get(1), "move", Map.of("take", 1))))
        .isEqualTo("unavailable");
    assertThat(cat.refusal("queue/join", Map.of("game", "nim"))).isEqualTo("unavailable");
    assertThat(cat.call("match/game", Map.of("game", "nim")).get("available").asBoolean())
        .isFalse();
    assertThat(muster.log()).contains("nim is switched off", "Nim.play");
    assertThat(
            muster
                .call("admin/cluster/status", Map.of(), muster.operatorToken())
                .body()
                .at("/instances/0/load/hungGames"))
        .hasToString("[\"nim\"]");
  }

  @Test
  void rulesThatHaveChangedReplayNoOtherGame() throws IOException {
    build(source -> source);
    muster = Muster.start("--games", folder.resolve("games").toString());
    Client ann = guest();
    Client bob = guest();
    JsonNode match = start(Map.of("game", "nim"), ann, bob);
    move(ann, match, Map.of("take", 2));
    bob.call("match/resign", at(match));
    assertThat(bob.call("match/replay", at(match)).at("/frames/1/last/move"))
        .hasToString("{\"take\":2}");
    muster.close();

    build(source -> source.replace("15 + random", "35 + random"));
    muster =
        closing(
            Muster.launch(
                    Muster.COMMAND,
                    muster.port,
                    muster.data,
                    Map.of(),
                    "--games",
                    folder.resolve("games").toString())
                .ready());

    assertThat(muster.call("admin/match/replay", at(match), muster.operatorToken()).text("detail"))
        .contains("cannot play this match again");
  }

  @Test
  void theKitNamesTheLineAtWhichRulesThrowOrHang() {
    assertThatThrownBy(() ->
            build(
                source -> source.replace("return state; //", "List.of().get(2); return state; //")))
        .hasMessageContainingAll("IndexOutOfBounds", "at Nim.view(Nim.java:");
    assertThatThrownBy(() ->
            build(source ->
                source.replace(
                    "if (move.take < 1",
                    "while (state.sticks < 9) java.util.concurrent.locks.LockSupport.park(); if (move.take < 1")))
        .hasMessageContainingAll("the rules hang", "at Nim.play(Nim.java:");
  }

  @Test
  void aJarThatIsNoGameStopsTheStartAndIsNamed() throws IOException {
    Files.writeString(Files.createDirectories(folder).resolve("broken.JAR"), "no jar");

    assertThat(
            Muster.launch(
                    Muster.COMMAND,
                    Project.freePort(),
                    Muster.newFolder(),
                    Map.of(),
                    "--games",
                    folder.toString())
                .failure())
        .contains("broken.JAR cannot be loaded")
        .hasLineCount(1);
  }

  /** Runs the page's first two code blocks, and returns what they printed. */
  private String build(UnaryOperator<String> change) throws IOException {
    List<String> blocks =
        Pattern.compile("(?s)```\\w+\n(.*?)```")
            .matcher(Files.readString(Project.path("docs/games.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    Files.writeString(
        Files.createDirectories(folder).resolve("Nim.java"), change.apply(blocks.get(0)));
    return Project.run(
        "bash",
        "-ec",
        "cd \"$1\"; muster=$2; PATH=$3/bin:$PATH\n" + blocks.get(1),
        "-",
        folder.toString(),
        Project.path("dist/muster").toString(),
        System.getProperty("java.home"));
  }
}
