package io.github.yarncoroner.linux.host;

import io.github.yarncoroner.common.model.ProcessUse;
import java.util.Optional;

/** One line of /proc/PID/stat, which anyone can read of any user's process. */
public final class ProcessStat {
  private static final int PARENT = 1;
  private static final int SESSION = 3;
  private static final int USER_TICKS = 11;
  private static final int SYSTEM_TICKS = 12;
  private static final int START_TICKS = 19;
  private static final int VIRTUAL_BYTES = 20;
  private static final int RESIDENT_PAGES = 21;

  public final int pid;
  public final String name;
  public final char state;
  public final int parent;
  public final int session;
  public final long cpuTicks;
  public final long startTicks;
  public final long virtualBytes;
  public final long residentBytes;

  private ProcessStat(int pid, String name, char state, long[] fields, long pageBytes) {
    this.pid = pid;
    this.name = name;
    this.state = state;
    this.parent = (int) fields[PARENT];
    this.session = (int) fields[SESSION];
    this.cpuTicks = fields[USER_TICKS] + fields[SYSTEM_TICKS];
    this.startTicks = fields[START_TICKS];
    this.virtualBytes = fields[VIRTUAL_BYTES];
    this.residentBytes = fields[RESIDENT_PAGES] * pageBytes;
  }

  /** The name can hold spaces and parentheses, so the fields are counted from the last one. */
  static Optional<ProcessStat> parse(int pid, String line, long pageBytes) {
    int open = line.indexOf('(');
    int close = line.lastIndexOf(')');
    if (open < 0 || close < open || close + 2 >= line.length()) {
      return Optional.empty();
    }
    long[] fields = new long[RESIDENT_PAGES + 1];
    int field = 0;
    for (int i = close + 2; i < line.length() && field < fields.length; i++) {
      char c = line.charAt(i);
      if (c == ' ') {
        field++;
      } else if (c >= '0' && c <= '9') {
        fields[field] = fields[field] * 10 + (c - '0');
      }
    }
    return field < fields.length
        ? Optional.empty()
        : Optional.of(
            new ProcessStat(
                pid, line.substring(open + 1, close), line.charAt(close + 2), fields, pageBytes));
  }

  public boolean isAlive() {
    return state != 'Z' && state != 'X';
  }

  public ProcessUse use() {
    return ProcessUse.of(pid, name, residentBytes);
  }
}
