package dev.muster.turn.match;

import dev.muster.api.Json;
import dev.muster.api.Player;
import dev.muster.api.admin.Browse;
import dev.muster.api.admin.Page;
import dev.muster.api.admin.Summaries;
import dev.muster.api.match.MatchCalls.History;
import dev.muster.api.match.MatchCalls.ListMatches;
import dev.muster.api.match.MatchCalls.MatchList;
import dev.muster.api.match.MatchCalls.ReadLog;
import dev.muster.cluster.discovery.Discovery;
import dev.muster.turn.store.MatchStore;
import dev.muster.turn.store.Stored;
import dev.muster.turn.table.LoggedMove;
import dev.muster.turn.table.MatchRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** What has happened: a match's history, and a player's list of matches. */
@Component
final class Archive {
  private static final int MOVES_PER_PAGE = 200;
  private static final int MATCHES_PER_PAGE = 100;

  private final MatchStore store;
  private final Discovery discovery;

  Archive(MatchStore store, Discovery discovery) {
    this.store = store;
    this.discovery = discovery;
  }

  Mono<History> history(Player player, ReadLog request) {
    int from = skipped(request.cursor());
    return store
        .load(request.matchId())
        .map(Stored::read)
        .flatMap(match -> {
          int viewer = match.viewerOf(player);
          int end = Math.min(match.moveCount, from + MOVES_PER_PAGE);
          return store
              .moves(request.matchId(), from, end - from)
              .map(moves -> moves.stream().map(move -> entryOf(move, match, viewer)).toList())
              .map(entries ->
                  new History(
                      entries,
                      end < match.moveCount ? String.valueOf(end) : null,
                      match.ending == null ? null : match.fixture.seed()));
        });
  }

  Mono<MatchList> list(Player player, ListMatches request) {
    int from = skipped(request.cursor());
    return store
        .matchesOf(
            player.id(),
            player.app(),
            Boolean.TRUE.equals(request.finished()),
            from,
            MATCHES_PER_PAGE + 1)
        .map(matches ->
            new MatchList(
                matches.stream()
                    .limit(MATCHES_PER_PAGE)
                    .map(match -> match.show(null, discovery.nowMs()))
                    .toList(),
                matches.size() > MATCHES_PER_PAGE
                    ? String.valueOf(from + MATCHES_PER_PAGE)
                    : null));
  }

  Mono<Page<Summaries.MatchSummary>> browse(Summaries.BrowseMatches request) {
    return store
        .browse(
            Boolean.TRUE.equals(request.finished()), new Browse(request.query(), request.cursor()))
        .map(page ->
            page.map(match ->
                new Summaries.MatchSummary(
                    match.fixture.terms().app(), match.show(null, discovery.nowMs()))));
  }

  static History.Entry entryOf(LoggedMove move, MatchRecord match, int viewer) {
    String shown =
        match.ending == null ? move.shown().getOrDefault(viewer, move.move()) : move.move();
    return new History.Entry(match.idAt(move.seat()), shown.isEmpty() ? null : Json.raw(shown));
  }

  static int skipped(@Nullable String cursor) {
    return cursor == null ? 0 : Integer.parseInt(cursor);
  }
}
