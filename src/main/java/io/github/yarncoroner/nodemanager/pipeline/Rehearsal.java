package io.github.yarncoroner.nodemanager.pipeline;

import static io.github.yarncoroner.common.text.Sizes.GIB;
import static java.util.Collections.emptyList;

import com.google.common.base.Strings;
import io.github.yarncoroner.analysis.engine.Engine;
import io.github.yarncoroner.analysis.ingest.LaunchCommands;
import io.github.yarncoroner.analysis.redact.Redactor;
import io.github.yarncoroner.analysis.signature.Signatures;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.model.Vitals;
import io.github.yarncoroner.nodemanager.capture.Tails;
import io.github.yarncoroner.nodemanager.tell.Teller;
import io.github.yarncoroner.nodemanager.track.EndedContainer;
import io.github.yarncoroner.nodemanager.track.ImmutableEndedContainer;

/**
 * Judges a made-up death, and throws the finding away. The first judgement in a JVM loads so much
 * code that it takes longer than an end may be held.
 */
public final class Rehearsal {
  private static final String ID = "container_1_0001_01_000002";
  private static final String COMMAND =
      "java -Xmx1g org.apache.spark.executor.YarnCoarseGrainedExecutorBackend";
  private static final String LOG =
      Strings.repeat("26/01/01 00:00:00 INFO Executor: Running task 0.0 in stage 1.0 (TID 1)\n", 20)
          + "26/01/01 00:00:01 ERROR Executor: Exception in task 0.0 in stage 1.0 (TID 1)\n"
          + "java.lang.OutOfMemoryError: Java heap space\n"
          + "\tat org.example.Job.run(Job.java:1)\n";

  private Rehearsal() {}

  public static void run(DeathAssembler assembler, Signatures table, Teller teller) {
    Redactor redactor = new Redactor(emptyList());
    LiveRecord record =
        ImmutableLiveRecord.builder()
            .containerId(ID)
            .user("nobody")
            .allocatedBytes(GIB)
            .launch(redactor.clean(LaunchCommands.parse(COMMAND, table.search())))
            .hadSecrets(false)
            .bootId("")
            .exitStatus(1)
            .diagnostics(
                redactor.clean(
                    "Container exited with a non-zero exit code 1. Last 4096 bytes of stderr :\n"
                        + LOG))
            .build();
    Tails tails = new Tails();
    tails.texts.put("stderr", LOG);
    EndedContainer container =
        ImmutableEndedContainer.builder()
            .record(record)
            .vitals(Vitals.none())
            .redactor(redactor)
            .unseen(false)
            .undated(false)
            .damaged(false)
            .lostSecrets(false)
            .build();
    teller.rehearse(Engine.judge(assembler.of(container, tails, table), table, redactor));
  }
}
