package dev.muster.cluster;

import dev.muster.api.Service;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * This process's part in the cluster.
 *
 * @param services the services that it runs
 * @param bindAddress where it listens for other processes
 * @param advertisedHost how they reach that
 * @param alone whether its Redis is private, so that no other process can be alive
 * @param needsSyncedRedis whether to refuse a Redis that does not sync every write to disk
 * @param apps the only apps that players may name, or none for any
 * @param drainDelay how long a gateway goes on serving after it has said that it is not ready
 * @param loops event loops for sockets and rooms; 0 is one for each core, up to eight
 */
@ConfigurationProperties("muster.cluster")
public record ClusterSettings(
    @DefaultValue Set<Service> services,
    @DefaultValue("127.0.0.1") InetAddress bindAddress,
    @DefaultValue("127.0.0.1") String advertisedHost,
    boolean alone,
    boolean needsSyncedRedis,
    @DefaultValue Set<String> apps,
    @DefaultValue("0s") Duration drainDelay,
    @DefaultValue("0") int loops) {}
