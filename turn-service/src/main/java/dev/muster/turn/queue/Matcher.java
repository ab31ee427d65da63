package dev.muster.turn.queue;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.muster.api.CallException;
import dev.muster.cluster.discovery.Discovery;
import dev.muster.cluster.events.Events;
import dev.muster.cluster.redis.Batches;
import dev.muster.turn.match.Matches;
import dev.muster.turn.store.Commit;
import dev.muster.turn.table.Terms;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Makes changes to queues, each batch of them followed by a pass over the tickets that they
 * concern.
 */
@Component
final class Matcher {
  static final int CHECK_MS = 1000;

  private static final int MAX_PASSES = 10;

  /** What a change has come to, what was in view after it, and whether the pass got to its end. */
  record Outcome(String result, Snapshot snapshot, boolean settled) {}

  private final QueueStore store;
  private final Matches matches;
  private final Events events;
  private final Discovery discovery;
  private final Batches<String, Change, Outcome> batches = new Batches<>(this::run);

  Matcher(QueueStore store, Matches matches, Events events, Discovery discovery) {
    this.store = store;
    this.matches = matches;
    this.events = events;
    this.discovery = discovery;
  }

  /** Completes once the matches that the change makes possible have started. */
  Mono<Outcome> submit(String queue, Change change) {
    return batches.submit(queue, change);
  }

  /** A pass that fails has lost nothing, and the agenda has its tickets checked again. */
  private Mono<Void> run(String queue, List<Batches.Job<Change, Outcome>> jobs) {
    List<Change> changes = jobs.stream().map(Batches.Job::input).toList();
    return store
        .change(queue, changes, discovery.nowMs() + CHECK_MS)
        .delayUntil(snapshot ->
            Flux.fromIterable(snapshot.removed()).flatMap(gone -> events.send(gone.letter())))
        .flatMap(snapshot ->
            pass(queue, changes, snapshot, MAX_PASSES)
                .onErrorReturn(CallException.class, false)
                .doOnNext(settled ->
                    IntStream.range(0, jobs.size())
                        .forEach(i ->
                            jobs.get(i)
                                .output()
                                .success(
                                    new Outcome(snapshot.results().get(i), snapshot, settled)))))
        .then();
  }

  private Mono<Boolean> pass(
      String queue, List<Change> changes, Snapshot snapshot, int passesLeft) {
    if (!(snapshot.pool() instanceof Pool pool) || passesLeft == 0) {
      return Mono.just(passesLeft > 0);
    }
    Map<String, Snapshot.Entry> entries =
        Maps.uniqueIndex(snapshot.entries(), entry -> entry.ticket().id());
    Plan plan =
        Plan.of(pool, snapshot.present(_ -> false), discovery.nowMs())
            .only(ticket -> !requireNonNull(entries.get(ticket.id())).edge());
    // Matches make room in view for tickets that were beyond it.
    boolean uncovers = snapshot.isPartial() && !plan.starting().isEmpty();
    return Flux.fromIterable(plan.starting())
        .flatMap(group -> start(queue, group, pool.terms()))
        .reduce(!uncovers, Boolean::logicalAnd)
        .flatMap(settled ->
            settled
                ? tell(queue, plan.waiting(), entries, pool.terms()).thenReturn(true)
                : lookAgain(queue, changes, plan.waiting())
                    .flatMap(fresh -> pass(queue, changes, fresh, passesLeft - 1)));
  }

  private Mono<Void> tell(
      String queue, List<Group> waiting, Map<String, Snapshot.Entry> entries, Terms terms) {
    return store.tell(
        queue,
        waiting.stream().flatMap(group -> noticeFor(group, entries, terms).stream()).toList());
  }

  private Mono<Snapshot> lookAgain(String queue, List<Change> changes, List<Group> waiting) {
    Stream<String> stillWaiting = waiting.stream().flatMap(group -> group.ids().stream());
    return store.look(
        queue, Stream.concat(changes.stream().map(Change::id), stillWaiting).toList());
  }

  private Mono<Boolean> start(String queue, Group group, Terms terms) {
    Set<String> allowing =
        group.tickets().stream()
            .flatMap(ticket -> ticket.allowing().stream())
            .collect(Collectors.toSet());
    return matches.open(
        terms,
        group.entrants(),
        allowing,
        new Commit.Tickets(queue, group.ids()),
        group.letter(terms));
  }

  /** Empty if the group has been told of itself already. */
  private static Optional<QueueStore.Notice> noticeFor(
      Group group, Map<String, Snapshot.Entry> entries, Terms terms) {
    Map<String, String> seen =
        Maps.toMap(group.ids(), id -> requireNonNull(entries.get(id)).note());
    String mark = group.mark();
    return seen.values().stream().allMatch(mark::equals)
        ? Optional.empty()
        : Optional.of(new QueueStore.Notice(seen, mark, group.letter(terms).encode()));
  }
}
