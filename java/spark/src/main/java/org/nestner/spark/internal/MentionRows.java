package org.nestner.spark.internal;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.nestner.Mention;

/** Mentions as Spark values, with the fields of the JSON Lines output. */
public final class MentionRows {
  public static final DataType TYPE =
      DataTypes.createArrayType(
          new StructType()
              .add("start", DataTypes.IntegerType, false)
              .add("end", DataTypes.IntegerType, false)
              .add("label", DataTypes.StringType, false)
              .add("text", DataTypes.StringType, false)
              .add("score", DataTypes.FloatType, false)
              .add("pass", DataTypes.IntegerType, false)
              .add("parent", DataTypes.IntegerType, true),
          false);

  private MentionRows() {}

  static Row[] of(List<Mention> mentions, IntUnaryOperator offset) {
    IdentityHashMap<Mention, Integer> indices = new IdentityHashMap<>();
    Row[] rows = new Row[mentions.size()];
    for (Mention mention : mentions) {
      rows[indices.size()] =
          RowFactory.create(
              offset.applyAsInt(mention.start()),
              offset.applyAsInt(mention.end()),
              mention.label(),
              mention.text(),
              mention.score(),
              mention.pass(),
              mention.parent().map(indices::get).orElse(null));
      indices.put(mention, indices.size());
    }
    return rows;
  }
}
