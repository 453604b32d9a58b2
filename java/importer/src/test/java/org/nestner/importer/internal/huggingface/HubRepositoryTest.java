package org.nestner.importer.internal.huggingface;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nestner.ModelException;

class HubRepositoryTest {
  @TempDir Path folder;
  private Path served;
  private MockHub hub;
  private String revision = "main";
  private final Map<String, String> environment = new HashMap<>();
  private final ByteArrayOutputStream progress = new ByteArrayOutputStream();

  @BeforeEach
  void start() throws IOException {
    served = Imports.copy("hf-bert", folder);
    hub = new MockHub(served);
    environment.put("HF_ENDPOINT", hub.endpoint());
    environment.put("HF_HOME", folder.resolve("home").toString());
    environment.put("HF_HUB_DOWNLOAD_TIMEOUT", "3");
  }

  @AfterEach
  void stop() {
    hub.close();
  }

  @Test
  void modelIsDownloadedOnceIntoTheSharedCache() throws IOException {
    Files.delete(served.resolve("tokenizer.json"));
    importTo("first");
    hub.requests.clear();

    assertThat(importTo("second").resolve("model.safetensors"))
        .hasSameBinaryContentAs(
            Imports.classifier(served, folder.resolve("local")).resolve("model.safetensors"));
    assertThat(hub.requests).containsExactly("HEAD config.json null");
    assertThat(cache().resolve("refs/main")).hasContent(hub.commit);
    assertThat(cache().resolve("snapshots/" + hub.commit + "/vocab.txt")).exists();
  }

  @Test
  void newCommitIsDownloadedAfresh() throws IOException {
    importTo("first");
    hub.commit = "b".repeat(40);
    Imports.edit(
        served.resolve("config.json"), json -> json.withObject("id2label").put("8", "I-TIME"));

    assertThat(importTo("second").resolve("config.json")).content(UTF_8).contains("I-TIME");
  }

  @Test
  void newCommitDownloadsOnlyWhatChanged() throws IOException {
    importTo("first");
    hub.commit = "b".repeat(40);
    Imports.edit(served.resolve("config.json"), json -> json.put("note", "changed"));
    hub.requests.clear();

    importTo("second");

    assertThat(hub.requests)
        .filteredOn(request -> request.startsWith("GET"))
        .containsExactly("GET config.json null");
    assertThat(Files.readSymbolicLink(weights()))
        .hasToString("../../blobs/" + MockHub.sha256(served.resolve("model.safetensors")));
  }

  @Test
  void blobThatWasClearedAwayIsDownloadedAgain() throws IOException {
    importTo("first");
    Files.delete(weights().toRealPath());

    importTo("second");

    assertThat(weights()).hasSameBinaryContentAs(served.resolve("model.safetensors"));
  }

  @Test
  void rateLimitIsWaitedForUpToItsWindow() {
    hub.rateLimit = "\"resolvers\";r=0;t=1";
    hub.hiccups.add(429);
    assertThat(repository().find("config.json")).isPresent();
    assertThat(progress.toString(UTF_8)).contains("asks to wait 2 s");

    revision = "other";
    hub.rateLimit = "\"resolvers\";r=0;t=3600";
    hub.hiccups.add(429);
    assertRefused("HTTP status 429");
  }

