package dev.muster.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.api.socket.TransportKind;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Two players and an operator, who make every call that their transport allows. Left out are those
 * that need another platform, and the rotation of keys.
 */
public final class Tour {
  private static final Map<String, Object> NONE = Map.of();

  private final HttpApi http;
  private final Lines lines;
  private final ObjLongConsumer<String> onCall;
  private final Api anyone;
  private final Api operator;
  private final String app = "tour-" + UUID.randomUUID();

  /** A player, and the way that its calls take. */
  private record Guest(String id, Api api) {
    JsonNode call(String operation, Map<String, ?> arguments) {
      return api.call(operation, arguments);
    }
  }

  /** {@code onCall} hears of each operation, and how many nanoseconds it took. */
  public Tour(HttpApi http, Lines lines, String operatorToken, ObjLongConsumer<String> onCall) {
    this.http = http;
    this.lines = lines;
    this.onCall = onCall;
    anyone = timed(http.as(""));
    operator = timed(http.as(operatorToken));
  }

  public void overHttp() {
    JsonNode first = signIn(anyone);
    Guest ann = guest(first, http.as(first.path("token").asString()));
    JsonNode second = signIn(anyone);
    Guest bob = guest(second, http.as(second.path("token").asString()));
    anyone.call("auth/refresh", Map.of("refreshToken", first.path("refreshToken")));
    anyone.call("auth/keys", NONE);
    JsonNode lobby = lobby(ann, bob);
    oversee(ann, lobby, matches(ann, bob, lobby));
    accounts(ann, bob);
  }

  public void over(TransportKind kind) {
    try (SocketApi first = open(kind);
        SocketApi second = open(kind)) {
      Guest ann = guest(first.welcome, first);
      Guest bob = guest(second.welcome, second);
      ann.call("ping", NONE);
      ann.call("auth/me", NONE);
      JsonNode watch = ann.call("lobby/watch", NONE).path("watch");
      JsonNode lobby = lobby(ann, bob);
      ann.call("lobby/pings", Map.of("id", lobby));
      ann.call("lobby/unwatch", Map.of("watch", watch));
      bob.call("match/resign", matches(ann, bob, lobby));
      ann.call("lobby/close", Map.of("id", lobby));
      room(ann, bob);
      if (kind == TransportKind.WEBSOCKET) {
        accounts(ann, bob);
      }
    }
  }

  /** The calls that hash a password, which are slow by design. */
  public void withPasswords() {
    String login = UUID.randomUUID().toString().substring(0, 20);
    anyone.call("auth/register", Map.of("login", login, "password", "first password"));
    JsonNode player =
        anyone.call("auth/login", Map.of("login", login, "password", "first password"));
    timed(http.as(player.path("token").asString()))
        .call(
            "auth/password",
            Map.of("password", "first password", "newPassword", "second password"));
    operator.call("admin/auth/reset", Map.of("playerId", player.path("playerId")));
    operator.call(
        "admin/auth/upload",
        Map.of("content", "login,name\n%s-2,Ann\n".formatted(login).getBytes(UTF_8)));
    operator.call(
        "admin/auth/import",
        Map.of("rows", List.of(Map.of("line", 1, "login", login + "-2", "name", "Ann"))));
  }

  private void accounts(Guest ann, Guest bob) {
    Stream.of("me", "identities", "export", "ticket")
        .forEach(word -> ann.call("auth/" + word, NONE));
    ann.call("auth/rename", Map.of("name", "Anna"));
    ann.call("auth/prove", Map.of("audience", "shop"));
    ann.call("auth/logout", NONE);
    bob.call("auth/delete", NONE);
  }

  /** Returns the id of a lobby that both are in. */
  private static JsonNode lobby(Guest ann, Guest bob) {
    JsonNode id =
        ann.call(
                "lobby/create",
                Map.of("name", "Den", "maxPlayers", 4, "data", Map.of("mode", "duel")))
            .path("id");
    Map<String, ?> filters =
        Map.of("filters", List.of(Map.of("key", "mode", "op", "eq", "value", "duel")));
    bob.call("lobby/list", filters);
    bob.call("lobby/quick-join", filters);
    bob.call("lobby/leave", Map.of("id", id));
    ann.call("lobby/invite", Map.of("id", id, "playerId", bob.id));
    for (String word : List.of("kick", "ban")) {
      bob.call("lobby/join", Map.of("id", id));
      ann.call("lobby/" + word, Map.of("id", id, "playerId", bob.id));
    }
    ann.call("lobby/unban", Map.of("id", id, "playerId", bob.id));
    bob.call("lobby/join", Map.of("id", id));
    bob.call("lobby/member", Map.of("id", id, "ready", true));
    ann.call("lobby/update", Map.of("id", id, "data", Map.of("map", "keep")));
    bob.call("lobby/chat", Map.of("id", id, "text", "Ready?"));
    Stream.of("get", "history", "routes")
        .forEach(word -> bob.call("lobby/" + word, Map.of("id", id)));
    bob.call("lobby/mine", NONE);
    JsonNode file =
        ann.call("lobby/file/offer", Map.of("id", id, "name", "map", "size", 4096)).path("file");
    ann.call(
        "lobby/file/write", Map.of("id", id, "file", file, "offset", 0, "data", new byte[4096]));
    bob.call("lobby/file/read", Map.of("id", id, "file", file));
    ann.call("lobby/file/withdraw", Map.of("id", id, "file", file));
    return id;
  }

