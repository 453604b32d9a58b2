package org.nestner.corpus.internal.read;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.training.TrainingService;

/**
 * What the user says about files that do not speak for themselves. Whatever is null or empty is
 * found out from each file.
 *
 * @param trustOffsets whether offsets hold even where a mention quotes other text
 * @param tokenColumn counted from 1
 * @param tagColumns counted from 1
 * @param allGeniaClasses whether GENIA terms keep their own classes, rather than the usual five
 */
public record ReadOptions(
    @Nullable InputFormat format,
    @Nullable Charset encoding,
    OffsetUnit offsets,
    boolean trustOffsets,
    @Nullable Integer tokenColumn,
    List<Integer> tagColumns,
    boolean allGeniaClasses,
    boolean skipBadLines)
    implements TrainingService.CorpusOptions {

  public static final ReadOptions DEFAULTS = defaults(false);

  public static ReadOptions defaults(boolean skipBadLines) {
    return new ReadOptions(
        null, null, OffsetUnit.CODE_POINTS, false, null, List.of(), false, skipBadLines);
  }

  public ReadOptions withFormat(@Nullable InputFormat other) {
    return new ReadOptions(
        other,
        encoding,
        offsets,
        trustOffsets,
        tokenColumn,
        tagColumns,
        allGeniaClasses,
        skipBadLines);
  }
}
