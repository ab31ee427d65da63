package dev.muster.turn.table;

import dev.muster.api.Player;
import dev.muster.rules.Game;
import java.util.List;

/** Who looks on at a match. */
public final class Gallery {
  private static final int MAX_SPECTATORS = 250;

  private Gallery() {}

  /** In a full gallery, the one who came first makes room. */
  public static void watch(Table table, Player player) {
    List<String> spectators = table.match.spectators;
    if (table.match.viewerOf(player) == Game.SPECTATOR
        && table.match.ending == null
        && !spectators.contains(player.id())) {
      spectators.add(player.id());
      if (spectators.size() > MAX_SPECTATORS) {
        spectators.removeFirst();
      }
    }
  }

  public static void unwatch(Table table, Player player) {
    table.match.viewerOf(player);
    table.match.spectators.remove(player.id());
  }

  /** A private match has spectators only while all its players allow them. */
  public static void allow(Table table, Player player, boolean allows) {
    MatchRecord match = table.match;
    table.requireSeat(player);
    if (allows ? match.allowing.add(player.id()) : match.allowing.remove(player.id())) {
      table.touch();
    }
    if (!match.isSpectatable()) {
      match.spectators.clear();
    }
  }
}
