package io.github.yarncoroner.suites;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.lab.Shell;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The guest under cgroup v1, with a NodeManager that can read only /dev/kmsg. */
class GuestCgroupV1Suite extends GuestCases {
  @Override
  void configure() throws Exception {
    Shell.sh("sysctl -w kernel.dmesg_restrict=0");
  }

  @Test
  @Order(20)
  void autoChoseTheKernelsBuffer() throws Exception {
    assertThat(killedAtOwnLimit().evidence().get(0).source()).isEqualTo("/dev/kmsg");
  }
}
