package dev.muster.auth.admin;

import dev.muster.api.Json;
import dev.muster.api.Summary;
import dev.muster.api.auth.AdminCalls.AppSettings;
import dev.muster.api.auth.AdminCalls.BanPlayer;
import dev.muster.api.auth.AdminCalls.Find;
import dev.muster.api.auth.AdminCalls.FoundPlayers;
import dev.muster.api.auth.AdminCalls.NewPassword;
import dev.muster.api.auth.AdminCalls.SetApp;
import dev.muster.api.auth.AdminCalls.SetPlatform;
import dev.muster.api.auth.AdminCalls.Target;
import dev.muster.api.auth.Roster;
import dev.muster.auth.platform.Platforms;
import dev.muster.auth.proof.Proofs;
import dev.muster.cluster.apps.Apps;
import dev.muster.cluster.trust.Tokens;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** The operator's operations. */
@RestController
@RequestMapping("/v1/admin/auth")
final class AdminController {
  private static final Logger log = LoggerFactory.getLogger(AdminController.class);

  private final Moderation players;
  private final RosterImport rosters;
  private final RosterUpload uploads;
  private final Apps apps;
  private final Platforms platforms;
  private final Tokens tokens;
  private final Proofs proofs;

  AdminController(
      Moderation players,
      RosterImport rosters,
      Apps apps,
      Platforms platforms,
      Tokens tokens,
      Proofs proofs,
      RosterUpload uploads) {
    this.uploads = uploads;
    this.players = players;
    this.rosters = rosters;
    this.apps = apps;
    this.platforms = platforms;
    this.tokens = tokens;
    this.proofs = proofs;
  }

  @PostMapping("/find")
  @Summary("Finds accounts by id, login, name or platform id.")
  Mono<FoundPlayers> find(@RequestBody Find request) {
    return logged("find", request, players.find(request));
  }

  @PostMapping("/ban")
  @Summary("Ends a player's sign-ins and refuses new ones.")
  Mono<Void> ban(@RequestBody BanPlayer request) {
    return logged("ban", request, players.ban(request));
  }

  @PostMapping("/unban")
  @Summary("Lifts a ban.")
  Mono<Void> unban(@RequestBody Target request) {
    return logged("unban", request, players.unban(request));
  }

  @PostMapping("/delete")
  @Summary("Deletes an account with its ratings, and frees its login.")
  Mono<Void> delete(@RequestBody Target request) {
    return logged("delete", request, players.delete(request));
  }

  @PostMapping("/reset")
  @Summary("Gives an account a generated password.")
  Mono<NewPassword> reset(@RequestBody Target request) {
    return logged("reset", Map.of("playerId", request.playerId()), players.resetPassword(request));
  }

  @PostMapping("/import")
  @Summary("Makes accounts from rows with password hashes, all or none.")
  Mono<Roster.Outcome> importRoster(@RequestBody Roster request) {
    return logged(
        "import",
        Map.of("rows", request.rows().size(), "dryRun", Boolean.TRUE.equals(request.dryRun())),
        rosters.run(request));
  }

  @PostMapping("/upload")
  @Summary("Imports a roster's file, CSV or JSON, and returns the generated passwords.")
  Mono<Roster.Uploaded> upload(@RequestBody Roster.Upload request) {
    return logged("upload", Map.of("bytes", request.content().length), uploads.run(request));
  }

  @PostMapping("/app")
  @Summary("Changes an app's rules, and returns them.")
  Mono<AppSettings> app(@RequestBody SetApp request) {
    return logged("app", request, apps.change(request).then(settingsOf(request.app())));
  }

  @PostMapping("/platform")
  @Summary("Sets a platform up for an app, or removes it.")
  Mono<AppSettings> platform(@RequestBody SetPlatform request) {
    return logged(
        "platform",
        Map.of("app", request.app(), "platform", request.platform()),
        platforms.set(request).then(settingsOf(request.app())));
  }

  @PostMapping("/rotate")
  @Summary("Replaces the signing keys.")
  Mono<Void> rotate() {
    return logged("rotate", Map.of(), tokens.rotateKey().and(proofs.rotateKey()));
  }

  private Mono<AppSettings> settingsOf(String app) {
    return Mono.defer(() -> apps.rules(app))
        .map(rules ->
            new AppSettings(
                rules.minVersion(),
                rules.guests(),
                rules.registration(),
                rules.platforms().keySet()));
  }

  /** The arguments go in as JSON, so that no text in them can pass for a log line of its own. */
  private static <T> Mono<T> logged(String operation, Object arguments, Mono<T> call) {
    return call.doOnSuccess(_ -> log.info("admin/auth/{} {}", operation, Json.text(arguments)))
        .doOnError(_ -> log.info("admin/auth/{} {} failed", operation, Json.text(arguments)));
  }
}
