package io.github.yarncoroner.lab;

import java.io.File;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Debian's Chromium, which can reach only loopback. */
public final class Browser {
  private Browser() {}

  public static ChromeDriver open(Map<String, String> environment, String... arguments) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary("/usr/bin/chromium")
            .addArguments(
                "--headless=new",
                "--window-size=1280,1240",
                "--hide-scrollbars",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-quic",
                "--no-first-run",
                // Following every link changes the address faster than Chromium allows by default.
                "--disable-ipc-flooding-protection",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
            .addArguments(arguments);
    if (System.getProperty("user.name").equals("root")) {
      // Chromium won't start as root with its sandbox.
      options.addArguments("--no-sandbox");
    }
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .withEnvironment(environment)
            .usingDriverExecutable(new File("/usr/bin/chromedriver"))
            .build(),
        options);
  }
}
