package org.nestner.spark.internal;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;

/** Mentions as Spark values, with the fields of the JSON Lines output. */
final class MentionRows {
  private static final StructType MENTION =
      new StructType()
          .add("start", DataTypes.IntegerType, false)
          .add("end", DataTypes.IntegerType, false)
          .add("label", DataTypes.StringType, false)
          .add("text", DataTypes.StringType, false)
          .add("score", DataTypes.FloatType, false)
          .add("pass", DataTypes.IntegerType, false)
          .add("parent", DataTypes.IntegerType, true);

  private MentionRows() {}

  static DataType type(boolean withRules) {
    return DataTypes.createArrayType(
        withRules ? MENTION.add("rule", DataTypes.StringType, true) : MENTION, false);
  }

  static Row[] of(List<Mention> mentions, IntUnaryOperator offset, boolean withRules) {
    IdentityHashMap<Mention, Integer> indices = new IdentityHashMap<>();
    Row[] rows = new Row[mentions.size()];
    for (Mention mention : mentions) {
      @Nullable Object[] values = {
        offset.applyAsInt(mention.start()),
        offset.applyAsInt(mention.end()),
        mention.label(),
        mention.text(),
        mention.score(),
        mention.pass(),
        mention.parent().map(indices::get).orElse(null),
        mention.rule().orElse(null)
      };
      rows[indices.size()] =
          RowFactory.create(Arrays.copyOf(values, MENTION.size() + (withRules ? 1 : 0)));
      indices.put(mention, indices.size());
    }
    return rows;
  }
}
