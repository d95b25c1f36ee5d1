package java.io;
import greenroom.*;
import java.nio.charset.Charset;
import java.util.*;

public abstract class InputStream implements Closeable {
  public abstract int read();
  public boolean hasContent() { return true; }
  public int available() { return hasContent() ? 0 : read(); }
  public int read(byte[] buffer) { return read(buffer, 0, buffer.length); }
  public void close() {}

  public int read(byte[] buffer, int from, int length) {
    for (int count = 0; count < length; count++) {
      int next = read();
      if (next < 0) return count == 0 ? -1 : count;
      buffer[from + count] = (byte) next;
    }
    return length;
  }

  public byte[] readAllBytes() {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] buffer = new byte[1024];
    for (int count = read(buffer); count >= 0; count = read(buffer)) all.write(buffer, 0, count);
    return all.toByteArray();
  }

  // A copy of a placeholder is a placeholder.
  public long transferTo(OutputStream to) {
    byte[] content = Placeholder.drain(this);
    if (content == null) to.forgetContent(); else to.write(content);
    return content == null ? 0 : content.length;
  }
}

public class ByteArrayInputStream extends InputStream {
  private final byte[] content;
  private int position;

  public ByteArrayInputStream(byte[] content) { this.content = content; }
  public int available() { return content.length - position; }
  public int read() { return available() == 0 ? -1 : content[position++] & 0xff; }

  public int read(byte[] buffer, int from, int length) {
    if (available() == 0) return -1;
    int count = Math.min(length, available());
    System.arraycopy(content, position, buffer, from, count);
    position += count;
    return count;
  }

  public byte[] readAllBytes() {
    byte[] rest = Arrays.copyOfRange(content, position, content.length);
    position = content.length;
    return rest;
  }
}

public class FilterInputStream extends InputStream {
  protected InputStream in;

  protected FilterInputStream(InputStream in) { this.in = in; }
  public boolean hasContent() { return in.hasContent(); }
  public int available() { return in.available(); }
  public int read() { return in.read(); }
  public int read(byte[] buffer, int from, int length) { return in.read(buffer, from, length); }
}

public class BufferedInputStream extends FilterInputStream {
  public BufferedInputStream(InputStream in, int... size) { super(in); }
}

public class FileInputStream extends FilterInputStream {
  public FileInputStream(File file) { super(Placeholder.open(file)); }
  public FileInputStream(String path) { this(new File(path)); }
}

public abstract class OutputStream implements Closeable {
  public abstract void write(int content);
  public void forgetContent() { Platform.lacking("reading a file"); }
  public void write(byte[] content) { write(content, 0, content.length); }
  public void write(byte[] content, int from, int length) { for (int at = from; at < from + length; at++) write(content[at]); }
  public void flush() {}
  public void close() {}
}

public class ByteArrayOutputStream extends OutputStream {
  private byte[] written = new byte[32];
  private int size;
  private boolean isKnown = true;

  public ByteArrayOutputStream(int... capacity) {}
  public void forgetContent() { isKnown = false; }
  public void write(int content) { write(new byte[] {(byte) content}); }
  public void writeBytes(byte[] content) { write(content); }

  public void write(byte[] content, int from, int length) {
    if (size + length > written.length) written = Arrays.copyOf(written, Math.max(size + length, 2 * size));
    System.arraycopy(content, from, written, size, length);
    size += length;
  }

  byte[] content() { return isKnown ? Arrays.copyOf(written, size) : null; }
  public int size() { return isKnown ? size : Platform.<Integer>lacking("reading a file"); }
  public byte[] toByteArray() { return Arrays.copyOf(written, size()); }
  public String toString() { return new String(toByteArray()); }
  public String toString(Charset charset) { return new String(toByteArray(), charset); }
  public String toString(String charset) { return new String(toByteArray(), charset); }
}

public class BufferedOutputStream extends OutputStream {
  private final OutputStream out;

  public BufferedOutputStream(OutputStream out, int... size) { this.out = out; }
  public void forgetContent() { out.forgetContent(); }
  public void write(int content) { out.write(content); }
  public void write(byte[] content, int from, int length) { out.write(content, from, length); }
}

public class FileOutputStream extends BufferedOutputStream {
  public FileOutputStream(File file) { this(file, false); }
  public FileOutputStream(String path) { this(path, false); }
  public FileOutputStream(String path, boolean appends) { this(new File(path), appends); }
  public FileOutputStream(File file, boolean appends) { this(file, appends, new ByteArrayOutputStream()); }

  private FileOutputStream(File file, boolean appends, ByteArrayOutputStream written) {
    super(written);
    if (appends) Placeholder.open(file).transferTo(written);
    Placeholder.writeLater(file, () -> written.content());
  }
}

public class FileWriter extends StringWriter {
  private boolean isKnown;

  public FileWriter(Object file) { this(file, false); }

  public FileWriter(Object file, Object charsetOrAppends) {
    Charset charset = charsetOrAppends instanceof Charset given ? given : Charset.defaultCharset();
    isKnown = !Boolean.TRUE.equals(charsetOrAppends);
    Placeholder.writeLater(file, () -> isKnown ? toString().getBytes(charset) : null);
  }

