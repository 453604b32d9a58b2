package org.nestner.corpus.internal.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.corpus.Annotation;
import org.nestner.corpus.Document;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** Measures the page as a real browser lays it out. */
class HtmlPageTest {
  /** Six levels, two labels on one range, a pair that crosses, and a line break in a mention. */
  private static final Document DEEP =
      document(
          "The chair of the Friends of the University of New South Wales Library Fund saw Bank of"
              + " England Road, antiIL2 and New\n"
              + "York.",
          "The chair of the Friends of the University of New South Wales Library Fund=PERSON",
          "Friends of the University of New South Wales Library Fund=ORGANISATION",
          "University of New South Wales Library=FACILITY",
          "University of New South Wales=ORGANISATION",
          "New South Wales=STATE",
          "Wales=COUNTRY",
          "Bank of England=ORGANISATION",
          "England Road=FACILITY",
          "England=COUNTRY",
          "England=TEAM",
          "IL2=protein",
          "New\nYork=CITY");

  /** For each mention, the visible characters whose middle lies above a piece of its bar. */
  private static final String ABOVE_BARS =
      """
      const above = [];
      const walker = document.createTreeWalker(document.querySelector('article p'), NodeFilter.SHOW_TEXT);
      for (let node; (node = walker.nextNode()); ) {
        for (let at = 0; at < node.length; at++) {
          const range = new Range();
          range.setStart(node, at);
          range.setEnd(node, at + 1);
          const letter = range.getBoundingClientRect(), x = letter.left + letter.width / 2;
          for (const bar of document.querySelectorAll('i')) {
            const box = bar.getBoundingClientRect(), top = bar.parentNode.getBoundingClientRect().top;
            if (node.data[at].trim() && x > box.left && x < box.right && letter.bottom > top + 5 && letter.bottom <= box.top + 1)
              above[bar.dataset.mention] = (above[bar.dataset.mention] ?? '') + node.data[at];
          }
        }
      }
      return above;
      """;

  private static final String FLAWS =
      """
      const bars = [...document.querySelectorAll('i')], flaws = [];
      const page = document.querySelector('article').getBoundingClientRect();
      for (const bar of bars) {
        const a = bar.getBoundingClientRect();
        if (bar.scrollWidth > bar.clientWidth + 1 && bar.dataset.label) flaws.push('label cut off: ' + bar.outerHTML);
        if (a.right > page.right + 1 || a.left < page.left - 1) flaws.push('off the page: ' + bar.outerHTML);
        for (const other of bars) {
          const b = other.getBoundingClientRect();
          if (other !== bar && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom)
            flaws.push('overlap: ' + bar.outerHTML);
        }
        const startsLine = !bars.some(other => other.dataset.mention === bar.dataset.mention
            && bars.indexOf(other) < bars.indexOf(bar) && Math.abs(other.getBoundingClientRect().top - a.top) < 1);
        if (startsLine !== (getComputedStyle(bar, '::before').content !== 'none')) flaws.push('not named once a line: ' + bar.outerHTML);
      }
      return flaws;
      """;

  private static ChromeDriver browser;

  @TempDir Path folder;

  /** Mentions are given as "text=label". The n-th is found in pass n with a score of 1/n. */
  private static Document document(String text, String... mentions) {
    List<Annotation> marks = new ArrayList<>();
    for (String mention : mentions) {
      String[] parts = mention.split("=", 2);
      int start = text.indexOf(parts[0]);
      marks.add(
          new Annotation(
              start,
              start + parts[0].length(),
              parts[1],
              1f / (marks.size() + 1),
              marks.size() + 1,
              null,
              null,
              null,
              List.of()));
    }
    return Document.ofText(text).withId(text).withAnnotations(marks);
  }

