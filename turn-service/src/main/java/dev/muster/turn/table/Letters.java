package dev.muster.turn.table;

import dev.muster.cluster.events.Letter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a match's players and spectators are told of a change. */
public final class Letters {
  private Letters() {}

  /** One letter for each different view. */
  public static List<Letter> about(Table table, String event) {
    MatchRecord match = table.match;
    var recipients = new LinkedHashMap<Optional<String>, List<String>>();
    Stream.concat(match.people().stream(), match.spectators.stream())
        .forEach(id ->
            recipients
                .computeIfAbsent(
                    Optional.ofNullable(table.viewOf(match.seatOf(id))), _ -> new ArrayList<>())
                .add(id));
    return recipients.entrySet().stream()
        .map(each ->
            Letter.of(
                    match.fixture.terms().app(),
                    each.getValue(),
                    event,
                    match.show(each.getKey().orElse(null), table.nowMs))
                .about(match.fixture.id(), match.version, match.ending != null))
        .toList();
  }
}
