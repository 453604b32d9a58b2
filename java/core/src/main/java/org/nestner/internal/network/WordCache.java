package org.nestner.internal.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.nestner.internal.backend.Device;
import org.nestner.internal.backend.Lookup;
import org.nestner.internal.backend.Matrix;
import org.nestner.internal.backend.RowLists;
import org.nestner.internal.backend.Tensor;
import org.nestner.internal.backend.Workspace;

/**
 * Keeps, on the device, a row for each of the words that were computed last. Thread-safe.
 *
 * <p>The table is a ring, so storing a batch's new rows is one copy. A frequent word is pushed out
 * once a lap like any other, and comes back with its next use.
 */
public final class WordCache {
  private static final int MOST_WORDS = 1024;
  private static final int LONGEST_WORD = 32;

  private final @Nullable Tensor table;
  private final @Nullable String[] wordOfSlot;
  private final Map<String, Integer> slotOfWord = new HashMap<>();
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private int nextSlot;

  /** A cache for rows of this width, as large as the device advises. */
  public WordCache(Device device, int width) {
    int slots = (int) Math.min(MOST_WORDS, device.cacheBytes() / Float.BYTES / width);
    table = slots == 0 ? null : device.constant(Matrix.zeros(slots, width));
    wordOfSlot = new String[slots];
  }

  /**
   * Gives the rows of different words. They last until the workspace is reset.
   *
   * @param compute makes a row for each word that is not here, from the word alone
   */
  public WordRows rowsOf(
      Workspace workspace, List<String> words, Function<List<String>, Tensor> compute) {
    if (table == null) {
      return WordRows.of(compute.apply(words));
    }
    int[] places = new int[words.size()];
    List<String> missing = new ArrayList<>();
    List<Tensor> parts = new ArrayList<>(2);
    lock.readLock().lock();
    try {
      int[] slots = new int[words.size()];
      int hits = 0;
      for (int i = 0; i < places.length; i++) {
        Integer slot = slotOfWord.get(words.get(i));
        if (slot == null) {
          missing.add(words.get(i));
          places[i] = -missing.size();
        } else {
          places[i] = hits;
          slots[hits++] = slot;
        }
      }
      if (hits > 0) {
        // Copied out, since another thread may reuse their slots before this batch ends.
        RowLists known = RowLists.single(Arrays.copyOf(slots, hits));
        parts.add(workspace.gather(List.of(Lookup.of(table, known))));
        workspace.await();
      }
      for (int i = 0; i < places.length; i++) {
        places[i] = places[i] >= 0 ? places[i] : hits - places[i] - 1;
      }
    } finally {
      lock.readLock().unlock();
    }
    if (!missing.isEmpty()) {
      Tensor fresh = compute.apply(missing);
      parts.add(fresh);
      store(workspace, missing, fresh, table);
    }
    return new WordRows(parts, places);
  }

  public void clear() {
    lock.writeLock().lock();
    try {
      evict(0, wordOfSlot.length);
    } finally {
      lock.writeLock().unlock();
    }
  }

  /** Gives up rather than wait for another thread: the rows can be computed again. */
  private void store(Workspace workspace, List<String> words, Tensor rows, Tensor into) {
    if (words.size() > wordOfSlot.length || !lock.writeLock().tryLock()) {
      return;
    }
    try {
      int first = nextSlot + words.size() <= wordOfSlot.length ? nextSlot : 0;
      nextSlot = first + words.size();
      evict(first, nextSlot);
      workspace.copy(rows, into, first);
      workspace.await();
      for (int i = 0; i < words.size(); i++) {
        String word = words.get(i);
        if (word.length() <= LONGEST_WORD && slotOfWord.putIfAbsent(word, first + i) == null) {
          wordOfSlot[first + i] = word;
        }
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private void evict(int from, int to) {
    for (int slot = from; slot < to; slot++) {
      slotOfWord.remove(wordOfSlot[slot]);
      wordOfSlot[slot] = null;
    }
  }
}
