package io.github.yarncoroner.nodemanager.track;

import com.google.common.collect.Sets;
import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.ImmutableLiveRecord;
import io.github.yarncoroner.common.model.Launch;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.store.journal.StateFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a file for each launch whose end is not yet in the journal, so that the next start can
 * report it.
 */
public final class LiveFiles {
  /** So that a burst, or a slow disk, doesn't keep the loop from its other work. */
  private static final int MAX_WRITES_AT_ONCE = 100;

  private static final String FOLDER = "live";
  private static final String TRIAL_FILE = FOLDER + "/trial";
  private static final Pattern NAME =
      Pattern.compile(FOLDER + "/(" + Ids.CONTAINER + ")(?:-(\\d{1,9}))?\\.json");

  private final StateFolder state;

  /** What each file holds, by its name. */
  private final Map<String, LiveRecord> saved = new HashMap<>();

  private boolean failing;

  public LiveFiles(StateFolder state) {
    this.state = state;
  }

  /** What the last run left. {@code damaged} is told the name of each file that can't be read. */
  public List<LiveRecord> read(Consumer<String> damaged) {
    for (String file : state.list(FOLDER)) {
      Optional<LiveRecord> record =
          state.read(file, LiveRecord.class).filter(each -> file.equals(fileOf(each)));
      Matcher name = NAME.matcher(file);
      if (record.isPresent()) {
        saved.put(file, record.get());
      } else if (name.matches()) {
        damaged.accept(file);
        saved.put(file, standIn(name.group(1), name.group(name.groupCount())));
      } else {
        state.delete(file);
      }
    }
    return new ArrayList<>(saved.values());
  }

  /** For a damaged file. Its secrets are unknown, so its logs will not be quoted. */
  private static LiveRecord standIn(String id, @Nullable String relaunch) {
    return ImmutableLiveRecord.builder()
        .containerId(id)
        .relaunch(Optional.ofNullable(relaunch).map(Integer::valueOf))
        .user("")
        .allocatedBytes(0)
        .launch(Launch.unknown())
        .hadSecrets(true)
        .bootId("")
        .build();
  }

  static boolean isDamaged(LiveRecord record) {
    return record.user().isEmpty();
  }

  /**
   * Writes the records that have changed, and deletes all other files. What fails is tried again at
   * the next call.
   */
  public void keepOnly(Iterable<LiveRecord> records) {
    Map<String, LiveRecord> wanted = new LinkedHashMap<>();
    records.forEach(record -> wanted.put(fileOf(record), record));
    // Without a trial, a folder that works again would not be noticed while no container runs.
    failing = failing && !(state.write(TRIAL_FILE, "") && state.delete(TRIAL_FILE));
    int writes = 0;
    for (Map.Entry<String, LiveRecord> each : wanted.entrySet()) {
      if (!failing
          && !each.getValue().equals(saved.get(each.getKey()))
          && writes++ < MAX_WRITES_AT_ONCE) {
        failing = !state.write(each.getKey(), each.getValue());
        if (!failing) {
          saved.put(each.getKey(), each.getValue());
        }
      }
    }
    for (String file : new ArrayList<>(Sets.difference(saved.keySet(), wanted.keySet()))) {
      if (!state.delete(file)) {
        failing = true;
        return;
      }
      saved.remove(file);
    }
  }

  private static String fileOf(LiveRecord record) {
    return FOLDER
        + "/"
        + record.containerId()
        + record.relaunch().map(n -> "-" + n).orElse("")
        + ".json";
  }
}
