package dev.muster.rules.referee;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A game's code has thrown, or returned what it must not. */
public final class BrokenRules extends RuntimeException {
  private static final Pattern CALLERS =
      Pattern.compile("dev\\.muster\\.rules\\.\\w+\\.(Referee|GameKit)(\\$.*)?");
  private static final int MAX_FRAMES = 6;

  BrokenRules(Throwable cause) {
    super(cause.toString(), cause);
  }

  /** The innermost frames of a stack that are the game's own, and not the JDK's or its caller's. */
  public static List<StackTraceElement> placeIn(StackTraceElement[] stack) {
    return Stream.of(stack)
        .filter(frame -> frame.getModuleName() == null)
        .takeWhile(frame -> !CALLERS.matcher(frame.getClassName()).matches())
        .limit(MAX_FRAMES)
        .toList();
  }
}
