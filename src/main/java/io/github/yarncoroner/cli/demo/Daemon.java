package io.github.yarncoroner.cli.demo;

import com.google.common.base.Ascii;

/** One of YARN's daemons, and how to tell that it is ready. */
public enum Daemon {
  TIMELINE("applicationhistoryservice.ApplicationHistoryServer", 10),
  RESOURCEMANAGER("resourcemanager.ResourceManager", 4),
  NODEMANAGER("nodemanager.NodeManager", 7);

  private final String mainClass;

  /** Its web server's place among the cluster's ports. */
  final int webPort;

  Daemon(String mainClass, int webPort) {
    this.mainClass = mainClass;
    this.webPort = webPort;
  }

  String mainClass(boolean timelineV2) {
    return "org.apache.hadoop.yarn.server."
        + (this == TIMELINE && timelineV2
            ? "timelineservice.reader.TimelineReaderServer"
            : mainClass);
  }

  String fileName(String extension) {
    return Ascii.toLowerCase(name()) + extension;
  }
}
