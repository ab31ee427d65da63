package dev.muster.standalone;

import dev.muster.cluster.StartupException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The folder of {@code --data}. What it holds is for its owner's eyes only. */
record DataFolder(Path path) {
  static final String TOKEN_FILE = "admin-token";

  /** Makes a folder inside, if need be. */
  Path folder(String name) {
    try {
      return Files.createDirectories(
          path.resolve(name).toAbsolutePath(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  Path writePrivately(String name, String text) {
    try {
      // A temporary file starts out private, and moving it in place leaves no half-written one.
      Path draft = Files.writeString(Files.createTempFile(folder(""), null, null), text);
      return Files.move(draft, path.resolve(name).toAbsolutePath(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Keeps other copies of Muster out until the lock's channel is closed or this process ends. */
  FileLock lock() {
    try {
      if (openLock().tryLock() instanceof FileLock lock) {
        return lock;
      }
      throw new StartupException(
          "Another Muster is using the data folder %s. Stop it, or choose another with --data."
              .formatted(path));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  boolean isLocked() {
    try (FileChannel channel = openLock()) {
      return channel.tryLock() == null;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private FileChannel openLock() throws IOException {
    return FileChannel.open(
        folder("").resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }

  private StartupException unwritable(IOException cause) {
    return new StartupException(
        "The data folder %s cannot be written (%s). Choose another with --data."
            .formatted(path, cause),
        cause);
  }
}
