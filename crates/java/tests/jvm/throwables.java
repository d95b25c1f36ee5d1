import java.io.*;
import java.util.*;

class Messages {
  public static void main(String[] args) throws Exception {
    Show.value(() -> new RuntimeException().getMessage() + " " + new RuntimeException() + " " + new Exception("m", null));
    Show.value(() -> new RuntimeException(new IOException("disk")).getMessage());
    Show.value(() -> new RuntimeException((Throwable) null).getMessage());
    Show.value(() -> new AssertionError(42).getMessage());
  }
}

class Causes {
  public static void main(String[] args) throws Exception {
    Exception first = new Exception("first");
    Show.value(() -> first.getCause() + " " + first.initCause(new Error("cause")).getCause());
    Show.value(() -> first.initCause(null));
    Exception alone = new Exception();
    Show.value(() -> alone.initCause(alone));
  }
}

class Hierarchy {
  public static void main(String[] args) throws Exception {
    Object number = new NumberFormatException(), bounds = new ArrayIndexOutOfBoundsException(), overflow = new StackOverflowError();
    Show.value(() -> (number instanceof IllegalArgumentException) + " " + (bounds instanceof IndexOutOfBoundsException) + (overflow instanceof Exception) + (overflow instanceof Serializable));
    try {
      new ArrayList<>().iterator().next();
    } catch (RuntimeException e) {
      System.out.println(e);
    }
  }
}

class OverriddenMessage {
  public static void main(String[] args) throws Exception {
    Exception own = new IllegalStateException("hidden") {
      @Override public String getMessage() {
        return "shown " + super.getMessage();
      }
    };
    Show.value(() -> own.getLocalizedMessage());
    Show.value(() -> new RuntimeException(own).getMessage().endsWith(": shown hidden"));
  }
}

class Suppressed {
  public static void main(String[] args) throws Exception {
    try (AutoCloseable resource = () -> { throw new IOException("close"); }) {
      throw new IllegalStateException("body");
    } catch (Exception e) {
      System.out.println(e + " " + Arrays.toString(e.getSuppressed()));
    }
    Exception alone = new Exception();
    Show.effect(() -> alone.addSuppressed(alone));
  }
}

class TopFrame {
  public static void main(String[] args) throws Exception {
    StackTraceElement top = new Exception().getStackTrace()[0];
    Show.value(() -> top.getClassName() + " " + top.getMethodName() + " " + top.getFileName() + " " + top.getLineNumber());
    Show.value(() -> Thread.currentThread().getStackTrace()[1].getMethodName());
  }
}

class PrintedTrace {
  public static void main(String[] args) throws Exception {
    StackTraceElement shared = new StackTraceElement("a.Main", "main", "Main.java", 3);
    Exception cause = new IOException("disk"), outer = new RuntimeException("save", cause), other = new Exception();
    cause.setStackTrace(new StackTraceElement[] {new StackTraceElement("a.Disk", "write", null, -1), shared});
    outer.setStackTrace(new StackTraceElement[] {new StackTraceElement("a.Store", "save", "Store.java", 9), shared});
    other.setStackTrace(new StackTraceElement[] {shared});
    outer.addSuppressed(other);
    cause.initCause(outer);
    StringWriter text = new StringWriter();
    outer.printStackTrace(new PrintWriter(text));
    System.out.print(text);
  }
}

class SameObjectThroughNativeCode {
  public static void main(String[] args) throws Exception {
    RuntimeException thrown = new RuntimeException();
    try {
      List.of(1).forEach(x -> { throw thrown; });
    } catch (RuntimeException e) {
      System.out.println(e == thrown);
    }
  }
}

class Writers {
  public static void main(String[] args) throws Exception {
    StringWriter text = new StringWriter();
    try (PrintWriter writer = new PrintWriter(text)) {
      writer.print(1.0f);
      writer.println(new char[] {'a', 'b'});
      writer.printf("%03d%n", 7);
      writer.append('c').append(null);
      writer.write(65);
      writer.print((Object) null);
    }
    Show.value(() -> text);
  }
}

class ObjectsHelpers {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Objects.hash(1, "a", null) + " " + Objects.hash() + Objects.hashCode(null) + Objects.toString(null, "d") + Objects.equals(null, null) + Objects.deepEquals(new int[] {1}, new int[] {1}));
    Show.value(() -> Objects.requireNonNullElse(null, "x") + Objects.compare("a", "a", null));
    try {
      Objects.requireNonNull(null, () -> "name");
    } catch (NullPointerException e) {
      System.out.println(e.getMessage());
    }
    Show.value(() -> Objects.checkIndex(3, 3));
  }
}

class PlainObjects {
  public static void main(String[] args) throws Exception {
    Object one = new Object();
    Show.value(() -> one.equals(one) + " " + one.equals(new Object()) + (one.hashCode() == System.identityHashCode(one)) + one.toString().equals("java.lang.Object@" + Integer.toHexString(one.hashCode())));
    Show.value(() -> new int[0].toString().startsWith("[I@") + " " + new String[0][0].toString().startsWith("[[Ljava.lang.String;@"));
  }
}

class Show {
  static void value(java.util.concurrent.Callable<Object> code) {
    try {
      System.out.println(code.call());
    } catch (NullPointerException e) {
      // Its message describes the JDK's own variables.
      System.out.println("NullPointerException");
    } catch (Exception e) {
      System.out.println(e);
    }
  }

  static void effect(Runnable code) {
    value(() -> {
      code.run();
      return "done";
    });
  }
}
