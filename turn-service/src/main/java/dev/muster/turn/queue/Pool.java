package dev.muster.turn.queue;

import static java.util.Objects.requireNonNull;

import dev.muster.api.Json;
import dev.muster.api.match.QueueCalls.RatingRange;
import dev.muster.cluster.trust.Secrets;
import dev.muster.turn.table.Terms;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** All that tickets must agree on to share a queue. */
record Pool(
    Terms terms,
    SortedMap<String, String> attributes,
    @Nullable RatingRange byRating,
    @Nullable String code) {
  /** Hashed, so that no player's text becomes part of a Redis key. */
  String queue() {
    return Secrets.hash(Json.text(this));
  }

  /** Whether two tickets' ratings are within the range that both have reached by waiting. */
  boolean fit(Ticket one, Ticket other, long nowMs) {
    return reachesAtMs(one, other) <= nowMs && reachesAtMs(other, one) <= nowMs;
  }

  boolean widens() {
    return byRating != null && requireNonNull(byRating.perSecond()) > 0;
  }

  /** From when on a ticket's range takes in the other's rating. */
  long reachesAtMs(Ticket ticket, Ticket other) {
    if (byRating == null) {
      return Long.MIN_VALUE;
    }
    double beyond = Math.abs(ticket.rating() - other.rating()) - requireNonNull(byRating.range());
    if (beyond <= 0) {
      return Long.MIN_VALUE;
    }
    return widens()
        ? ticket.atMs() + 1000 * (long) Math.ceil(beyond / requireNonNull(byRating.perSecond()))
        : Long.MAX_VALUE;
  }
}
