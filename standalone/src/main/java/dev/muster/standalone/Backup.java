package dev.muster.standalone;

import dev.muster.cluster.StartupException;
import dev.muster.standalone.backup.BackupFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command that saves all data to a file. */
@Command(
    name = "backup",
    description =
        "Saves all data to a new file, also while Muster runs. The file holds its signing keys.",
    sortOptions = false)
final class Backup implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "Or - for the standard output.")
  Path file = Path.of("");

  @Mixin private final Storage storage = new Storage();

  @Override
  public Integer call() {
    if (storage.isEmptyFolder()) {
      throw new StartupException(
          "%s holds no data. Name Muster's data folder with --data, or its Redis with --redis."
              .formatted(storage.data));
    }
    if (Files.exists(file)) {
      throw new StartupException("%s exists already. Choose another name.".formatted(file));
    }
    try {
      // A temporary file starts out private, and a slow reader must not keep Redis's writes
      // waiting.
      boolean piped = file.toString().equals("-");
      Path draft =
          piped
              ? Files.createTempFile("muster", null)
              : Files.createTempFile(file.toAbsolutePath().getParent(), "muster", null);
      try (var out = Files.newOutputStream(draft)) {
        storage.open(redis -> System.err.printf("Saved %d keys.%n", BackupFile.write(redis, out)));
        if (piped) {
          Files.copy(draft, System.out);
        } else {
          Files.move(draft, file);
        }
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException | UncheckedIOException e) {
      throw new StartupException("%s cannot be written (%s).".formatted(file, e), e);
    }
    return System.out.checkError() ? 1 : 0;
  }
}
