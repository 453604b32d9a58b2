package org.nestner.corpus.internal.read;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about files that do not speak for themselves. Whatever is null or empty is
 * found out from each file.
 *
 * @param trustOffsets whether offsets hold even where a mention quotes other text
 * @param tokenColumn counted from 1
 * @param tagColumns counted from 1
 * @param allGeniaClasses whether GENIA terms keep their own classes, rather than the usual five
 * @param tagNames what tags that are numbers stand for, from 0 on
 * @param strictTags whether a run of tags that is ill-formed is left out, rather than repaired
 * @param keepPartial whether answers that mark only some mentions are read
 */
public record ReadSettings(
    @Nullable Syntax format,
    @Nullable Charset encoding,
    Offsets offsets,
    boolean trustOffsets,
    @Nullable Integer tokenColumn,
    List<Integer> tagColumns,
    boolean allGeniaClasses,
    boolean skipBadLines,
    List<String> tagNames,
    boolean strictTags,
    boolean keepPartial,
    @Nullable String textField,
    @Nullable String mentionsField) {}
