package dev.muster.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class VariablesTest {
  @Test
  void everyVariableInTheManualIsKnown() throws IOException {
    String manual =
        Files.readString(Path.of("../docs/settings.md"))
            + Files.readString(Path.of("../docs/limits.md"));
    Map<String, String> named =
        Pattern.compile("`(MUSTER_[A-Z_]+)`")
            .matcher(manual)
            .results()
            .map(name -> name.group(1))
            .distinct()
            .collect(Collectors.toMap(name -> name, _ -> ""));

    assertThat(named).hasSizeGreaterThan(20);
    assertThat(Variables.check(named)).isEmpty();
    assertThat(Variables.check(Map.of("MUSTER_PROT", "1", "PATH", "")))
        .containsExactly("MUSTER_PROT");
  }
}
