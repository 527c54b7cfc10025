package io.github.yarncoroner.store.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a second NodeManager out of a state folder, where it would take the first one's containers
 * for lost. The kernel releases the lock when its process ends, also after kill -9.
 */
public final class StateLock {
  private static final String FILE = "lock";

  private final StateFolder state;
  private @Nullable FileChannel held;

  public StateLock(StateFolder state) {
    this.state = state;
  }

  /**
   * Takes the lock, again if someone has deleted its file. A folder that can't be written is not
   * locked, and its own warning says so.
   *
   * @return false if another NodeManager has it
   */
  public boolean hold() {
    if (held != null && state.has(FILE)) {
      return true;
    }
    release();
    try {
      held = state.open(state.resolve(FILE), StandardOpenOption.WRITE);
      if (held.tryLock() != null) {
        return true;
      }
    } catch (OverlappingFileLockException inThisProcess) {
      // A test cluster runs several NodeManagers in one process.
    } catch (IOException unwritable) {
      release();
      return true;
    }
    release();
    return false;
  }

  public void release() {
    try {
      if (held != null) {
        held.close();
      }
    } catch (IOException nothingWasWritten) {
      // The lock goes with the process at the latest.
    }
    held = null;
  }
}
