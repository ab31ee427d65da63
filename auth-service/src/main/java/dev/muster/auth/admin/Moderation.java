package dev.muster.auth.admin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.ErrorCode;
import dev.muster.api.auth.AccountCalls.Ban;
import dev.muster.api.auth.AdminCalls.BanPlayer;
import dev.muster.api.auth.AdminCalls.Find;
import dev.muster.api.auth.AdminCalls.FoundPlayers;
import dev.muster.api.auth.AdminCalls.NewPassword;
import dev.muster.api.auth.AdminCalls.Target;
import dev.muster.auth.account.Account;
import dev.muster.auth.account.AccountStore;
import dev.muster.auth.account.AccountStore.Change;
import dev.muster.auth.account.Identity;
import dev.muster.auth.account.Write;
import dev.muster.auth.password.Passwords;
import dev.muster.cluster.redis.Once;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Finding players, banning or deleting them, and letting them back in. */
@Component
final class Moderation {
  private static final int DEFAULT_PAGE = 100;

  private final AccountStore accounts;

  Moderation(AccountStore accounts) {
    this.accounts = accounts;
  }

  Mono<FoundPlayers> find(Find request) {
    String query = requireNonNullElse(request.query(), "");
    return accounts
        .byId(query)
        .map(account -> new AccountStore.Page(List.of(account), null))
        .switchIfEmpty(
            accounts.search(
                query, request.cursor(), requireNonNullElse(request.limit(), DEFAULT_PAGE)))
        .map(page ->
            new FoundPlayers(
                page.accounts().stream().map(Account::toProfile).toList(), page.last()));
  }

  Mono<Void> ban(BanPlayer request) {
    var ban = new Ban(request.reason(), request.until());
    return accounts.commit(
        Once.of(request.playerId(), "ban", request.key()),
        existing(request.playerId())
            .map(account ->
                Write.endingSignIns(account, account.withBan(ban), null, Account.describe(ban))));
  }

  Mono<Void> unban(Target request) {
    return accounts.commit(
        Once.of(request.playerId(), "unban", request.key()),
        existing(request.playerId()).map(account -> Write.of(account, account.withBan(null))));
  }

  Mono<Void> delete(Target request) {
    return accounts.commit(
        Once.of(request.playerId(), "erase", request.key()),
        existing(request.playerId()).map(Write::deleting));
  }

  Mono<NewPassword> resetPassword(Target request) {
    String password = Passwords.generate();
    var change =
        existing(request.playerId())
            .map(account -> {
              Identity login =
                  account
                      .identity(Identity.LOGIN)
                      .orElseThrow(() -> ErrorCode.CONFLICT.because("That player has no login."));
              return new Change<>(
                  Write.endingSignIns(
                      account,
                      account.withPasswordHash(Passwords.hashGenerated(password)),
                      null,
                      "The password has been reset. Sign in again."),
                  requireNonNull(login.id()));
            });
    // No key: giving the same answer twice would mean keeping the password.
    return accounts
        .commit(Once.of(request.playerId(), "reset", null), String.class, change, "")
        .map(login -> new NewPassword(login, password));
  }

  private Mono<Account> existing(String playerId) {
    return accounts
        .byId(playerId)
        .switchIfEmpty(
            Mono.error(() ->
                ErrorCode.NOT_FOUND.because("No account has that id. A passing guest has none.")));
  }
}
