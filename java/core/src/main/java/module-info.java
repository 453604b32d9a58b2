/** Recognizers, and the engine behind them. */
@SuppressWarnings("module") // The friends are built later.
module nestner.core {
  requires static org.jspecify;
  requires com.fasterxml.jackson.databind;
  // Being automatic modules, these bring in the other such: the bundled models and native
  // libraries.
  requires ejml.core;
  requires ejml.fdense;

  uses org.nestner.internal.backend.BackendProvider;

  exports org.nestner;

  opens org.nestner to
      com.fasterxml.jackson.databind;

  exports org.nestner.internal to
      nestner.cli,
      nestner.corpus,
      nestner.cuda,
      nestner.documents,
      nestner.importer,
      nestner.simd,
      nestner.train;
  exports org.nestner.internal.backend to
      nestner.cuda,
      nestner.importer,
      nestner.simd,
      nestner.train;
  exports org.nestner.internal.ejml to
      nestner.train;
  exports org.nestner.internal.engine to
      nestner.cli,
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.json to
      nestner.cli,
      nestner.corpus,
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.model to
      nestner.cli,
      nestner.cuda,
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.nesting to
      nestner.corpus,
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.network to
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.network.bilstm to
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.network.crf to
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.network.embed to
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.network.flair to
      nestner.importer;
  exports org.nestner.internal.network.gliner to
      nestner.importer;
  exports org.nestner.internal.network.span to
      nestner.train;
  exports org.nestner.internal.network.transformer to
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.pipeline to
      nestner.corpus;
  exports org.nestner.internal.text to
      nestner.corpus,
      nestner.importer,
      nestner.train;
  exports org.nestner.internal.text.flair to
      nestner.importer;
  exports org.nestner.internal.tokenizer to
      nestner.importer,
      nestner.train;
}