  public void forgetContent() { isKnown = false; }
}

public class BufferedWriter extends PrintWriter {
  public BufferedWriter(Writer out) { super(out); }
  public void newLine() { write(System.lineSeparator()); }
}

public abstract class Reader implements Closeable {
  public abstract int read(char[] buffer, int from, int length);
  public int read(char[] buffer) { return read(buffer, 0, buffer.length); }
  public void close() {}

  public int read() {
    char[] one = new char[1];
    return read(one) < 0 ? -1 : one[0];
  }

  public String readRest() {
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[1024];
    for (int count = read(buffer); count >= 0; count = read(buffer)) text.append(new String(Arrays.copyOf(buffer, count)));
    return text.toString();
  }
}

public class StringReader extends Reader {
  private final char[] text;
  private int position;

  public StringReader(String text) { this.text = text.toCharArray(); }

  public int read(char[] buffer, int from, int length) {
    int count = Math.min(length, text.length - position);
    System.arraycopy(text, position, buffer, from, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }
}

public class InputStreamReader extends Reader {
  private final InputStream in;
  private final Charset charset;
  private Reader text;

  public InputStreamReader(InputStream in) { this(in, Charset.defaultCharset()); }
  public InputStreamReader(InputStream in, String charset) { this(in, Charset.forName(charset)); }
  public InputStreamReader(InputStream in, Charset charset) { this.in = Objects.requireNonNull(in); this.charset = charset; }

  public int read(char[] buffer, int from, int length) {
    if (text == null) text = new StringReader(new String(in.readAllBytes(), charset));
    return text.read(buffer, from, length);
  }
}

public class FileReader extends InputStreamReader {
  public FileReader(Object file) { super(Placeholder.open(new File(file.toString()))); }
  public FileReader(Object file, Charset charset) { super(Placeholder.open(new File(file.toString())), charset); }
}

public class BufferedReader extends Reader {
  private final Reader in;
  private Deque<String> lines;

  public BufferedReader(Reader in, int... size) { this.in = in; }
  public String readLine() { return unread().poll(); }
  public boolean ready() { return !unread().isEmpty(); }
  public java.util.stream.Stream<String> lines() { return java.util.stream.Stream.generate(() -> readLine()).limit(unread().size()); }

  private Deque<String> unread() { return lines == null ? lines = new ArrayDeque<>(in.readRest().lines().toList()) : lines; }

  public int read(char[] buffer, int from, int length) {
    return lines == null ? in.read(buffer, from, length) : Platform.<Integer>lacking("reading characters after lines");
  }
}

package greenroom;
import java.io.*;
import java.util.*;
import java.util.regex.Pattern;

// The URL of a file among a module's resources.
public record Resource(String module, String name) {
  public static Resource named(String name) {
    String module = ClassPath.moduleOf(name);
    return module == null ? null : new Resource(module, name);
  }

  public static List<Resource> matching(String wanted, String pattern) {
    List<Resource> found = new ArrayList<>();
    Pattern names = Pattern.compile(pattern);
    for (String module : wanted == null ? Platform.modules() : List.of(wanted)) {
      for (String name : ClassPath.names(module)) if (names.matcher(name).find()) found.add(new Resource(module, name));
    }
    return found;
  }

  public InputStream openStream() { return new ByteArrayInputStream(ClassPath.read(module, name)); }
  public String getPath() { return "file:/app/lib/" + module + ".jar!/" + name; }
  public String getFile() { return getPath(); }
  public String toString() { return "jar:" + getPath(); }
}

package org.apache.commons.io;
import java.io.*;
import java.nio.charset.Charset;

public class IOUtils {
  public static int copy(InputStream from, OutputStream to) { return (int) from.transferTo(to); }
  public static byte[] toByteArray(InputStream from) { return from.readAllBytes(); }
  public static String toString(InputStream from, Charset charset) { return new String(from.readAllBytes(), charset); }
  public static String toString(InputStream from, String charset) { return new String(from.readAllBytes(), charset); }
  public static String toString(Reader from) { return from.readRest(); }
  public static void closeQuietly(Closeable stream) {}
}

package com.google.common.io;
import java.io.*;

public class ByteStreams {
  public static long copy(InputStream from, OutputStream to) { return from.transferTo(to); }
  public static byte[] toByteArray(InputStream from) { return from.readAllBytes(); }
}

package org.apache.xmlbeans.impl.common;
import java.io.*;

public class IOUtil {
  public static void copyCompletely(InputStream from, OutputStream to) { from.transferTo(to); }
}

package java.util.zip;
import java.io.*;

public class ZipEntry {
  private final String name;

  public ZipEntry(String name) { this.name = name; }
  public String getName() { return name; }
}

// An archive is a placeholder, whatever goes into it.
public class ZipOutputStream extends OutputStream {
  public ZipOutputStream(OutputStream out) { out.forgetContent(); }
  public void putNextEntry(ZipEntry entry) {}
  public void closeEntry() {}
  public void finish() {}
  public void forgetContent() {}
  public void write(int content) {}
  public void write(byte[] content, int from, int length) {}
}
