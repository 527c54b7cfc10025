package io.github.yarncoroner.lab;

import static io.github.yarncoroner.common.text.Sizes.GIB;

import io.github.yarncoroner.common.model.ImmutableRecordedEnd;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.nodemanager.track.ContainerView;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** A container as a NodeManager would describe it, where a test has none. */
public record FakeContainer(
    String id,
    int leader,
    String command,
    int exitStatus,
    AtomicLong allocation,
    Map<String, String> environment,
    String diagnostics,
    AtomicBoolean ended)
    implements ContainerView {
  public FakeContainer(String id, int leader, String command, int exitStatus) {
    this(id, leader, command, exitStatus, new AtomicLong(GIB), Map.of(), "", new AtomicBoolean());
  }

  public FakeContainer withEnvironment(String name, String value) {
    return new FakeContainer(
        id, leader, command, exitStatus, allocation, Map.of(name, value), diagnostics, ended);
  }

  public FakeContainer withStatus(int status, String text) {
    return new FakeContainer(id, leader, command, status, allocation, environment, text, ended);
  }

  @Override
  public String user() {
    return "etl";
  }

  @Override
  public long allocatedBytes() {
    return allocation.get();
  }

  @Override
  public Instant startedAt() {
    return Instant.now().minusSeconds(60);
  }

  @Override
  public Optional<Integer> pid() {
    return Optional.of(leader).filter(pid -> pid > 0);
  }

  @Override
  public Optional<Path> workDir() {
    return Optional.empty();
  }

  @Override
  public Optional<Path> logDir() {
    return Optional.empty();
  }

  @Override
  public RecordedEnd status() {
    return ImmutableRecordedEnd.of(exitStatus, diagnostics);
  }

  @Override
  public boolean hasEnded() {
    return ended.get();
  }
}
