package dev.muster.cluster.redis;

import dev.muster.api.Player;
import dev.muster.cluster.trust.Secrets;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names one call, so that repeating it within so many seconds has no second effect. */
public record Once(String name, int seconds) {
  private static final int KEY_SECONDS = 600;
  private static final int RESEND_SECONDS = 30;

  /** Guards only against a command that Lettuce sends again. */
  public static Once forResends() {
    return new Once("once:" + UUID.randomUUID(), RESEND_SECONDS);
  }

  public static Once of(String playerId, String operation, @Nullable String key) {
    return key == null
        ? forResends()
        : new Once("once:" + Secrets.hash(playerId + " " + operation + " " + key), KEY_SECONDS);
  }

  public static Once of(Player player, String operation, @Nullable String key) {
    return of(player.id(), player.app().id() + " " + operation, key);
  }
}
