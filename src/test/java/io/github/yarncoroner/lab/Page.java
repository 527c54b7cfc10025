package io.github.yarncoroner.lab;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The page in a browser, used as a person would. Each action waits until the page has settled. */
public final class Page implements AutoCloseable {
  public final ChromeDriver driver;

  public Page() {
    this(Map.of());
  }

  public Page(Map<String, String> environment, String... arguments) {
    driver = Browser.open(environment, arguments);
  }

  public void open(String address) {
    driver.get(address);
    settle();
  }

  /** The next address is then loaded anew. */
  public void leave() {
    driver.get("about:blank");
  }

  /** Requests to these patterns fail from now on, and all others pass. */
  public void block(String... patterns) {
    driver.executeCdpCommand("Network.enable", Map.of());
    driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of(patterns)));
  }

  /** Puts the page's clock forward, so that a test need not wait for a refresh. */
  public void skipTime(Duration time) {
    driver.executeScript(
        "const [{now}, more] = [Date, arguments[0]]; Date.now = () => now() + more",
        time.toMillis());
  }

  public void select(String selector) {
    driver.executeScript("getSelection().selectAllChildren(arguments[0])", one(selector));
  }

  /** What has the focus, where on the screen the selected text is, and that text. */
  public List<?> spot() {
    return (List<?>)
        driver.executeScript(
            "return [document.activeElement, String(getSelection()),"
                + " Math.round(getSelection().getRangeAt(0).getBoundingClientRect().top / 4)]");
  }

  /** For each number that is a link: that number, and how many findings the link leads to. */
  public Map<String, List<Long>> followNumbers() {
    String script =
        """
        const done = arguments[0], found = [], numberIn = (element) => Number(element.textContent.replace(/\\D/g, ''));
        const links = [...document.querySelectorAll('main a')].filter((a) => /^[\\d,]+( findings?)?$/.test(a.textContent));
        (async () => {
          for (const [hash, promised] of links.map((a) => [a.hash, numberIn(a)])) {
            await new Promise((arrived) => { addEventListener('hashchange', arrived, {once: true}); location.hash = hash; });
            while (document.querySelector('[aria-busy=true]')) await new Promise((next) => setTimeout(next, 20));
            found.push([`${found.length} ${hash}`, promised, numberIn(document.querySelector('#findings h2'))]);
            await new Promise((arrived) => { addEventListener('hashchange', arrived, {once: true}); location.hash = 'view=none&since=none'; });
          }
        })().then(() => done(found), (failure) => done([[String(failure), 0, 1]]));
        """;
    return ((List<?>) driver.executeAsyncScript(script))
        .stream()
            .map(each -> (List<?>) each)
            .collect(
                toMap(
                    each -> (String) each.get(0),
                    each -> List.of((Long) each.get(1), (Long) each.get(2))));
  }

  /** The words of letters alone, and the containers' ids, that are broken over two lines. */
  public List<?> brokenWords() {
    return (List<?>)
        driver.executeScript(
            """
            for (const fold of document.querySelectorAll('details')) fold.open = true;
            const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
            while (texts.nextNode()) {
              for (const word of texts.currentNode.data.matchAll(/(?<!\\S)(?:[A-Za-z]{2,25}|container_\\w+)(?!\\S)/g)) {
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                if (range.getClientRects().length > 1 ) broken.push(word[0]);
              }
            }
            return broken;
            """);
  }

  public void settle() {
    driver.executeAsyncScript("requestAnimationFrame(() => setTimeout(arguments[0]))");
    Lab.eventually()
        .pollInterval(Duration.ofMillis(50))
        .until(() -> driver.findElements(By.cssSelector("main:empty, [aria-busy=true]")).isEmpty());
  }

  public WebElement one(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  public void click(String selector) {
    one(selector).click();
    settle();
  }

  public void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
    settle();
  }

  public void focus(String selector) {
    driver.executeScript("arguments[0].focus()", one(selector));
  }

  public void back() {
    driver.navigate().back();
    settle();
  }

  public List<String> texts(String selector) {
    List<?> found =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)",
                selector);
    return found.stream().map(String::valueOf).toList();
  }

  public long number(String selector) {
    return Long.parseLong(one(selector).getText().replace(",", ""));
  }

  public String place() {
    return String.valueOf(
        driver.executeScript("return decodeURIComponent(location.hash.slice(1))"));
  }

  /** From a change of the address until the next frame has been painted. */
  public double millisToShow(String place) {
    return ((Number)
            driver.executeAsyncScript(
                "const [place, done] = arguments, start = performance.now();"
                    + " addEventListener('hashchange', () => requestAnimationFrame(() =>"
                    + " setTimeout(() => done(performance.now() - start))), {once: true});"
                    + " location.hash = place;",
                place))
        .doubleValue();
  }

  public void emulate(int width, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    settle();
  }

  public void screenshot(String name, int width, int height) throws IOException {
    Object png =
        driver
            .executeCdpCommand(
                "Page.captureScreenshot",
                Map.of(
                    "captureBeyondViewport",
                    true,
                    "clip",
                    Map.of("x", 0, "y", 0, "width", width, "height", height, "scale", 1)))
            .get("data");
    Files.write(
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
        Base64.getDecoder().decode(png.toString()));
  }

  /** Script errors, and breaches of the content security policy. */
  public List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(text -> !text.contains("Failed to load resource"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
