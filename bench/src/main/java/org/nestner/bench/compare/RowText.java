package org.nestner.bench.compare;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.nestner.bench.Spread;

/** A row of results, for people. */
final class RowText {
  private RowText() {}

  static String of(JsonNode row) {
    StringBuilder text = new StringBuilder();
    line(
        text,
        row,
        "{network} {precision} against {peer} {peer_precision}: {weights} weights, {passes.1}"
            + " passes");
    line(
        text,
        row,
        "  agreement     with our fp32, emissions within {emission_error.6} and"
            + " {peer_emission_error.6}; mentions {mention_agreement.3} and"
            + " {peer_mention_agreement.3}");
    line(
        text,
        row,
        "  one sentence  {latency_ratio.2}: p50 {p50_ms.2} and {peer_p50_ms.2} ms, p99 {p99_ms.2}"
            + " and {peer_p99_ms.2}; {latency_share_of_limit.2} of the {latency_limit} limit");
    line(
        text,
        row,
        "  batches       {throughput_ratio.2}: {tokens_per_second.0} and {peer_tokens_per_second.0}"
            + " tokens a second; {throughput_share_of_limit.2} of the {throughput_limit} limit");
    line(
        text,
        row,
        "  cache warm    one sentence {warm_latency_ratio.2}, p50 {warm_p50_ms.2} ms; batches"
            + " {warm_throughput_ratio.2}, {warm_tokens_per_second.0} tokens a second");
    line(text, row, "  resident      {resident_mib} and {peer_resident_mib} MiB");
    line(
        text,
        row,
        "  peer's best   one sentence: {peer_latency_tuning}; batches: {peer_throughput_tuning},"
            + " {peer_batch_words} words");
    line(text, row, "  peer's scales one for each {peer_scales}");
    line(text, row, "  two threads   {two_thread_gain.2} times one, in batches");
    line(
        text,
        row,
        "  p99 / p50     {p99_over_p50_one_length.2} at one length, {p99_over_p50_one_sentence.2}"
            + " for one sentence");
    return text.toString();
  }

  /**
   * Fills in each {@code {key}} or {@code {key.decimals}}, or leaves the line out if one is absent.
   */
  private static void line(StringBuilder text, JsonNode row, String template) {
    Pattern field = Pattern.compile("\\{(\\w+)(\\.\\d)?}");
    if (field.matcher(template).results().allMatch(match -> row.has(match.group(1)))) {
      text.append(
          field.matcher(template).replaceAll(match -> value(row, match.group(1), match.group(2))));
      text.append('\n');
    }
  }

  private static String value(JsonNode row, String key, @Nullable String decimals) {
    if (decimals == null) {
      return row.get(key).asText();
    }
    String format = "%" + decimals + "f";
    JsonNode quartiles = row.get(key + "_quartiles");
    double value = row.get(key).asDouble();
    return quartiles == null
        ? String.format(Locale.ROOT, format, value)
        : new Spread(value, quartiles.get(0).asDouble(), quartiles.get(1).asDouble())
            .format(format);
  }
}
