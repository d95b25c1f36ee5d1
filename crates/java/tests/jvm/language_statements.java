import java.util.*;

class Out {
  static void print(Object... values) {
    String line = "";
    for (int i = 0; i < values.length; i++) line += (i == 0 ? "" : " ") + values[i];
    System.out.println(line);
  }
}

class Loops extends Out {
  public static void main(String[] args) throws Exception {
    int n = 0;
    for (int i = 0, j = 5; i < j; i++, j--) n += i * j;
    while (n < 10) n += 3;
    do n--; while (n > 100);
    for (;;) if (++n > 12) break;
    int k;
    for (k = 0; k < 3; k++);
    print(n, k);
  }
}

class Labels extends Out {
  public static void main(String[] args) throws Exception {
    outer:
    for (int i = 0; i < 4; i++) {
      for (int j = 0; j < 4; j++) {
        if (j == 2) continue outer;
        if (i == 2) break outer;
        print(i, j);
      }
    }
    block: { if (args.length == 0) break block; print("skipped"); }
    first: second: do { continue second; } while (false);
    print("end");
  }
}

class ContinueInDo extends Out {
  public static void main(String[] args) throws Exception {
    int i = 0;
    do { if (i++ < 2) continue; print(i); } while (i < 4);
  }
}

class ForEachConverts extends Out {
  public static void main(String[] args) throws Exception {
    for (double d : new int[] {1, 2}) print(d / 4);
    for (long l : List.of(1, 2)) print(l << 40);
    for (var c : new char[] {'x'}) print(c + 1);
    for (Object o : new byte[] {7}) print(o);
  }
}

class ForEachOwnIterable extends Out {
  static class Countdown implements Iterable<Integer> {
    public Iterator<Integer> iterator() {
      return new Iterator<>() {
        int left = 3;
        public boolean hasNext() { return left > 0; }
        public Integer next() { return left--; }
      };
    }
  }

  public static void main(String[] args) throws Exception {
    for (var n : new Countdown()) print(n / 2);
    new Countdown().forEach(n -> print(n));
  }
}

class FallThrough extends Out {
  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 5; i++) {
      switch (i) {
        case 0: System.out.print("zero ");
        case 1: case 2: System.out.print("small "); break;
        default: System.out.print("other ");
        case 3: if (i == 3) continue; System.out.print("last ");
      }
      print(i);
    }
  }
}

class SwitchSubjects extends Out {
  static final int TWO = 1 + 1;
  static final String NAME = "na" + "me";

  public static void main(String[] args) throws Exception {
    Integer boxed = 2;
    char letter = 'b';
    byte small = 3;
    switch (boxed) { case 1 -> print("one"); case TWO -> print("two"); default -> print("many"); }
    switch (letter) { case 97 -> print("a"); case 'b', 'c' -> print("b or c"); }
    switch (small) { case 3: print("three"); }
    switch ("NAME".toLowerCase()) { case NAME: print("named"); break; default: print("no"); }
    switch (9) { case 1: print("no"); }
  }
}

class SwitchScope extends Out {
  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 2; i++)
      switch (i) {
        case 0: int shared = 1; print(shared); break;
        case 1: shared = 2; print(shared);
      }
  }
}

class SwitchExpression extends Out {
  static String size(int n) {
    return switch (n) {
      case 0, 1 -> "few";
      case 2 -> { for (int i = 0; ; i++) if (i == 2) yield "pair" + i; }
      case 3 -> throw new IllegalStateException("three");
      default -> switch (n % 2) { case 0: yield "even"; default: yield "odd"; };
    };
  }

  public static void main(String[] args) throws Exception {
    print(size(1), size(2), size(4), size(5));
    try { size(3); } catch (IllegalStateException e) { print(e.getMessage()); }
    var mixed = switch (args.length) { case 0 -> 1; default -> 2.5; };
    print(mixed);
  }
}

class SwitchOnNull extends Out {
  public static void main(String[] args) throws Exception {
    String none = null;
    try { switch (none) { default -> print("default"); } } catch (NullPointerException e) { print("thrown"); }
    switch (none) { case null -> print("null"); default -> print("default"); }
    switch (none) { case "a" -> print("a"); case null, default -> print("either"); }
  }
}

class TypePatterns extends Out {
  static String describe(Object o) {
    return switch (o) {
      case null -> "null";
      case Integer i when i > 9 -> "big " + i / 2;
      case Integer i -> "int " + i;
      case String s when s.isEmpty() -> "empty";
      case CharSequence s -> "text " + s.length();
      case int[] array -> "array " + array.length;
      default -> "other";
    };
  }

  public static void main(String[] args) throws Exception {
    for (Object o : new Object[] {null, 11, 1, "", "ab", new int[3], 1L}) print(describe(o));
  }
}