  @BeforeEach
  void start() {
    if (browser == null) {
      browser = Browser.start();
    }
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  private void open(Document document, int width) throws IOException {
    Path page = folder.resolve("page.html");
    try (Writer out = Files.newBufferedWriter(page)) {
      HtmlWriter writer = new HtmlWriter(out);
      writer.write(document);
      writer.finish();
    }
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 1600, "deviceScaleFactor", 1, "mobile", false));
    browser.get(page.toUri().toString());
    browser.executeAsyncScript(
        "requestAnimationFrame(() => requestAnimationFrame(() =>"
            + " requestAnimationFrame(arguments[0])))");
  }

  private static List<String> visibleTexts(Document document) {
    return document.annotations().stream()
        .map(each -> document.text(each).replaceAll("\\s", ""))
        .toList();
  }

  private static WebElement bar(String label) {
    return browser.findElement(By.cssSelector("i[data-label=" + label + "]"));
  }

  @ParameterizedTest
  @ValueSource(ints = {390, 560, 1200})
  void eachBarLiesUnderExactlyItsWordsAndIsNamedOnEveryLine(int width) throws IOException {
    open(DEEP, width);

    assertThat(browser.executeScript(ABOVE_BARS)).isEqualTo(visibleTexts(DEEP));
    assertThat(browser.executeScript(FLAWS)).isEqualTo(List.of());
    assertThat(browser.findElement(By.cssSelector("article p")).getDomProperty("textContent"))
        .isEqualTo(DEEP.text());
  }

  @Test
  void rightToLeftMentionKeepsItsOrderInALeftToRightLine() throws IOException {
    String name = "אוניברסיטת בן גוריון בנגב";
    open(document("At " + name + " today", name + "=ORG"), 1200);

    List<Integer> lefts =
        browser.findElements(By.tagName("i")).stream()
            .map(piece -> piece.getRect().getX())
            .toList();

    assertThat(lefts).hasSizeGreaterThan(1).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void pointerOrKeyboardShowsTheScoreAndThePassAndLightsTheWords() throws IOException {
    open(DEEP, 560);
    WebElement tip = browser.findElement(By.id("tip"));

    new Actions(browser).moveToElement(bar("STATE")).perform();

    assertThat(tip.getText()).isEqualTo("STATE · score 0.20 · pass 5\nNew South Wales");
    assertThat(
            browser.findElements(By.cssSelector("span.lit")).stream()
                .map(words -> words.getDomProperty("textContent"))
                .collect(Collectors.joining()))
        .isEqualTo("New South Wales");
    assertThat(
            browser.executeScript(
                "return getComputedStyle(arguments[0], '::after').content", bar("STATE")))
        .isEqualTo("\"5\"");

    bar("STATE").sendKeys(Keys.TAB);

    assertThat(tip.getText()).startsWith("COUNTRY · score 0.17 · pass 6");
  }

  @Test
  void legendIsOnTopCountsEachLabelAndFadesTheOthers() throws IOException {
    open(DEEP, 1200);
    List<WebElement> legend = browser.findElements(By.cssSelector("nav button"));

    assertThat(legend)
        .extracting(WebElement::getText)
        .containsExactly(
            "CITY 1",
            "COUNTRY 2",
            "FACILITY 2",
            "ORGANISATION 3",
            "PERSON 1",
            "STATE 1",
            "TEAM 1",
            "protein 1");
    assertThat(legend.get(0).getRect().getY()).isLessThan(bar("COUNTRY").getRect().getY());
    assertThat(legend.stream().map(button -> button.getCssValue("background-color")))
        .doesNotHaveDuplicates();

    legend.get(0).click();

    assertThat(List.of(bar("CITY").getCssValue("opacity"), bar("STATE").getCssValue("opacity")))
        .containsExactly("1", "0.22");
  }

  @Test
  void usersTextStaysTextAndThePageFetchesNothing() throws IOException {
    String markup =
        "</p><script>document.title='x'</script><img src=x onerror=\"document.title='x'\"> &amp;"
            + " <!--";
    String label = "\"><img src='x'>";
    open(document(markup + "\033\u202E", "<script>=" + label), 1200);

    assertThat(browser.getTitle()).isEqualTo("Mentions");
    assertThat(browser.findElements(By.cssSelector("img, article script, [src], link"))).isEmpty();
    assertThat(browser.findElement(By.cssSelector("article p")).getDomProperty("textContent"))
        .isEqualTo(markup + "\uFFFD\uFFFD");
    assertThat(browser.findElement(By.cssSelector("i.first")).getDomAttribute("data-label"))
        .isEqualTo(label);
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
  }
}
