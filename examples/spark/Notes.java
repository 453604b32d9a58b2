import org.apache.spark.sql.SparkSession;
import org.nestner.spark.MentionFinder;

/** Finds names with a SQL function. */
public final class Notes {
  private Notes() {}

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    new MentionFinder().setModel("english").register(spark, "mentions");
    spark.sql("SELECT inline(mentions('The Bank of England is in London.'))").show(false);
    spark.stop();
  }
}
