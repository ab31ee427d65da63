package dev.muster.standalone;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import dev.muster.cluster.StartupException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterURIUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where Redis is, and how to sign in to it. No message ever shows the password.
 *
 * @param nodes the one server, or a Redis Cluster's seeds, or one URI with all the Sentinels
 */
record RedisAddress(
    List<RedisURI> nodes,
    boolean isCluster,
    @Nullable String username,
    @Nullable String password,
    @Nullable Path caFile) {
  static RedisAddress parse(String url, @Nullable Path passwordFile, @Nullable Path caFile) {
    boolean isCluster = url.matches("rediss?-cluster://.*");
    List<RedisURI> nodes;
    try {
      nodes =
          isCluster
              ? RedisClusterURIUtil.toRedisURIs(URI.create(url.replaceFirst("-cluster", "")))
              : List.of(RedisURI.create(url));
      nodes.forEach(RedisAddress::separatePort);
    } catch (IllegalArgumentException | IllegalStateException _) {
      throw malformed();
    }
    RedisURI first = nodes.getFirst();
    if (first.getHost() == null && first.getSentinels().isEmpty()) {
      throw malformed();
    }
    var credentials = requireNonNull(first.getCredentialsProvider().resolveCredentials().block());
    String inUrl = credentials.hasPassword() ? new String(credentials.getPassword()) : null;
    if (caFile != null) {
      read(caFile, "--redis-ca-file");
    }
    return new RedisAddress(
        nodes,
        isCluster,
        credentials.getUsername(),
        passwordFile == null ? inUrl : read(passwordFile, "--redis-password-file"),
        caFile);
  }

  Map<String, Object> properties() {
    RedisURI first = nodes.getFirst();
    var redis = new HashMap<String, @Nullable Object>();
    if (isCluster) {
      redis.putAll(Map.of("cluster.nodes", hosts(), "lettuce.cluster.refresh.period", "5s"));
    } else if (first.getSentinels().isEmpty()) {
      redis.putAll(Map.of("host", first.getHost(), "port", first.getPort()));
    } else {
      redis.putAll(
          Map.of("sentinel.master", first.getSentinelMasterId(), "sentinel.nodes", hosts()));
      redis.put("sentinel.password", password);
    }
    redis.putAll(Map.of("database", first.getDatabase(), "ssl.enabled", first.isSsl()));
    redis.put("username", username);
    redis.put("password", password);
    var properties = new HashMap<String, Object>();
    if (caFile != null) {
      redis.put("ssl.bundle", "redis");
      properties.put(
          "spring.ssl.bundle.pem.redis.truststore.certificate", caFile.toUri().toString());
    }
    redis.forEach((name, value) ->
        Optional.ofNullable(value)
            .ifPresent(given -> properties.put("spring.data.redis." + name, given)));
    return properties;
  }

  /** This machine's address on the route to Redis. Connecting a UDP socket sends nothing. */
  InetAddress localAddress() {
    RedisURI first = servers().getFirst();
    try (var socket = new DatagramSocket()) {
      socket.connect(InetAddress.getByName(first.getHost()), first.getPort());
      return socket.getLocalAddress();
    } catch (IOException | UncheckedIOException e) {
      throw unreachable(e);
    }
  }

  /** Says so plainly if a failure is Redis's doing. */
  RuntimeException explain(RuntimeException failure) {
    return Throwables.getCausalChain(failure).stream().anyMatch(RedisException.class::isInstance)
        ? unreachable(failure)
        : failure;
  }

  private List<RedisURI> servers() {
    return nodes.getFirst().getSentinels().isEmpty() ? nodes : nodes.getFirst().getSentinels();
  }

  private String hosts() {
    return servers().stream()
        .map(node -> node.getHost() + ":" + node.getPort())
        .collect(Collectors.joining(","));
  }

  private StartupException unreachable(Exception failure) {
    return new StartupException(
        "Redis at %s cannot be used (%s). Check --redis."
            .formatted(hosts(), Throwables.getRootCause(failure).getMessage()),
        failure);
  }

  /** Lettuce leaves the port in the host if it is no number, or if the name has an underscore. */
  private static void separatePort(RedisURI node) {
    if (node.getHost() != null) {
      var server = HostAndPort.fromString(node.getHost()).withDefaultPort(node.getPort());
      node.setHost(server.getHost().contains(":") ? node.getHost() : server.getHost());
      node.setPort(server.getPort());
    }
  }

  private static String read(Path file, String flag) {
    try {
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new StartupException("The file %s cannot be read. Check %s.".formatted(file, flag), e);
    }
  }

  private static StartupException malformed() {
    return new StartupException(
        "--redis must look like redis://:password@host:6379, redis-sentinel://host:26379,host2:26379#master or redis-cluster://host:6379,host2:6379. For TLS, write rediss.");
  }
}
