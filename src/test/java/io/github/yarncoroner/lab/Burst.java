package io.github.yarncoroner.lab;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import io.github.yarncoroner.common.model.Measure;
import io.github.yarncoroner.common.settings.Site;
import io.github.yarncoroner.common.settings.SiteFiles;
import io.github.yarncoroner.common.time.ServiceClock;
import io.github.yarncoroner.nodemanager.health.Guard;
import io.github.yarncoroner.nodemanager.health.Measures;
import io.github.yarncoroner.nodemanager.track.LifeEvent;
import io.github.yarncoroner.nodemanager.watch.ImmutableNode;
import io.github.yarncoroner.nodemanager.watch.Watch;
import io.github.yarncoroner.store.timeline.V1Sink;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The real watch, journal and publisher in a small heap, given more deaths at once than a
 * NodeManager could launch.
 */
public final class Burst {
  private Burst() {}

  /**
   * Takes the cluster's configuration folder, a number for the application, and how many deaths.
   * Prints the seconds.
   */
  public static void main(String[] args) {
    Site site = SiteFiles.read(Path.of(args[0]));
    int deaths = Integer.parseInt(args[2]);
    Configuration conf = new YarnConfiguration();
    site.names().forEach(name -> site.get(name).ifPresent(value -> conf.set(name, value)));
    Measures measures = new Measures();
    Watch watch = new Watch(measures, new Guard(measures), ServiceClock.SYSTEM);
    watch.start(
        () ->
            Optional.of(
                ImmutableNode.builder()
                    .name("worker-01")
                    .site(site)
                    .sink(new V1Sink(conf, site.timelineUrl()))
                    .build()));
    Stopwatch clock = Stopwatch.createStarted();
    for (int i = 0; i < deaths; i++) {
      FakeContainer container =
          new FakeContainer(
              String.format("container_1_%s_01_%06d", args[1], i),
              0,
              Cases.EXECUTOR,
              i % 2 == 0 ? 137 : -104);
      watch.offer(
          new LifeEvent(LifeEvent.Kind.STARTED, container, null, null, ServiceClock.SYSTEM));
      watch.offer(new LifeEvent(LifeEvent.Kind.ENDED, container, null, null, ServiceClock.SYSTEM));
    }
    Lab.eventually()
        .atMost(Duration.ofSeconds(20 + deaths / 50))
        .until(
            () -> Maps.toMap(EnumSet.allOf(Measure.class), measures::get),
            now -> now.get(Measure.FINDINGS_PUBLISHED) >= deaths);
    System.out.println(Figures.seconds(clock));
    watch.stop();
    System.exit(0);
  }
}
