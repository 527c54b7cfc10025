package io.github.yarncoroner.cli.demo;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the demo's containers run. It never takes more than the MiB that it is given. */
public final class Victim {
  private Victim() {}

  public static void main(String[] args) throws InterruptedException {
    int megabytes = Integer.parseInt(args[0]);
    List<byte[]> held = new ArrayList<>();
    while (held.size() < megabytes * 4) {
      byte[] block = new byte[256 * 1024];
      Arrays.fill(block, (byte) 1);
      held.add(block);
      Thread.sleep(10);
    }
    Thread.sleep(SECONDS.toMillis(120));
    System.out.println("Held " + held.size() + " blocks.");
  }
}
