package dev.muster.lobby.store;

import dev.muster.api.CallException;
import dev.muster.api.ErrorCode;
import dev.muster.api.Json;
import dev.muster.api.Raw;
import dev.muster.cluster.redis.Batches;
import dev.muster.cluster.redis.KeptAnswer;
import dev.muster.cluster.redis.Redis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Carries edits out. Those that wait for the same lobby go into one commit. */
@Component
public final class Editor {
  private static final int MAX_TRIES = 100;

  private final LobbyStore store;
  private final Batches<String, Edit, String> batches = new Batches<>(this::run);

  Editor(LobbyStore store) {
    this.store = store;
  }

  /** Returns the edit's answer once it is in Redis. */
  public <T> Mono<Raw<T>> edit(String id, Edit edit) {
    return batches.submit(id, edit).flatMap(answer -> expand(answer, edit.keyed()));
  }

  /** For an edit that has nothing left to do if its lobby has ended. */
  public Mono<Void> editIfThere(String id, Edit edit) {
    return edit(id, edit)
        .then()
        .onErrorComplete(error -> CallException.is(error, ErrorCode.NOT_FOUND));
  }

  /** The answer that a call has had before, for a call that would not find the same lobby again. */
  public <T> Mono<Raw<T>> earlierAnswer(Edit.@Nullable Keyed call) {
    return call == null
        ? Mono.empty()
        : store.keptAnswer(call.once()).flatMap(answer -> expand(answer, call));
  }

  private <T> Mono<Raw<T>> expand(String answer, Edit.@Nullable Keyed call) {
    return call == null
        ? Mono.just(Raw.of(answer))
        : KeptAnswer.read(
                answer,
                id ->
                    store
                        .require(id)
                        .map(lobby ->
                            Json.text(
                                lobby.visibleTo(call.player(), false).viewFor(call.player().id()))))
            .map(Raw::of);
  }

  private Mono<Void> run(String id, List<Batches.Job<Edit, String>> jobs) {
    List<String> onceNames =
        jobs.stream()
            .flatMap(job -> Stream.ofNullable(job.input().keyed()))
            .map(call -> call.once().name())
            .toList();
    return store
        .load(id, onceNames)
        .flatMap(loaded -> attempt(new Draft(loaded), jobs))
        .repeatWhenEmpty(tries -> tries.take(MAX_TRIES))
        .switchIfEmpty(
            Mono.error(() -> ErrorCode.UNAVAILABLE.because("The lobby keeps changing. Try again.")))
        .doOnNext(settlements -> settlements.forEach(Runnable::run))
        .then()
        .onErrorResume(
            error -> error instanceof CallException && !CallException.is(error, Redis.AWAY),
            refusal -> blame(id, jobs, refusal));
  }

  /** Empty if another instance was faster. An edit's outcome may depend on those before it. */
  private Mono<List<Runnable>> attempt(Draft draft, List<Batches.Job<Edit, String>> jobs) {
    var settlements = new ArrayList<Runnable>();
    for (var job : jobs) {
      try {
        String answer = draft.apply(job.input());
        settlements.add(() -> job.output().success(answer));
      } catch (CallException refusal) {
        settlements.add(() -> job.output().error(refusal));
      }
    }
    return draft.isChanged()
        ? store.commit(draft).filter(done -> done).map(_ -> settlements)
        : Mono.just(settlements);
  }

  /** Finds out which edit has run into a quota or a taken entry point, by making each alone. */
  private Mono<Void> blame(String id, List<Batches.Job<Edit, String>> jobs, Throwable refusal) {
    return jobs.size() == 1
        ? Mono.fromRunnable(() -> jobs.getFirst().output().error(refusal))
        : Flux.fromIterable(jobs).concatMap(job -> run(id, List.of(job))).then();
  }
}
