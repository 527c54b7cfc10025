package io.github.yarncoroner.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * The configuration of a one-node cluster on free loopback ports. Hadoop's defaults listen
 * everywhere.
 */
final class ClusterFiles {
  private static final int PORTS = 13;

  /** Below the range from which the kernel gives ports to outgoing connections. */
  private static final int FIRST_PORT = 15_000;

  private static final int LAST_PORT = 32_000;

  private ClusterFiles() {}

  static int freePorts() {
    while (true) {
      int base = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
      if (IntStream.range(base, base + PORTS).allMatch(ClusterFiles::isFree)) {
        return base;
      }
    }
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (BindException taken) {
      return false;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static Map<String, String> defaults(Path folder, int basePort) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(resource("cluster.properties")));
    Map<String, String> settings = new TreeMap<>();
    Maps.fromProperties(properties)
        .forEach(
            (name, template) -> {
              String value = template.replace("{folder}", folder.toString());
              for (int i = 0; i < PORTS; i++) {
                value = value.replace("{" + i + "}", String.valueOf(basePort + i));
              }
              settings.put(name, value);
            });
    return settings;
  }

  static void write(Path conf, Map<String, String> settings) throws IOException {
    Files.createDirectories(conf);
    writeXml(conf.resolve("yarn-site.xml"), settings);
    writeXml(
        conf.resolve("core-site.xml"),
        Maps.filterKeys(settings, name -> !name.startsWith("yarn.")));
    writeXml(
        conf.resolve("capacity-scheduler.xml"),
        Maps.filterKeys(settings, name -> name.startsWith("yarn.scheduler.capacity.")));
    Files.write(
        conf.resolve("log4j.properties"), resource("daemon-log4j.properties").getBytes(UTF_8));
  }

  static void writeXml(Path file, Map<String, String> settings) throws IOException {
    List<String> lines = Lists.newArrayList("<configuration>");
    settings.forEach(
        (name, value) ->
            lines.add(
                "  <property><name>"
                    + name
                    + "</name><value>"
                    + XmlEscapers.xmlContentEscaper().escape(value)
                    + "</value></property>"));
    lines.add("</configuration>");
    Files.write(file, lines, UTF_8);
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(ClusterFiles.class, name), UTF_8);
  }
}
