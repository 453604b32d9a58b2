package org.nestner.server.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Uses the page in the Chromium that is on the PATH. Nothing is downloaded. */
class PageTest {
  private static final String TEXT =
      "😀 Ada Lovelace joined the Bank of England. <img src=x> &amp;";

  private static ChromeDriver browser;

  @BeforeAll
  static void openPage() {
    Optional<File> program = onPath("chromium").or(() -> onPath("google-chrome"));
    Optional<File> driver = onPath("chromedriver");
    assumeTrue(
        program.isPresent() && driver.isPresent(),
        "chromium and chromedriver are not on the PATH; .ci/browser installs them");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program.orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--window-size=1280,800",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    // Chromium refuses to run as root with its sandbox.
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
            options);
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
    browser.get(Client.shared().base().toString());
    awaitResults();
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  private static Optional<File> onPath(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }

  private static void awaitResults() {
    browser.findElement(By.cssSelector("#redacted[aria-busy=false]"));
  }

  private static void paste(String text) {
    browser.executeScript(
        "const box = document.getElementById('text'); box.select(); box.focus();"
            + " document.execCommand('insertText', false, arguments[0]);",
        text);
    awaitResults();
  }

  private static String content(String selector) {
    return browser.findElement(By.cssSelector(selector)).getDomProperty("textContent");
  }

  private static WebElement press(Keys key) {
    new Actions(browser).sendKeys(key).perform();
    return browser.switchTo().activeElement();
  }

  @Test
  void showsNestedMentionsBesideTheRedactedTextAndMarkupStaysText() {
    paste(TEXT);

    assertThat(content("#mentions")).isEqualTo(TEXT);
    assertThat(content("#mentions [data-label=ORG] > [data-label=GPE]")).isEqualTo("England");
    assertThat(content("#redacted")).startsWith("😀 PERSON").endsWith("<img src=x> &amp;");
    Rectangle left = browser.findElement(By.id("mentions")).getRect();
    Rectangle right = browser.findElement(By.id("redacted")).getRect();
    assertThat(right.y).isEqualTo(left.y);
    assertThat(right.x).isGreaterThan(left.x + left.width);
  }

  @Test
  void keyboardReachesEveryMentionAndControl() {
    paste(TEXT);

    assertThat(press(Keys.TAB).getDomAttribute("data-label")).isEqualTo("PERSON");
    assertThat(press(Keys.ARROW_RIGHT).getDomAttribute("data-label")).isEqualTo("ORG");
    press(Keys.ARROW_RIGHT);
    assertThat(content("#detail")).contains("“England”: GPE", "inside “Bank of England”");
    assertThat(press(Keys.TAB).getDomAttribute("id")).isEqualTo("hiding");
    press(Keys.ARROW_DOWN);
    awaitResults();
    assertThat(content("#redacted")).startsWith("😀 PERSON joined");
    assertThat(press(Keys.TAB).getDomAttribute("id")).isEqualTo("copy");
  }

  @Test
  void crossingMentionIsDrawnInTwoParts() {
    browser.executeScript(
        "showMentions('a b c', [[0, 3, 'A'], [2, 5, 'B']].map("
            + "([start, end, label]) => ({start, end, label, score: 1, parent: null})))");

    assertThat(content("#mentions")).isEqualTo("a b c");
    assertThat(content("[data-label=A] > mark")).isEqualTo("b");
    assertThat(content("#mentions > [data-label=B]")).isEqualTo(" c");
  }

  @Test
  void refusalIsShownInPlaceOfTheOldResult() {
    paste("Анна Каренина живёт в Москве и работает в большом банке.");

    assertThat(content("#status.error")).contains("Cannot read");
    assertThat(content("#mentions")).isEmpty();
    assertThat(content("#redacted")).contains("OTHER_SCRIPT").doesNotContain("Анна");
  }

  @Test
  void contentPolicyAllowsOnlyThePagesOwnFiles() {
    assertThat(Client.shared().get("/").headers().get("Content-Security-Policy"))
        .singleElement()
        .asString()
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe", "*", "http");
    assertThatThrownBy(() -> browser.executeScript("document.body.innerHTML = '<b>'"))
        .hasMessageContaining("TrustedHTML");
  }
}
