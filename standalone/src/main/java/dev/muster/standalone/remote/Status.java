package dev.muster.standalone.remote;

import dev.muster.api.Service;
import dev.muster.api.admin.ClusterCalls;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command that shows a cluster's instances and counts. */
@Command(
    name = "status",
    description = "Shows the instances and counts of a running Muster. Fails if one is unwell.")
public final class Status implements Callable<Integer> {
  private static final String ROW = "%-8s  %-32s  %-15s  %-9s  %9s  %7s  %7s%n";

  @Mixin private final RunningMuster muster = new RunningMuster();

  @Override
  public Integer call() {
    var status = muster.call("admin/cluster/status", Map.of(), ClusterCalls.ClusterStatus.class);
    System.out.printf(ROW, "Instance", "Runs", "Host", "Health", "Up", "Heap", "Players");
    status.instances().forEach(Status::print);
    ClusterCalls.Figures totals = status.totals();
    System.out.printf(
        "%nPlayers: %d   Rooms: %d   Lobbies: %d   Queues: %d   Matches: %d%n",
        totals.players(), totals.rooms(), totals.lobbies(), totals.queues(), totals.matches());
    List<String> missing =
        Stream.of(Service.values())
            .filter(service ->
                status.instances().stream()
                    .noneMatch(instance -> instance.services().contains(service)))
            .map(Service::label)
            .toList();
    if (!missing.isEmpty()) {
      System.out.println("No instance runs: " + String.join(", ", missing));
    }
    Set<String> hung =
        status.instances().stream()
            .flatMap(instance -> Stream.ofNullable(instance.load()))
            .flatMap(load -> Stream.ofNullable(load.hungGames()).flatMap(Set::stream))
            .collect(Collectors.toCollection(TreeSet::new));
    if (!hung.isEmpty()) {
      System.out.println("Switched off, because their rules hang: " + String.join(", ", hung));
    }
    return missing.isEmpty()
            && hung.isEmpty()
            && status.instances().stream().allMatch(ClusterCalls.InstanceStatus::healthy)
        ? 0
        : 1;
  }

  private static void print(ClusterCalls.InstanceStatus instance) {
    String id = instance.id().substring(0, 8);
    String runs =
        instance.services().stream().sorted().map(Service::label).collect(Collectors.joining(","));
    if (instance.load() instanceof ClusterCalls.Load load) {
      Duration up = Duration.ofSeconds(load.uptimeSeconds());
      System.out.printf(
          ROW,
          id,
          runs,
          instance.host(),
          instance.healthy() ? "well" : "no Redis",
          "%d:%02d:%02d".formatted(up.toHours(), up.toMinutesPart(), up.toSecondsPart()),
          (load.heapBytes() >> 20) + " MB",
          load.figures().players());
    } else {
      System.out.printf(ROW, id, runs, instance.host(), "silent", "", "", "");
    }
  }
}
