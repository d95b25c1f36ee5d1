package greenroom;
import java.io.*;
import java.nio.file.Path;
import java.util.*;

// What stands for a file, a report or an image. It has a name and no content, so code that reads one stops.
public class Placeholder {
  static final String TEMPORARY = "/tmp/";
  static final String IMPORTED = "/import/";
  private static Set<String> made = new HashSet<>();
  private static Set<String> imported = new HashSet<>();

  // The folder of a running import, all of whose files are known by name.
  public static Path importFolder(List<String> names) {
    imported = new HashSet<>(names);
    return Path.of(IMPORTED);
  }

  private static boolean isImported(Object path) { return path.toString().startsWith(IMPORTED); }

  public static java.util.stream.Stream<Path> within(Path folder, int depth) {
    if (!isImported(folder + "/")) return Platform.lacking("listing the folder " + folder);
    return imported.stream().map(name -> IMPORTED + name).sorted()
        .filter(name -> name.startsWith(folder + "/") && name.substring(folder.toString().length() + 1).split("/").length <= depth)
        .map(name -> Path.of(name));
  }

  public static long length(Object path) {
    return isImported(path) ? 0 : Platform.<Long>lacking("asking for the size of the file " + path);
  }

  public static File file(String name) { return new File(make(TEMPORARY + made.size() + "/" + name.replace('/', '-'))); }
  public static InputStream stream() { return new InputStream() {}; }

  public static Path temporary(String prefix, String suffix) {
    return Path.of(make(TEMPORARY + Objects.toString(prefix, "") + made.size() + Objects.toString(suffix, ".tmp")));
  }

  public static boolean exists(Object path) {
    if (isImported(path)) return imported.contains(path.toString().substring(IMPORTED.length()).replace("./", ""));
    return made.contains(path.toString()) || Platform.<Boolean>lacking("asking whether the file " + path + " exists");
  }

  public static String make(String path) {
    made.add(path);
    return path;
  }

  public static void write(Object path) { tell("write", make(path.toString())); }

  public static boolean delete(Object path) {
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
  public long length() { return Placeholder.length(path); }
  public boolean mkdir() { return mkdirs(); }
  public boolean mkdirs() { return Placeholder.make(path) != null; }
  public boolean delete() { return Placeholder.delete(path); }
  public void deleteOnExit() {}
  public boolean equals(Object other) { return other instanceof File file && path.equals(file.path); }
  public int hashCode() { return path.hashCode(); }
  public String toString() { return path; }
}

public abstract class InputStream implements Closeable {
  public int read(byte[] buffer) { return buffer.length == 0 ? 0 : greenroom.Platform.<Integer>lacking("reading a file"); }
  public void close() {}
}

public class FileInputStream extends InputStream {
  public FileInputStream(File file) {}
  public FileInputStream(String path) {}
}

public class ByteArrayInputStream extends InputStream {
  public ByteArrayInputStream(byte[] content) {}
}

public abstract class OutputStream implements Closeable {
  public void write(int content) {}
  public void write(byte[] content) {}
  public void write(byte[] content, int from, int length) {}
  public void flush() {}
  public void close() {}
}

public class FileOutputStream extends OutputStream {
  public FileOutputStream(File file) { Placeholder.write(file); }
  public FileOutputStream(String path) { Placeholder.write(path); }
}

public class FileWriter extends StringWriter {
  public FileWriter(Object file) { Placeholder.write(file); }
  public FileWriter(Object file, Object charsetOrAppends) { this(file); }
}

package java.nio.file;
import greenroom.Placeholder;
import java.io.*;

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
  public static Path copy(Object from, Path to, Object... options) { return write(to, from); }
  public static Path move(Path from, Path to, Object... options) { Placeholder.delete(from); return write(to, from); }
  public static Path write(Path path, Object content, Object... options) { Placeholder.write(path); return path; }
  public static Path writeString(Path path, Object content, Object... options) { return write(path, content); }
  public static void delete(Path path) { Placeholder.delete(path); }
  public static boolean deleteIfExists(Path path) { return Placeholder.delete(path); }
  public static InputStream newInputStream(Path path, Object... options) { return Placeholder.stream(); }
  public static OutputStream newOutputStream(Path path, Object... options) { return new FileOutputStream(path.toFile()); }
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

// It keeps a file's record, so that others can refer to it, and nothing of its content.
public class MetaFiles {
  private static final int ON_DISK = 1;

