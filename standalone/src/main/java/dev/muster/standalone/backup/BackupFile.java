package dev.muster.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import dev.muster.api.Json;
import dev.muster.cluster.StartupException;
import dev.muster.cluster.discovery.Discovery;
import dev.muster.cluster.trust.Secrets;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.core.JacksonException;

/** A backup: gzip of JSON lines. The first names the format, and each other is a key. */
public final class BackupFile {
  private static final String HEADING = "{\"muster-backup\":1}";
  private static final int AT_ONCE = 256;
  private static final Duration PAUSE = Duration.ofSeconds(10);

  /** It goes in last, so that Muster refuses to start on a restore that has not finished. */
  private static final String SECRETS = Secrets.KEY;

  private BackupFile() {}

  /** Writes wait meanwhile, so that the keys are all of one moment. Returns their number. */
  public static long write(Keyspace redis, OutputStream file) {
    if (redis.commands().exists(SECRETS).toCompletableFuture().join() == 0) {
      throw new StartupException("There is no data of Muster's here. Check --data or --redis.");
    }
    Disposable renewal =
        Flux.interval(PAUSE.dividedBy(4), Schedulers.boundedElastic())
            .subscribe(_ -> redis.pauseWrites(PAUSE));
    try (var out = new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(file), UTF_8))) {
      redis.pauseWrites(PAUSE);
      out.write(HEADING + "\n");
      long count = 0;
      for (Keyspace.Item item :
          Flux.fromStream(redis.keys().distinct())
              .subscribeOn(Schedulers.boundedElastic())
              .flatMap(redis::read, AT_ONCE)
              .toIterable()) {
        out.write(Json.text(item) + "\n");
        count++;
      }
      return count;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      renewal.dispose();
      redis.resumeWrites();
    }
  }

  /** All or nothing, into a Redis without Muster's keys. Returns their number. */
  public static long restore(InputStream file, Keyspace redis) {
    if (redis.keys().findAny().isPresent()) {
      throw new StartupException(
          "There is data of Muster's here already. Restore into an empty folder or Redis, before Muster first starts on it.");
    }
    try (var in = new BufferedReader(new InputStreamReader(new GZIPInputStream(file), UTF_8))) {
      if (!HEADING.equals(in.readLine())) {
        throw new IOException("its first line is not " + HEADING);
      }
      redis
          .commands()
          .hset(SECRETS, "format", String.valueOf(Secrets.UNFINISHED))
          .toCompletableFuture()
          .join();
      Keyspace.Item secrets = null;
      long count = 0;
      for (Iterator<List<String>> batches = Iterators.partition(in.lines().iterator(), AT_ONCE);
          batches.hasNext(); ) {
        List<Keyspace.Item> items =
            batches.next().stream().map(line -> Json.read(line, Keyspace.Item.class)).toList();
        Flux.fromIterable(items)
            .filter(item -> !item.key().equals(SECRETS))
            .flatMap(redis::write)
            .blockLast();
        secrets =
            items.stream().filter(item -> item.key().equals(SECRETS)).findAny().orElse(secrets);
        count += items.size();
      }
      if (secrets == null) {
        throw new IOException("it has no secrets");
      }
      endLeases(redis);
      redis.write(secrets).block();
      return count;
    } catch (IOException | UncheckedIOException | JacksonException e) {
      Flux.fromIterable(redis.keys().toList())
          .flatMap(key -> Mono.fromCompletionStage(redis.commands().del(key)))
          .blockLast();
      throw new StartupException(
          "That is no whole backup of Muster (%s). Nothing was restored."
              .formatted(
                  requireNonNullElse(Throwables.getRootCause(e).getMessage(), "it ends too soon")),
          e);
    }
  }

  /**
   * The backup's processes may still be running, on the data that it was taken from. Nothing here
   * may call them.
   */
  private static void endLeases(Keyspace redis) {
    Mono.fromCompletionStage(redis.commands().zrange(Discovery.LEASES_KEY, 0, -1))
        .flatMapIterable(ids -> ids)
        .flatMap(
            id -> Mono.fromCompletionStage(redis.commands().zadd(Discovery.LEASES_KEY, 0.0, id)))
        .blockLast();
  }
}
