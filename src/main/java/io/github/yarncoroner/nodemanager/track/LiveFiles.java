package io.github.yarncoroner.nodemanager.track;

import io.github.yarncoroner.common.model.Ids;
import io.github.yarncoroner.common.model.LiveRecord;
import io.github.yarncoroner.store.journal.StateFolder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Each container has a file for as long as its end is not in the journal. */
public final class LiveFiles {
  private static final String FOLDER = "live";
  private static final Pattern NAME =
      Pattern.compile(FOLDER + "/(" + Ids.CONTAINER + ")(?:-(\\d{1,9}))?\\.json");

  private final StateFolder state;
  private final Consumer<String> damaged;

  /** {@code damaged} is told the name of each file that can't be read. */
  public LiveFiles(StateFolder state, Consumer<String> damaged) {
    this.state = state;
    this.damaged = damaged;
  }

  /** The containers that the last run left. */
  List<TrackedContainer> restore(Instant now) {
    List<TrackedContainer> containers = new ArrayList<>();
    for (String file : state.list(FOLDER)) {
      Optional<LiveRecord> record =
          state.read(file, LiveRecord.class).filter(each -> file.equals(fileOf(each)));
      Matcher name = NAME.matcher(file);
      if (record.isPresent()) {
        containers.add(TrackedContainer.restored(record.get(), now));
      } else if (name.matches()) {
        damaged.accept(file);
        containers.add(
            TrackedContainer.damaged(
                name.group(1),
                Optional.ofNullable(name.group(name.groupCount())).map(Integer::valueOf)));
      } else {
        state.delete(file);
      }
    }
    return containers;
  }

  boolean save(LiveRecord record) {
    return state.write(fileOf(record), record);
  }

  void delete(LiveRecord record) {
    state.delete(fileOf(record));
  }

  static String fileOf(LiveRecord record) {
    return FOLDER
        + "/"
        + record.containerId()
        + record.relaunch().map(n -> "-" + n).orElse("")
        + ".json";
  }
}
