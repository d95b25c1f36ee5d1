package greenroom;
import java.io.*;
import java.nio.file.Path;
import java.util.*;
import java.util.function.Supplier;

// The files of one request, in memory. What its own code wrote can be read back. Any other file, such as a report, an
// image or an earlier upload, has a name and no content, so code that reads one stops.
public class Placeholder {
  static final String TEMPORARY = "/tmp/";
  static final String IMPORTED = "/import/";
  private static Set<String> made = new HashSet<>();
  private static Set<String> imported = new HashSet<>();
  private static Map<String, Supplier<byte[]>> contents = new HashMap<>();
  private static int temporaries;

  // The folder of a running import, all of whose files are known by name.
  public static Path importFolder(List<String> names) {
    imported = new HashSet<>(names);
    return Path.of(IMPORTED);
  }

  private static boolean isImported(Object path) { return path.toString().startsWith(IMPORTED); }

  // No one else writes in a temporary folder that this request made.
  private static boolean isOwnFolder(String folder) { return made.contains(folder) && folder.startsWith(TEMPORARY); }

  public static java.util.stream.Stream<Path> within(Path folder, int depth) {
    if (!isImported(folder + "/") && !isOwnFolder(folder.toString())) return Platform.lacking("listing the folder " + folder);
    return java.util.stream.Stream.concat(imported.stream().map(name -> IMPORTED + name), made.stream()).distinct().sorted()
        .filter(name -> name.startsWith(folder + "/") && name.substring(folder.toString().length() + 1).split("/").length <= depth)
        .map(name -> Path.of(name));
  }

  public static long length(Object path) {
    byte[] content = content(path);
    if (content != null) return content.length;
    return isImported(path) ? 0 : Platform.<Long>lacking("asking for the size of the file " + path);
  }

  public static File file(String name) { return new File(make(TEMPORARY + temporaries++ + "/" + name.replace('/', '-'))); }

  public static InputStream stream() {
    return new InputStream() {
      public boolean hasContent() { return false; }
      public int read() { return Platform.<Integer>lacking("reading a file"); }
    };
  }

  // Both give null for a placeholder.
  public static byte[] content(Object path) { return contents.getOrDefault(path.toString(), () -> null).get(); }
  public static byte[] drain(InputStream stream) { return stream.hasContent() ? stream.readAllBytes() : null; }

  public static InputStream open(Object path) {
    byte[] content = content(path);
    return content == null ? stream() : new ByteArrayInputStream(content);
  }

  public static byte[] read(Object path) { return open(path).readAllBytes(); }

  public static Path temporary(String prefix, String suffix) {
    return Path.of(make(TEMPORARY + Objects.toString(prefix, "") + temporaries++ + Objects.toString(suffix, ".tmp")));
  }

  public static boolean exists(Object path) {
    if (isImported(path)) return imported.contains(path.toString().substring(IMPORTED.length()).replace("./", ""));
    if (made.contains(path.toString())) return true;
    if (isOwnFolder(new File(path.toString()).getParent())) return false;
    return Platform.<Boolean>lacking("asking whether the file " + path + " exists");
  }

  public static String make(String path) {
    made.add(path);
    return path;
  }

  public static void keep(Object path, Supplier<byte[]> content) { contents.put(make(path.toString()), content); }
  public static void write(Object path, byte[] content) { writeLater(path, () -> content); }

  public static void writeLater(Object path, Supplier<byte[]> content) {
    keep(path, content);
    tell("write", path.toString());
  }

  public static boolean delete(Object path) {
    made.removeIf(other -> (other + "/").startsWith(path + "/"));
    contents.keySet().retainAll(made);
    tell("delete", path.toString());
    return true;
  }

  private static void tell(String verb, String path) {
    if (!path.startsWith(TEMPORARY)) Platform.outside("Would " + verb + " the file " + path + ".");
  }
}

package java.io;
import greenroom.Placeholder;
import java.nio.file.Path;

public class File {
  public static final String separator = "/";
  public static final char separatorChar = '/';
  private final String path;

