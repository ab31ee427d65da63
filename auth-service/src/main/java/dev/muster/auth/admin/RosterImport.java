package dev.muster.auth.admin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Streams;
import dev.muster.api.App;
import dev.muster.api.Player;
import dev.muster.api.auth.Roster;
import dev.muster.api.auth.Roster.Outcome;
import dev.muster.api.auth.Roster.Problem;
import dev.muster.api.auth.Roster.Row;
import dev.muster.auth.account.Account;
import dev.muster.auth.account.AccountStore;
import dev.muster.auth.account.AccountStore.Change;
import dev.muster.auth.account.Identity;
import dev.muster.auth.account.Write;
import dev.muster.auth.password.Passwords;
import dev.muster.cluster.call.Arguments;
import dev.muster.cluster.redis.Once;
import jakarta.validation.Validator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Makes a roster's accounts, all or none. Those imported before get its names and keep their
 * passwords.
 */
@Component
final class RosterImport {
  private static final Pattern NUMBER = Pattern.compile("[1-9]\\d*");
  private static final int MAX_DIGITS = 12;

  private final AccountStore accounts;
  private final Validator validator;

  RosterImport(AccountStore accounts, Validator validator) {
    this.accounts = accounts;
    this.validator = validator;
  }

  Mono<Outcome> run(Roster roster) {
    boolean dryRun = Boolean.TRUE.equals(roster.dryRun());
    // Thousands of rows are too much work for an event loop.
    Mono<Change<Outcome>> plan =
        Mono.fromCallable(() ->
                roster.rows().stream()
                    .map(row -> Identity.login(requireNonNullElse(row.login(), "")))
                    .toList())
            .subscribeOn(Schedulers.boundedElastic())
            .flatMap(logins ->
                accounts
                    .byIdentities(logins)
                    .publishOn(Schedulers.boundedElastic())
                    .zipWhen(owners -> lostZeros(roster.rows(), owners))
                    .publishOn(Schedulers.boundedElastic())
                    .map(found ->
                        plan(roster.rows(), logins, found.getT1(), found.getT2(), dryRun)));
    return dryRun
        ? plan.map(Change::result)
        : accounts.commit(
            Once.of("", "import", null),
            Outcome.class,
            plan,
            "One of these logins was taken just now. Import again to see which.");
  }

  /**
   * By line, the login of an imported student who has that new row's name, and its number behind
   * zeros. A spreadsheet drops those when it saves, and the import would then double the class.
   */
  private Mono<Map<Integer, String>> lostZeros(List<Row> rows, List<Optional<Account>> known) {
    record Padded(Row row, String login) {}
    List<Padded> guesses =
        IntStream.range(0, rows.size())
            .filter(i -> known.get(i).isEmpty())
            .mapToObj(rows::get)
            .filter(row ->
                row.login() != null && row.name() != null && NUMBER.matcher(row.login()).matches())
            .flatMap(row ->
                IntStream.rangeClosed(1, MAX_DIGITS - row.login().length())
                    .mapToObj(zeros -> new Padded(row, "0".repeat(zeros) + row.login())))
            .toList();
    return accounts
        .byIdentities(guesses.stream().map(guess -> Identity.login(guess.login)).toList())
        .map(owners -> {
          var logins = new HashMap<Integer, String>();
          Streams.forEachPair(
              guesses.stream(),
              owners.stream(),
              (guess, owner) ->
                  owner
                      .filter(account ->
                          account.imported() && account.name().equals(guess.row.name().strip()))
                      .ifPresent(_ -> logins.put(guess.row.line(), guess.login)));
          return logins;
        });
  }

  private Change<Outcome> plan(
      List<Row> rows,
      List<Identity> logins,
      List<Optional<Account>> owners,
      Map<Integer, String> lostZeros,
      boolean dryRun) {
    var problems = new ArrayList<Problem>();
    var writes = new ArrayList<Write>();
    var created = new HashSet<Integer>();
    var firstLines = new HashMap<String, Integer>();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      Account owner = owners.get(i).orElse(null);
      Integer twin = firstLines.putIfAbsent(requireNonNull(logins.get(i).key()), row.line());
      if (objection(row, owner, twin, dryRun) instanceof String objection) {
        problems.add(new Problem(row.line(), objection));
      } else if (lostZeros.get(row.line()) instanceof String login) {
        problems.add(
            new Problem(
                row.line(),
                "This student has the login %s already. Has a spreadsheet dropped its zeros? Format the column as text."
                    .formatted(login)));
      } else if (owner == null) {
        Account account =
            Account.of(Player.create(row.name(), App.of(null, null)))
                .asImported()
                .with(logins.get(i))
                .withPasswordHash(row.passwordHash());
        writes.add(Write.of(account, account));
        created.add(row.line());
      } else if (!owner.name().equals(row.name().strip())) {
        writes.add(Write.of(owner, owner.withName(row.name())));
      }
    }
    return new Change<>(
        problems.isEmpty() ? writes : List.of(),
        new Outcome(problems, problems.isEmpty() ? created : Set.of()));
  }

  private @Nullable String objection(
      Row row, @Nullable Account owner, @Nullable Integer twin, boolean dryRun) {
    var violations = validator.validate(row);
    if (!violations.isEmpty()) {
      return Arguments.invalid(violations).getMessage();
    }
    if (twin != null) {
      return "Row %d has the same login.".formatted(twin);
    }
    if (owner != null) {
      return owner.imported() ? null : "A player has registered this login already.";
    }
    return dryRun || Passwords.isHash(row.passwordHash())
        ? null
        : "A new account needs a password hash.";
  }
}
