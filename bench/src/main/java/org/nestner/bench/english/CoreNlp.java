package org.nestner.bench.english;

import edu.stanford.nlp.ie.crf.CRFClassifier;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.pipeline.CoreEntityMention;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import edu.stanford.nlp.util.logging.RedwoodConfiguration;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;
import org.nestner.bench.english.Finder.Found;

/** CoreNLP's name finders. Their models are on the class path only under the english profile. */
final class CoreNlp {
  private CoreNlp() {}

  /** The usual annotator, which also finds dates and sums, without its slow finer labels. */
  static Finder pipeline() {
    RedwoodConfiguration.errorLevel().apply();
    Properties settings = new Properties();
    settings.setProperty("annotators", "tokenize,pos,lemma,ner");
    settings.setProperty("ner.applyFineGrained", "false");
    StanfordCoreNLP pipeline = new StanfordCoreNLP(settings);
    return each(
        text -> pipeline.processToCoreDocument(text).entityMentions().stream().map(CoreNlp::found));
  }

  /**
   * The quickest that CoreNLP offers: one classifier, for people, organisations and places alone.
   */
  static Finder crf() {
    RedwoodConfiguration.errorLevel().apply();
    CRFClassifier<CoreLabel> classifier =
        CRFClassifier.getClassifierNoExceptions(
            "edu/stanford/nlp/models/ner/english.all.3class.distsim.crf.ser.gz");
    return each(
        text ->
            classifier.classifyToCharacterOffsets(text).stream()
                .map(m -> new Found(m.second(), m.third(), m.first())));
  }

  private static Finder each(Function<String, Stream<Found>> find) {
    return texts -> texts.stream().map(text -> find.apply(text).toList()).toList();
  }

  private static Found found(CoreEntityMention mention) {
    return new Found(
        mention.charOffsets().first(), mention.charOffsets().second(), mention.entityType());
  }
}
