package org.nestner.spark;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamValidators;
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
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.nestner.Backend;
import org.nestner.Options;
import org.nestner.Policy;
import org.nestner.Precision;
import org.nestner.SentenceSplitting;
import org.nestner.internal.Names;
import org.nestner.spark.internal.MentionRows;
import org.nestner.spark.internal.RecognizerSettings;
import org.nestner.spark.internal.Task;

/**
 * Adds a column of mentions to a dataset.
 *
 * <pre>{@code
 * Dataset<Row> found = new MentionFinder().setInputCol("abstract").transform(papers);
 * }</pre>
 *
 * <p>The input column holds strings, or arrays of strings that are one sentence each. The output
 * column is an array of {@code struct<start, end, label, text, score, pass, parent, rule, source,
 * entity>}. Offsets count code points or array elements from 0, ends are exclusive, and {@code
 * parent} is an index into the same array. Null gives null.
 *
 * <p>Each executor loads a model once and shares it among its tasks. It can be saved in a pipeline.
 */
public final class MentionFinder extends Transformer implements DefaultParamsWritable {
  private static final long serialVersionUID = 1L;

  private final String uid;

  /** Creates one that reads {@code text}, writes {@code mentions} and runs {@code english}. */
  public MentionFinder() {
    this(Identifiable.randomUID("mentionFinder"));
  }

  /** Creates one with a given identifier, as Spark does to copy or load it. */
  public MentionFinder(String uid) {
    this.uid = uid;
  }

  /** The reader that Spark uses to load a saved one. */
  public static MLReader<MentionFinder> read() {
    return new DefaultParamsReader<>();
  }

  /** Names the column to read. */
  public MentionFinder setInputCol(String name) {
    return with(inputCol(), name);
  }

  /** Names the column to add. */
  public MentionFinder setOutputCol(String name) {
    return with(outputCol(), name);
  }

  /** Names a bundled model, or a model folder that every executor sees at this path. */
  public MentionFinder setModel(String nameOrFolder) {
    return setModels(List.of(nameOrFolder));
  }

  /** Names one or more models, which all run. */
  public MentionFinder setModels(List<String> namesOrFolders) {
    return with(model(), moreModels(), namesOrFolders);
  }

  /**
   * Names a file of {@linkplain org.nestner.corpus.Rules rules} that every executor sees at this
   * path. With the model "none", only rules run.
   */
  public MentionFinder setRules(String file) {
    return setRuleFiles(List.of(file));
  }

  /** Names one or more files of rules, which all run. */
  public MentionFinder setRuleFiles(List<String> files) {
    return with(rules(), moreRules(), files);
  }

  /**
   * Says what a cell that is too long, or in a script that no model knows, does: "error" fails its
   * task, and "keep" gives null.
   */
  public MentionFinder setHandleInvalid(String choice) {
    return with(handleInvalid(), choice);
  }

  /** See {@link org.nestner.Recognizer.Builder#backend}. */
  public MentionFinder setBackend(Backend backend) {
    return with(backend(), Names.of(backend));
  }

  /** See {@link org.nestner.Recognizer.Builder#precision}. */
  public MentionFinder setPrecision(Precision precision) {
    return with(precision(), Names.of(precision));
  }

  /** Takes over the options, except that offsets count code points and there are no runners-up. */
  public MentionFinder setOptions(Options options) {
    clear(policy());
    clear(maxPasses());
    options.policy().ifPresent(chosen -> with(policy(), Names.of(chosen)));
    options.maxPasses().ifPresent(limit -> with(maxPasses(), limit));
    with(minScore(), options.minScore());
    with(verbatim(), options.verbatim());
    with(labels(), options.labels().toArray(String[]::new));
    return with(sentences(), Names.of(options.sentences()));
  }

  /**
   * Registers a SQL function of one argument with the present settings. Spark calls a function row
   * by row, so {@link #transform}, which batches, is faster.
   */
  public void register(SparkSession spark, String functionName) {
    Task task = task();
    spark.udf().register(functionName, (UDF1<Object, Object>) task::mentions, MentionRows.TYPE);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    StructType schema = transformSchema(dataset.schema());
    int column = schema.fieldIndex(value(inputCol(), "text"));
    Task task = task();
    return dataset
        .toDF()
        .mapPartitions(
            (MapPartitionsFunction<Row, Row>) rows -> task.addMentions(rows, column),
            Encoders.row(schema));
  }

  @Override
  public StructType transformSchema(StructType schema) {
    String input = value(inputCol(), "text");
    String output = value(outputCol(), "mentions");
    DataType type = schema.apply(input).dataType();
    DataType element = type instanceof ArrayType array ? array.elementType() : type;
    if (!(element instanceof StringType)) {
      throw new IllegalArgumentException(
          "Column "
              + input
              + " must hold strings or arrays of strings, but holds "
              + type.simpleString());
    }
    if (List.of(schema.fieldNames()).contains(output)) {
      throw new IllegalArgumentException(
          "Column " + output + " already exists. Call setOutputCol.");
    }
    Task unused = task();
    return schema.add(output, MentionRows.TYPE);
  }

