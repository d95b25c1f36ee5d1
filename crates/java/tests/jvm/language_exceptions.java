import java.util.*;
import java.io.IOException;

class Out {
  static void print(Object... values) {
    String line = "";
    for (int i = 0; i < values.length; i++) line += (i == 0 ? "" : " ") + values[i];
    System.out.println(line);
  }
}

class FinallyOrder extends Out {
  static int value() { int n = 1; try { return n; } finally { n = 2; print("finally"); } }
  static int replaced() { try { throw new IllegalStateException(); } finally { return 3; } }
  static int kept() { try { return 4; } finally { do { try { return 5; } finally { break; } } while (true); } }

  public static void main(String[] args) throws Exception {
    print(value(), replaced(), kept());
  }
}

class FinallyInLoops extends Out {
  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 3; i++) {
      try { if (i == 0) continue; if (i == 1) break; } finally { print("left", i); }
    }
  }
}

class CatchOrder extends Out {
  static void fail(int n) throws IOException {
    if (n == 0) throw new IOException("io");
    if (n == 1) throw new NumberFormatException("number");
    if (n == 2) throw new IllegalStateException("state");
    throw new AssertionError("error");
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 4; i++) {
      try { fail(i); }
      catch (IOException | IllegalArgumentException e) { print("first", e.getMessage()); }
      catch (Exception e) { print("second", e); }
      catch (Throwable e) { print("third", e); }
    }
  }
}

class ThrowFromCatch extends Out {
  public static void main(String[] args) throws Exception {
    try {
      try { throw new IllegalStateException("a"); }
      catch (IllegalStateException e) { throw new IllegalArgumentException("b", e); }
      catch (IllegalArgumentException e) { print("never"); }
      finally { print("finally"); }
    } catch (RuntimeException e) { print(e, e.getCause()); }
  }
}

class SameObject extends Out {
  public static void main(String[] args) throws Exception {
    RuntimeException[] seen = new RuntimeException[1];
    try {
      try { print(1 / args.length); } catch (ArithmeticException e) { seen[0] = e; throw e; }
    } catch (RuntimeException e) { print(e == seen[0]); }
  }
}

class OwnException extends Out {
  static class Refusal extends Exception {
    final int category;
    Refusal(int category, String message, Object... values) { super(String.format(message, values)); this.category = category; }
    Refusal(Throwable cause, int category) { super(cause); this.category = category; }
    @Override public String getMessage() { return "[" + category + "] " + super.getMessage(); }
  }

  public static void main(String[] args) throws Exception {
    try { throw new Refusal(4, "no %s", "stock"); } catch (Refusal e) { print(e, e.category, e.getLocalizedMessage(), e.getCause()); }
    try { throw new Refusal(new Error("deep"), 5); } catch (Exception e) { print(e.getMessage(), e instanceof Refusal); }
  }
}

class Resources extends Out {
  record Door(String name) implements AutoCloseable {
    Door { print("open", name); }
    public void close() { print("close", name); }
  }
  static int pass() { try (Door a = new Door("a"); var b = new Door("b"); Door none = null) { return 1; } finally { print("finally"); } }

  public static void main(String[] args) throws Exception {
    print(pass());
    Door outside = new Door("c");
    try (outside) { print("inside"); }
  }
}

class Suppressed extends Out {
  static AutoCloseable failing(String name) { return () -> { throw new IllegalStateException(name); }; }

  public static void main(String[] args) throws Exception {
    try (var a = failing("a"); var b = failing("b")) { throw new IOException("body"); }
    catch (IOException e) { print(e.getMessage(), e.getSuppressed()[0].getMessage(), e.getSuppressed()[1].getMessage()); }
    try (var a = failing("a"); var b = failing("b")) { print("fine"); }
    catch (IllegalStateException e) { print(e.getMessage(), e.getSuppressed().length); }
  }
}

class ResourceThatFailsToOpen extends Out {
  static AutoCloseable open(boolean fails) { if (fails) throw new IllegalStateException("locked"); return () -> print("closed"); }

  public static void main(String[] args) throws Exception {
    try (var a = open(false); var b = open(true)) { print("never"); } catch (IllegalStateException e) { print(e.getMessage()); }
  }
}

class Frames extends Out {
  static class Inner { Inner() { fail(); } }
  static void fail() {
    throw new IllegalStateException();
  }

  public static void main(String[] args) throws Exception {
    Runnable task = () ->
        new Inner();
    try { task.run(); } catch (IllegalStateException e) {
      for (int i = 0; i < 4; i++) print(e.getStackTrace()[i]);
    }
  }
}

class LineOfAChainedCall extends Out {
  static LineOfAChainedCall self(LineOfAChainedCall next) { return next; }
  LineOfAChainedCall then(LineOfAChainedCall next) { return next; }

  public static void main(String[] args) throws Exception {
    try {
      self(new LineOfAChainedCall())
          .then(null)
          .then(
              self(null));
    } catch (NullPointerException e) { print(e.getStackTrace()[0].getLineNumber()); }
  }
}

class NullMessages extends Out {
  NullMessages next;
  static String name;
  NullMessages find(String key, int[] at, List<String> rest) { return null; }

  public static void main(String[] args) throws Exception {
    NullMessages first = new NullMessages();
    try { first.find("", null, null).find("", null, null); } catch (NullPointerException e) { print(e.getMessage()); }
    try { name.length(); } catch (NullPointerException e) { print(e.getMessage()); }
    try { int n = first.find("", null, null).next.hashCode(); } catch (NullPointerException e) { print(e.getMessage()); }
  }
}

class ThrowNull extends Out {
  public static void main(String[] args) throws Exception {
    try { throw null; } catch (NullPointerException e) { print("null"); }
  }
}

class ArgumentsBeforeNullCheck extends Out {
  static int say() { print("evaluated"); return 0; }

  public static void main(String[] args) throws Exception {
    String none = null;
    try { none.charAt(say()); } catch (NullPointerException e) { print("then thrown"); }
  }
}

class Overflowing extends Out {
  static int depth(int n) { return depth(n + 1) + 1; }
  static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

  public static void main(String[] args) throws Exception {
    try { depth(0); } catch (StackOverflowError e) { print("overflow"); }
    print(sum(3000));
  }
}

class OverflowThroughNatives extends Out {
  final List<Object> items = new ArrayList<>();
  public String toString() { return "<" + items + ">"; }

  public static void main(String[] args) throws Exception {
    var loop = new OverflowThroughNatives();
    loop.items.add(loop);
    try { print(loop); } catch (StackOverflowError e) { print("overflow"); }
  }
}

class FailedInitializer extends Out {
  static class Broken { static int value = 1 / Integer.parseInt("0"); }

  public static void main(String[] args) throws Exception {
    try { print(Broken.value); } catch (ExceptionInInitializerError e) { print(e.getCause(), e.getMessage()); }
    try { print(Broken.value); } catch (NoClassDefFoundError e) { print(e.getMessage()); }
  }
}

class ThroughALambda extends Out {
  public static void main(String[] args) throws Exception {
    try { List.of(1, 0).forEach(n -> print(6 / n)); } catch (ArithmeticException e) { print(e.getMessage()); }
  }
}

class SneakyThrow extends Out {
  @SuppressWarnings("unchecked")
  static <E extends Throwable> void sneak(Throwable e) throws E { throw (E) e; }

  public static void main(String[] args) throws Exception {
    try { SneakyThrow.<RuntimeException>sneak(new IOException("checked")); } catch (RuntimeException e) { print("no"); } catch (Exception e) { print(e); }
  }
}
