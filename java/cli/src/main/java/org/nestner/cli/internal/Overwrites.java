package org.nestner.cli.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.nestner.NestnerException;
import org.nestner.corpus.CorpusReader;
import org.nestner.corpus.InputFormat;
import org.nestner.corpus.ReadOptions;
import org.nestner.internal.json.Json;
import org.nestner.io.internal.Printable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Keeps a command from writing over a file that it reads, under any name or through any link. */
final class Overwrites {
  private Overwrites() {}

  /**
   * Refuses the call if the file that a flag writes is one of its inputs. These are standard input,
   * the files of each {@code --model}, and every other path of the call, so a new option needs no
   * code here.
   *
   * @param output null if nothing is written to a file
   */
  static void refuse(CommandSpec command, String flag, @Nullable Path output) {
    if (output == null || !Files.isRegularFile(output)) {
      return;
    }
    ArgSpec own = command.findOption(flag);
    List<Path> inputs = new ArrayList<>(List.of(Streams.STANDARD));
    for (ArgSpec argument :
        new LinkedHashSet<>(command.commandLine().getParseResult().matchedArgs())) {
      boolean isModel =
          argument instanceof OptionSpec option && option.longestName().equals("--model");
      for (Object value : argument.equals(own) ? List.of() : values(argument)) {
        if (isModel) {
          inputs.addAll(filesOfModel(Path.of(value.toString())));
        } else if (value instanceof Path path) {
          inputs.add(path);
        }
      }
    }
    for (Path input : new LinkedHashSet<>(inputs)) {
      if (reads(input, output, ReadOptions.defaults())
          || reads(input, output, ReadOptions.defaults().format(InputFormat.TEXT))) {
        boolean isNamed = own != null && output.equals(own.getValue());
        String name = Streams.isStandard(input) ? "standard input" : "the input " + input;
        throw new ParameterException(
            command.commandLine(),
            Printable.of(
                (isNamed ? flag + " " + output : "Standard output") + " would overwrite " + name));
      }
    }
  }

  private static Collection<?> values(ArgSpec argument) {
    Object value = argument.getValue();
    return value instanceof Collection<?> all ? all : Stream.ofNullable(value).toList();
  }

  /** Other files in a model's folder, such as earlier results, may be replaced. */
  private static List<Path> filesOfModel(Path folder) {
    Path config = folder.resolve("config.json");
    List<Path> files = new ArrayList<>(List.of(config));
    try {
      Json.parse(Files.readAllBytes(config), NestnerException::new)
          .path("checksums")
          .fieldNames()
          .forEachRemaining(name -> files.add(folder.resolve(name)));
    } catch (IOException | NestnerException bundledOrBroken) {
      // Loading the model says what is wrong with it.
    }
    return files;
  }

  /**
   * As a corpus, a text brings its .ann file along; as plain text, a folder gives all its files.
   */
  private static boolean reads(Path input, Path output, ReadOptions options) {
    try (CorpusReader reader =
        CorpusReader.open(List.of(input), options, InputStream.nullInputStream())) {
      return reader.reads(output);
    } catch (IOException | NestnerException leftToTheCommand) {
      return false;
    }
  }
}
