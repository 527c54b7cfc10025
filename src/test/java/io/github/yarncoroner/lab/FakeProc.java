package io.github.yarncoroner.lab;

import static io.github.yarncoroner.common.text.Sizes.MIB;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A /proc that a test writes, for what can't be provoked here: the kill counter, reused pids,
 * hidepid.
 */
public final class FakeProc {
  public final Path root;

  public FakeProc(Path root) throws IOException {
    this.root = root;
    write("meminfo", "MemTotal: 16777216 kB\nAnonPages: 8388608 kB\n");
    write("uptime", "100000.0 1.0\n");
    write("sys/kernel/random/boot_id", "boot\n");
    write("self/stat", "2 (java)");
    counter(0);
    process(1, "init", 0, 1, 1);
  }

  public void counter(int kills) throws IOException {
    write("vmstat", "oom_kill " + kills + "\n");
  }

  public void process(int pid, String name, int parent, long startTicks, long megabytes)
      throws IOException {
    process(pid, name, parent, startTicks, megabytes, 0);
  }

  public void process(
      int pid, String name, int parent, long startTicks, double residentMb, double virtualMb)
      throws IOException {
    write(
        pid + "/stat",
        pid
            + " ("
            + name
            + ") S "
            + parent
            + " "
            + pid
            + " "
            + pid
            + " 0".repeat(15)
            + " "
            + startTicks
            + " "
            + Math.round(virtualMb * MIB)
            + " "
            + Math.round(residentMb * 256)
            + " 0\n");
  }

  public void end(int pid) throws IOException {
    MoreFiles.deleteRecursively(root.resolve(String.valueOf(pid)));
  }

  public void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.move(
        Files.writeString(root.resolve("draft"), text),
        root.resolve(name),
        StandardCopyOption.ATOMIC_MOVE);
  }
}
