package dev.muster.system;

import static dev.muster.system.Client.Kind.WEBSOCKET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.testing.Flavour;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OperatorTest extends AccountScene {
  @Test
  void aBanGivesItsReasonUntilItIsLiftedAndLeavesALogLine() {
    var target = Map.of("playerId", register().text("playerId"));

    ok(admin("ban", Map.of("playerId", target.get("playerId"), "reason", "said \"gg\" ${x}")));
    assertThat(login(PASSWORD).text("detail")).isEqualTo("This player is banned: said \"gg\" ${x}");
    assertThat(
            admin("find", Map.of("query", target.get("playerId")))
                .body()
                .at("/players/0/ban")
                .isObject())
        .isTrue();
    ok(admin("unban", target));

    ok(as(ok(login(PASSWORD)), "auth/me", Map.of()));
    assertThat(muster().log().lines().filter(line -> line.contains(target.get("playerId"))))
        .map(line -> line.replaceAll(".*admin/auth/(\\w+).*", "$1"))
        .containsExactly("ban", "find", "unban");
  }

  @Test
  void aBanWithAnEndEndsByItself() {
    Supplier<Muster.Response> signIn = () -> muster().call("auth/guest", Map.of("device", device));
    Instant until = Instant.now().plusSeconds(3);

    ok(
        admin(
            "ban",
            Map.of(
                "playerId",
                signIn.get().text("playerId"),
                "reason",
                "a time-out",
                "until",
                until.toString())));

    Muster.eventually()
        .pollInterval(Duration.ofMillis(100))
        .until(() -> signIn.get().status() == 200);
    assertThat(Instant.now()).isAfter(until);
  }

  @Test
  void aResetGivesANewPasswordAndEndsALockOut() {
    var player = register();
    Muster.eventually().until(() -> login("forgotten").status() == 429);

    String password =
        ok(admin("reset", Map.of("playerId", player.text("playerId")))).text("password");

    ok(login(password));
    assertThat(login(PASSWORD).status()).isEqualTo(401);
    assertThat(admin("reset", Map.of("playerId", "nobody")).text("code")).isEqualTo("not_found");
  }

  @Test
  void aSearchComesInPages() {
    IntStream.range(0, 5)
        .forEach(n -> muster().call("auth/guest", Map.of("name", login + n, "device", device + n)));

    JsonNode first = admin("find", Map.of("query", login, "limit", 3)).body();
    JsonNode second =
        admin("find", Map.of("query", login, "limit", 3, "cursor", first.get("cursor"))).body();

    assertThat(first.findValuesAsString("name")).containsExactly(login + 0, login + 1, login + 2);
    assertThat(second.findValuesAsString("name")).containsExactly(login + 3, login + 4);
    assertThat(second.has("cursor")).isFalse();
  }

  @Test
  void anAppMayRefuseGuestsAndRegistrations() {
    var guest = muster().call("auth/guest", Map.of("app", app));
    ok(muster().call("auth/register", Map.of("app", app, "login", login, "password", PASSWORD)));

    ok(admin("app", Map.of("app", app, "guests", false)));
    JsonNode settings = admin("app", Map.of("app", app, "registration", false)).body();

    assertThat(settings.toString())
        .isEqualTo("{\"guests\":false,\"registration\":false,\"platforms\":[]}");
    assertThat(muster().call("auth/guest", Map.of("app", app)).text("code")).isEqualTo("forbidden");
    assertThat(
            muster()
                .call("auth/refresh", Map.of("refreshToken", guest.text("refreshToken")))
                .text("code"))
        .isEqualTo("forbidden");
    assertThat(connect(WEBSOCKET).refusal("hello", Map.of("app", app))).isEqualTo("forbidden");
    assertThat(
            muster()
                .call("auth/register", Map.of("app", app, "login", login + 2, "password", PASSWORD))
                .text("code"))
        .isEqualTo("forbidden");
    ok(muster().call("auth/login", Map.of("app", app, "login", login, "password", PASSWORD)));
    ok(muster().call("auth/register", Map.of("login", login + 3, "password", PASSWORD)));
    assertThat(
            muster()
                .call("auth/login", Map.of("app", app, "login", login + 3, "password", PASSWORD))
                .text("code"))
        .as("an account from another app")
        .isEqualTo("forbidden");
  }

  @Test
  void aGuestWhoHadToUpdateTheGameKeepsTheAccount() {
    var guest = muster().call("auth/guest", Map.of("app", app, "version", "1"));
    String token = guest.text("refreshToken");
    ok(admin("app", Map.of("app", app, "minVersion", "2")));

    assertThat(muster().call("auth/refresh", Map.of("refreshToken", token)).text("code"))
        .isEqualTo("version_mismatch");
    var updated = ok(muster().call("auth/refresh", Map.of("refreshToken", token, "version", "2")));

    assertThat(signedIn(WEBSOCKET, updated.text("token")).playerId())
        .isEqualTo(guest.text("playerId"));
  }

  @Test
  void aClosedServerTurnsOtherAppsAndRaylibGuestsAway() {
    Muster strict =
        closing(Muster.start(Map.of("MUSTER_STOCK_APP", app, "MUSTER_APPS", "kart," + app)));
    ok(strict.call("auth/guest", Map.of("app", app)));
    assertThat(
            strict.call("auth/register", Map.of("login", login, "password", PASSWORD)).text("code"))
        .isEqualTo("forbidden");
    assertThat(connect(WEBSOCKET, strict.port).refusal("hello", Map.of())).isEqualTo("forbidden");
    ok(strict.call("admin/auth/app", Map.of("app", app, "guests", false), strict.operatorToken()));

    var raylib = new EnetPeer(Flavour.ZPL, "127.0.0.1", strict.port, 1, 0, 16, 1, _ -> {});

    assertThat(raylib.closed).succeedsWithin(Muster.PATIENCE).isEqualTo(4401);
  }

  @ParameterizedTest
  @CsvSource({"1.10, 200", "1.10.0, 200", "2, 200", "1.9.9, 409", "1.10-beta, 409", "dev, 409"})
  void anAppMayDemandAVersion(String version, int status) {
    ok(admin("app", Map.of("app", app, "minVersion", "1.10")));

    assertThat(muster().call("auth/guest", Map.of("app", app, "version", version)).status())
        .isEqualTo(status);
    assertThat(connect(WEBSOCKET).refusal("hello", Map.of("app", app, "version", version)))
        .isEqualTo(status == 200 ? "no error" : "version_mismatch");
  }
}
