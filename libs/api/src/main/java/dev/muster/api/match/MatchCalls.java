package dev.muster.api.match;

import dev.muster.api.AppName;
import dev.muster.api.Line;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The arguments and results of the calls about matches and games. */
public interface MatchCalls {
  int MAX_MOVE_LENGTH = 16 << 10;
  String NUMBER = "\\d{1,9}";
  String CURSOR_RULE = "must be a number: how many to skip";

  /** A private match of a lobby's members. Bots take the seats that are left. */
  record StartMatch(
      @NotNull @AppName String game,
      @NotNull @AppName String lobbyId,
      @Nullable Integer seats,
      @Size(max = 16) @Nullable Map<String, Object> options,
      @Valid @Nullable Clock clock,
      @Size(max = 128) @Nullable String key) {}

  record InMatch(@NotNull @AppName String matchId, @Size(max = 128) @Nullable String key) {}

  /** With {@code moveCount}, the move is a {@code conflict} unless just so many have been made. */
  record MakeMove(
      @NotNull @AppName String matchId,
      @NotNull JsonNode move,
      @Nullable Integer moveCount,
      @Size(max = 128) @Nullable String key) {}

  /** If the match ends by this, {@code message} is its outcome's detail. */
  record Resign(
      @NotNull @AppName String matchId,
      @Size(max = 200) @Line @Nullable String message,
      @Size(max = 128) @Nullable String key) {}

  record ProposeResult(
      @NotNull @AppName String matchId,
      @NotNull @Size(max = 16) List<@NotNull String> winners,
      @Size(max = 128) @Nullable String key) {}

  record AllowSpectators(
      @NotNull @AppName String matchId,
      @NotNull Boolean spectators,
      @Size(max = 128) @Nullable String key) {}

  record ReadLog(
      @NotNull @AppName String matchId,
      @Pattern(regexp = NUMBER, message = CURSOR_RULE) @Nullable String cursor) {}

  /**
   * An entry has only its player while the rules hide the move. The seed is given once the match
   * has ended.
   */
  record History(List<Entry> moves, @Nullable String cursor, @Nullable String seed) {
    public record Entry(String playerId, @Nullable JsonNode move) {}
  }

  /** Each frame is the match after so many moves, as each seat and as a spectator saw it. */
  record Replay(List<Frame> frames, @Nullable String cursor) {
    /** {@code last} is the move that has led to it. */
    public record Frame(
        int moveCount, History.@Nullable Entry last, List<JsonNode> views, JsonNode view) {}
  }

  record ListMatches(
      @Nullable Boolean finished,
      @Pattern(regexp = NUMBER, message = CURSOR_RULE) @Nullable String cursor) {}

  /** From the newest, and without views. */
  record MatchList(List<Match> matches, @Nullable String cursor) {}

  record ReadBoard(
      @NotNull @AppName String game,
      @Min(1) @Max(1000) @Nullable Integer limit,
      @Pattern(regexp = NUMBER, message = CURSOR_RULE) @Nullable String cursor) {}

  record Leaderboard(List<Rank> ranks, @Nullable Rank own, @Nullable String cursor) {
    public record Rank(int rank, String playerId, String name, int rating, int played, int won) {}
  }

  record NamedGame(@NotNull @AppName String game) {}

  /** A game that is not available has been switched off, because its rules hang. */
  record GameInfo(
      String game,
      String help,
      int minSeats,
      int defaultSeats,
      int maxSeats,
      Set<String> options,
      boolean available,
      @Nullable JsonNode material) {}

  record GameList(List<GameInfo> games) {}
}
