package io.github.yarncoroner.linux.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.common.text.Sizes;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.lab.FakeClock;
import io.github.yarncoroner.lab.FakeProc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"/hadoop-yarn/ID/3f2a9c", "/hadoop-yarn/runc-ID"})
  void processInAContainersCgroupIsItsMemberWhoeverStartedIt(String cgroup) throws IOException {
    FakeProc proc = new FakeProc(folder);
    proc.process(50, "java", 1, 9, 700);
    proc.write("50/cgroup", "4:memory:" + cgroup.replace("ID", Cases.container(2)) + "\n");
    ProcessTable table = new ProcessTable(new Proc(folder), new FakeClock());

    assertThat(table.sample(Map.of(), false).get(Cases.container(2)))
        .extracting(stat -> stat.pid)
        .containsExactly(50);
    assertThat(table.outsideBytes()).isEqualTo(Sizes.MIB);
  }

  @ParameterizedTest
  @CsvSource({
    "GC task thread#, true",
    "ZWorker#0, true",
    "XWorker#1, true",
    "Shenandoah GC T, true",
    "G1 Conc#0, true",
    "Executor task l, false",
    "C2 CompilerThre, false"
  })
  void knowsEachCollectorsThreads(String name, boolean collects) {
    assertThat(GcMeter.isCollector(name)).isEqualTo(collects);
  }
}
