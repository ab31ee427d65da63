package dev.muster.cluster.redis;

import com.google.common.base.Throwables;
import dev.muster.cluster.ClusterSettings;
import dev.muster.cluster.StartupException;
import io.lettuce.core.RedisCommandExecutionException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.reactivestreams.Publisher;
import org.springframework.data.redis.connection.ReactiveRedisClusterConnection;
import org.springframework.data.redis.connection.ReactiveRedisConnection;

/**
 * Stops a start on a Redis that would lose data: by dropping keys when it is full, or in a crash.
 */
public final class LossCheck {
  private static final Script INFO = Script.of(LossCheck.class, "info.lua");

  private static final String SYNC_SETTING = "appendfsync";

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
                .execute(LossCheck::syncSettings)
                .onErrorComplete(error ->
                    Throwables.getRootCause(error) instanceof RedisCommandExecutionException)
                .flatMapIterable(Properties::values)
                .all("always"::equals))
        .blockOptional()
        .orElseThrow();
  }

  private static Publisher<Properties> syncSettings(ReactiveRedisConnection connection) {
    return connection instanceof ReactiveRedisClusterConnection cluster
        ? cluster
            .clusterGetNodes()
            .filter(node -> node.isMaster() && !node.isMarkedAsFail())
            .flatMap(node -> cluster.serverCommands().getConfig(node, SYNC_SETTING))
        : connection.serverCommands().getConfig(SYNC_SETTING);
  }
}
