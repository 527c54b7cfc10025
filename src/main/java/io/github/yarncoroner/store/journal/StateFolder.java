package io.github.yarncoroner.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.io.ByteStreams;
import io.github.yarncoroner.common.json.Json;
import io.github.yarncoroner.common.settings.Settings;
import io.github.yarncoroner.common.text.Problem;
import io.github.yarncoroner.common.text.Trouble;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The folder that holds all of Coroner's state, private to its user and perhaps one group. */
public final class StateFolder {
  private static final int MAX_FILE_BYTES = 8 * 1024 * 1024;

  private static final FileAttribute<?> PRIVATE_FILE =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

  private final Path root;
  private volatile String group;
  private final Consumer<String> log;
  private final Trouble trouble;

  /** The folders whose last write failed. A write that works in one says nothing of the others. */
  private final Set<Path> failing = new HashSet<>();

  public StateFolder(Path root, String group, Consumer<String> log) {
    this.root = root;
    this.group = group;
    this.log = log;
    this.trouble = new Trouble(log, "Coroner can write its state folder again.");
  }

  /** For a command that only reads. */
  public static StateFolder at(Path root) {
    return new StateFolder(root, "", line -> {});
  }

  Path resolve(String name) {
    return root.resolve(name);
  }

  /**
   * Replaces a file all at once, so that kill -9 leaves the old or the new. False if it could not.
   */
  public boolean write(String name, Object value) {
    Path draft = root.resolve(name + ".new");
    try {
      try (FileChannel file = open(draft, StandardOpenOption.TRUNCATE_EXISTING)) {
        Channels.newOutputStream(file).write((Json.write(value) + "\n").getBytes(UTF_8));
      }
      Files.move(draft, root.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      wrote(draft);
      return true;
    } catch (IOException failure) {
      failedToWrite(draft, failure);
      return false;
    }
  }

  /** Empty if the file is missing or damaged. */
  public <T> Optional<T> read(String name, Class<T> type) {
    try (InputStream in =
        ByteStreams.limit(Files.newInputStream(root.resolve(name)), MAX_FILE_BYTES)) {
      return Json.read(new String(ByteStreams.toByteArray(in), UTF_8), type);
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  /** The files in a subfolder, as sorted names that {@link #read} takes. */
  public List<String> list(String folder) {
    String[] names = root.resolve(folder).toFile().list();
    return names == null
        ? emptyList()
        : Arrays.stream(names).sorted().map(name -> folder + "/" + name).collect(toList());
  }

  /** False if it could not. */
  public boolean delete(String name) {
    try {
      Files.deleteIfExists(root.resolve(name));
      return true;
    } catch (IOException failure) {
      failed(failure);
      return false;
    }
  }

  /** Makes the file and its folders if they are missing, as they are after someone's clean-up. */
  FileChannel open(Path file, OpenOption mode) throws IOException {
    makeFolder(requireNonNull(file.getParent()));
    FileChannel channel =
        FileChannel.open(
            file,
            ImmutableSet.of(
                StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode, NOFOLLOW_LINKS),
            PRIVATE_FILE);
    try {
      share(file, "rw-r-----");
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
    return channel;
  }

  private void makeFolder(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return;
    }
    if (folder.equals(root)) {
      Files.createDirectories(root.getParent());
    } else {
      makeFolder(requireNonNull(folder.getParent()));
    }
    share(
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))),
        "rwxr-x---");
  }

  /** Brings what is already there in line with the group setting, which may have changed. */
  public void prepare() {
    try {
      Files.createDirectories(root.getParent());
      Files.createDirectories(
          root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      tryGroup();
      for (String name : Iterables.concat(asList("journal", "live"), list("journal"))) {
        if (Files.exists(root.resolve(name))) {
          setAccess(root.resolve(name));
        }
      }
    } catch (IOException failure) {
      failed(failure);
    }
  }

  /**
   * The folder itself may be one that the admin also uses for other things, so it is only ever
   * opened up.
   */
  private void tryGroup() {
    try {
      Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(root);
      permissions.addAll(PosixFilePermissions.fromString("rwxr-x---"));
      share(root, PosixFilePermissions.toString(permissions));
    } catch (IOException failure) {
      log.accept(
          "Coroner can't give its state folder to the group "
              + group
              + ", so it stays private. Set "
              + Settings.STATE_GROUP.name()
              + " to a group of the NodeManager's user.");
      group = "";
    }
  }

  /** What keeps the folder's owner from writing in it, as far as any user can tell. */
  public Optional<String> whyUnwritable() {
    try {
      for (Path folder : asList(root, root.resolve("journal"), root.resolve("live"))) {
        if (!Files.isDirectory(folder)) {
          continue;
        }
        FileStore disk = Files.getFileStore(folder);
        String owner = Files.getOwner(folder).getName();
        boolean actsAsOwner = asList(owner, "root").contains(System.getProperty("user.name"));
        if (disk.isReadOnly()
            || (actsAsOwner && !Files.isWritable(folder))
            || (!owner.equals("root")
                && !Files.getPosixFilePermissions(folder)
                    .contains(PosixFilePermission.OWNER_WRITE))) {
          return Optional.of(folder + " is read-only");
        }
        if (disk.getTotalSpace() > 0 && disk.getUsableSpace() == 0) {
          return Optional.of("its disk is full");
        }
      }
    } catch (IOException unknown) {
      // The service's own account of its writes still tells.
    }
    return Optional.empty();
  }

  public boolean has(String name) {
    return Files.exists(root.resolve(name));
  }

  private void setAccess(Path path) throws IOException {
    boolean folder = Files.isDirectory(path);
    Files.setPosixFilePermissions(
        path, PosixFilePermissions.fromString(folder ? "rwx------" : "rw-------"));
    share(path, folder ? "rwxr-x---" : "rw-r-----");
  }

  private void share(Path path, String permissions) throws IOException {
    if (!group.isEmpty()) {
      Files.getFileAttributeView(path, PosixFileAttributeView.class)
          .setGroup(
              path.getFileSystem()
                  .getUserPrincipalLookupService()
                  .lookupPrincipalByGroupName(group));
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }
  }

  /** For a failure that no later write in the same folder would show to be over. */
  void failed(IOException failure) {
    failedToWrite(root.resolve("any"), failure);
  }

  synchronized void failedToWrite(Path file, IOException failure) {
    failing.add(file.getParent());
    trouble.raise(unwritable(root, Problem.reason(failure)));
  }

  synchronized void wrote(Path file) {
    failing.remove(file.getParent());
    if (failing.isEmpty()) {
      trouble.clear();
    }
  }

  /** Whether the last write in any of its folders failed. */
  public boolean isFailing() {
    return trouble.current().isPresent();
  }

  public static Problem unwritable(Path root, String reason) {
    String user = System.getProperty("user.name");
    return new Problem(
        "Coroner can't write its state folder "
            + root
            + " ("
            + reason
            + "), so findings wait in memory and a restart would lose those not yet published.",
        "Free some space, or as root: install -d -o "
            + user
            + " -m 700 "
            + root
            + ". Or set "
            + Settings.STATE_DIR.name()
            + ".");
  }
}