  public File(String path) { this.path = path.replaceAll("/+", "/").replaceFirst("(?<=.)/$", ""); }
  public File(String folder, String name) { this(folder == null ? name : folder + "/" + name); }
  public File(File folder, String name) { this(folder == null ? name : folder + "/" + name); }
  public static File createTempFile(String prefix, String suffix) { return Placeholder.temporary(prefix, suffix).toFile(); }

  public String getName() { return path.substring(path.lastIndexOf('/') + 1); }
  public String getPath() { return path; }
  public String getAbsolutePath() { return path.startsWith("/") ? path : "/app/" + path; }
  public String getParent() { return path.lastIndexOf('/') < 0 || path.equals("/") ? null : path.substring(0, Math.max(path.lastIndexOf('/'), 1)); }
  public File getParentFile() { return getParent() == null ? null : new File(getParent()); }
  public Path toPath() { return Path.of(path); }
  public boolean exists() { return Placeholder.exists(path); }
  public boolean isFile() { return exists(); }
  public File[] listFiles() { return Placeholder.within(toPath(), 1).map(Path::toFile).toArray(File[]::new); }
  public long length() { return Placeholder.length(path); }
  public boolean mkdir() { return mkdirs(); }
  public boolean mkdirs() { return Placeholder.make(path) != null; }
  public boolean delete() { return Placeholder.delete(path); }
  public void deleteOnExit() {}
  public boolean equals(Object other) { return other instanceof File file && path.equals(file.path); }
  public int hashCode() { return path.hashCode(); }
  public String toString() { return path; }
}

package java.nio.file;
import greenroom.Placeholder;
import java.io.*;
import java.nio.charset.Charset;
import java.util.*;

public class Path {
  private final File file;

  private Path(File file) { this.file = file; }
  public static Path of(String first, String... more) { return new Path(new File(more.length == 0 ? first : first + "/" + String.join("/", more))); }

  public File toFile() { return file; }
  public Path getFileName() { return of(file.getName()); }
  public Path getParent() { return file.getParent() == null ? null : of(file.getParent()); }
  public Path resolve(String other) { return other.startsWith("/") ? of(other) : of(toString(), other); }
  public Path resolve(Path other) { return resolve(other.toString()); }
  public Path resolveSibling(String other) { return getParent() == null ? of(other) : getParent().resolve(other); }
  public Path toAbsolutePath() { return of(file.getAbsolutePath()); }
  public boolean isAbsolute() { return toString().startsWith("/"); }
  public boolean equals(Object other) { return other instanceof Path path && file.equals(path.file); }
  public int hashCode() { return file.hashCode(); }
  public String toString() { return file.getPath(); }

  public Path relativize(Path inner) {
    if (inner.toString().startsWith(this + "/")) return of(inner.toString().substring(toString().length() + 1));
    return greenroom.Platform.lacking("a path from " + this + " to " + inner);
  }
}

public class Paths {
  public static Path get(String first, String... more) { return Path.of(first, more); }
}

public enum StandardCopyOption { REPLACE_EXISTING, COPY_ATTRIBUTES, ATOMIC_MOVE }

public class Files {
  public static boolean exists(Path path) { return Placeholder.exists(path); }
  public static Path createTempFile(String prefix, String suffix) { return Placeholder.temporary(prefix, suffix); }
  public static java.util.stream.Stream<Path> list(Path folder) { return Placeholder.within(folder, 1); }
  public static java.util.stream.Stream<Path> find(Path folder, int depth, java.util.function.BiPredicate<Path, Object> test) {
    return Placeholder.within(folder, depth).filter(path -> test.test(path, new Object() {}));
  }
  public static Path createTempDirectory(String prefix) { return Placeholder.temporary(prefix, ""); }
  public static Path createDirectories(Path path) { return Path.of(Placeholder.make(path.toString())); }
  public static Path copy(Path from, Path to, Object... options) { Placeholder.write(to, Placeholder.content(from)); return to; }
  public static long copy(InputStream from, Path to, Object... options) { return from.transferTo(newOutputStream(to)); }
  public static long copy(Path from, OutputStream to) { return newInputStream(from).transferTo(to); }
  public static Path move(Path from, Path to, Object... options) { copy(from, to); if (!from.equals(to)) delete(from); return to; }
  public static Path writeString(Path path, Object text, Object... options) { return write(path, text.toString().getBytes(), options); }

