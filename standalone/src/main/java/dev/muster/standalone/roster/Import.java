package dev.muster.standalone.roster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.api.auth.Roster;
import dev.muster.auth.roster.Enrolment;
import dev.muster.auth.roster.RosterException;
import dev.muster.auth.roster.RosterFile;
import dev.muster.auth.roster.Student;
import dev.muster.cluster.StartupException;
import dev.muster.standalone.remote.Progress;
import dev.muster.standalone.remote.RunningMuster;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command that imports a roster. */
@Command(
    name = "import",
    description = "Makes an account for each row of a roster, CSV or JSON: all of them or none.",
    sortOptions = false)
public final class Import implements Callable<Integer> {
  @Parameters(paramLabel = "FILE")
  Path file = Path.of("");

  @Mixin private final RunningMuster muster = new RunningMuster();

  @Option(
      names = "--handout",
      paramLabel = "FILE",
      description = "A new file for generated passwords (default: beside the roster).")
  @Nullable Path handOutPath;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The roster's encoding, unless it has a byte order mark (default: UTF-8).")
  Charset encoding = UTF_8;

  @Override
  public Integer call() {
    try {
      run();
      return 0;
    } catch (RosterException e) {
      System.err.println(e.getMessage());
    } catch (NoSuchFileException e) {
      System.err.println("There is no file " + e.getFile() + ".");
    } catch (FileAlreadyExistsException e) {
      System.err.println(
          e.getFile() + " exists already, and may hold passwords. Choose another with --handout.");
    } catch (IOException e) {
      System.err.println("A file cannot be read or written: " + e.getMessage());
    }
    return 1;
  }

  private void run() throws IOException {
    List<Student> students;
    try (var in = Files.newInputStream(file)) {
      students = RosterFile.read(in, encoding);
    }
    var enrolment =
        new Enrolment(
            students, roster -> muster.call("admin/auth/import", roster, Roster.Outcome.class));
    List<Student> generated = enrolment.generated();

    // Written first, so that no account can exist whose password is lost.
    HandOut handOut = generated.isEmpty() ? null : HandOut.create(file, handOutPath);
    if (handOut != null) {
      handOut.keep(generated);
    }
    Roster.Outcome outcome = commit(enrolment, handOut);
    List<Student> handedOut = Enrolment.createdBy(outcome, generated);
    if (handOut != null && handedOut.size() < generated.size()) {
      handOut.keep(handedOut);
    }
    Enrolment.requireNone(outcome.problems());
    System.out.printf(
        "Students imported: %d. New: %d. Known, with their passwords unchanged: %d.%n",
        students.size(), outcome.created().size(), students.size() - outcome.created().size());
    if (handOut != null && !handedOut.isEmpty()) {
      System.out.printf("The generated passwords are in %s, and nowhere else.%n", handOut.path());
    }
  }

  private static Roster.Outcome commit(Enrolment enrolment, @Nullable HandOut handOut) {
    try {
      return enrolment.chosen().isEmpty()
          ? enrolment.commit(Stream.empty())
          : commitWithProgress(enrolment);
    } catch (StartupException e) {
      throw handOut == null
          ? e
          : new RosterException(
              "%s%nImport again. If that finds nobody new, the passwords in %s are the right ones."
                  .formatted(e.getMessage(), handOut.path()));
    }
  }

  private static Roster.Outcome commitWithProgress(Enrolment enrolment) {
    try (ProgressBar bar = Progress.bar("Hashing passwords", enrolment.chosen().size())) {
      return enrolment.commit(enrolment.chosen().parallelStream().peek(_ -> bar.step()));
    }
  }
}
