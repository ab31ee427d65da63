package dev.muster.cluster.redis;

import java.util.function.Function;
import reactor.core.publisher.Mono;

/**
 * How the answer to a call with a key is kept: whole, or if it is long, as the id of the lobby or
 * match that it shows.
 */
public final class KeptAnswer {
  private static final int MAX_LENGTH = 4096;
  private static final String SEE = "@";

  private KeptAnswer() {}

  public static String of(String answer, String subjectId) {
    return answer.length() > MAX_LENGTH ? SEE + subjectId : answer;
  }

  public static Mono<String> read(String kept, Function<String, Mono<String>> showSubject) {
    return kept.startsWith(SEE) ? showSubject.apply(kept.substring(SEE.length())) : Mono.just(kept);
  }
}
