package dev.muster.auth.signin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.App;
import dev.muster.api.Caller;
import dev.muster.api.ErrorCode;
import dev.muster.api.Player;
import dev.muster.api.auth.SignInCalls.Guest;
import dev.muster.api.auth.SignInCalls.Login;
import dev.muster.api.auth.SignInCalls.Platform;
import dev.muster.api.auth.SignInCalls.Refresh;
import dev.muster.api.auth.SignInCalls.Register;
import dev.muster.api.auth.SignedIn;
import dev.muster.auth.account.Account;
import dev.muster.auth.account.AccountStore;
import dev.muster.auth.account.AccountStore.Change;
import dev.muster.auth.account.Identity;
import dev.muster.auth.account.Write;
import dev.muster.auth.password.PasswordChecks;
import dev.muster.auth.platform.Platforms;
import dev.muster.auth.signin.SignInStore.Current;
import dev.muster.cluster.apps.AppRules;
import dev.muster.cluster.apps.Apps;
import dev.muster.cluster.redis.Once;
import dev.muster.cluster.trust.Secrets;
import dev.muster.cluster.trust.Tokens;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Turns a credential into tokens. */
@Component
final class SignIns {
  private final SignInStore store;
  private final AccountStore accounts;
  private final PasswordChecks passwords;
  private final Platforms platforms;
  private final Apps apps;
  private final Tokens tokens;
  private final Secrets secrets;

  SignIns(
      SignInStore store,
      AccountStore accounts,
      PasswordChecks passwords,
      Platforms platforms,
      Apps apps,
      Tokens tokens,
      Secrets secrets) {
    this.store = store;
    this.accounts = accounts;
    this.passwords = passwords;
    this.platforms = platforms;
    this.apps = apps;
    this.tokens = tokens;
    this.secrets = secrets;
  }

  Mono<SignedIn> asGuest(Guest request) {
    App app = App.of(request.app(), request.version());
    Account guest = Account.of(Player.create(request.name(), app));
    Account newcomer =
        request.device() == null ? guest : guest.with(Identity.device(request.device(), secrets));
    return apps.check(app, AppRules::admitGuest)
        .then(store.startAsOwnerOr(newcomer, app))
        .map(this::signedIn);
  }

  Mono<SignedIn> byPlatform(Platform request) {
    App app = App.of(request.app(), request.version());
    return apps.check(app, AppRules::admit)
        .then(platforms.verify(app, request.platform(), request.proof()))
        .flatMap(identity -> {
          if (identity.key() == null) {
            throw ErrorCode.FORBIDDEN.because(
                "This platform's tickets can be altered, so they open no account. Sign in another way, then call auth/link.");
          }
          return store.startAsOwnerOr(
              Account.of(Player.create(request.name(), app)).with(identity), app);
        })
        .map(this::signedIn);
  }

  /** A signed-in caller keeps their id, and a device secret of theirs stops working. */
  Mono<SignedIn> register(Register request, @Nullable Player signedIn, Caller caller) {
    Player player =
        signedIn != null
            ? signedIn
            : Player.create(request.login(), App.of(request.app(), request.version()));
    Identity login = Identity.login(request.login());
    if (Identity.fold(request.login()).isEmpty()) {
      throw ErrorCode.BAD_REQUEST.because("'login' must have a visible character.");
    }
    Mono<String> hash = passwords.hash(request.password(), caller).cache();
    var change =
        accounts
            .of(player)
            .flatMap(account -> {
              if (account.identity(Identity.LOGIN).isPresent()) {
                throw ErrorCode.CONFLICT.because("This player has a login already.");
              }
              Account registered =
                  account
                      .without(Identity.DEVICE)
                      .with(login)
                      .asRegisteredIn(player.app())
                      .withName(
                          request.name() == null || request.name().isBlank()
                              ? account.name()
                              : request.name());
              return hash.map(value ->
                  new Change<>(Write.of(account, registered.withPasswordHash(value)), player.id()));
            });
    var once =
        Once.of(
            signedIn != null ? player.id() : requireNonNull(login.key()),
            "register",
            request.key());
    return apps.check(player.app(), AppRules::admitRegistration)
        .then(accounts.commit(once, String.class, change, "That login is taken."))
        .flatMap(owner -> {
          if (!owner.equals(player.id())) {
            // A repeat without a token. Its key is no secret, so only the password lets it in.
            return login(
                new Login(
                    request.login(),
                    request.password(),
                    request.device(),
                    request.app(),
                    request.version()),
                caller);
          }
          return passwords
              .trust(login, caller, request.device())
              .then(store.start(player.id(), player.app()).single())
              .map(this::signedIn);
        });
  }

  Mono<SignedIn> login(Login request, Caller caller) {
    App app = App.of(request.app(), request.version());
    Identity login = Identity.login(request.login());
    return apps.check(app, AppRules::admit)
        .then(accounts.byIdentity(login).singleOptional())
        .flatMap(
            found -> passwords.check(login, found, request.password(), caller, request.device()))
        .flatMap(checked -> admitLogin(checked, app).thenReturn(checked))
        // The check takes a while, and the password may have been changed meanwhile.
        .flatMap(checked ->
            store
                .start(checked.id(), app)
                .filter(current ->
                    Objects.equals(current.account().passwordHash(), checked.passwordHash())))
        .map(this::signedIn)
        .switchIfEmpty(
            Mono.error(
                () -> ErrorCode.UNAUTHENTICATED.because("The login or the password is wrong.")));
  }

  /** The app's rules come first, so that a refusal does not use the token up. */
  Mono<SignedIn> refresh(Refresh request) {
    return Mono.justOrEmpty(RefreshToken.verify(request.refreshToken(), secrets))
        .flatMap(token ->
            store
                .appOf(token)
                .map(app -> updated(app, request))
                .flatMap(app ->
                    accounts
                        .byId(token.playerId())
                        .flatMap(account ->
                            apps.check(
                                app, account.isGuest() ? AppRules::admitGuest : AppRules::admit))
                        .then(store.rotate(token, app))))
        .map(this::signedIn)
        .switchIfEmpty(
            Mono.error(() ->
                ErrorCode.UNAUTHENTICATED.because(
                    "The refresh token is not valid any more. Sign in again.")));
  }

  Mono<Void> logout(Player player, boolean everywhere) {
    String why = "This player has logged out.";
    return everywhere
        ? accounts.commit(
            Once.of(player.id(), "logout", null),
            accounts.of(player).map(account -> Write.endingSignIns(account, account, null, why)))
        : store.end(player, why);
  }

  /** Anyone can register in some other app, so that must be no way into one that is closed. */
  private Mono<Void> admitLogin(Account account, App app) {
    return account.imported() || app.name().equals(account.registeredIn())
        ? Mono.empty()
        : apps.check(app, AppRules::admitRegistration);
  }

  private static App updated(App app, Refresh request) {
    if (request.app() != null && !request.app().equals(app.name())) {
      throw ErrorCode.VERSION_MISMATCH.because(
          "This sign-in is for app '%s'.".formatted(app.name()));
    }
    return new App(app.name(), requireNonNullElse(request.version(), app.version()));
  }

  private SignedIn signedIn(Current current) {
    Account account = current.account();
    String token = tokens.issue(account.asPlayer(current.app(), current.signInId()), Instant.now());
    return new SignedIn(
        account.id(),
        token,
        new RefreshToken(account.id(), current.signInId(), current.number()).sign(secrets),
        Tokens.LIFETIME.toSeconds());
  }
}
