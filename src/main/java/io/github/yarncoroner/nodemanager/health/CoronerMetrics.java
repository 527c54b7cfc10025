package io.github.yarncoroner.nodemanager.health;

import com.google.common.base.CaseFormat;
import io.github.yarncoroner.common.model.Cause;
import io.github.yarncoroner.common.model.Condition;
import io.github.yarncoroner.common.model.Measure;
import org.apache.hadoop.metrics2.MetricsCollector;
import org.apache.hadoop.metrics2.MetricsInfo;
import org.apache.hadoop.metrics2.MetricsRecordBuilder;
import org.apache.hadoop.metrics2.MetricsSource;
import org.apache.hadoop.metrics2.lib.Interns;

/**
 * A metrics2 source, for /jmx, /prom and the cluster's sinks. It has no tags, so it carries no id
 * or text.
 */
public final class CoronerMetrics implements MetricsSource {
  public static final String NAME = "Coroner";

  private final Measures measures;

  public CoronerMetrics(Measures measures) {
    this.measures = measures;
  }

  @Override
  public void getMetrics(MetricsCollector collector, boolean all) {
    MetricsRecordBuilder record = collector.addRecord(NAME).setContext("yarn");
    for (Cause cause : Cause.values()) {
      record.addCounter(
          info("DEATHS_" + cause, "Containers whose cause of death was " + cause),
          measures.get(cause));
    }
    for (Measure measure : Measure.values()) {
      if (measure.isCounter()) {
        record.addCounter(info(measure.name(), measure.meaning()), measures.get(measure));
      } else {
        record.addGauge(info(measure.name(), measure.meaning()), measures.get(measure));
      }
    }
    for (Condition condition : Condition.values()) {
      record.addGauge(
          info("ALERT_" + condition, "1 while " + condition + " fires"),
          measures.firing().contains(condition) ? 1 : 0);
    }
  }

  private static MetricsInfo info(String name, String meaning) {
    return Interns.info(CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name), meaning);
  }
}
