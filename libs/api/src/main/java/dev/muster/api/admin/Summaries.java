package dev.muster.api.admin;

import dev.muster.api.App;
import dev.muster.api.AppName;
import dev.muster.api.Line;
import dev.muster.api.frame.StateFrame;
import dev.muster.api.lobby.Lobby;
import dev.muster.api.match.Match;
import dev.muster.api.match.MatchCalls;
import dev.muster.api.match.QueueCalls;
import dev.muster.api.room.RoomRules;
import dev.muster.api.room.RoomView;
import dev.muster.api.room.SpawnedEntity;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The entries of the operator's lists, and the arguments that lead to their details. */
public interface Summaries {
  /** For a lobby's room, {@code name} is the lobby's id. */
  record RoomSummary(
      String id, App app, String name, boolean ofLobby, int members, int capacity, int spawned) {}

  record NamedRoom(@NotNull @Size(max = 512) String id) {}

  /**
   * A room with all its entities. If it is {@code positional}, states begin with x and y as f32.
   */
  record RoomDetail(
      RoomSummary summary,
      int tickRate,
      @Nullable Double radius,
      @Nullable RoomRules rules,
      boolean positional,
      int host,
      List<RoomView.Entry> members,
      List<SpawnedEntity> spawned,
      Map<String, JsonNode> data,
      List<StateFrame.Read> states) {}

  record LobbySummary(
      String id,
      App app,
      String code,
      String name,
      Lobby.Privacy privacy,
      int players,
      int maxPlayers) {}

  /** {@code players} are the first 50, from the longest waiting. */
  record QueueSummary(
      App app,
      String game,
      int seats,
      boolean hidden,
      boolean byRating,
      Map<String, String> attributes,
      int tickets,
      long longestWaitMs,
      List<QueueCalls.QueueStatus.Waiting> players) {}

  /** As a {@link Browse}. The last 10,000 finished matches are listed. */
  record BrowseMatches(
      @Nullable Boolean finished,
      @Size(max = 256) @Line @Nullable String query,
      @Pattern(regexp = MatchCalls.NUMBER, message = MatchCalls.CURSOR_RULE)
          @Nullable String cursor) {}

  /** The match has no view. */
  record MatchSummary(App app, Match match) {}

  record NamedBoard(@NotNull @AppName String app, @NotNull @AppName String game) {}

  record AppsBoard(
      @NotNull @AppName String app,
      @NotNull @AppName String game,
      @Min(1) @Max(1000) @Nullable Integer limit,
      @Pattern(regexp = MatchCalls.NUMBER, message = MatchCalls.CURSOR_RULE)
          @Nullable String cursor) {}
}
