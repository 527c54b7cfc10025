package io.github.yarncoroner.nodemanager;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.Test;

class AttachmentTest {
  private static final String MAXIMUM = "yarn.scheduler.maximum-allocation-mb";

  @Test
  void largestContainerIsKnownOnlyWhereTheNodeSetsIt() {
    YarnConfiguration conf = new YarnConfiguration();
    assertThat(conf.get(MAXIMUM)).isEqualTo("8192");
    assertThat(Attachment.site(new YarnConfiguration(conf)).get(MAXIMUM)).isEmpty();

    conf.set(MAXIMUM, "8192");
    assertThat(Attachment.site(conf).get(MAXIMUM)).contains("8192");
  }
}