  @Override
  public MentionFinder copy(ParamMap extra) {
    return defaultCopy(extra);
  }

  @Override
  public String uid() {
    return uid;
  }

  /** The parameter behind {@link #setInputCol}. */
  public Param<String> inputCol() {
    return new Param<>(uid, "inputCol", "the column of strings, or of arrays of words");
  }

  /** The parameter behind {@link #setOutputCol}. */
  public Param<String> outputCol() {
    return new Param<>(uid, "outputCol", "the column of mentions to add");
  }

  /** The parameter behind {@link #setModel}. */
  public Param<String> model() {
    return new Param<>(uid, "model", "a bundled model's name, or a model folder");
  }

  /** The parameter behind {@link #setRules}. */
  public Param<String> rules() {
    return new Param<>(uid, "rules", "a file of phrases and regular expressions");
  }

  /** The models of {@link #setModels} after the first. */
  public StringArrayParam moreModels() {
    return new StringArrayParam(this, "moreModels", "further models");
  }

  /** The files of {@link #setRuleFiles} after the first. */
  public StringArrayParam moreRules() {
    return new StringArrayParam(this, "moreRules", "further files of rules");
  }

  /** A parameter behind {@link #setOptions}. */
  public StringArrayParam labels() {
    return new StringArrayParam(this, "labels", "the labels that are kept, or none for all");
  }

  /** The parameter behind {@link #setHandleInvalid}. */
  public Param<String> handleInvalid() {
    return new Param<>(
        uid,
        "handleInvalid",
        "error, or keep to give null for an unreadable cell",
        ParamValidators.inArray(new String[] {"error", "keep"}));
  }

  /** The parameter behind {@link #setBackend}. */
  public Param<String> backend() {
    return new Param<>(uid, "backend", "auto, cuda, simd or ejml");
  }

  /** The parameter behind {@link #setPrecision}. */
  public Param<String> precision() {
    return new Param<>(uid, "precision", "fp32, fp16 or int8");
  }

  /** A parameter behind {@link #setOptions}. */
  public Param<String> policy() {
    return new Param<>(uid, "policy", "how the two taggers' mentions are combined");
  }

  /** A parameter behind {@link #setOptions}. */
  public IntParam maxPasses() {
    return new IntParam(uid, "maxPasses", "the most passes that a tagger makes");
  }

  /** A parameter behind {@link #setOptions}. */
  public DoubleParam minScore() {
    return new DoubleParam(uid, "minScore", "the lowest score that is kept");
  }

  /** A parameter behind {@link #setOptions}. */
  public Param<String> sentences() {
    return new Param<>(uid, "sentences", "auto, lines or none");
  }

  /** A parameter behind {@link #setOptions}. */
  public BooleanParam verbatim() {
    return new BooleanParam(uid, "verbatim", "whether text reaches the model exactly as written");
  }

  private Task task() {
    RecognizerSettings settings =
        new RecognizerSettings(
            values(model(), moreModels()),
            values(rules(), moreRules()),
            Names.parse(Backend.class, value(backend(), "auto")),
            isDefined(precision())
                ? Names.parse(Precision.class, getOrDefault(precision()))
                : null);
    Task.Call call =
        new Task.Call(
            isDefined(policy()) ? Names.parse(Policy.class, getOrDefault(policy())) : null,
            isDefined(maxPasses()) ? (Integer) getOrDefault(maxPasses()) : null,
            (Double) value(minScore(), 0.0),
            Names.parse(SentenceSplitting.class, value(sentences(), "auto")),
            (Boolean) value(verbatim(), false),
            List.of(value(labels(), new String[0])),
            value(handleInvalid(), "error").equals("keep"));
    // A wrong value should fail here, not in every task.
    if (settings.models().equals(List.of("none")) && settings.ruleFiles().isEmpty()) {
      throw new IllegalArgumentException("The model \"none\" runs only rules, so call setRules.");
    }
    Options unused = call.options();
    return new Task(settings, call);
  }

  private List<String> values(Param<String> first, StringArrayParam more) {
    return Stream.concat(
            isDefined(first) ? Stream.of(getOrDefault(first)) : Stream.empty(),
            Stream.of(value(more, new String[0])))
        .toList();
  }

  private <T> T value(Param<T> param, T fallback) {
    return isDefined(param) ? getOrDefault(param) : fallback;
  }

  private MentionFinder with(Param<String> first, StringArrayParam more, List<String> values) {
    if (values.isEmpty()) {
      throw new IllegalArgumentException(first.name() + " needs at least one value");
    }
    with(more, values.subList(1, values.size()).toArray(String[]::new));
    return with(first, values.get(0));
  }

  private <T> MentionFinder with(Param<T> param, T value) {
    set(param, requireNonNull(value, param.name()));
    return this;
  }
}
