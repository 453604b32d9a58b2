"""MentionFinder and ColumnRedactor for PySpark. Both the wheel and the nestner-spark jar hold this file.

The package has the Java classes' name, which is how a saved pipeline finds it again.
"""

from __future__ import annotations

from typing import Any

from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.param.shared import HasInputCol, HasOutputCol
from pyspark.ml.util import JavaMLReadable, JavaMLWritable
from pyspark.ml.wrapper import JavaTransformer
from pyspark.sql import SparkSession

__all__ = ["ColumnRedactor", "MentionFinder"]


def _param(name: str, doc: str, converter: Any = TypeConverters.toString) -> Any:
    return Param(Params._dummy(), name, doc, converter)


def _set_known(stage: Any, params: dict[str, Any]) -> None:
    unknown = sorted(name for name in params if not stage.hasParam(name))
    if unknown:
        known = ", ".join(param.name for param in stage.params)
        raise TypeError(f"{type(stage).__name__} has no parameter {unknown[0]}. It has {known}.")
    stage._set(**params)


class MentionFinder(JavaTransformer, HasInputCol, HasOutputCol, JavaMLReadable, JavaMLWritable):  # type: ignore[misc]
    """Adds a column of mentions to a data frame, as in MentionFinder(model="english").transform(notes)."""

    model = _param("model", "a bundled model's name, or a model folder")
    rules = _param("rules", "a file of phrases and regular expressions")
    moreModels = _param("moreModels", "further models", TypeConverters.toListString)
    moreRules = _param("moreRules", "further files of rules", TypeConverters.toListString)
    labels = _param("labels", "the labels that are kept, or none for all", TypeConverters.toListString)
    handleInvalid = _param("handleInvalid", "error, or keep to give null for an unreadable cell")
    backend = _param("backend", "auto, cuda, simd or ejml")
    precision = _param("precision", "fp32, fp16 or int8")
    policy = _param("policy", "how the two taggers' mentions are combined")
    maxPasses = _param("maxPasses", "the most passes that a tagger makes", TypeConverters.toInt)
    minScore = _param("minScore", "the lowest score that is kept", TypeConverters.toFloat)
    sentences = _param("sentences", "auto, lines or none")
    verbatim = _param("verbatim", "whether text reaches the model exactly as written", TypeConverters.toBoolean)

    def __init__(self, **params: Any) -> None:
        super().__init__()
        self._setDefault(inputCol="text", outputCol="mentions", model="english")
        self._java_obj = self._new_java_obj("org.nestner.spark.MentionFinder", self.uid)
        self.setParams(**params)

    def setParams(self, **params: Any) -> MentionFinder:
        """Sets parameters by their names. model and rules take one value, or a list of several."""
        for first, more in (("model", "moreModels"), ("rules", "moreRules")):
            if first in params:
                given = params[first]
                values = [str(each) for each in (given if isinstance(given, (list, tuple)) else [given])]
                if not values:
                    raise ValueError(f"{first} needs at least one value")
                params[first] = values[0]
                params.setdefault(more, values[1:])
        _set_known(self, params)
        return self

    def setInputCol(self, name: str) -> MentionFinder:
        return self.setParams(inputCol=name)

    def setOutputCol(self, name: str) -> MentionFinder:
        return self.setParams(outputCol=name)

    def setModel(self, nameOrFolder: str) -> MentionFinder:
        return self.setParams(model=nameOrFolder)

    def setRules(self, file: str) -> MentionFinder:
        return self.setParams(rules=file)

    def setModels(self, namesOrFolders: list[str]) -> MentionFinder:
        return self.setParams(model=namesOrFolders)

    def setRuleFiles(self, files: list[str]) -> MentionFinder:
        return self.setParams(rules=files)

    def setHandleInvalid(self, choice: str) -> MentionFinder:
        return self.setParams(handleInvalid=choice)

    def register(self, spark: SparkSession, functionName: str) -> None:
        """Registers a SQL function of one argument with the present settings."""
        self._transfer_params_to_java()
        self._java_obj.register(spark._jsparkSession, functionName)


class ColumnRedactor(JavaTransformer, JavaMLReadable, JavaMLWritable):  # type: ignore[misc]
    """Hides personal data in place, as in ColumnRedactor(inputCols=["name", "notes"]).transform(tickets)."""

    inputCols = _param("inputCols", "the columns of strings to redact", TypeConverters.toListString)
    labels = _param("labels", "the labels to hide, or none for all personal data", TypeConverters.toListString)
    allowed = _param("allowed", "phrases that stay readable", TypeConverters.toListString)
    models = _param("models", "further models", TypeConverters.toListString)
    ruleFiles = _param("ruleFiles", "files of phrases and regular expressions", TypeConverters.toListString)
    hiding = _param("hiding", "placeholder, numbered, mask, hash or surrogate")
    keyFile = _param("keyFile", "a file with the secret for hashes and surrogates")

    def __init__(self, **params: Any) -> None:
        super().__init__()
        self._java_obj = self._new_java_obj("org.nestner.spark.ColumnRedactor", self.uid)
        self.setParams(**params)

    def setParams(self, **params: Any) -> ColumnRedactor:
        """Sets parameters by their names."""
        _set_known(self, params)
        return self

    def register(self, spark: SparkSession, functionName: str) -> None:
        """Registers a SQL function of one string with the present settings."""
        self._transfer_params_to_java()
        self._java_obj.register(spark._jsparkSession, functionName)