class RecordPatterns extends Out {
  sealed interface Shape permits Dot, Line {}
  record Dot(int x, int y) implements Shape {}
  record Line(Dot from, Dot to) implements Shape {}
  record Box<T>(T content) {}
  static int length(Shape shape) {
    return switch (shape) {
      case Dot dot -> 0;
      case Line(Dot(int x, var y), Dot to) when to == null -> -x;
      case Line(Dot(var x, var y), Dot(int toX, int toY)) -> (toX - x + toY - y) / 2;
    };
  }

  public static void main(String[] args) throws Exception {
    print(length(new Dot(1, 1)), length(new Line(new Dot(1, 1), new Dot(4, 5))), length(new Line(new Dot(3, 1), null)));
    Object box = new Box<>("text");
    print(box instanceof Box<?>(String s) && s.length() == 4, box instanceof Box<?>(Integer i));
  }
}

class PatternScopes extends Out {
  static String s = "field";
  static int length(Object o) {
    if (!(o instanceof String s)) return -1;
    return s.length();
  }

  public static void main(String[] args) throws Exception {
    Object o = "local";
    if (o instanceof String s && s.length() > 9) print(s); else print(s);
    print(s, length(o), length(1), !(o instanceof String s) || s.isEmpty(), o instanceof String s ? s : s);
    Object count = 0;
    while (!(count instanceof String text)) count = "done";
    print(text, null instanceof Object);
  }
}

class ArrayDeclarations extends Out {
  public static void main(String[] args) throws Exception {
    int[] numbers = new int[2], other = {1, 2,}, grid[] = {{1}, {}, null};
    String names[] = new String[1];
    print(numbers[1], other.length, grid[0][0], grid[1].length, grid[2], names[0], (new boolean[1])[0], (int) (new char[1])[0], (new double[1])[0]);
  }
}

class ArraysOfArrays extends Out {
  public static void main(String[] args) throws Exception {
    long[][][] cube = new long[2][3][];
    cube[1][2] = new long[] {5};
    cube[1][2][0]++;
    int[][] square = new int[2][2], copy = square.clone();
    copy[0][0] = 7;
    copy[1] = null;
    print(cube[0][0], cube[1][2][0], cube[0].length, square[0][0], square[1][0], square[0] == square[1]);
  }
}

class ArrayFaults extends Out {
  public static void main(String[] args) throws Exception {
    int[] two = new int[2];
    int minus = -1;
    try { two[2] = 1; } catch (ArrayIndexOutOfBoundsException e) { print(e.getMessage()); }
    try { print(two[minus]); } catch (IndexOutOfBoundsException e) { print(e.getMessage()); }
    try { two = new int[minus]; } catch (NegativeArraySizeException e) { print(e.getMessage()); }
    Object[] texts = new String[1];
    try { texts[0] = 1; } catch (ArrayStoreException e) { print(e.getMessage()); }
  }
}

class ArrayTypes extends Out {
  public static void main(String[] args) throws Exception {
    Object texts = new String[0], numbers = new int[0], grid = new int[0][];
    print(texts instanceof Object[], texts instanceof Comparable[], texts instanceof Integer[], numbers instanceof Object[], grid instanceof Object[]);
    print(numbers instanceof long[], numbers instanceof Cloneable, numbers instanceof List, numbers.equals(new int[0]));
    try { print((Integer[]) (Object) new Object[0]); } catch (ClassCastException e) { print("refused"); }
  }
}

class Shadowing extends Out {
  static int x = 1;
  int y = 2;
  void show(int y) { int x = y + this.y; { int z = x; print(z, Shadowing.x); } { String z = "again"; print(z); } }

  public static void main(String[] args) throws Exception {
    new Shadowing().show(5);
    print(x);
    int x = (x = 3) + 1;
    print(x);
  }
}

class ContextualWords extends Out {
  static int record(int with) { return with; }

  public static void main(String[] args) throws Exception {
    int var = 1, record = 2, open = 3, module = 4, sealed = 5, when = 6, to = 7;
    record++;
    print(var, record(record), open, module, sealed, when, to);
  }
}

class Comments extends Out {
  static int /* a */ add(/* b */ int a, // c
      int b /* d */) /* e */ { return /* f */ a /* g */ + /* h */ b; }

  public static void main(String[] args) throws Exception {
    for (/* i */ int i = 0; /* j */ i < 1; /* k */ i++) /* l */ print(add(/* m */ 1, /* n */ (/* o */ 2)), "/* p */", new /* q */ int[/* r */ 1].length);
    if (args.length > 0) /* s */ ; /* t */ else /* u */ print(List./* v */<String>of() /* w */ .size());
  }
}

class SynchronizedAndAssert extends Out {
  synchronized static int locked() { synchronized (SynchronizedAndAssert.class) { return 1; } }

  public static void main(String[] args) throws Exception {
    assert locked() == 2 : "assertions are off";
    Object none = null;
    try { synchronized (none) { print("no"); } } catch (NullPointerException e) { print(locked()); }
  }
}
