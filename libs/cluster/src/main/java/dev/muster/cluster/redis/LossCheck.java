package dev.muster.cluster.redis;

import dev.muster.cluster.ClusterSettings;
import dev.muster.cluster.StartupException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stops a start on a Redis that would lose data: by dropping keys when it is full, or in a crash.
 */
public final class LossCheck {
  private static final Script INFO = Script.of(LossCheck.class, "info.lua");

  private final Redis redis;

  LossCheck(Redis redis, ClusterSettings settings) {
    this.redis = redis;
    if (!everyNodeHas("memory", "maxmemory_policy", "noeviction")) {
      throw new StartupException(
          "This Redis could drop accounts and matches when it is full. Set its maxmemory-policy to noeviction.");
    }
    if (settings.needsSyncedRedis()
        && !(everyNodeHas("persistence", "aof_enabled", "1") && syncsEveryWrite())) {
      throw new StartupException(
          "This Redis would lose acknowledged writes in a crash. Set its appendonly to yes and its appendfsync to always, or accept that with --redis-may-lose-writes.");
    }
  }

  /** In a Redis Cluster, each of these tags may be on another node. */
  private boolean everyNodeHas(String section, String field, String value) {
    return Stream.of("cluster", "auth", "lobby", "turn")
        .map(tag -> redis.run(INFO, List.of("muster:{" + tag + "}:"), section, field))
        .allMatch(reply -> value.equals(reply.defaultIfEmpty(value).block()));
  }

  /** INFO does not say, and a hosted Redis often has no CONFIG. That one is taken on trust. */
  private boolean syncsEveryWrite() {
    return redis
        .run(commands ->
            commands
                .execute(connection -> connection.serverCommands().getConfig("appendfsync"))
                .next()
                .onErrorComplete())
        .blockOptional()
        .stream()
        .flatMap(byNode -> byNode.values().stream())
        .allMatch("always"::equals);
  }
}
