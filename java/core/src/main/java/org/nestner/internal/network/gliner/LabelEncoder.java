package org.nestner.internal.network.gliner;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;
import org.nestner.internal.network.WordBatch;
import org.nestner.internal.network.transformer.PieceBatch;
import org.nestner.internal.tokenizer.Piece;

/** A bi-encoder's labels. They do not depend on the text, so each is computed once. */
final class LabelEncoder {
  private static final int MOST_CACHED = 4096;

  private final ProjectedEncoder encoder;
  private final Scorer scorer;
  private final Map<String, Matrix> cache = new ConcurrentHashMap<>();

  LabelEncoder(ProjectedEncoder encoder, Scorer scorer) {
    this.encoder = encoder;
    this.scorer = scorer;
  }

  /** The labels as the scorer takes them: all of them for each window. */
  Tensor prepared(Workspace workspace, List<String> labels, int windows) {
    if (cache.size() > MOST_CACHED) {
      cache.clear();
    }
    List<Matrix> rows = new ArrayList<>();
    labels.forEach(label -> rows.add(cache.computeIfAbsent(label, own -> compute(workspace, own))));
    int[] repeated = new int[windows * labels.size()];
    Arrays.setAll(repeated, row -> row % labels.size());
    try (Tensor once = workspace.upload(Matrix.stack(rows))) {
      return workspace.gather(List.of(Lookup.of(once, RowLists.single(repeated))));
    }
  }

  private Matrix compute(Workspace workspace, String label) {
    int[] ids =
        encoder.layout().tokenizer().pieces(label).stream()
            .limit(encoder.room())
            .mapToInt(Piece::id)
            .toArray();
    PieceBatch pieces = encoder.layout().lay(WordBatch.of(List.of(List.of(label))), unused -> ids);
    int count = pieces.windows().rows();
    RowLists mean = new RowLists(new int[] {0, count}, RowLists.all(count).indices(), true);
    try (Tensor states = encoder.states(workspace, pieces);
        Tensor vector = workspace.gather(List.of(Lookup.of(states, mean)));
        Tensor row = scorer.prepareLabels(workspace, vector)) {
      return workspace.download(row);
    }
  }
}