  public static Path getPath(MetaFile file) { return getPath(file.getFilePath()); }
  public static Path getPath(String path) { return Path.of("/upload", path); }
  public static void checkPath(String path) {}
  public static void checkType(Object fileOrType) {}

  public MetaFile upload(File file) { return upload(file, new MetaFile()); }
  public MetaFile upload(InputStream content, MetaFile record) { return store(record.getFileName(), record); }
  public MetaFile upload(InputStream content, String name) { return store(name, new MetaFile()); }

  public MetaFile upload(File file, MetaFile record) {
    return store(record.getFileName() == null || record.getFileName().isBlank() ? file.getName() : record.getFileName(), record);
  }

  private MetaFile store(String name, MetaFile record) {
    Platform.outside("Would store the file " + name + ".");
    Placeholder.make(getPath(name).toString());
    record.setFileName(name);
    record.setFilePath(name);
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

package com.axelor.auth;
import com.axelor.auth.db.User;
import java.util.Map;

// An import leaves passwords out, so it has none to hash.
public class AuthService {
  public static AuthService getInstance() { return new AuthService(); }
  public User encrypt(User user) { return user.getPassword() == null ? user : greenroom.Platform.<User>lacking("hashing a password"); }
  public Object encrypt(Object record, Map<String, Object> row) { return record instanceof User user ? encrypt(user) : record; }
}

package com.axelor.report;
import greenroom.*;
import java.io.File;
import java.util.*;

public class ReportGenerator {
  public File generate(String design, String format, Map<String, Object> parameters) { return generate(design, format, parameters, null); }

  public File generate(String design, String format, Map<String, Object> parameters, Locale locale) {
    Platform.outside("Would print the report " + new File(design).getName() + ".");
    return Placeholder.file("report." + format);
  }
}

package com.google.zxing;

public enum BarcodeFormat {
  AZTEC, CODABAR, CODE_39, CODE_93, CODE_128, DATA_MATRIX, EAN_8, EAN_13, ITF, MAXICODE, PDF_417, QR_CODE, RSS_14,
  RSS_EXPANDED, UPC_A, UPC_E, UPC_EAN_EXTENSION
}

package jakarta.mail;

public class MessagingException extends Exception {
  public MessagingException() {}
  public MessagingException(String message) { super(message); }
  public MessagingException(String message, Exception cause) { super(message, cause); }
}

package jakarta.mail.internet;

public class MimeUtility {
  public static String encodeText(String text, String... encodings) { return text; }
}

package com.axelor.mail;
import greenroom.Platform;
import java.util.*;

public interface MailConstants {
  String CHANNEL_SSL = "ssl", CHANNEL_STARTTLS = "starttls";
  String MESSAGE_TYPE_NOTIFICATION = "notification", MESSAGE_TYPE_COMMENT = "comment", MESSAGE_TYPE_EMAIL = "email";
}

public interface MailAccount {
  default void setTimeout(int milliseconds) {}
  default void setConnectionTimeout(int milliseconds) {}
}

public class SmtpAccount implements MailAccount {
  public SmtpAccount(String host, String port, String... credentials) {}
}

public class MailSender {
  public MailSender(MailAccount account) {}
  public MailBuilder compose() { return new MailBuilder(); }
}

public class MailBuilder {
  private final List<String> recipients = new ArrayList<>();
  private String subject = "";

  public MailBuilder to(String... addresses) { recipients.addAll(List.of(addresses)); return this; }
  public MailBuilder cc(String... addresses) { return to(addresses); }
  public MailBuilder bcc(String... addresses) { return to(addresses); }
  public MailBuilder subject(String subject) { this.subject = Objects.toString(subject, ""); return this; }
  public MailBuilder replyTo(String... addresses) { return this; }
  public MailBuilder from(String address) { return this; }
  public MailBuilder sender(String address) { return this; }
  public MailBuilder header(String name, String value) { return this; }
  public MailBuilder text(String text) { return this; }
  public MailBuilder html(String text) { return this; }
  public MailBuilder attach(String name, String... links) { return this; }
  public MailBuilder inline(String name, String link) { return this; }

  public Object send() {
    Platform.outside("Would send the email “" + subject + "” to " + String.join(", ", recipients) + ".");
    return null;
  }
}