  // Options may append, or name a charset, so the content is known only without them.
  public static Path write(Path path, Object content, Object... options) {
    Placeholder.write(path, content instanceof byte[] bytes && options.length == 0 ? bytes.clone() : null);
    return path;
  }

  public static byte[] readAllBytes(Path path) { return Placeholder.read(path); }
  public static String readString(Path path) { return new String(readAllBytes(path)); }
  public static String readString(Path path, Charset charset) { return new String(readAllBytes(path), charset); }
  public static java.util.stream.Stream<String> lines(Path path) { return readString(path).lines(); }
  public static List<String> readAllLines(Path path) { return new ArrayList<>(lines(path).toList()); }
  public static List<String> readAllLines(Path path, Charset charset) { return new ArrayList<>(readString(path, charset).lines().toList()); }
  public static void delete(Path path) { Placeholder.delete(path); }
  public static boolean deleteIfExists(Path path) { return Placeholder.delete(path); }
  public static InputStream newInputStream(Path path, Object... options) { return Placeholder.open(path); }

  public static OutputStream newOutputStream(Path path, Object... options) {
    OutputStream out = new FileOutputStream(path.toFile());
    if (options.length > 0) out.forgetContent();
    return out;
  }
}

package com.axelor.file.temp;
import greenroom.Placeholder;
import java.nio.file.Path;

public class TempFiles {
  public static Path getTempPath() { return Path.of("/tmp"); }
  public static Path findTempFile(String name) { return getTempPath().resolve(name); }
  public static Path createTempFile() { return createTempFile(null, null); }
  public static Path createTempFile(String prefix, String suffix) { return Placeholder.temporary(prefix, suffix); }
  public static Path createTempDir() { return createTempDir(null); }
  public static Path createTempDir(String prefix) { return Placeholder.temporary(prefix, ""); }
}

package com.axelor.common;
import java.io.File;
import org.apache.commons.io.FilenameUtils;

public class FileUtils {
  public static File getFile(String first, String... more) { return java.nio.file.Path.of(first, more).toFile(); }
  public static File getFile(File folder, String first, String... more) { return getFile(new File(folder, first).getPath(), more); }
  public static void deleteDirectory(File folder) { greenroom.Placeholder.delete(folder); }
  public static void deleteDirectory(java.nio.file.Path folder) { greenroom.Placeholder.delete(folder); }
  public static String getExtension(String name) { return FilenameUtils.getExtension(name); }
  public static String stripExtension(String name) { return name == null ? null : name.replaceFirst("\\.[^./]*$", ""); }

  public static String safeFileName(String name) {
    if (name == null) return null;
    return StringUtils.stripAccent(name.trim()).replaceAll("[^\\p{L}\\p{N}._@^]+", "-").replaceAll("^[-._]+|[-._]+$", "");
  }
}

package com.axelor.meta;
import com.axelor.db.*;
import com.axelor.dms.db.DMSFile;
import com.axelor.meta.db.*;
import greenroom.*;
import java.io.*;
import java.nio.file.Path;

// It keeps a file's record, so that others can refer to it. The content lasts only as long as the request.
public class MetaFiles {
  private static final int ON_DISK = 1;

  public static Path getPath(MetaFile file) { return getPath(file.getFilePath()); }
  public static Path getPath(String path) { return Path.of("/upload", path); }
  public static void checkPath(String path) {}
  public static void checkType(Object fileOrType) {}

  public MetaFile upload(File file) { return upload(file, new MetaFile()); }
  public MetaFile upload(InputStream content, MetaFile record) { return store(record.getFileName(), Placeholder.drain(content), record); }
  public MetaFile upload(InputStream content, String name) { return store(name, Placeholder.drain(content), new MetaFile()); }

  public MetaFile upload(File file, MetaFile record) {
    String name = record.getFileName() == null || record.getFileName().isBlank() ? file.getName() : record.getFileName();
    return store(name, Placeholder.content(file), record);
  }

