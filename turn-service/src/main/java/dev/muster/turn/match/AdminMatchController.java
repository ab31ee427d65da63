package dev.muster.turn.match;

import dev.muster.api.App;
import dev.muster.api.Json;
import dev.muster.api.Summary;
import dev.muster.api.admin.Page;
import dev.muster.api.admin.Summaries;
import dev.muster.api.match.Match;
import dev.muster.api.match.MatchCalls;
import dev.muster.api.match.MatchCalls.InMatch;
import dev.muster.rules.Game;
import dev.muster.turn.store.Ratings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** The gateway has checked the operator token. */
@RestController
@RequestMapping("/v1/admin/match")
final class AdminMatchController {
  private static final Logger log = LoggerFactory.getLogger(AdminMatchController.class);

  private final Matches matches;

  private final Archive archive;
  private final Replays replays;
  private final Ratings ratings;

  AdminMatchController(Matches matches, Archive archive, Replays replays, Ratings ratings) {
    this.matches = matches;
    this.archive = archive;
    this.replays = replays;
    this.ratings = ratings;
  }

  @PostMapping("/list")
  @Summary("Lists the running or the finished matches of all apps.")
  Mono<Page<Summaries.MatchSummary>> list(@RequestBody Summaries.BrowseMatches request) {
    return archive.browse(request);
  }

  @PostMapping("/replay")
  @Summary("Returns every view of any finished match, move by move.")
  Mono<MatchCalls.Replay> replay(@RequestBody MatchCalls.ReadLog request) {
    return replays.page(request, _ -> {});
  }

  @PostMapping("/leaderboard")
  @Summary("Returns a game's ratings in an app, from the best.")
  Mono<MatchCalls.Leaderboard> leaderboard(@RequestBody Summaries.AppsBoard request) {
    return ratings.leaderboard(
        App.of(request.app(), null),
        "",
        new MatchCalls.ReadBoard(request.game(), request.limit(), request.cursor()));
  }

  @PostMapping("/reset")
  @Summary("Empties a game's leaderboard in an app, so that everyone starts afresh.")
  Mono<Void> reset(@RequestBody Summaries.NamedBoard request) {
    return ratings
        .reset(App.of(request.app(), null), request.game())
        .doOnSuccess(_ -> log.info("admin/match/reset {}", Json.text(request)));
  }

  @PostMapping("/get")
  @Summary("Returns any match as a spectator would see it.")
  Mono<Match> get(@RequestBody InMatch request) {
    return matches.read(request.matchId(), table -> table.show(Game.SPECTATOR));
  }

  @PostMapping("/close")
  @Summary("Ends a match without a result.")
  Mono<Void> close(@RequestBody InMatch request) {
    return matches
        .change(
            request.matchId(),
            null,
            table -> table.abort(Match.Reason.CLOSED, "An operator has ended the match."))
        .doOnSuccess(_ -> log.info("admin/match/close {}", request.matchId()))
        .then();
  }
}