  /** Returns the arguments that name a match which is still running. */
  private static Map<String, ?> matches(Guest ann, Guest bob, JsonNode lobby) {
    Map<String, ?> game = Map.of("game", "freeform");
    ann.call("match/games", NONE);
    Stream.of("match/game", "queue/join", "queue/get", "queue/leave", "queue/join")
        .forEach(operation -> ann.call(operation, game));
    bob.call("queue/join", game);
    JsonNode id = ann.call("match/list", NONE).at("/matches/0/matchId");
    List<Guest> both = List.of(ann, bob);
    both.forEach(guest -> guest.call("match/move", Map.of("matchId", id, "move", "e4")));
    Stream.of("get", "history", "watch", "unwatch")
        .forEach(word -> ann.call("match/" + word, Map.of("matchId", id)));
    both.forEach(
        guest -> guest.call("match/result", Map.of("matchId", id, "winners", List.of(ann.id))));
    Stream.of("replay", "rematch")
        .forEach(word -> ann.call("match/" + word, Map.of("matchId", id)));
    ann.call("match/leaderboard", game);
    JsonNode next =
        ann.call("match/start", Map.of("game", "freeform", "lobbyId", lobby)).path("matchId");
    ann.call("match/allow", Map.of("matchId", next, "spectators", true));
    return Map.of("matchId", next);
  }

  private void room(Guest ann, Guest bob) {
    Map<String, ?> room =
        Map.of("room", UUID.randomUUID(), "radius", 100, "rules", Map.of("maxSpeed", 10));
    JsonNode own = ann.call("room/join", room).path("entity");
    JsonNode other = bob.call("room/join", room).path("entity");
    ann.call("room/time", NONE);
    ann.call("room/set", Map.of("name", "score", "value", 1));
    ann.call("room/group", Map.of("group", "red"));
    ann.call("room/interest", Map.of("groups", List.of("red")));
    ann.call("room/teleport", Map.of("entity", other));
    JsonNode crate =
        ann.call(
                "room/spawn",
                Map.of("entities", List.of(Map.of("kind", "crate", "takeable", true))))
            .at("/entities/0");
    bob.call("room/request", Map.of("entity", crate, "from", own));
    bob.call("room/give", Map.of("entity", crate, "to", own));
    ann.call("room/despawn", Map.of("entities", List.of(crate)));
    operator.call(
        "admin/room/get",
        Map.of("id", operator.call("admin/room/list", Map.of("query", app)).at("/items/0/id")));
    Stream.of(ann, bob).forEach(guest -> guest.call("room/leave", NONE));
  }

  private void oversee(Guest player, JsonNode lobby, Map<String, ?> match) {
    Stream.of(
            "auth/find",
            "cluster/players",
            "cluster/status",
            "lobby/list",
            "match/list",
            "queue/list")
        .forEach(name -> operator.call("admin/" + name, NONE));
    operator.call("admin/auth/app", Map.of("app", app, "guests", true));
    operator.call(
        "admin/room/preset",
        Map.of("app", app, "pattern", "arena", "settings", Map.of("capacity", 4)));
    operator.call("admin/room/presets", Map.of("app", app));
    Stream.of("leaderboard", "reset")
        .forEach(
            word -> operator.call("admin/match/" + word, Map.of("app", app, "game", "freeform")));
    Stream.of("get", "close", "replay")
        .forEach(word -> operator.call("admin/match/" + word, match));
    Stream.of("get", "close")
        .forEach(word -> operator.call("admin/lobby/" + word, Map.of("id", lobby)));
    operator.call("admin/cluster/kick", Map.of("playerId", player.id));
    JsonNode cheat = signIn(anyone).path("playerId");
    operator.call("admin/auth/ban", Map.of("playerId", cheat, "reason", "Cheating"));
    Stream.of("unban", "delete")
        .forEach(word -> operator.call("admin/auth/" + word, Map.of("playerId", cheat)));
  }

  private JsonNode signIn(Api api) {
    return api.call("auth/guest", Map.of("app", app, "device", UUID.randomUUID()));
  }

  private SocketApi open(TransportKind kind) {
    String token = signIn(http.as("")).path("token").asString();
    Map<String, ?> hello =
        kind == TransportKind.ENET
            ? Map.of("ticket", http.as(token).call("auth/ticket", NONE).path("ticket"))
            : Map.of("token", token);
    long startNs = System.nanoTime();
    SocketApi socket = lines.open(kind, hello);
    onCall.accept("hello", System.nanoTime() - startNs);
    return socket;
  }

  private Guest guest(JsonNode signedIn, Api api) {
    return new Guest(signedIn.path("playerId").asString(), timed(api));
  }

  private Api timed(Api api) {
    return (operation, arguments) -> {
      long startNs = System.nanoTime();
      JsonNode result = api.call(operation, arguments);
      onCall.accept(operation, System.nanoTime() - startNs);
      return result;
    };
  }
}
