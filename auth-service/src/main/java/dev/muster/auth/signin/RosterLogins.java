package dev.muster.auth.signin;

import dev.muster.api.App;
import dev.muster.api.auth.SignInCalls.RosterLogin;
import dev.muster.api.auth.SignInCalls.RosterVerdict;
import dev.muster.api.auth.SignInCalls.RosterVerdict.Verdict;
import dev.muster.auth.account.Account;
import dev.muster.auth.account.AccountStore;
import dev.muster.auth.account.Identity;
import dev.muster.auth.password.PasswordChecks;
import dev.muster.auth.ticket.TicketStore;
import dev.muster.cluster.apps.AppRules;
import dev.muster.cluster.apps.Apps;
import java.util.UUID;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/**
 * Logins that have crossed the network in plain text. An account that its player registered is not
 * even tried.
 */
@RestController
final class RosterLogins {
  private final AccountStore accounts;
  private final PasswordChecks passwords;

  private final TicketStore tickets;
  private final Apps apps;

  RosterLogins(AccountStore accounts, PasswordChecks passwords, TicketStore tickets, Apps apps) {
    this.accounts = accounts;
    this.passwords = passwords;

    this.tickets = tickets;
    this.apps = apps;
  }

  /** Every kind of failure takes the same time, and counts against the same allowance. */
  @PostMapping("/internal/auth/roster-login")
  Mono<RosterVerdict> login(@RequestBody RosterLogin request) {
    Identity login = Identity.login(request.login());
    return apps.check(request.app(), AppRules::admit)
        .then(accounts.byIdentity(login).filter(Account::imported).singleOptional())
        .flatMap(found ->
            passwords
                .check(login, found, request.password(), request.caller(), null)
                .flatMap(account -> admit(account, request.app()))
                .defaultIfEmpty(
                    new RosterVerdict(
                        found.isEmpty()
                            ? Verdict.UNKNOWN_LOGIN
                            : request.password().isEmpty()
                                ? Verdict.NO_PASSWORD
                                : Verdict.WRONG_PASSWORD,
                        null)));
  }

  /**
   * The sign-in is not stored, since it has nothing to refresh. A new password or a ban ends it by
   * its epoch.
   */
  private Mono<RosterVerdict> admit(Account checked, App app) {
    return tickets
        .issue(checked.asPlayer(app, UUID.randomUUID().toString()))
        .map(ticket -> new RosterVerdict(Verdict.RIGHT, ticket.ticket()));
  }
}
