package dev.muster.gateway.http;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.ErrorCode;
import dev.muster.cluster.StartupException;
import dev.muster.cluster.trust.Secrets;
import dev.muster.gateway.GatewaySettings;
import org.jspecify.annotations.Nullable;

/** The token that {@code admin/…} operations need: the operator's own, or else the cluster's. */
public final class OperatorToken {

  private static final int MIN_LENGTH = 16;

  private final String value;

  OperatorToken(GatewaySettings settings, Secrets secrets) {
    String chosen = requireNonNullElse(settings.adminToken(), "").strip();
    value = chosen.isEmpty() ? secrets.operator() : chosen;
    if (value.length() < MIN_LENGTH) {
      throw new StartupException(
          "MUSTER_ADMIN_TOKEN must have at least %d characters, or it could be guessed."
              .formatted(MIN_LENGTH));
    }
  }

  public String value() {
    return value;
  }

  void check(@Nullable String token) {
    if (!Secrets.match(value, token)) {
      throw (token == null ? ErrorCode.UNAUTHENTICATED : ErrorCode.FORBIDDEN)
          .because(
              "This needs the operator token, which is in the file admin-token in the data folder.");
    }
  }
}
