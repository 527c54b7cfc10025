package io.github.yarncoroner.store.publish;

import static java.util.Collections.singletonList;

import com.google.common.collect.ImmutableMap;
import io.github.yarncoroner.common.model.Entry;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the entry that makes a server fail on a whole batch, so that it can't hold up the rest. An
 * entry is given up only if it keeps failing while the server takes another one in between.
 */
final class OneByOne {
  private static final int TRIES = 3;

  private OneByOne() {}

  /** Throws if the server takes nothing. */
  static Map<Entry, Answer> send(Sink sink, List<Entry> batch) throws IOException {
    Entry last = batch.get(batch.size() - 1);
    Entry good =
        tryToSend(sink, singletonList(last)).isPresent() ? last : batch.get((batch.size() - 1) / 2);
    sink.send(singletonList(good));
    Optional<Map<Entry, Answer>> together = tryToSend(sink, batch);
    if (together.isPresent()) {
      return together.get();
    }
    Map<Entry, Answer> answers = new HashMap<>();
    for (Entry entry : batch) {
      answers.putAll(sendAlone(sink, entry, good));
    }
    return answers;
  }

  private static Map<Entry, Answer> sendAlone(Sink sink, Entry entry, Entry good)
      throws IOException {
    for (int tries = 0; tries < TRIES; tries++) {
      Optional<Map<Entry, Answer>> answer = tryToSend(sink, singletonList(entry));
      if (answer.isPresent()) {
        return answer.get();
      }
      sink.send(singletonList(good));
    }
    return ImmutableMap.of(entry, Answer.never("the server fails on it, and takes others"));
  }

  private static Optional<Map<Entry, Answer>> tryToSend(Sink sink, List<Entry> entries) {
    try {
      return Optional.of(sink.send(entries));
    } catch (IOException failure) {
      return Optional.empty();
    }
  }
}
