package io.github.yarncoroner.suites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.yarncoroner.analysis.paste.Given;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.model.Checkpoint;
import io.github.yarncoroner.common.model.Finding;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.common.render.FindingText;
import io.github.yarncoroner.common.render.Screen;
import io.github.yarncoroner.lab.Cases;
import io.github.yarncoroner.linux.kernel.KernelLogScanner;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * Jazzer's entry point. No input may make one of Coroner's own parsers throw, hang or run out of
 * memory.
 */
public final class FuzzTarget {
  private static String parser;

  private FuzzTarget() {}

  public static void fuzzerInitialize(String[] arguments) {
    parser = arguments[0];
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    if (parser.equals("kernel")) {
      KernelLogScanner.scan(new ByteArrayInputStream(input), "log", Json::write);
    } else if (parser.equals("explain")) {
      Cases.explain(Given.NOTHING, text).forEach(FuzzTarget::print);
      print(Cases.judge(Cases.witnessed(2, 1, text, text, text)));
    } else {
      text.lines().forEach(line -> Json.read(line, Finding.class).ifPresent(FuzzTarget::print));
      Json.read(text, Checkpoint.class);
      Json.read(text, LiveRecord.class);
    }
  }

  private static void print(Finding finding) {
    new FindingText(new Screen(new PrintWriter(Writer.nullWriter()), false)).print(finding);
    assertThat(Json.read(Json.write(finding), Finding.class)).contains(finding);
  }
}
