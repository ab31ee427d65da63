package dev.muster.auth.account;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.Caller;
import dev.muster.api.ErrorCode;
import dev.muster.api.Player;
import dev.muster.api.auth.AccountCalls.ChangePassword;
import dev.muster.api.auth.AccountCalls.Delete;
import dev.muster.api.auth.AccountCalls.Export;
import dev.muster.api.auth.AccountCalls.Identities;
import dev.muster.api.auth.AccountCalls.Link;
import dev.muster.api.auth.AccountCalls.Profile;
import dev.muster.api.auth.AccountCalls.Rename;
import dev.muster.api.auth.AccountCalls.Unlink;
import dev.muster.api.auth.Me;
import dev.muster.auth.account.AccountStore.Change;
import dev.muster.auth.password.PasswordChecks;
import dev.muster.auth.platform.Platforms;
import dev.muster.auth.signin.SignInStore;
import dev.muster.cluster.redis.Once;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** What players may do with their own account. */
@Component
final class OwnAccount {
  private static final int MAX_IDENTITIES = 16;

  private final AccountStore accounts;
  private final SignInStore signIns;
  private final PasswordChecks passwords;
  private final Platforms platforms;

  OwnAccount(
      AccountStore accounts, SignInStore signIns, PasswordChecks passwords, Platforms platforms) {
    this.accounts = accounts;
    this.signIns = signIns;
    this.passwords = passwords;
    this.platforms = platforms;
  }

  Mono<Profile> profile(Player player) {
    return accounts.of(player).map(Account::toProfile);
  }

  Mono<Export> export(Player player) {
    return profile(player).zipWith(signIns.list(player.id()), Export::new);
  }

  Mono<Me> rename(Player player, Rename request) {
    var change =
        unlessImported(player, "rename")
            .map(account ->
                new Change<>(
                    Write.of(account, account.withName(request.name())),
                    new Me(player.id(), request.name().strip())));
    return accounts.commit(Once.of(player.id(), "rename", request.key()), Me.class, change, "");
  }

  Mono<Void> changePassword(Player player, Caller caller, ChangePassword request) {
    Mono<Write> change =
        accounts
            .of(player)
            .flatMap(account ->
                passwords
                    .confirm(account, request.password(), player, caller)
                    .then(passwords.hash(request.newPassword(), caller))
                    .map(hash ->
                        Write.endingSignIns(
                            account,
                            account.withPasswordHash(hash),
                            player.signIn().id(),
                            "The password has been changed. Sign in again.")));
    return accounts.commit(Once.of(player.id(), "password", request.key()), change);
  }

  Mono<Identities> link(Player player, Link request) {
    // A proof may work only once, however often the write has to be tried.
    Mono<Identity> proven =
        platforms.verify(player.app(), request.platform(), request.proof()).cache();
    var change =
        proven.flatMap(identity ->
            accounts
                .of(player)
                .map(account -> {
                  if (account
                      .identity(identity.platform())
                      .filter(linked -> !linked.equals(identity))
                      .isPresent()) {
                    throw ErrorCode.CONFLICT.because(
                        "This player has another identity on that platform. Unlink it first.");
                  }
                  if (account.with(identity).identities().size() > MAX_IDENTITIES) {
                    throw ErrorCode.TOO_LARGE.because(
                        "A player may have %d identities.".formatted(MAX_IDENTITIES));
                  }
                  return identitiesChange(account, account.with(identity));
                }));
    return accounts.commit(
        Once.of(player.id(), "link", request.key()),
        Identities.class,
        change,
        "That identity belongs to another player.");
  }

  Mono<Identities> unlink(Player player, Unlink request) {
    var change =
        accounts
            .of(player)
            .map(account -> {
              Identity identity =
                  account
                      .identity(request.platform())
                      .orElseThrow(() ->
                          ErrorCode.NOT_FOUND.because(
                              "This player has no identity on that platform."));
              if (identity.platform().equals(Identity.LOGIN)) {
                throw ErrorCode.FORBIDDEN.because("A login stays with its account.");
              }
              if (identity.key() != null && account.keys().size() == 1) {
                throw ErrorCode.CONFLICT.because(
                    "That is the only way into this account. Register or link another first.");
              }
              return identitiesChange(account, account.without(identity.platform()));
            });
    return accounts.commit(
        Once.of(player.id(), "unlink", request.key()), Identities.class, change, "");
  }

  Mono<Void> delete(Player player, Caller caller, Delete request) {
    Mono<Write> change =
        unlessImported(player, "delete")
            .delayUntil(account ->
                account.passwordHash() == null
                    ? Mono.empty()
                    : passwords.confirm(
                        account, requireNonNullElse(request.password(), ""), player, caller))
            .map(Write::deleting);
    return accounts.commit(Once.of(player.id(), "delete", null), change);
  }

  /** A teacher goes by the roster's names, and by results that stay. */
  private Mono<Account> unlessImported(Player player, String verb) {
    return accounts
        .of(player)
        .filter(account -> !account.imported())
        .switchIfEmpty(
            Mono.error(() ->
                ErrorCode.FORBIDDEN.because(
                    "Only an operator can %s an imported account.".formatted(verb))));
  }

  private static Change<Identities> identitiesChange(Account before, Account after) {
    return new Change<>(Write.of(before, after), new Identities(after.toProfile().identities()));
  }
}
