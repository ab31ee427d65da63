package dev.muster.standalone;

import dev.muster.cluster.ClusterConfiguration;
import dev.muster.gateway.http.OperatorToken;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** One process's worth of Muster: its Redis if it has its own, and the services that it runs. */
final class Server implements AutoCloseable {
  private final Options options;
  private volatile @Nullable PrivateRedis privateRedis;
  private volatile @Nullable ConfigurableApplicationContext context;

  Server(Options options) {
    this.options = options;
  }

  void start() throws IOException {
    boolean hasGateway = options.parts().contains(Part.GATEWAY);
    if (hasGateway) {
      Ports.requireFreeForGateway(options.port);
    }
    if (options.internalPort != 0) {
      Ports.requireFreeForTcp(options.internalPort, "--internal-port");
    }
    var data = new DataFolder(options.storage.data);
    RedisAddress redis = options.storage.outsideRedis();
    if (redis == null) {
      privateRedis = PrivateRedis.start(data);
      redis = privateRedis.address();
    }
    ConfigurableApplicationContext started = run(redis);
    context = started;
    if (hasGateway) {
      data.writePrivately(
          DataFolder.TOKEN_FILE, started.getBean(OperatorToken.class).value() + "\n");
    }
  }

  @Override
  public void close() {
    if (context instanceof ConfigurableApplicationContext running) {
      running.close();
    }
    if (privateRedis instanceof PrivateRedis redis) {
      redis.close();
    }
  }

  private ConfigurableApplicationContext run(RedisAddress redis) {
    var properties = new MapPropertySource("command line", properties(redis));
    var application =
        new SpringApplicationBuilder(ClusterConfiguration.class)
            .registerShutdownHook(false)
            .initializers(
                starting -> starting.getEnvironment().getPropertySources().addFirst(properties));
    options.parts().forEach(part -> application.sources(part.beans));
    if (options.logFormat == Options.LogFormat.JSON) {
      application.properties(
          "logging.structured.format.console=logstash"); // Logging starts before the initializers
      // run.
    }
    try {
      return application.properties("spring.config.location=classpath:/muster.properties").run();
    } catch (RuntimeException e) {
      throw redis.explain(e);
    }
  }

  private Map<String, Object> properties(RedisAddress redis) {
    // No other machine can reach a private Redis, so none has any business with the services.
    boolean clustered = options.lan && privateRedis == null;
    String bindAddress = clustered ? "0.0.0.0" : "127.0.0.1";
    var properties = new HashMap<String, Object>(redis.properties());
    properties.put("muster.port", options.port);
    properties.put("muster.lan", options.lan);
    properties.put(
        "muster.cluster.services", options.parts().stream().map(part -> part.service).toList());
    properties.put("muster.cluster.bind-address", bindAddress);
    properties.put(
        "muster.cluster.advertised-host", clustered ? advertisedHost(redis) : bindAddress);
    properties.put("muster.cluster.alone", privateRedis != null);
    properties.put(
        "muster.cluster.needs-synced-redis", privateRedis == null && !options.mayLoseWrites);
    properties.put("muster.turn.game-folders", options.gameFolders());

    properties.put("server.address", bindAddress);
    properties.put("server.port", options.internalPort);
    return properties;
  }

  private String advertisedHost(RedisAddress redis) {
    if (options.advertise != null) {
      return options.advertise;
    }
    InetAddress towardsRedis = redis.localAddress();
    return (towardsRedis.isLoopbackAddress()
            ? Banner.reachableAddresses().getFirst()
            : towardsRedis)
        .getHostAddress();
  }
}
