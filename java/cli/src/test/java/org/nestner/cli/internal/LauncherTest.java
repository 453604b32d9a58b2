package org.nestner.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.nestner.testing.TestFiles;

/** What the launchers of macOS and Windows rely on. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
  @TempDir Path folder;

  @Test
  void archiveIsFoundThroughLinksWithTheReadlinkOfMacOs11() throws Exception {
    script("tools/readlink", "[ $# = 1 ] && exec /bin/readlink \"$1\"");
    script("jdk/bin/java", "echo \"$@\"");
    Path bin = Files.createDirectories(folder.resolve("the archive/bin"));
    Files.copy(TestFiles.root().resolve("java/cli/src/main/sh/nestner"), bin.resolve("nestner"));
    Files.createSymbolicLink(folder.resolve("tools/near"), Path.of("../the archive/bin/nestner"));
    Files.createSymbolicLink(folder.resolve("far"), folder.resolve("tools/near"));

    assertThat(shell("JAVA_HOME=$PWD/jdk PATH=$PWD/tools:$PATH bash far info"))
        .contains("-cp " + folder.toRealPath() + "/the archive/lib/* ");
  }

  @Test
  void javaTellsATerminalFromAPipeWhenAsked() throws Exception {
    assumeTrue(Files.exists(Path.of("/usr/bin/script")), "a terminal is made with script");
    script(
        "probe",
        "%s/bin/java -Dnestner.askConsole=true -cp '%s' '%s'"
            .formatted(
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Probe.class.getName()));

    assertThat(shell("script -qec ./probe /dev/null")).contains("true true");
    assertThat(shell("script -qec './probe | cat' /dev/null")).contains("false false");
  }

  static final class Probe {
    public static void main(String[] args) {
      Streams streams = Streams.ofProcess();
      System.out.println(streams.outIsTerminal() + " " + streams.errIsTerminal());
    }

    private Probe() {}
  }

  private void script(String name, String line) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, "#!/bin/sh\n" + line + "\n").toFile().setExecutable(true))
        .isTrue();
  }

  private String shell(String command) throws IOException {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
    shell.environment().remove("NESTNER_CLASSPATH");
    return new String(
        shell.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }
}
