import java.nio.file.Path;
import java.util.List;
import org.nestner.Mention;
import org.nestner.Recognizer;
import org.nestner.corpus.Document;
import org.nestner.corpus.Rules;

/** Finds the mentions in a note, with the tutorial's model and rules, and hides its people. */
public final class Notes {
  private Notes() {}

  public static void main(String[] args) {
    String note = "Anna Berger has a new Velo3 Pro, from order ORD-2001.";
    Rules rules = Rules.read(Path.of("rules.jsonl"));
    try (Recognizer ner = Recognizer.builder(Path.of("shop-model")).source(rules).build()) {
      List<Mention> mentions = ner.recognize(note);
      mentions.forEach(mention -> System.out.println(mention.label() + ": " + mention.text()));
      Document people = Document.ofText(note).withMentions(mentions).withLabels(List.of("PERSON"));
      System.out.println(people.pseudonymised());
    }
  }
}
