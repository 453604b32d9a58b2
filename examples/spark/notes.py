"""Finds names in a data frame, through a pipeline that is saved and loaded.

spark-submit --packages org.nestner:nestner-spark:0.1.0 notes.py
"""

import tempfile
from pathlib import Path

from org.nestner.spark import MentionFinder
from pyspark.ml import Pipeline, PipelineModel
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
notes = spark.sql("SELECT 'The Bank of England ordered a Velo3 Pro.' AS note")
with tempfile.TemporaryDirectory() as folder:
    rules = Path(folder, "items.csv")
    rules.write_text("pattern,label\nVelo3 Pro,ITEM\n", encoding="utf-8")
    finder = MentionFinder(inputCol="note", model=["english"], rules=[rules], labels=["ORG", "GPE", "ITEM"])
    Pipeline(stages=[finder]).fit(notes).save(f"{folder}/pipeline")
    found = PipelineModel.load(f"{folder}/pipeline").transform(notes)
    print([(mention.text, mention.label) for mention in found.first().mentions])
