package dev.muster.standalone;

import static java.util.Objects.requireNonNull;

import dev.muster.standalone.backup.Keyspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import picocli.CommandLine.Option;

/**
 * The flags that say where Muster's data is: in a folder with a Redis of its own, or in another
 * Redis.
 */
final class Storage {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      defaultValue = "${env:MUSTER_DATA:-.muster}",
      description = "The folder for Redis's files and admin-token (default: .muster).")
  Path data = Path.of("");

  @Option(
      names = "--redis",
      paramLabel = "URL",
      defaultValue = "${env:MUSTER_REDIS}",
      description = "Use this Redis and start none. Processes with the same URL form one cluster.")
  @Nullable String redis;

  @Option(
      names = "--redis-password-file",
      paramLabel = "FILE",
      defaultValue = "${env:MUSTER_REDIS_PASSWORD_FILE}",
      description = "Read the password of that Redis from a file.")
  @Nullable Path passwordFile;

  @Option(
      names = "--redis-ca-file",
      paramLabel = "FILE",
      defaultValue = "${env:MUSTER_REDIS_CA_FILE}",
      description = "Trust this PEM certificate for that Redis's TLS.")
  @Nullable Path caFile;

  /** Null if the data is in the folder. */
  @Nullable RedisAddress outsideRedis() {
    return redis == null || redis.isBlank()
        ? null
        : RedisAddress.parse(redis, passwordFile, caFile);
  }

  boolean isEmptyFolder() {
    return outsideRedis() == null && Files.notExists(data.resolve("redis"));
  }

  /** Works on the data, whether or not a Muster is running on it. */
  void open(Consumer<Keyspace> work) throws IOException {
    var folder = new DataFolder(data);
    RedisAddress address = outsideRedis();
    if (address == null && folder.isLocked()) {
      address = PrivateRedis.runningIn(folder);
    }
    try (PrivateRedis own = address == null ? PrivateRedis.start(folder) : null) {
      connect(own == null ? requireNonNull(address) : own.address(), work);
    }
  }

  private static void connect(RedisAddress address, Consumer<Keyspace> work) {
    try (var context =
        new SpringApplicationBuilder(SslAutoConfiguration.class, DataRedisAutoConfiguration.class)
            .properties(address.properties())
            .properties("spring.config.location=classpath:/muster.properties")
            .run(
                "--spring.main.web-application-type=none",
                "--spring.data.redis.timeout=60s",
                "--logging.level.root=off")) {
      work.accept(
          Keyspace.of(context.getBean(LettuceConnectionFactory.class).getRequiredNativeClient()));
    } catch (RuntimeException e) {
      throw address.explain(e);
    }
  }
}
