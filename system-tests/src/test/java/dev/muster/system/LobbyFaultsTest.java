package dev.muster.system;

import static dev.muster.system.Client.Kind.ENET;
import static dev.muster.system.Client.Kind.WEBSOCKET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.Json;
import dev.muster.testing.TestRedis;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Two lobby instances and a gateway, each behind its own breakable line to one Redis. */
class LobbyFaultsTest extends LobbyScene {
  private final TestRedis redis = closing(TestRedis.start());
  private final List<Middlebox> lines = new ArrayList<>();
  private final Muster gateway = start("gateway,auth,realtime,turn");
  private final List<Muster> instances = new ArrayList<>(List.of(start("lobby"), start("lobby")));

  LobbyFaultsTest() throws IOException {}

  @Override
  Muster muster() {
    return gateway;
  }

  @BeforeEach
  void awaitTheCluster() {
    Muster.eventually().until(() -> gateway.readiness().status() == 200);
  }

  @Test
  void randomCallsRetriesAndOutagesLeaveEveryLobbyWholeAndEveryMemberUpToDate() throws IOException {
    var random = new Random(4);
    List<Client> players = Stream.generate(this::guest).limit(10).toList();
    var ids = new CopyOnWriteArrayList<String>();
    var ended = new HashSet<String>();
    // The order of concurrent calls decides how soon enough lobbies have ended.
    for (int round = 0; round < 60 || (ended.size() <= 5 && round < 300); round++) {
      var calls = new ArrayList<CompletableFuture<?>>();
      for (Client player : players) {
        var own = new Random(random.nextLong());
        calls.add(
            CompletableFuture.runAsync(
                () -> act(player, players, ids, own), Thread::startVirtualThread));
      }
      if (round == 30) {
        instances.getFirst().kill();
        start("lobby");
      } else if (random.nextInt(6) == 0) {
        lines.get(random.nextInt(lines.size())).cut();
      }
      calls.forEach(CompletableFuture::join);
      ids.stream()
          .filter(id -> !ended.contains(id) && stored(id).status() == 404)
          .forEach(ended::add);
      assertThat(
              texts(insist(players.getFirst(), "lobby/list", args()).at("/result/lobbies"), "id"))
          .noneMatch(ended::contains);
      ids.removeIf(id -> ended.contains(id) && random.nextBoolean());
    }

    assertThat(ended).hasSizeGreaterThan(5);
    for (Client player : players) {
      assertThat(player.messages)
          .filteredOn(message -> message.at("/data/members/0/since").isNumber())
          .map(message -> message.get("data"))
          .isNotEmpty()
          .allSatisfy(LobbyFaultsTest::assertWhole);
      Map<String, Long> truth =
          ids.stream()
              .distinct()
              .map(id -> stored(id).body())
              .filter(lobby -> texts(lobby.path("members"), "playerId").contains(player.playerId()))
              .collect(
                  Collectors.toMap(
                      lobby -> lobby.get("id").asString(), lobby -> lobby.get("version").asLong()));
      Muster.eventually().untilAsserted(() -> assertThat(beliefOf(player)).isEqualTo(truth));
    }
    for (Client player : players) {
      insist(player, "lobby/mine", args())
          .at("/result/ids")
          .forEach(id -> insist(player, "lobby/leave", args("id", id)));
    }
    assertThat(
            Stream.of("lobby:*", "entry:*", "of:*", "quotas", "listings")
                .map(keys -> redis.send("KEYS muster:{lobby}:" + keys)))
        .allMatch(reply -> reply.startsWith("*0"));
  }

  @Test
  void aLobbyOutlivesItsInstancesAndEndsWithItsFilesOnceItsPlayersAreGone() throws IOException {
    Muster doomed = start("gateway");
    Muster.eventually().until(() -> doomed.readiness().status() == 200);
    Client ann = connect(ENET, doomed.port).hello(Map.of("app", app));
    JsonNode lobby = create(ann);
    upload(ann, lobby, "map", randomBytes(10));
    Client bob = enter(guest(), lobby);
    ann.isSeenBy(bob);
    Client alone = connect(WEBSOCKET, doomed.port).hello(Map.of("app", app));
    JsonNode orphan = create(alone, "name", "Orphan");
    upload(alone, orphan, "map", randomBytes(10));

    doomed.kill();
    instances.forEach(Muster::kill);
    Muster.eventually()
        .until(() -> redis.send("KEYS muster:{cluster}:player:*").startsWith("*1\r"));
    start("lobby");

    changed(bob, next -> next.at("/members/0/away").asBoolean());
    Muster.eventually().untilAsserted(() -> assertThat(listed(bob)).containsExactly("Den"));
    redis.passClusterTime(31_000);
    assertThat(changed(bob, next -> next.get("members").size() == 1).get("hostId").asString())
        .isEqualTo(bob.playerId());
    Muster.eventually().until(() -> stored(orphan.get("id").asString()).status() == 404);
    assertThat(redis.send("KEYS muster:{lobby}:file:*")).startsWith("*1\r");
  }

  @Test
  void aPlayerOnHttpAloneIsPresentForFiveMinutesAfterEachCall() {
    var player = httpGuest();
    Client ann = guest();
    JsonNode lobby = create(ann);
    ok(as(player, "lobby/join", in(lobby)));

    long joinedAtMs = Muster.eventually().until(() -> lastCallMs(player), atMs -> atMs > 0);

    redis.passClusterTime(200_000);
    Muster.eventually()
        .pollInterval(Duration.ofMillis(200))
        .until(() ->
            as(player, "lobby/get", in(lobby)).status() == 200
                && lastCallMs(player) > joinedAtMs + 200_000);
    redis.passClusterTime(200_000);
    Muster.eventually()
        .until(() ->
            redis
                .send("ZCOUNT muster:{lobby}:due:presence %d +inf".formatted(joinedAtMs + 500_000))
                .startsWith(":1"));
    assertThat(ann.call("lobby/get", in(lobby)).get("members")).hasSize(2);
    redis.passClusterTime(200_000);

    changed(ann, next -> next.get("version").asInt() == 3 && next.get("members").size() == 1);
  }

