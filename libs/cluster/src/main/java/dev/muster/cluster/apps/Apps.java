package dev.muster.cluster.apps;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.muster.api.App;
import dev.muster.api.ErrorCode;
import dev.muster.api.Json;
import dev.muster.api.auth.AdminCalls.SetApp;
import dev.muster.api.auth.AdminCalls.SetPlatform;
import dev.muster.api.room.RoomSettings;
import dev.muster.cluster.ClusterSettings;
import dev.muster.cluster.events.Events;
import dev.muster.cluster.events.Topic;
import dev.muster.cluster.redis.Redis;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.ReactiveHashOperations;
import reactor.core.publisher.Mono;

/** Each app's rules in Redis, cached in every process until they change. */
public final class Apps {
  private static final Topic<String> CHANGED = new Topic<>("muster:app", String.class);

  /** Bounds the effect of a lost event. */
  private static final Duration MAX_AGE = Duration.ofSeconds(10);

  private final Redis redis;
  private final Events events;
  private final Set<String> served;
  private final Cache<String, Mono<AppRules>> cache =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(MAX_AGE).build();

  public Apps(Redis redis, Events events, ClusterSettings settings) {
    served = settings.apps();
    this.redis = redis;
    this.events = events;
    events.listen(CHANGED, cache::invalidate);
  }

  public Mono<AppRules> rules(String app) {
    return cache.get(
        app,
        _ ->
            redis
                .run(commands ->
                    commands
                        .<String, String>opsForHash()
                        .entries(key(app))
                        .collectMap(Map.Entry::getKey, Map.Entry::getValue))
                .map(AppRules::from)
                .cacheInvalidateIf(_ -> false));
  }

  /** Completes if the app's rules pass a check, such as {@link AppRules#admitGuest}. */
  public Mono<Void> check(App app, BiConsumer<AppRules, App> check) {
    if (!served.isEmpty() && !served.contains(app.name())) {
      return Mono.error(
          ErrorCode.FORBIDDEN.because(
              "This server does not host the app '%s'.".formatted(app.name())));
    }
    return rules(app.name()).doOnNext(rules -> check.accept(rules, app)).then();
  }

  public Mono<Void> change(SetApp change) {
    var fields = new HashMap<String, String>();
    Json.MAPPER
        .valueToTree(change)
        .forEachEntry((name, value) -> fields.put(name, value.asString()));
    return write(change.app(), hash -> hash.putAll(key(change.app()), fields));
  }

  public Mono<Void> setPlatform(SetPlatform settings) {
    return write(
        settings.app(),
        hash ->
            hash.put(
                key(settings.app()),
                AppRules.PLATFORM_FIELD + settings.platform(),
                Json.text(settings)));
  }

  public Mono<Void> removePlatform(String app, String platform) {
    return write(app, hash -> hash.remove(key(app), AppRules.PLATFORM_FIELD + platform));
  }

  /** Without settings, it removes the preset. */
  public Mono<Void> setPreset(String app, String pattern, @Nullable RoomSettings settings) {
    String field = AppRules.PRESET_FIELD + pattern;
    return write(
        app,
        hash ->
            settings == null
                ? hash.remove(key(app), field)
                : hash.put(key(app), field, Json.text(settings)));
  }

  private Mono<Void> write(
      String app, Function<ReactiveHashOperations<String, String, String>, Mono<?>> write) {
    return redis
        .run(commands -> write.apply(commands.opsForHash()).then())
        .doOnSuccess(_ -> cache.invalidate(app))
        .then(events.publish(CHANGED, app));
  }

  private static String key(String app) {
    return "muster:app:" + app;
  }
}
