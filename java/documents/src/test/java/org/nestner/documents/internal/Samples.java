package org.nestner.documents.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.nestner.Source;
import org.nestner.documents.internal.format.FileFormat;
import org.nestner.redact.Mapping;
import org.nestner.redact.Redactor;

/** Rewrites files in memory, with the patterns and a few known people in place of the models. */
final class Samples {
  private static final Pattern PEOPLE =
      Pattern.compile("Ann Lee|Lee, Ann|Bo Ek|José Müller|Seán O'Malley|Al \"Ace\" Roy");

  static final Redactor REDACTOR =
      Redactor.builder().noDefaultModels().threads(1).source(new People()).build();

  private static final class People implements Source {
    @Override
    public String name() {
      return "people";
    }

    @Override
    public List<String> labels() {
      return List.of("PERSON");
    }

    @Override
    public List<Match> find(Text text) {
      return PEOPLE
          .matcher(text.original())
          .results()
          .map(found -> new Match(found.start(), found.end(), "PERSON", 1))
          .toList();
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Output(byte[] bytes, List<String> warnings) {
    String text() {
      return new String(bytes, UTF_8);
    }
  }

  private Samples() {}

  static Output rewrite(Rewriting rewriting, FileFormat format, byte[] file, boolean skips) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (FileRewriter rewriter =
        new FileRewriter(rewriting, new FileRewriter.Settings(format, null, skips))) {
      rewriter.rewrite(Path.of("-"), new ByteArrayInputStream(file), out);
      return new Output(out.toByteArray(), rewriter.warnings());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Output redact(FileFormat format, byte[] file) {
    return rewrite(Rewriting.redacting(REDACTOR, null), format, file, false);
  }

  static String redact(FileFormat format, String file) {
    return redact(format, file.getBytes(UTF_8)).text();
  }

  static String redact(FileFormat format, String file, Mapping mapping) {
    return rewrite(Rewriting.redacting(REDACTOR, mapping), format, file.getBytes(UTF_8), false)
        .text();
  }

  static String restore(FileFormat format, String file, Mapping mapping) {
    return rewrite(Rewriting.restoring(mapping), format, file.getBytes(UTF_8), false).text();
  }
}
