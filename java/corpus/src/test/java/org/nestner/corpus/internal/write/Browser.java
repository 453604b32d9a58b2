package org.nestner.corpus.internal.write;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.util.Optional;
import java.util.regex.Pattern;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Starts the Chromium that is on the PATH. Nothing is downloaded. */
final class Browser {
  private Browser() {}

  /** Skips the test if there is no browser. */
  static ChromeDriver start() {
    Optional<File> browser = find("chromium").or(() -> find("google-chrome"));
    Optional<File> driver = find("chromedriver");
    assumeTrue(
        browser.isPresent() && driver.isPresent(),
        "chromium and chromedriver are not on the PATH; .ci/browser installs them");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser.orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    // Chromium refuses to run as root with its sandbox.
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
        options);
  }

  private static Optional<File> find(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
