package dev.muster.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RosterTest extends AccountScene {
  @TempDir Path folder;

  @Test
  void aRosterMakesAccountsAndAHandOutAndMayBeRepeated() throws IOException {
    String number = "00" + ThreadLocalRandom.current().nextInt(1_000_000);
    String roster =
        "Class 7b\r\n\r\nStudent ID;Name;Password\r\n%s;=1+1;\r\n%s;Zoë;%s\r\n;;\r\n"
            .formatted(number, login, PASSWORD);

    assertThat(importing(roster)).contains("Hashing passwords", "New: 2.");
    List<String> handOut = Files.readAllLines(folder.resolve("class-passwords.csv"));
    String generated = handOut.get(1).substring(handOut.get(1).lastIndexOf(',') + 1);
    assertThat(importing(roster.replace(PASSWORD, "another password").replace("Zoë", "Zoë B")))
        .contains("New: 0.");

    assertThat(handOut)
        .hasSize(2)
        .last()
        .isEqualTo("\"=\"\"%s\"\"\",\"=\"\"=1+1\"\"\",%s".formatted(number, generated));
    ok(muster().call("auth/login", Map.of("login", number, "password", generated)));
    JsonNode export = as(ok(login(PASSWORD)), "auth/export", Map.of()).body();
    assertThat(export.get("name").asString()).isEqualTo("Zoë B");
    assertThat(export.get("imported").asBoolean()).isTrue();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("class.csv", "class-passwords.csv");
  }

  @Test
  void aRosterThatHasLostItsLeadingZerosMakesNoSecondAccounts() throws IOException {
    int number = ThreadLocalRandom.current().nextInt(1_000_000, 9_000_000);
    importing("id,name\n00000%d,Ann\n".formatted(number));

    assertThatThrownBy(() -> importing("id,name\n%d,Ann\n".formatted(number)))
        .hasMessageContaining("Row 2: This student has the login 00000" + number);
    assertThat(importing("id,name\n%d,Bob\n".formatted(number))).contains("New: 1.");
  }

  @Test
  void onlyAnOperatorRenamesOrDeletesAnImportedAccount() throws IOException {
    importing("login,name,password\n%s,Ann,%s\n".formatted(login, PASSWORD));
    var student = ok(login(PASSWORD));

    assertThat(as(student, "auth/rename", Map.of("name", "Bob")).text("code"))
        .isEqualTo("forbidden");
    assertThat(as(student, "auth/delete", Map.of("password", PASSWORD)).text("code"))
        .isEqualTo("forbidden");
    ok(admin("delete", Map.of("playerId", student.text("playerId"))));
    assertThat(register().text("playerId")).isNotEqualTo(student.text("playerId"));
  }

  @Test
  void everyBadRowIsNamedAndNothingIsImported() {
    register();
    String roster =
        "login,name,password\n%1$s-ok,Fine,\n%1$s,Taken,\n%1$s-OK,Twin,\n,Nameless,\n%1$s-2,Short,abc\n1.23E+11,Rounded,\n"
            .formatted(login);

    assertThatThrownBy(() -> importing(roster))
        .hasMessageContainingAll(
            "Row 3: A player has registered",
            "Row 4: Row 2 has the same login",
            "Row 5: 'login' must not be blank",
            "Row 6: A password has 8",
            "Row 7: A spreadsheet",
            "Nothing was imported");
    assertThat(admin("find", Map.of("query", login + "-")).body().get("players")).isEmpty();
    assertThat(folder.toFile().list()).containsExactly("class.csv");
  }

  @Test
  void tenThousandStudentsAreImportedAtOnce() throws IOException {
    importing(
        IntStream.range(0, 10_000)
            .mapToObj(n -> "%s-%d,Student %d\n".formatted(login, n, n))
            .collect(Collectors.joining("", "username,full name\n", "")));

    List<String> handOut = Files.readAllLines(folder.resolve("class-passwords.csv"));
    assertThat(handOut).hasSize(10_001);
    ok(
        muster()
            .call(
                "auth/login",
                Map.of(
                    "login",
                    login + "-9999",
                    "password",
                    handOut.getLast().replaceAll(".*,", ""))));
  }

  private String importing(String roster) throws IOException {
    Path file = Files.writeString(folder.resolve("class.csv"), roster);
    return Project.run(
        Muster.COMMAND.toString(),
        "accounts",
        "import",
        file.toString(),
        "--url",
        "http://127.0.0.1:" + muster().port,
        "--data",
        muster().data.toString());
  }
}
