package org.nestner.internal;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A file or folder that is written in a hidden folder and then renamed, so that it appears whole or
 * not at all. A run that fails or is interrupted leaves an older one as it was.
 *
 * <p>A draft holds a lock for as long as its process lives. So the next draft in the same folder
 * can tell what a killed run left behind, and removes it.
 */
public final class Draft implements Closeable {
  private static final String PREFIX = ".nestner-";
  private static final String LOCK = "lock";

  /**
   * This process's drafts, whose lock would be lost if it so much as opened and closed the file.
   */
  private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

  private final Path target;
  private final Path folder;
  private final FileChannel lock;
  private final Thread cleanUp = new Thread(this::deleteOnExit);

  /** Starts a draft for a path whose folder exists. */
  public Draft(Path name) throws IOException {
    target = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
    Path parent = requireNonNullElse(target.getParent(), target).toRealPath();
    removeAbandoned(parent);
    folder = parent.resolve(PREFIX + UUID.randomUUID());
    OWN.add(folder);
    if (isPosix(parent)) {
      // What replaces a private file must not be readable on its way there.
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(folder);
    }
    lock =
        FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    Runtime.getRuntime().addShutdownHook(cleanUp);
    try {
      lock.lock();
      lock.write(ByteBuffer.allocate(1));
    } catch (IOException withoutLocks) {
      // The file stays empty, which keeps others from taking the draft for abandoned.
    }
  }

  /** Whether there is nothing at a target, or only an empty folder. */
  public static boolean isVacant(Path folder) {
    String[] children = folder.toFile().list();
    return !Files.exists(folder) || (children != null && children.length == 0);
  }

  /** Where to write. Nothing is there yet. */
  public Path path() {
    return folder.resolve("draft");
  }

  /**
   * Puts the draft in the place of nothing, a file or an empty folder, with that one's permissions.
   */
  public void commit() throws IOException {
    inheritAccess();
    if (Files.isDirectory(target) && Files.isDirectory(path())) {
      Files.delete(target);
    }
    Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Like {@link #commit}, but whatever is there gives way. */
  public void replace() throws IOException {
    if (!Files.exists(target)) {
      commit();
      return;
    }
    inheritAccess();
    Path old = Files.move(target, folder.resolve("old"), StandardCopyOption.ATOMIC_MOVE);
    try {
      commit();
    } catch (IOException e) {
      Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
    deleteTree(folder);
    OWN.remove(folder);
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUp);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running already, and finds nothing left to do.
    }
  }

  /** Deletes a file, or a folder with all that it holds, if it exists. Links are not followed. */
  public static void deleteTree(Path path) throws IOException {
    try (Stream<Path> tree = Files.walk(path)) {
      for (Path each : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(each);
      }
    } catch (NoSuchFileException gone) {
      // Nothing was there, or another process was quicker.
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof NoSuchFileException)) {
        throw e;
      }
    }
  }

  private void inheritAccess() throws IOException {
    if (!isPosix(target)
        || !Files.exists(target)
        || Files.isDirectory(target) != Files.isDirectory(path())) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    PosixFileAttributeView own = Files.getFileAttributeView(path(), PosixFileAttributeView.class);
    try {
      own.setPermissions(old.permissions());
      own.setGroup(old.group());
      own.setOwner(old.owner());
    } catch (FileSystemException notAllowed) {
      // Only root gives a file away, and some file systems fix these for all their files.
    }
  }

  private void deleteOnExit() {
    try {
      // The interrupted command may still be writing, so take the folder from under it first.
      deleteTree(Files.move(folder, folder.resolveSibling(folder.getFileName() + ".gone")));
    } catch (IOException | UncheckedIOException e) {
      // The process is ending, and the next draft removes what may be left.
    }
  }

  private static void removeAbandoned(Path parent) {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path draft : drafts) {
        if (!OWN.contains(draft) && isAbandoned(draft)) {
          deleteTree(draft);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      // Tidying must not stop a run that can write.
    }
  }

  private static boolean isAbandoned(Path draft) {
    try (FileChannel other = FileChannel.open(draft.resolve(LOCK), StandardOpenOption.WRITE)) {
      return other.size() > 0 && other.tryLock() != null;
    } catch (IOException | OverlappingFileLockException notOurs) {
      return false;
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
