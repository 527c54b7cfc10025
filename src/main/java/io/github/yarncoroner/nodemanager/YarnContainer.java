package io.github.yarncoroner.nodemanager;

import static io.github.yarncoroner.common.text.Sizes.MIB;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import io.github.yarncoroner.common.model.ImmutableRecordedEnd;
import io.github.yarncoroner.common.model.RecordedEnd;
import io.github.yarncoroner.nodemanager.track.ContainerView;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.server.nodemanager.Context;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.Container;
import org.apache.hadoop.yarn.server.nodemanager.containermanager.container.ContainerState;
import org.jspecify.annotations.Nullable;

/** The NodeManager's own container, as the watch sees it. */
final class YarnContainer implements ContainerView {
  /** From these states a container only goes on to DONE, and its exit status stays as it is. */
  private static final Set<ContainerState> ENDED =
      EnumSet.of(
          ContainerState.EXITED_WITH_SUCCESS,
          ContainerState.EXITED_WITH_FAILURE,
          ContainerState.CONTAINER_CLEANEDUP_AFTER_KILL,
          ContainerState.LOCALIZATION_FAILED,
          ContainerState.DONE);

  private final Container container;
  private final Context context;
  private @Nullable ContainerLaunchContext launch;

  YarnContainer(Container container, Context context) {
    this.container = container;
    this.context = context;
  }

  /** Keeps the present command and environment, which a rollback may replace at any moment. */
  YarnContainer keepLaunch() {
    launch = container.getLaunchContext();
    return this;
  }

  private Optional<ContainerLaunchContext> launch() {
    return Optional.ofNullable(launch != null ? launch : keepLaunch().launch);
  }

  @Override
  public String id() {
    return container.getContainerId().toString();
  }

  @Override
  public String user() {
    return container.getUser();
  }

  @Override
  public long allocatedBytes() {
    return container.getResource().getMemorySize() * MIB;
  }

  @Override
  public Instant startedAt() {
    return Instant.ofEpochMilli(container.getContainerStartTime());
  }

  @Override
  public String command() {
    return String.join(
        " ", launch().map(ContainerLaunchContext::getCommands).orElse(Collections.emptyList()));
  }

  @Override
  public Map<String, String> environment() {
    return launch().map(ContainerLaunchContext::getEnvironment).orElse(Collections.emptyMap());
  }

  @Override
  public Optional<Integer> pid() {
    return Optional.ofNullable(
            context.getContainerExecutor().getProcessId(container.getContainerId()))
        .map(Ints::tryParse);
  }

  @Override
  public Optional<Path> workDir() {
    return Optional.ofNullable(container.getWorkDir()).map(Paths::get);
  }

  @Override
  public Optional<Path> logDir() {
    return Optional.ofNullable(container.getLogDir()).map(Paths::get);
  }

  static boolean isEnded(ContainerState state) {
    return ENDED.contains(state);
  }

  @Override
  public boolean hasEnded() {
    return isEnded(container.getContainerState());
  }

  @Override
  public RecordedEnd status() {
    ContainerStatus status = container.cloneAndGetContainerStatus();
    return ImmutableRecordedEnd.of(
        status.getExitStatus(), Strings.nullToEmpty(status.getDiagnostics()));
  }
}