  @ParameterizedTest
  @CsvSource({"401, RepoNotFound", "403, GatedRepo", "404, RepoNotFound", "404, ''"})
  void refusedModelComesFromTheCache(int status, String code) {
    importTo("first");
    hub.forcedStatus = status;
    hub.errorCode = code;

    assertThat(importTo("second")).isNotEmptyDirectory();
    revision = hub.commit;
    HubRepository pinned = repository();
    assertThat(pinned.find("never-asked-for.json")).isEmpty();
    assertThat(pinned.find("model.safetensors")).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "UNRELATED, x, /home/ada/.cache/huggingface/hub",
    "HF_HOME, ~, /home/ada/hub",
    "HF_HOME, $SCRATCH/hf, /big/hf/hub",
    "HF_HUB_CACHE, ${SCRATCH}2/$UNSET/~, /big2/$UNSET/~",
    "XDG_CACHE_HOME, ~/c, /home/ada/c/huggingface/hub"
  })
  void cacheIsWherePythonLooks(String variable, String value, String cache) {
    Map<String, String> variables =
        Map.of(
            variable,
            value,
            "HOME",
            "/home/ada",
            "SCRATCH",
            "/big",
            "HF_HUB_DISABLE_IMPLICIT_TOKEN",
            "1");
    assertThat(HubSettings.of(variables).cache()).isEqualTo(Path.of(cache));
  }

  @Test
  void offlineUsesOnlyTheCache() {
    environment.put("HF_HUB_OFFLINE", "1");
    assertRefused("HF_HUB_OFFLINE is set");
    assertThat(hub.requests).isEmpty();

    environment.remove("HF_HUB_OFFLINE");
    importTo("online");
    hub.requests.clear();
    environment.put("HF_HUB_OFFLINE", "TRUE");

    assertThat(importTo("offline")).isNotEmptyDirectory();
    assertThat(hub.requests).isEmpty();
  }

  @Test
  void failingHubFallsBackOnTheCache() {
    hub.forcedStatus = 503;
    assertRefused("HTTP status 503");

    hub.forcedStatus = 0;
    importTo("first");
    hub.forcedStatus = 503;

    assertThat(importTo("second")).isNotEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"404, has no such model", "401, HF_TOKEN", "403, HF_TOKEN", "302, lead nowhere"})
  void refusalIsExplained(int status, String message) {
    hub.forcedStatus = status;
    assertRefused(message);
  }

  @Test
  void commitThatIsNotAHashNamesNoFolder() {
    hub.commit = "../elsewhere";
    assertRefused("does not name the model's commit");
    assertThat(folder.resolve("home")).doesNotExist();
  }

  @Test
  void damagedDownloadIsNotCached() {
    hub.inTransit = bytes -> new byte[bytes.length];
    assertRefused("checksum");
    hub.inTransit = bytes -> Arrays.copyOf(bytes, 100);
    assertRefused("downloading model.safetensors");
    assertThat(cache().resolve("snapshots/" + hub.commit).toFile().list())
        .containsOnly("config.json", "tokenizer_config.json", "tokenizer.json");

    hub.inTransit = UnaryOperator.identity();
    assertThat(importTo("whole")).isNotEmptyDirectory();
  }

  @Test
  void busyHubIsAskedAgain() {
    hub.hiccups.addAll(List.of(429, 503, 0, 500, 0, 502));
    assertThat(importTo("model")).isNotEmptyDirectory();
    assertThat(hub.requests)
        .startsWith(
            "HEAD config.json null",
            "HEAD config.json null",
            "HEAD config.json null",
            "HEAD config.json null",
            "HEAD config.json null",
            "GET config.json null",
            "HEAD config.json null",
            "GET config.json null");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void brokenDownloadGoesOnWhereItStopped(boolean honoursRanges) {
    hub.honoursRanges = honoursRanges;
    hub.inTransit = bytes -> Arrays.copyOf(bytes, 100);
    assertRefused("downloading model.safetensors");
    hub.inTransit = UnaryOperator.identity();
    assertThat(repository().find("model.safetensors").orElseThrow())
        .hasSameBinaryContentAs(served.resolve("model.safetensors"));
    assertThat(hub.ranges)
        .isEqualTo(
            IntStream.rangeClosed(1, honoursRanges ? 6 : 0)
                .mapToObj(i -> "bytes=" + 100 * i + "-")
                .toList());
    assertThat(cache().resolve("blobs")).isDirectoryNotContaining("glob:**.incomplete");
  }

  @Test
  void bareNotFoundIsNotRemembered() {
    hub.hiccups.addAll(List.of(0, 404));
    assertThat(repository().find("config.json")).isEmpty();
    assertThat(repository().find("config.json")).isPresent();
  }

  @Test
  void tokenFileIsRead() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("home")).resolve("token"), "from-file\r\n");
    repository().find("config.json");
    assertThat(hub.requests).isNotEmpty().allMatch(request -> request.endsWith("Bearer from-file"));
  }

  @Test
  void transformersOfflineCountsToo() {
    environment.put("TRANSFORMERS_OFFLINE", "1");
    assertRefused("TRANSFORMERS_OFFLINE is set");
    assertThat(hub.requests).isEmpty();
  }

  @Test
  void revisionIsAskedForAndRemembered() {
    revision = "refs/pr/7";
    importTo("model");
    assertThat(hub.paths).first().isEqualTo("/owner/model/resolve/refs%2Fpr%2F7/config.json");
    assertThat(cache().resolve("refs/refs/pr/7")).hasContent(hub.commit);
    hub.requests.clear();
    revision = hub.commit;
    importTo("pinned");
    assertThat(hub.requests).isEmpty();
    revision = "../other";
    assertRefused("is not the name of a branch");
  }

  @ParameterizedTest
  @CsvSource({"401, GatedRepo, Accept its terms", "404, RevisionNotFound, no revision main"})
  void errorCodeIsExplained(int status, String code, String message) {
    hub.forcedStatus = status;
    hub.errorCode = code;
    assertRefused(message);
  }

  @Test
  void tokenGoesToTheHubAlone() {
    environment.put("HF_TOKEN", "made-up");
    importTo("model");

    assertThat(hub.requests)
        .endsWith("GET model.safetensors Bearer made-up", "GET model.safetensors null");
  }

  @Test
  void unsupportedModelIsRefusedBeforeItsWeightsAreFetched() throws IOException {
    Imports.edit(served.resolve("config.json"), json -> json.put("model_type", "t5"));

    assertRefused("\"t5\"");
    assertThat(hub.requests).allMatch(request -> request.contains(" config.json"));
  }

  @Test
  void largeDownloadDrawsABar() throws IOException {
    Files.write(served.resolve("large.bin"), new byte[3 << 20]);

    assertThat(repository().find("large.bin").orElseThrow()).hasSize(3 << 20);
    assertThat(progress.toString(UTF_8)).contains("large.bin", "100%");
  }

  @ParameterizedTest
  @ValueSource(strings = {"./absent", "a/b/c", "a/..", "a--b", "two words", ""})
  void pathThatIsNoIdIsNeverLookedUp(String source) {
    assertThat(HubRepository.isId(source)).isFalse();
  }

  private HubRepository repository() {
    return new HubRepository(
        MockHub.ID,
        revision,
        HubSettings.of(environment).withFirstPause(Duration.ofMillis(1)),
        new PrintStream(progress, true, UTF_8));
  }

  private Path importTo(String name) {
    return Imports.classifier(repository(), folder.resolve(name));
  }

  private Path weights() {
    return cache().resolve("snapshots/" + hub.commit + "/model.safetensors");
  }

  private Path cache() {
    return folder.resolve("home/hub/models--owner--model");
  }

  private void assertRefused(String message) {
    assertThatThrownBy(() -> importTo("refused"))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(message);
    assertThat(folder.resolve("refused")).doesNotExist();
  }
}