  // A second `a.pdf` is stored as `a (1).pdf`.
  private String freePath(String name, MetaFile record) {
    int dot = name.contains(".") ? name.lastIndexOf('.') : name.length();
    for (int copy = 0; ; copy++) {
      String path = copy == 0 ? name : name.substring(0, dot) + " (" + copy + ")" + name.substring(dot);
      if (path.equals(record.getFilePath()) || Query.of(MetaFile.class).filter("self.filePath = ?1", path).count() == 0) return path;
    }
  }

  private MetaFile store(String name, byte[] content, MetaFile record) {
    Platform.outside("Would store the file " + name + ".");
    String path = freePath(name, record);
    Placeholder.keep(getPath(path), () -> content);
    record.setFileName(name);
    record.setFilePath(path);
    var storeType = com.axelor.db.mapper.Mapper.of(MetaFile.class).getProperty("storeType");
    if (storeType != null) storeType.set(record, ON_DISK);
    return saved(record);
  }

  public DMSFile attach(InputStream content, String name, Model owner) { return attach(upload(content, name), name, owner); }

  public DMSFile attach(MetaFile file, String name, Model owner) {
    DMSFile document = new DMSFile();
    document.setMetaFile(file);
    document.setFileName(name == null || name.isBlank() ? file.getFileName() : name);
    document.setRelatedModel(EntityHelper.getEntityClass(owner).getName());
    document.setRelatedId(owner.getId());
    return saved(document);
  }

  public MetaAttachment attach(MetaFile file, Model owner) {
    MetaAttachment link = new MetaAttachment();
    link.setObjectName(EntityHelper.getEntityClass(owner).getName());
    link.setObjectId(owner.getId());
    link.setMetaFile(file);
    return link;
  }

  public void delete(Model record) {
    if (record instanceof MetaFile file) Placeholder.delete(file.getFileName());
    JPA.runInTransaction(() -> JPA.remove(record));
  }

  public String getDownloadLink(MetaFile file, Model owner) {
    return file == null ? null : "ws/rest/" + MetaFile.class.getName() + "/" + file.getId() + "/content/download?v=" + file.getVersion();
  }

  private static <T extends Model> T saved(T record) {
    java.util.List<T> result = new java.util.ArrayList<>();
    JPA.runInTransaction(() -> result.add(JPA.save(record)));
    return result.get(0);
  }
}

package org.apache.commons.io;
import greenroom.Placeholder;
import java.io.*;
import java.nio.charset.Charset;

public class FileUtils {
  public static void copyFile(File from, File to) { Placeholder.write(to, Placeholder.content(from)); }
  public static void copyInputStreamToFile(InputStream from, File to) { Placeholder.write(to, Placeholder.drain(from)); }
  public static void copyURLToFile(greenroom.Resource from, File to) { copyInputStreamToFile(from.openStream(), to); }
  public static void writeByteArrayToFile(File file, byte[] content) { Placeholder.write(file, content.clone()); }
  public static void writeStringToFile(File file, String text, Charset charset) { Placeholder.write(file, text.getBytes(charset)); }
  public static void writeStringToFile(File file, String text, String charset) { Placeholder.write(file, text.getBytes(charset)); }
  public static byte[] readFileToByteArray(File file) { return Placeholder.read(file); }
  public static String readFileToString(File file, Charset charset) { return new String(Placeholder.read(file), charset); }
  public static String readFileToString(File file, String charset) { return new String(Placeholder.read(file), charset); }
  public static void forceDelete(File file) { Placeholder.delete(file); }
  public static void deleteDirectory(File folder) { Placeholder.delete(folder); }
}

package com.google.common.io;
import greenroom.Placeholder;
import java.io.File;

// These methods join the built-in class.
public class Files {
  public static File createTempDir() { return Placeholder.temporary(null, "").toFile(); }
  public static void createParentDirs(File file) {}
  public static void copy(File from, File to) { Placeholder.write(to, Placeholder.content(from)); }
  public static void move(File from, File to) { java.nio.file.Files.move(from.toPath(), to.toPath()); }
  public static void write(byte[] content, File to) { Placeholder.write(to, content.clone()); }
  public static byte[] toByteArray(File file) { return Placeholder.read(file); }
}
