package dev.muster.auth.password;

import dev.muster.api.Caller;
import dev.muster.api.ErrorCode;
import dev.muster.api.Player;
import dev.muster.auth.account.Account;
import dev.muster.auth.account.Identity;
import dev.muster.auth.password.Guesses.Guess;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Checks and hashes passwords, on the workers and within the limits on guessing. */
@Component
public final class PasswordChecks {
  private final Workers workers;
  private final Guesses guesses;

  PasswordChecks(Workers workers, Guesses guesses) {
    this.workers = workers;
    this.guesses = guesses;
  }

  public Mono<String> hash(String password, Caller caller) {
    return workers.run(caller, () -> Passwords.hash(password));
  }

  /** The account that has this login, if there is one and this is its password. */
  public Mono<Account> check(
      Identity login,
      Optional<Account> found,
      String password,
      Caller caller,
      @Nullable String device) {
    String hash = found.map(Account::passwordHash).orElse(null);
    return guesses
        .atLogin(login, hash, caller, device)
        .flatMap(guess -> check(guess, hash, password, caller))
        .filter(right -> right)
        .flatMap(_ -> trust(login, caller, device).then(Mono.justOrEmpty(found)));
  }

  /** Has a signed-in player show their password again. */
  public Mono<Void> confirm(Account account, String password, Player player, Caller caller) {
    Identity login =
        account
            .identity(Identity.LOGIN)
            .orElseThrow(() ->
                ErrorCode.CONFLICT.because("This player has no password. Call auth/register."));
    return check(
            guesses.from(login, account.passwordHash(), caller, player.signIn().id()),
            account.passwordHash(),
            password,
            caller)
        .flatMap(right ->
            right
                ? Mono.empty()
                : Mono.error(ErrorCode.FORBIDDEN.because("The password is wrong.")));
  }

  /** Gives a device its own allowance, which nobody at the same address can use up. */
  public Mono<Void> trust(Identity login, Caller caller, @Nullable String device) {
    return device == null ? Mono.empty() : guesses.from(login, null, caller, device).report(true);
  }

  /** Asks only when its turn has come, so that guesses sent all at once count one by one. */
  private Mono<Boolean> check(Guess guess, @Nullable String hash, String password, Caller caller) {
    return workers.run(
        caller,
        () -> {
          guess.ask().block();
          boolean right = Passwords.matches(password, hash);
          guess.report(right).block();
          return right;
        });
  }
}
