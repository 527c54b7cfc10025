package io.github.yarncoroner.analysis.log;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.reverseOrder;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import io.github.yarncoroner.common.model.Excerpt.Voice;
import io.github.yarncoroner.common.model.Signature;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A container's passages in bounded memory: the first that matter most, and the last words. */
final class Passages {
  private static final int FIRST_CHARS = 48 * 1024;
  private static final int LAST_CHARS = 40 * 1024;

  private final List<Passage> first = new ArrayList<>(1);
  private final Deque<Passage> last = new ArrayDeque<>(1);
  private int firstChars;
  private int lastChars;

  void add(Passage passage) {
    place(passage);
    keepLast(LAST_CHARS);
  }

  /** Each log keeps its own end, so that a chatty one can't push out another's error. */
  void addAll(Passages other) {
    other.all().forEach(this::place);
    if (lastChars <= LAST_CHARS) {
      return;
    }
    Multiset<Section> seen = HashMultiset.create();
    Map<Passage, Integer> charsAfter = new HashMap<>();
    last.descendingIterator()
        .forEachRemaining(
            each -> charsAfter.put(each, seen.add(each.section, each.excerpt.text.length())));
    List<Passage> earliestFirst = new ArrayList<>(last);
    earliestFirst.sort(comparing(charsAfter::get, reverseOrder()));
    for (Iterator<Passage> each = earliestFirst.iterator(); lastChars > LAST_CHARS; ) {
      Passage dropped = each.next();
      charsAfter.remove(dropped);
      lastChars -= dropped.excerpt.text.length();
    }
    last.retainAll(charsAfter.keySet());
  }

  private void place(Passage passage) {
    int length = passage.excerpt.text.length();
    boolean lasting = passage.excerpt.voice == Voice.REPORT || passage.has(Signature::isFatal);
    if (lasting && firstChars + length <= FIRST_CHARS) {
      first.add(passage);
      firstChars += length;
      return;
    }
    last.add(passage);
    lastChars += length;
  }

  void keepLast(int chars) {
    while (lastChars > chars && last.size() > 1) {
      lastChars -= last.remove().excerpt.text.length();
    }
  }

  /** In the order in which they were read. */
  List<Passage> all() {
    List<Passage> all = new ArrayList<>(first);
    all.addAll(last);
    all.sort(
        comparingInt((Passage each) -> each.section.number).thenComparingLong(each -> each.line));
    return all;
  }

  boolean hold(Predicate<Signature> which, Voice voice) {
    return Iterables.any(
        Iterables.concat(first, last), each -> each.excerpt.voice == voice && each.has(which));
  }

  int chars() {
    return firstChars + lastChars;
  }
}
