/**
 * Reads, writes, draws and scores annotated documents.
 *
 * <pre>{@code
 * Evaluation scores = new Evaluation();
 * try (Recognizer ner = Recognizer.builder("genia").build();
 *     CorpusReader gold = CorpusReader.open(Path.of("dev.conll"))) {
 *   for (Document document : gold) {
 *     scores.add(document, document.recognizedBy(ner));
 *   }
 * }
 * System.out.println(scores.overall().f1());
 * }</pre>
 *
 * <p>This package is supported from release to release. Packages named {@code internal} are not.
 */
@NullMarked
package org.nestner.corpus;

import org.jspecify.annotations.NullMarked;
