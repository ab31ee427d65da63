package dev.muster.cluster;

import dev.muster.cluster.apps.Apps;
import dev.muster.cluster.apps.SteamApi;
import dev.muster.cluster.call.Arguments;
import dev.muster.cluster.call.Operations;
import dev.muster.cluster.call.ServiceClient;
import dev.muster.cluster.call.ServiceDoor;
import dev.muster.cluster.chore.Chores;
import dev.muster.cluster.discovery.Discovery;
import dev.muster.cluster.events.Events;
import dev.muster.cluster.link.Links;
import dev.muster.cluster.loop.Loops;
import dev.muster.cluster.presence.Presence;
import dev.muster.cluster.presence.Reaper;
import dev.muster.cluster.presence.Whereabouts;
import dev.muster.cluster.redis.LossCheck;
import dev.muster.cluster.redis.Redis;
import dev.muster.cluster.redis.RedisClientOptions;
import dev.muster.cluster.trust.Revocations;
import dev.muster.cluster.trust.Secrets;
import dev.muster.cluster.trust.Tokens;
import dev.muster.cluster.vitals.Vitals;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans that every process has, whichever services it runs. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableConfigurationProperties(ClusterSettings.class)
@Import({
  Redis.class,
  RedisClientOptions.class,
  Secrets.class,
  Revocations.class,
  Tokens.class,
  Apps.class,
  ServiceDoor.class,
  Loops.class,
  Links.class,
  Discovery.class,
  Announcer.class,
  Events.class,
  Chores.class,
  Presence.class,
  Whereabouts.class,
  SteamApi.class,
  Reaper.class,
  Arguments.class,
  ServiceClient.class,
  Operations.class,
  Vitals.class,
  Serving.class,
  Retirement.class,
  LossCheck.class,
  HealthController.class
})
public class ClusterConfiguration {}
