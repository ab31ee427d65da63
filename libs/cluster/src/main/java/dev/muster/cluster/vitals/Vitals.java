package dev.muster.cluster.vitals;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Suppliers;
import dev.muster.api.ErrorCode;
import dev.muster.api.Failure;
import dev.muster.api.Service;
import dev.muster.api.admin.ClusterCalls;
import dev.muster.cluster.chore.Chores;
import dev.muster.cluster.loop.Loop;
import dev.muster.cluster.loop.Loops;
import dev.muster.cluster.loop.Traffic;
import dev.muster.cluster.redis.Redis;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.distribution.ValueAtPercentile;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;

/** This process's meters. */
public final class Vitals {
  /** What there are so many of right now. */
  public enum Count {
    PLAYERS,
    ROOMS,
    LOBBIES,
    QUEUES,
    MATCHES
  }

  public static final Failure OVERLOADED =
      new Failure(
          ErrorCode.UNAVAILABLE,
          "The server is overloaded, and takes no new games for now. Try again later.");

  private static final int MAX_LAG_MS = 250;
  private static final int MAX_CALLS_UNDER_WAY = 10_000;
  private static final Duration HEAP_PERIOD = Duration.ofMillis(50);
  private static final Duration CENSUS_PERIOD = Duration.ofSeconds(1);
  private static final Duration[] BUCKETS =
      IntStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 3000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private record Kind(Service service, String outcome) {}

  private final LongAdder callsUnderWay = new LongAdder();

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Count, AtomicLong> counts = new ConcurrentHashMap<>();
  private final Map<Kind, Timer> calls = new ConcurrentHashMap<>();
  private final Timer recentCalls =
      Timer.builder("muster.recent.calls")
          .publishPercentiles(0.5, 0.99)
          .distributionStatisticExpiry(Duration.ofSeconds(9))
          .register(registry);
  private final Loops loops;
  private final Chores chores;
  private final Supplier<PrometheusMeterRegistry> withJvm = Suppliers.memoize(this::bindJvm);

  private volatile Supplier<Set<String>> hungGames = Set::of;

  public Vitals(Loops loops, Chores chores) {
    this.loops = loops;
    this.chores = chores;
    chores.every(HEAP_PERIOD, () -> Mono.fromRunnable(Heap::measure));
    Gauge.builder("muster.overloaded", () -> isOverloaded() ? 1 : 0).register(registry);
    Map.<String, ToLongFunction<Traffic>>of(
            "messages.in",
            traffic -> traffic.messagesIn,
            "messages.out",
            traffic -> traffic.messagesOut,
            "bytes.in",
            traffic -> traffic.bytesIn,
            "bytes.out",
            traffic -> traffic.bytesOut,
            "link.bytes",
            traffic -> traffic.linkBytes)
        .forEach((name, read) ->
            FunctionCounter.builder("muster." + name, this, _ -> sum(read)).register(registry));
    Gauge.builder("muster.loop.lag", () -> loopLagMs() / 1000)
        .baseUnit("seconds")
        .register(registry);
  }

  /** For what this process holds itself. Its callers add to it and take away. */
  public AtomicLong count(Count count) {
    return counts.computeIfAbsent(
        count,
        _ ->
            requireNonNull(
                registry.gauge(
                    "muster." + count.name().toLowerCase(Locale.ROOT), new AtomicLong())));
  }

  /** For what the whole cluster shares, in a sorted set. */
  public void countMembers(Count count, Redis redis, String key) {
    AtomicLong latest = count(count);
    chores.every(
        CENSUS_PERIOD,
        () -> redis.run(commands -> commands.opsForZSet().size(key)).doOnNext(latest::set));
  }

  /** For the games that are switched off in this process. */
  public void watchHungGames(Supplier<Set<String>> names) {
    hungGames = names;
    Gauge.builder("muster.hung.games", () -> names.get().size()).register(registry);
  }

  /** A player's call, as this gateway has seen it. The outcome is {@code ok} or an error's code. */
  public void recordCall(Service service, String outcome, long nanos) {
    calls
        .computeIfAbsent(
            new Kind(service, outcome),
            _ ->
                Timer.builder("muster.calls")
                    .tags("service", service.label(), "outcome", outcome)
                    .serviceLevelObjectives(BUCKETS)
                    .register(registry))
        .record(nanos, NANOSECONDS);
    recentCalls.record(nanos, NANOSECONDS);
  }

  /** Counts a call from its entry into this process until it ends. */
  public <T> Mono<T> underWay(Mono<T> call) {
    return call.doFirst(callsUnderWay::increment).doFinally(_ -> callsUnderWay.decrement());
  }

  public boolean hasCallsUnderWay() {
    return callsUnderWay.sum() > 0;
  }

  public boolean isOverloaded() {
    return Heap.isShort() || loopLagMs() > MAX_LAG_MS || callsUnderWay.sum() > MAX_CALLS_UNDER_WAY;
  }

  private double loopLagMs() {
    double worst = 0;
    for (Loop loop : loops.all()) {
      worst = Math.max(worst, loop.lagMs());
    }
    return worst;
  }

  public String scrape() {
    return withJvm.get().scrape();
  }

  public ClusterCalls.Load load() {
    Runtime runtime = Runtime.getRuntime();
    ValueAtPercentile[] latency = recentCalls.takeSnapshot().percentileValues();
    return new ClusterCalls.Load(
        ManagementFactory.getRuntimeMXBean().getUptime() / 1000,
        ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1000.0,
        runtime.totalMemory() - runtime.freeMemory(),
        runtime.maxMemory(),
        new ClusterCalls.Figures(
            valueOf(Count.PLAYERS),
            valueOf(Count.ROOMS),
            valueOf(Count.LOBBIES),
            valueOf(Count.QUEUES),
            valueOf(Count.MATCHES),
            sum(traffic -> traffic.messagesIn),
            sum(traffic -> traffic.messagesOut),
            sum(traffic -> traffic.bytesIn),
            sum(traffic -> traffic.bytesOut),
            recentCalls.count(),
            latency[0].value(MILLISECONDS),
            latency[1].value(MILLISECONDS),
            loopLagMs()),
        hungGames.get().isEmpty() ? null : Set.copyOf(hungGames.get()));
  }

  /** Not until someone asks, since it would slow every start. */
  private PrometheusMeterRegistry bindJvm() {
    Stream.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    return registry;
  }

  private long valueOf(Count count) {
    return counts.get(count) instanceof AtomicLong value ? value.get() : 0;
  }

  private long sum(ToLongFunction<Traffic> read) {
    return loops.all().stream().map(loop -> loop.traffic).mapToLong(read).sum();
  }
}