  @Test
  void aCrowdThatQuickJoinsAtOnceFillsAsFewLobbiesAsItCan() {
    List<Client> crowd = Stream.generate(this::guest).limit(40).toList();

    List<Integer> calls =
        crowd.stream()
            .map(player ->
                player.ask(
                    "lobby/quick-join", Map.of("create", Map.of("name", "Quick", "maxPlayers", 8))))
            .toList();

    IntStream.range(0, 40)
        .forEach(i -> assertThat(crowd.get(i).reply(calls.get(i)).has("result")).isTrue());
    assertThat(texts(crowd.getFirst().call("lobby/list", Map.of()).get("lobbies"), "players"))
        .containsExactly("8", "8", "8", "8", "8");
  }

  @Test
  void anAddressCannotGuessCodesOrFillRedisWithFiles() {
    String token = gateway.guestToken();
    Function<Integer, Muster.Response> guess =
        number -> throughProxy("lobby/get", Map.of("code", "WRONG" + number), gateway.guestToken());
    assertThat(IntStream.range(0, 301).mapToObj(number -> guess.apply(number).status()))
        .filteredOn(status -> status != 404)
        .containsExactly(429);

    Supplier<String> offerInANewLobby =
        () -> {
          JsonNode lobby =
              throughProxy("lobby/create", args("name", "x", "maxPlayers", 1), token).body();
          return throughProxy("lobby/file/offer", in(lobby, "name", "map", "size", 16 << 20), token)
              .body()
              .path("detail")
              .asString("");
        };
    redis.send("CONFIG SET maxmemory 100mb");
    assertThat(offerInANewLobby.get()).isEmpty();
    assertThat(offerInANewLobby.get()).contains("The server's space");
    redis.send("CONFIG SET maxmemory 10gb");
    assertThat(Stream.generate(offerInANewLobby).limit(7)).containsOnly("");
    assertThat(offerInANewLobby.get()).contains("one address");
  }

  private void act(Client player, List<Client> players, List<String> ids, Random random) {
    List<String> known = List.copyOf(ids);
    String op =
        known.size() < 3
            ? "create"
            : List.of(
                    "create", "join", "join", "join", "join", "leave", "leave", "leave", "kick",
                    "kick", "close", "member")
                .get(random.nextInt(12));
    var args =
        op.equals("create")
            ? args("name", "Den", "maxPlayers", 3)
            : args("id", known.get(random.nextInt(known.size())));
    args.put("key", UUID.randomUUID());
    switch (op) {
      case "kick" -> args.put("playerId", players.get(random.nextInt(players.size())).playerId());
      case "member" -> args.put("ready", random.nextBoolean());
      default -> {}
    }
    JsonNode reply = insist(player, "lobby/" + op, args);
    if (op.equals("create") && reply.has("result")) {
      ids.add(reply.at("/result/id").asString());
    }
    if (reply.has("result")
        && random.nextInt(4) == 0
        && insist(player, "lobby/" + op, args).get("result") instanceof JsonNode again) {
      assertThat(again).isEqualTo(reply.get("result"));
    }
  }

  /** The lobbies that a player's events say it is in, each with its version. */
  private static Map<String, Long> beliefOf(Client player) {
    var versions = new HashMap<String, Long>();
    for (JsonNode message : player.messages) {
      String id = message.at("/data/id").asString("");
      if (message.path("event").asString("").equals("lobby/changed")) {
        long version = message.at("/data/version").asLong();
        assertThat(versions.getOrDefault(id, 0L)).isLessThan(version);
        versions.put(id, version);
      } else {
        versions.remove(id);
      }
    }
    return versions;
  }

  private static void assertWhole(JsonNode lobby) {
    assertThat(texts(lobby.get("members"), "playerId"))
        .hasSizeLessThanOrEqualTo(3)
        .doesNotHaveDuplicates()
        .contains(lobby.get("hostId").asString());
    assertThat(texts(lobby.get("members"), "peer")).doesNotHaveDuplicates();
  }

  private static JsonNode insist(Client player, String op, Object args) {
    return Muster.eventually()
        .pollInterval(Duration.ofMillis(50))
        .until(
            () -> player.reply(player.ask(op, args)),
            reply -> !reply.at("/error/code").asString("").matches("unavailable|rate_limited"));
  }

  private Muster.Response stored(String id) {
    return Muster.eventually()
        .until(
            () -> gateway.call("admin/lobby/get", Map.of("id", id), gateway.operatorToken()),
            response -> response.status() != 503);
  }

  private Muster.Response throughProxy(String op, Object args, String token) {
    return Muster.send(
        gateway
            .request("/v1/" + op, token)
            .header("Forwarded", "for=unknown")
            .POST(HttpRequest.BodyPublishers.ofString(Json.text(args))));
  }

  private long lastCallMs(Muster.Response player) {
    return redis
        .send("GET muster:{cluster}:seen:%s:%s:0".formatted(player.text("playerId"), app))
        .lines()
        .skip(1)
        .mapToLong(seen -> Json.MAPPER.readTree(seen).get("atMs").asLong())
        .sum();
  }

  private Muster start(String parts) throws IOException {
    lines.add(closing(new Middlebox(redis.host(), redis.port())));
    return closing(
        Muster.start("--redis", "redis://127.0.0.1:" + lines.getLast().port, "--only", parts));
  }
}
