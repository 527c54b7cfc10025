package io.github.yarncoroner.common.settings;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.github.yarncoroner.common.text.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads Hadoop's XML files, so that the commands need no Hadoop jars. */
public final class SiteFiles {
  private static final List<String> FILES =
      ImmutableList.of("core-site.xml", "yarn-site.xml", "ssl-client.xml");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}$]+)}");
  private static final int MAX_NESTING = 20;

  private SiteFiles() {}

  /** Where Hadoop's own scripts would look. */
  public static Optional<Path> find() {
    return Stream.of(
            System.getenv("YARN_CONF_DIR"),
            System.getenv("HADOOP_CONF_DIR"),
            Optional.ofNullable(System.getenv("HADOOP_HOME"))
                .map(home -> home + "/etc/hadoop")
                .orElse(null),
            "/etc/hadoop/conf")
        .filter(Objects::nonNull)
        .map(Paths::get)
        .filter(folder -> Files.exists(folder.resolve("yarn-site.xml")))
        .findFirst();
  }

  public static Site read(Path folder) {
    Map<String, String> raw = new HashMap<>();
    FILES.stream()
        .map(folder::resolve)
        .filter(file -> file.endsWith("yarn-site.xml") || Files.isReadable(file))
        .forEach(file -> readInto(raw, file));
    raw.putIfAbsent("hadoop.tmp.dir", "/tmp/hadoop-${user.name}");
    Function<String, Site> siteOf =
        user -> new Site(Maps.transformValues(raw, value -> expand(value, raw, user)));
    return siteOf.apply(NodeManagerUser.find(siteOf));
  }

  private static void readInto(Map<String, String> values, Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
      factory.setNamespaceAware(true);
      factory.setXIncludeAware(true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      NodeList properties =
          parser.parse(in, file.toUri().toString()).getElementsByTagName("property");
      for (int i = 0; i < properties.getLength(); i++) {
        Element property = (Element) properties.item(i);
        values.put(part(property, "name").trim(), part(property, "value"));
      }
    } catch (IOException | SAXException | ParserConfigurationException failure) {
      throw new Problem(
          "Can't read " + file + ": " + Problem.reason(failure),
          "Correct it, or set HADOOP_CONF_DIR to another folder.");
    }
  }

  private static String part(Element property, String name) {
    Node child = property.getElementsByTagName(name).item(0);
    return child == null ? property.getAttribute(name) : child.getTextContent();
  }

  private static String expand(String value, Map<String, String> raw, String user) {
    String text = value;
    int from = 0;
    for (int i = 0; i < MAX_NESTING; i++) {
      Matcher variable = VARIABLE.matcher(text);
      if (!variable.find(from)) {
        break;
      }
      String name = variable.group(1);
      String found =
          name.startsWith("env.")
              ? environment(name.substring("env.".length()))
              : name.equals("user.name") ? user : System.getProperty(name, raw.get(name));
      from = found == null ? variable.end() : variable.start();
      text =
          found == null
              ? text
              : text.substring(0, variable.start()) + found + text.substring(variable.end());
    }
    return text;
  }

  /** "NAME", or "NAME:-default". */
  private static @Nullable String environment(String reference) {
    List<String> parts = Splitter.onPattern(":?-").limit(2).splitToList(reference);
    return Optional.ofNullable(Strings.emptyToNull(System.getenv(parts.get(0))))
        .orElse(parts.size() > 1 ? parts.get(1) : null);
  }
}
