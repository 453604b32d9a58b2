package org.nestner.spark;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.nestner.internal.Names;
import org.nestner.redact.Hiding;
import org.nestner.spark.internal.RedactionTask;
import org.nestner.spark.internal.RedactorSettings;

/**
 * Hides the personal data in columns of strings, in their place.
 *
 * <pre>{@code
 * Dataset<Row> safe = new ColumnRedactor().setInputCols(List.of("name", "notes")).transform(tickets);
 * }</pre>
 *
 * <p>The columns of a row are one record for a {@link org.nestner.redact.Redactor}: their names
 * count as context, and what is hidden in one is hidden in all. Null gives null, and a row that
 * cannot be read fails its task. It can be saved in a pipeline.
 */
public final class ColumnRedactor extends Transformer implements DefaultParamsWritable {
  private static final long serialVersionUID = 1L;

  private final String uid;

  /** Creates one that replaces all personal data in the column {@code text} by its labels. */
  public ColumnRedactor() {
    this(Identifiable.randomUID("columnRedactor"));
  }

  /** Creates one with a given identifier, as Spark does to copy or load it. */
  public ColumnRedactor(String uid) {
    this.uid = uid;
  }

  /** The reader that Spark uses to load a saved one. */
  public static MLReader<ColumnRedactor> read() {
    return new DefaultParamsReader<>();
  }

  /** Names the columns to redact. */
  public ColumnRedactor setInputCols(List<String> names) {
    return with(inputCols(), names);
  }

  /** See {@link org.nestner.redact.Redactor.Builder#labels}. */
  public ColumnRedactor setLabels(List<String> labels) {
    return with(labels(), labels);
  }

  /** See {@link org.nestner.redact.Redactor.Builder#allow}. */
  public ColumnRedactor setAllowed(List<String> phrases) {
    return with(allowed(), phrases);
  }

  /** Adds bundled models, or folders that every executor sees. "none" drops the default ones. */
  public ColumnRedactor setModels(List<String> namesOrFolders) {
    return with(models(), namesOrFolders);
  }

  /** Names files of {@linkplain org.nestner.corpus.Rules rules} that every executor sees. */
  public ColumnRedactor setRuleFiles(List<String> files) {
    return with(ruleFiles(), files);
  }

  /** Chooses the way of hiding. Numbers count within a row, and only a key links rows. */
  public ColumnRedactor setHiding(Hiding way) {
    set(hiding(), Names.of(way));
    return this;
  }

  /**
   * Names a file that every executor sees, with the secret for hashes and surrogates. The secret
   * itself is thus in no query plan, log or saved pipeline.
   */
  public ColumnRedactor setKeyFile(String file) {
    set(keyFile(), requireNonNull(file, "file"));
    return this;
  }

  /** Registers a SQL function of one string with the present settings. It is slower. */
  public void register(SparkSession spark, String functionName) {
    RedactionTask task = new RedactionTask(settings());
    spark.udf().register(functionName, (UDF1<String, String>) task::redact, DataTypes.StringType);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    StructType schema = transformSchema(dataset.schema());
    Map<Integer, String> columns = new TreeMap<>();
    columns().forEach(name -> columns.put(schema.fieldIndex(name), name));
    RedactionTask task = new RedactionTask(settings());
    return dataset
        .toDF()
        .mapPartitions(
            (MapPartitionsFunction<Row, Row>) rows -> task.redact(rows, columns),
            Encoders.row(schema));
  }

  @Override
  public StructType transformSchema(StructType schema) {
    if (columns().isEmpty()) {
      throw new IllegalArgumentException("With no columns, nothing would be hidden.");
    }
    for (String name : columns()) {
      DataType type = schema.apply(name).dataType();
      if (!(type instanceof StringType)) {
        throw new IllegalArgumentException(
            "Column %s must hold strings, but holds %s. Cast it, or use to_json."
                .formatted(name, type.simpleString()));
      }
      if (Collections.frequency(List.of(schema.fieldNames()), name) > 1) {
        throw new IllegalArgumentException("Two columns are called " + name + ". Rename one.");
      }
    }
    RedactorSettings unused = settings();
    return schema;
  }

  @Override
  public ColumnRedactor copy(ParamMap extra) {
    return defaultCopy(extra);
  }

  @Override
  public String uid() {
    return uid;
  }

  /** The parameter behind {@link #setInputCols}. */
  public StringArrayParam inputCols() {
    return new StringArrayParam(this, "inputCols", "the columns of strings to redact");
  }

  /** The parameter behind {@link #setLabels}. */
  public StringArrayParam labels() {
    return new StringArrayParam(
        this, "labels", "the labels to hide, or none for all personal data");
  }

  /** The parameter behind {@link #setAllowed}. */
  public StringArrayParam allowed() {
    return new StringArrayParam(this, "allowed", "phrases that stay readable");
  }

  /** The parameter behind {@link #setModels}. */
  public StringArrayParam models() {
    return new StringArrayParam(this, "models", "further models");
  }

  /** The parameter behind {@link #setRuleFiles}. */
  public StringArrayParam ruleFiles() {
    return new StringArrayParam(this, "ruleFiles", "files of phrases and regular expressions");
  }

  /** The parameter behind {@link #setHiding}. */
  public Param<String> hiding() {
    return new Param<>(uid, "hiding", "placeholder, numbered, mask, hash or surrogate");
  }

  /** The parameter behind {@link #setKeyFile}. */
  public Param<String> keyFile() {
    return new Param<>(uid, "keyFile", "a file with the secret for hashes and surrogates");
  }

  private List<String> columns() {
    return isDefined(inputCols()) ? values(inputCols()) : List.of("text");
  }

  private RedactorSettings settings() {
    Hiding way = isDefined(hiding()) ? Names.parse(Hiding.class, getOrDefault(hiding())) : null;
    String key = isDefined(keyFile()) ? getOrDefault(keyFile()) : null;
    // Each executor would invent a key of its own.
    if (key == null && (way == Hiding.HASH || way == Hiding.SURROGATE)) {
      throw new IllegalArgumentException("Hashes and surrogates need a key, so call setKeyFile.");
    }
    return new RedactorSettings(
        values(models()), values(ruleFiles()), values(labels()), values(allowed()), way, key);
  }

  private List<String> values(StringArrayParam param) {
    return isDefined(param) ? List.of(getOrDefault(param)) : List.of();
  }

  private ColumnRedactor with(StringArrayParam param, List<String> values) {
    set(param, List.copyOf(values).toArray(String[]::new));
    return this;
  }
}
