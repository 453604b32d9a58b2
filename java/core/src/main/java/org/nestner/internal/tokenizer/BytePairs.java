package org.nestner.internal.tokenizer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.json.JsonObject;

/** Byte-pair encoding: starts from characters, and joins neighbours in the order of a list. */
final class BytePairs implements PieceModel {
  private record Merge(int rank, int id) {}

  /** A run of the word, in a linked list. It is dead once its left neighbour has taken it in. */
  private static final class Symbol {
    int id;
    final int from;
    int to;
    boolean dead;
    @Nullable Symbol previous;
    @Nullable Symbol next;

    Symbol(int id, int from, int to) {
      this.id = id;
      this.from = from;
      this.to = to;
    }
  }

  private record Offer(Merge merge, Symbol left) {}

  private static final Comparator<Offer> EARLIEST =
      Comparator.<Offer>comparingInt(offer -> offer.merge().rank())
          .thenComparingInt(offer -> offer.left().from);

  private final Map<String, Integer> ids;
  private final Map<Long, Merge> merges = new HashMap<>();
  private final String wordEnd;
  private final @Nullable Integer unknown;

  BytePairs(JsonObject json) {
    for (String flag : List.of("fuse_unk", "ignore_merges")) {
      if (Settings.flag(json, flag, false)) {
        throw json.invalid(flag, "is not supported");
      }
    }
    if (!Settings.text(json, "continuing_subword_prefix", "").isEmpty()) {
      throw json.invalid("continuing_subword_prefix", "is not supported with BPE");
    }
    ids = Settings.vocabulary(json);
    wordEnd = Settings.text(json, "end_of_word_suffix", "");
    unknown = json.has("unk_token") ? ids.get(json.string("unk_token")) : null;
    int rank = 0;
    for (JsonNode merge : json.raw("merges")) {
      addMerge(json, merge, rank++);
    }
  }

  @Override
  public int largestId() {
    return Collections.max(ids.values());
  }

  @Override
  public void cut(String word, Sink sink) {
    List<Symbol> symbols = characters(word);
    PriorityQueue<Offer> offers = new PriorityQueue<>(EARLIEST);
    symbols.forEach(symbol -> offer(symbol, offers));
    while (!offers.isEmpty()) {
      Offer offer = offers.remove();
      Symbol left = offer.left();
      // An offer is stale if either side has changed since it was made.
      if (!left.dead && offer.merge().equals(mergeWithNext(left))) {
        absorbNext(left, offer.merge().id());
        offer(left.previous, offers);
        offer(left, offers);
      }
    }
    for (Symbol symbol : symbols) {
      if (!symbol.dead) {
        sink.piece(symbol.id, symbol.from, symbol.to);
      }
    }
  }

  private void addMerge(JsonObject json, JsonNode merge, int rank) {
    String[] pair =
        merge.isArray() && merge.size() == 2
            ? new String[] {merge.get(0).asText(), merge.get(1).asText()}
            : merge.asText().split(" ", -1);
    if (pair.length != 2) {
      throw json.invalid("merges", "must hold pairs, but entry " + rank + " is not one");
    }
    Integer left = ids.get(pair[0]);
    Integer right = ids.get(pair[1]);
    Integer joined = ids.get(pair[0] + pair[1]);
    if (left == null || right == null || joined == null) {
      throw json.invalid("merges", "has a piece in entry " + rank + " that is not in \"vocab\"");
    }
    merges.put(key(left, right), new Merge(rank, joined));
  }

  private List<Symbol> characters(String word) {
    List<Symbol> symbols = new ArrayList<>(word.length());
    Symbol last = null;
    for (int from = 0, to; from < word.length(); from = to) {
      to = word.offsetByCodePoints(from, 1);
      Integer known = ids.get(word.substring(from, to) + (to == word.length() ? wordEnd : ""));
      Integer id = known != null ? known : unknown;
      if (id != null) {
        Symbol symbol = new Symbol(id, from, to);
        link(last, symbol);
        symbols.add(symbol);
        last = symbol;
      }
    }
    return symbols;
  }

  private void offer(@Nullable Symbol left, PriorityQueue<Offer> offers) {
    if (left != null) {
      Merge merge = mergeWithNext(left);
      if (merge != null) {
        offers.add(new Offer(merge, left));
      }
    }
  }

  private @Nullable Merge mergeWithNext(Symbol left) {
    return left.next == null ? null : merges.get(key(left.id, left.next.id));
  }

  private static void absorbNext(Symbol left, int id) {
    Symbol right = requireNonNull(left.next);
    left.id = id;
    left.to = right.to;
    right.dead = true;
    link(left, right.next);
  }

  private static void link(@Nullable Symbol left, @Nullable Symbol right) {
    if (left != null) {
      left.next = right;
    }
    if (right != null) {
      right.previous = left;
    }
  }

  /** The odd factor spreads the pairs over a hash table, and loses no bit. */
  private static long key(int left, int right) {
    return (((long) left << Integer.SIZE) | right) * 0x9E3779B97F4A7C15L;
  }
}
