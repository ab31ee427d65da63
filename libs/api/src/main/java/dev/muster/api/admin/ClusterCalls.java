package dev.muster.api.admin;

import dev.muster.api.App;
import dev.muster.api.AppName;
import dev.muster.api.Line;
import dev.muster.api.Service;
import dev.muster.api.socket.TransportKind;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments and results of the calls about processes and their sockets. */
public interface ClusterCalls {
  record ClusterStatus(List<InstanceStatus> instances, Figures totals) {}

  /**
   * An instance is healthy if it answers and can reach Redis. One that does not answer has no
   * {@code load}.
   */
  record InstanceStatus(
      String id, Set<Service> services, String host, boolean healthy, @Nullable Load load) {}

  /** {@code hungGames} are switched off in this instance, because their rules hang. */
  record Load(
      long uptimeSeconds,
      double cpuSeconds,
      long heapBytes,
      long maxHeapBytes,
      Figures figures,
      @Nullable Set<String> hungGames) {}

  /**
   * Messages, bytes and calls count from each process's start. The latencies are of the last few
   * seconds.
   */
  record Figures(
      long players,
      long rooms,
      long lobbies,
      long queues,
      long matches,
      long messagesIn,
      long messagesOut,
      long bytesIn,
      long bytesOut,
      long calls,
      double callP50Ms,
      double callP99Ms,
      double loopLagMs) {
    public static final Figures NONE = new Figures(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    /**
     * Every instance counts the same lobbies, queues and matches. Of latencies, the worst counts.
     */
    public Figures and(Figures other) {
      return new Figures(
          players + other.players,
          rooms + other.rooms,
          Math.max(lobbies, other.lobbies),
          Math.max(queues, other.queues),
          Math.max(matches, other.matches),
          messagesIn + other.messagesIn,
          messagesOut + other.messagesOut,
          bytesIn + other.bytesIn,
          bytesOut + other.bytesOut,
          calls + other.calls,
          Math.max(callP50Ms, other.callP50Ms),
          Math.max(callP99Ms, other.callP99Ms),
          Math.max(loopLagMs, other.loopLagMs));
    }
  }

  /** One socket. */
  record OnlinePlayer(
      String playerId, String name, App app, boolean passing, TransportKind transport) {}

  record Kick(@NotNull @AppName String playerId, @Size(max = 500) @Line @Nullable String reason) {}
}
