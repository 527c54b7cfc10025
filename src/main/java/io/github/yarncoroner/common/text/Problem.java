package io.github.yarncoroner.common.text;

import com.google.common.base.Throwables;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Something wrong with the input or the set-up: what happened, what it costs, and what to do. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String what;
  private final String fix;

  public Problem(String what, String fix) {
    super(what + " " + fix, null, false, false);
    this.what = what;
    this.fix = fix;
  }

  public String what() {
    return what;
  }

  public String fix() {
    return fix;
  }

  public String line() {
    return Texts.printable(what + " " + fix);
  }

  /** The reason for a failure, in words. Some of the JDK's exceptions give only a file's name. */
  public static String reason(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    if (root instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (root instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (root instanceof FileAlreadyExistsException) {
      return root.getMessage() + " is in the way";
    }
    if (root instanceof UnknownHostException) {
      return "unknown host";
    }
    String message = root.getMessage();
    return message == null ? root.getClass().getSimpleName() : Texts.shorten(message, 300);
  }
}
