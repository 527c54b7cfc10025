package io.github.yarncoroner.linux.kernel;

import com.google.common.primitives.Longs;
import io.github.yarncoroner.common.time.ServiceClock;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the kernel's own buffer. It can't be forged, and lacks the userspace killers' lines. */
final class KmsgFeed implements Feed {
  static final String NAME = "/dev/kmsg";
  // 3,1234,3454697831,-;
  private static final Pattern RECORD = Pattern.compile("\\d{1,4},(\\d{1,18}),(\\d{1,18}),");
  private static final int BACKLOG_SECONDS = 30;

  private final ServiceClock clock;
  private final String bootId;
  private final Instant bootTime;
  private final Instant opened;
  private final boolean resumes;
  private final LinePump pump;
  private long sequence = -1;
  private Instant lastTime;

  KmsgFeed(String bootId, Instant bootTime, Optional<String> saved, ServiceClock clock)
      throws IOException {
    this.clock = clock;
    this.opened = clock.now();
    this.lastTime = opened;
    this.bootId = bootId;
    this.bootTime = bootTime;
    this.resumes = saved.isPresent();
    saved
        .filter(text -> text.startsWith(bootId + ":"))
        .map(text -> Longs.tryParse(text.substring(bootId.length() + 1)))
        .ifPresent(number -> sequence = number);
    FileChannel device = FileChannel.open(Paths.get(NAME));
    // A channel's read can be interrupted, and Channels.newInputStream would ask the device for its
    // position.
    pump =
        new LinePump(
            new InputStream() {
              @Override
              public int read() throws IOException {
                throw new IOException("the device gives whole records");
              }

              @Override
              public int read(byte[] into, int offset, int length) throws IOException {
                return device.read(ByteBuffer.wrap(into, offset, length));
              }

              @Override
              public void close() throws IOException {
                device.close();
              }
            });
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean canBeForged() {
    return false;
  }

  @Override
  public boolean poll(KernelLogParser parser) throws IOException {
    List<String> records = pump.take();
    for (String line : records) {
      Matcher record = RECORD.matcher(line);
      if (!record.lookingAt() || Long.parseLong(record.group(1)) <= sequence) {
        continue;
      }
      sequence = Long.parseLong(record.group(1));
      Instant now = clock.now();
      Instant stamped = bootTime.plusMillis(Long.parseLong(record.group(2)) / 1000);
      // The kernel's stamps drift from the time of day, so they date only the buffer's backlog.
      boolean backlog =
          stamped.isBefore(opened) && now.isBefore(opened.plusSeconds(BACKLOG_SECONDS));
      if (resumes || !backlog) {
        parser.accept(line);
      }
      lastTime = backlog ? stamped : now;
    }
    return !records.isEmpty();
  }

  @Override
  public Optional<Instant> timeOfLastLine() {
    return Optional.of(lastTime);
  }

  @Override
  public String cursor() {
    return bootId + ":" + sequence;
  }

  @Override
  public void close() {
    pump.close();
  }
}
