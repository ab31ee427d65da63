package dev.muster.turn.match;

import dev.muster.api.Json;
import dev.muster.api.Player;
import dev.muster.api.Raw;
import dev.muster.api.Summary;
import dev.muster.api.match.Match;
import dev.muster.api.match.MatchCalls.AllowSpectators;
import dev.muster.api.match.MatchCalls.History;
import dev.muster.api.match.MatchCalls.InMatch;
import dev.muster.api.match.MatchCalls.Leaderboard;
import dev.muster.api.match.MatchCalls.ListMatches;
import dev.muster.api.match.MatchCalls.MakeMove;
import dev.muster.api.match.MatchCalls.MatchList;
import dev.muster.api.match.MatchCalls.ProposeResult;
import dev.muster.api.match.MatchCalls.ReadBoard;
import dev.muster.api.match.MatchCalls.ReadLog;
import dev.muster.api.match.MatchCalls.Replay;
import dev.muster.api.match.MatchCalls.Resign;
import dev.muster.api.match.MatchCalls.StartMatch;
import dev.muster.turn.match.Matches.Asker;
import dev.muster.turn.store.Ratings;
import dev.muster.turn.table.Gallery;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/v1/match")
final class MatchController {
  private final Matches matches;
  private final LobbyMatches lobbyMatches;
  private final Archive archive;
  private final Replays replays;
  private final Ratings ratings;

  MatchController(
      Matches matches,
      LobbyMatches lobbyMatches,
      Archive archive,
      Replays replays,
      Ratings ratings) {
    this.matches = matches;
    this.lobbyMatches = lobbyMatches;
    this.archive = archive;
    this.replays = replays;
    this.ratings = ratings;
  }

  @PostMapping("/start")
  @Summary("Starts a private match of a lobby's members.")
  Mono<Raw<Match>> start(Player player, @RequestBody StartMatch request) {
    return lobbyMatches.start(player, request);
  }

  @PostMapping("/get")
  @Summary("Returns a match as the caller may see it.")
  Mono<Match> get(Player player, @RequestBody InMatch request) {
    return matches.read(request.matchId(), table -> table.show(table.match.viewerOf(player)));
  }

  @PostMapping("/move")
  @Summary("Makes a move.")
  Mono<Raw<Match>> move(Player player, @RequestBody MakeMove request) {
    return matches.change(
        request.matchId(),
        Asker.of(player, "move", request.key()),
        table -> table.move(player, Json.text(request.move()), request.moveCount()));
  }

  @PostMapping("/resign")
  @Summary("Gives a match up.")
  Mono<Raw<Match>> resign(Player player, @RequestBody Resign request) {
    return matches.change(
        request.matchId(),
        Asker.of(player, "resign", request.key()),
        table -> table.resign(player, request.message()));
  }

  @PostMapping("/result")
  @Summary("Names the winners. The match ends once all players agree.")
  Mono<Raw<Match>> result(Player player, @RequestBody ProposeResult request) {
    return matches.change(
        request.matchId(),
        Asker.of(player, "result", request.key()),
        table -> table.propose(player, request.winners()));
  }

  @PostMapping("/rematch")
  @Summary("Asks for a rematch.")
  Mono<Raw<Match>> rematch(Player player, @RequestBody InMatch request) {
    return matches.change(
        request.matchId(),
        Asker.of(player, "rematch", request.key()),
        table -> table.askForRematch(player));
  }

  @PostMapping("/allow")
  @Summary("Allows or refuses spectators in a private match.")
  Mono<Raw<Match>> allow(Player player, @RequestBody AllowSpectators request) {
    return matches.change(
        request.matchId(),
        Asker.of(player, "allow", request.key()),
        table -> Gallery.allow(table, player, request.spectators()));
  }

  @PostMapping("/watch")
  @Summary("Starts a spectator's events.")
  Mono<Raw<Match>> watch(Player player, @RequestBody InMatch request) {
    return matches.change(
        request.matchId(),
        Asker.of(player, "watch", request.key()),
        table -> Gallery.watch(table, player));
  }

  @PostMapping("/unwatch")
  @Summary("Stops a spectator's events.")
  Mono<Void> unwatch(Player player, @RequestBody InMatch request) {
    return matches.change(request.matchId(), null, table -> Gallery.unwatch(table, player)).then();
  }

  @PostMapping("/history")
  @Summary("Returns the moves that the caller may see.")
  Mono<History> history(Player player, @RequestBody ReadLog request) {
    return archive.history(player, request);
  }

  @PostMapping("/replay")
  @Summary("Returns every view of a finished match, move by move.")
  Mono<Replay> replay(Player player, @RequestBody ReadLog request) {
    return replays.page(request, match -> match.viewerOf(player));
  }

  @PostMapping("/list")
  @Summary("Lists the caller's matches.")
  Mono<MatchList> list(Player player, @RequestBody ListMatches request) {
    return archive.list(player, request);
  }

  @PostMapping("/leaderboard")
  @Summary("Returns a game's ratings, from the best.")
  Mono<Leaderboard> leaderboard(Player player, @RequestBody ReadBoard request) {
    return ratings.leaderboard(player.app(), player.id(), request);
  }
}
