package org.nestner.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.nestner.Recognizer;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.CorpusWriter;
import org.nestner.corpus.MistakeTable;
import org.nestner.corpus.Rules;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redactor;

/** The rules of docs/architecture.md that modules cannot state. */
class ArchitectureTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(
              place ->
                  Stream.of("test-classes", "-tests.jar", "jmh_generated")
                      .noneMatch(place::contains))
          .importPackages("org.nestner");

  private static final DescribedPredicate<JavaClass> ENTRY_POINTS =
      belongToAnyOf(
          Recognizer.class,
          CorpusReader.class,
          CorpusWriter.class,
          Mapping.class,
          MistakeTable.class,
          Redactor.class,
          Rules.class);

  /** The core's layers, lowest first. None may use a later one. */
  private static final List<List<String>> CORE =
      List.of(
          List.of("json"),
          List.of("backend", "text"),
          List.of("ejml", "model", "nesting", "tokenizer"),
          List.of("network", "pipeline"),
          List.of("engine"));

  private static String[] packagesOf(List<List<String>> layers) {
    return layers.stream()
        .flatMap(List::stream)
        .map(name -> "org.nestner.internal." + name + "..")
        .toArray(String[]::new);
  }

  /** Entry points stand above the internals, and the plain types of their packages below them. */
  @Test
  void noPackagesDependOnEachOther() {
    SliceAssignment byPackage =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            if (!type.getPackageName().startsWith("org.nestner")) {
              return SliceIdentifier.ignore();
            }
            if (type.getName().matches("org\\.nestner\\.train\\.Trainer(\\$.*)?")) {
              return SliceIdentifier.of("Trainer");
            }
            return SliceIdentifier.of(
                type.getPackageName() + (ENTRY_POINTS.test(type) ? " entry points" : ""));
          }

          @Override
          public String getDescription() {
            return "packages";
          }
        };

    assertThat(ALL)
        .extracting(JavaClass::getPackageName)
        .contains("org.nestner.bench", "org.nestner.spark", "org.nestner.train");
    slices().assignedFrom(byPackage).should().beFreeOfCycles().check(ALL);
  }

  @Test
  void coreDependsDownwards() {
    for (int above = 1; above < CORE.size(); above++) {
      noClasses()
          .that()
          .resideInAnyPackage(packagesOf(CORE.subList(0, above)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packagesOf(CORE.subList(above, CORE.size())))
          .check(ALL);
    }
  }

  @Test
  void networksKnowNoBackendAndBackendsNoNetwork() {
    String[] backends = {
      "org.nestner.internal.ejml..", "org.nestner.internal.simd..", "org.nestner.cuda.."
    };
    String[] aboveTheSeam = packagesOf(List.of(List.of("nesting", "network")));

    noClasses()
        .that()
        .resideInAnyPackage(aboveTheSeam)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(backends)
        .check(ALL);
    noClasses()
        .that()
        .resideInAnyPackage(backends)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(aboveTheSeam)
        .check(ALL);
  }

  @Test
  void commandLineReadsScoresImportsAndTrainsThroughThePublicApis() {
    String[] commands = {"org.nestner.cli..", "org.nestner.train.internal.command"};
    DescribedPredicate<JavaClass> internals =
        resideInAnyPackage(
                "org.nestner.corpus.internal..",
                "org.nestner.importer.internal..",
                "org.nestner.train.internal..")
            .and(DescribedPredicate.not(resideInAnyPackage(commands)));

    noClasses()
        .that()
        .resideInAnyPackage(commands)
        .should()
        .dependOnClassesThat(internals)
        .check(ALL);
  }

  @Test
  void tensorsAreMadeWithoutSunMiscUnsafe() {
    assertThat(ALL)
        .flatMap(JavaClass::getMethodCallsFromSelf)
        .map(call -> call.getTarget().getFullName())
        .as("Torch.of makes a tensor without JavaCPP's indexers")
        .anyMatch(name -> name.startsWith("org.bytedeco.pytorch.Tensor."))
        .noneMatch(name -> name.matches("org\\.bytedeco\\..*Tensor\\.create(Indexer)?\\(.*"));
  }

  @Test
  void noPublicSignatureNamesAnInternalType() {
    List<JavaMember> api =
        ALL.stream()
            .filter(
                type ->
                    !type.getPackageName().matches(".*\\.(internal|bench)\\b.*")
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();

    assertThat(api)
        .isNotEmpty()
        .allSatisfy(
            member ->
                assertThat(member.getAllInvolvedRawTypes())
                    .as(member.getFullName())
                    .noneMatch(type -> type.getName().matches("org\\.nestner.*\\.internal\\..*")));
  }
}
