package dev.muster.lobby.store;

import com.google.common.collect.Sets;
import dev.muster.api.Json;
import dev.muster.api.lobby.LobbyCalls.Departure;
import dev.muster.cluster.events.Letter;
import dev.muster.cluster.redis.KeptAnswer;
import dev.muster.lobby.state.LobbyState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A lobby with a batch of edits applied that are not in Redis yet. */
final class Draft {
  final LobbyStore.Loaded loaded;
  final Map<String, String> newAnswers = new HashMap<>();
  final List<Letter> departures = new ArrayList<>();
  @Nullable LobbyState lobby;
  Edit.@Nullable Guard guard;

  Draft(LobbyStore.Loaded loaded) {
    this.loaded = loaded;
    lobby = loaded.lobby();
  }

  /** Returns the answer as JSON, or as it was kept. If this throws, it has changed nothing. */
  String apply(Edit edit) {
    String once = edit.keyed() == null ? null : edit.keyed().once().name();
    if (once != null
        && loaded.answers().getOrDefault(once, newAnswers.get(once)) instanceof String earlier) {
      return earlier;
    }
    LobbyState before = lobby == null && edit.making() != null ? edit.making().blank() : lobby;
    if (before == null) {
      throw LobbyState.notFound();
    }
    LobbyState changed = edit.rule().apply(before);
    LobbyState after = changed.view().equals(before.view()) ? changed : changed.nextVersion();
    String answer = Json.text(edit.answer().apply(after));

    List<String> gone =
        List.copyOf(
            Sets.difference(
                Set.copyOf(before.roster().playerIds()), Set.copyOf(after.roster().playerIds())));
    if (!gone.isEmpty()) {
      departures.add(
          Letter.of(
                  after.birth().app(), gone, "lobby/left", new Departure(after.id(), edit.reason()))
              .about(after.id(), after.version(), true));
    }
    if (once != null) {
      newAnswers.put(once, KeptAnswer.of(answer, after.id()));
    }
    if (edit.making() != null) {
      guard = edit.making().guard();
    }
    lobby = after.hasEnded() ? null : after;
    return answer;
  }

  boolean isChanged() {
    return !Objects.equals(lobby, loaded.lobby()) || !newAnswers.isEmpty();
  }
}
