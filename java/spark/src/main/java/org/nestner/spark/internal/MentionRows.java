package org.nestner.spark.internal;

import java.util.IdentityHashMap;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.nestner.Mention;

/** Mentions as Spark values, with the fields of the JSON Lines output. */
public final class MentionRows {
  private static final StructType MENTION =
      new StructType()
          .add("start", DataTypes.IntegerType, false)
          .add("end", DataTypes.IntegerType, false)
          .add("label", DataTypes.StringType, false)
          .add("text", DataTypes.StringType, false)
          .add("score", DataTypes.FloatType, false)
          .add("pass", DataTypes.IntegerType, false)
          .add("parent", DataTypes.IntegerType, true)
          .add("rule", DataTypes.StringType, true)
          .add("source", DataTypes.StringType, false)
          .add("entity", DataTypes.IntegerType, false);

  /** The type of the mentions of one cell. */
  public static final DataType TYPE = DataTypes.createArrayType(MENTION, false);

  private MentionRows() {}

  static Row[] of(List<Mention> mentions) {
    IdentityHashMap<Mention, Integer> indices = new IdentityHashMap<>();
    Row[] rows = new Row[mentions.size()];
    for (Mention mention : mentions) {
      @Nullable Object[] values = {
        mention.start(),
        mention.end(),
        mention.label(),
        mention.text(),
        mention.score(),
        mention.pass(),
        mention.parent().map(indices::get).orElse(null),
        mention.rule().orElse(null),
        mention.source(),
        mention.entity()
      };
      rows[indices.size()] = RowFactory.create(values);
      indices.put(mention, indices.size());
    }
    return rows;
  }
}
