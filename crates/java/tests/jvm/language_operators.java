class Out {
  static void print(Object... values) {
    String line = "";
    for (int i = 0; i < values.length; i++) line += (i == 0 ? "" : " ") + values[i];
    System.out.println(line);
  }
}

class IntegerDivision extends Out {
  public static void main(String[] args) throws Exception {
    int seven = 7, two = 2;
    print(seven / two, -seven / two, seven % -two, -seven % two, seven / 2.0, (double) (seven / two), 1 / 2 * 2.0);
    long big = 7;
    print(big / two, seven / 2f, 7.5 % two, -7.5 % two);
  }
}

class DivisionByZero extends Out {
  public static void main(String[] args) throws Exception {
    int zero = 0;
    try { print(1 / zero); } catch (ArithmeticException e) { print(e.getMessage()); }
    try { print(1L % 0); } catch (ArithmeticException e) { print(e); }
    print(1.0 / zero, -1f / zero, 0.0 / zero, 1 % 0.0);
  }
}

class Overflow extends Out {
  public static void main(String[] args) throws Exception {
    int max = 2147483647, min = -2147483648;
    long lowest = -9223372036854775808L;
    print(max + 1, min - 1, -min, min / -1, min % -1, max * 2, max * 2L, lowest - 1, lowest / -1, -lowest);
    long day = 24 * 60 * 60 * 1000 * 1000;
    print(day);
  }
}

class Shifts extends Out {
  public static void main(String[] args) throws Exception {
    int one = 1, minus = -17;
    byte small = -1;
    print(one << 32, one << 33, 1L << 33, one << 33L, one << -1, minus >> 2, minus >>> 28, -17L >>> 60, small >>> 4);
    small >>>= 4;
    print(small);
  }
}

class Bits extends Out {
  public static void main(String[] args) throws Exception {
    int a = 0b1100, b = 0xA;
    print(a & b, a | b, a ^ b, ~a, ~5L, true & false, true | false, true ^ true, 0xFFFFFFFF, 0xFFFFFFFFL, 017, 1_000);
  }
}

class Narrowing extends Out {
  public static void main(String[] args) throws Exception {
    double huge = 1e20, nan = 0.0 / 0;
    print((int) huge, (long) huge, (int) -huge, (int) nan, (byte) huge, (short) 70000, (byte) 200, (int) -2.9, (int) (char) -1);
    print((float) 0.1, (double) 0.1f, (float) 16777217, (long) 1e18f, (int) 3_000_000_000L, (char) 66.7);
  }
}

class CompoundAssignment extends Out {
  public static void main(String[] args) throws Exception {
    byte b = 120; b += 10;
    short s = 1; s *= 70000;
    int i = 5; i *= 1.5; i -= 0.2;
    char c = 'a'; c += 2; c++;
    long l = 1; l <<= 65;
    double d = 1; d /= 4; d %= 0.2;
    boolean t = true; t &= false; t ^= true;
    print(b, s, i, c, l, d, t);
  }
}

class Increments extends Out {
  public static void main(String[] args) throws Exception {
    int i = 0;
    i = i++ + ++i;
    int j = 3, k = -j++, m = ~j--, n = - -j, o = j+++j;
    long cast = (long) j++;
    byte b = 127; b++;
    double d = 0.5; d--;
    print(i, j, k, m, n, o, cast, b, d);
  }
}

class EvaluationOrder extends Out {
  static int at(int n) { System.out.print(n + ";"); return n; }

  public static void main(String[] args) throws Exception {
    int[] cells = new int[4];
    int i = 1;
    cells[i] = i = 2;
    cells[at(0)] += at(1) + at(2) * at(3);
    cells[i++] = i++;
    i += (i = 10);
    print(cells[0], cells[1], cells[2], i);
  }
}

class ShortCircuit extends Out {
  static boolean say(String name, boolean value) { System.out.print(name); return value; }

  public static void main(String[] args) throws Exception {
    print(say("a", false) && say("b", true), say("c", true) || say("d", true), say("e", false) & say("f", true));
    print(!say("g", true) || say("h", false) && say("i", true));
  }
}

class Characters extends Out {
  public static void main(String[] args) throws Exception {
    char c = 'a';
    int code = c;
    print(c + 1, (char) (c + 1), "" + c + 1, c + 1 + "", code, +c, 'b' - c, c < 'b', c == 97, '\n' + 0, '\u0041', '\101', '\'');
  }
}

class FloatingPoint extends Out {
  public static void main(String[] args) throws Exception {
    double nan = 0.0 / 0, zero = 0;
    float f = 1.1f;
    print(0.1 + 0.2, 0.1f + 0.2f, f * 2, f * 2.0, nan == nan, nan != nan, nan < 1, zero == -zero, -zero, f == 1.1);
    print(1e7, 1e-4, 100f, 1.0e10f, 0x1.8p1, .5, 5., 1d);
  }
}

class Concatenation extends Out {
  public static void main(String[] args) throws Exception {
    String none = null;
    Object nothing = null;
    print(1 + 2 + "x" + 1 + 2, none + none, "a" + nothing, 'a' + 'b' + "c", "" + 1.0f + 1L + true + 'c');
    none += 1;
    nothing += "!";
    String s = "a"; s += 1 + 2; s += 'c';
    print(none, nothing, s);
  }
}

class ConditionalTypes extends Out {
  public static void main(String[] args) throws Exception {
    boolean yes = args.length == 0;
    int i = 66;
    Integer boxed = 1;
    Double real = 2.0;
    print(yes ? 1 : 2.0, yes ? 'A' : 0, yes ? 'A' : i, yes ? boxed : real, yes ? boxed : "x", yes ? null : 0, yes ? 1 : 'a' + 0L);
  }
}

class ConditionalUnboxes extends Out {
  public static void main(String[] args) throws Exception {
    Integer none = null;
    boolean yes = args.length == 0;
    Integer kept = yes ? none : (Integer) 1;
    print(kept);
    try { Integer lost = yes ? none : 1; print(lost); } catch (NullPointerException e) { print("unboxed"); }
  }
}

class BoxIdentity extends Out {
  public static void main(String[] args) throws Exception {
    Integer a = 127, b = 127, c = 1000, d = 1000;
    Long e = 1000L, f = 1000L;
    int plain = 1000;
    Boolean yes = true, also = true;
    Double x = 1.0, y = 1.0;
    print(a == b, c == d, c != d, c == c, c == plain, e == f, e == plain, c <= d, yes == also, x == y, c + 0 == d);
  }
}

class BoxArithmetic extends Out {
  public static void main(String[] args) throws Exception {
    Integer count = 1; count++; count += 2;
    Long total = 5L; total *= count;
    Character letter = 'a'; letter++;
    Byte small = 1; Short medium = 2; Character fromInt = 65;
    Object o = count;
    double widened = count;
    print(count, total, letter, small + medium, fromInt, (int) o + 1, widened, -count, total / count);
  }
}

class UnboxingNull extends Out {
  public static void main(String[] args) throws Exception {
    Integer none = null;
    Boolean unknown = null;
    try { int i = none; } catch (NullPointerException e) { print("assign"); }
    try { if (unknown) print("no"); } catch (NullPointerException e) { print("test"); }
    try { print(none == 1); } catch (NullPointerException e) { print("compare"); }
    try { none++; } catch (NullPointerException e) { print("step"); }
    try { switch (none) { default: } } catch (NullPointerException e) { print("switch"); }
  }
}

class CastsOfBoxes extends Out {
  public static void main(String[] args) throws Exception {
    Object number = 1;
    try { print((long) number); } catch (ClassCastException e) { print(e.getMessage()); }
    try { print((String) number); } catch (ClassCastException e) { print("text"); }
    Integer boxed = 3;
    print((long) boxed, (double) boxed, (Object) 'c', (Number) 2L, (String) null);
  }
}

class TextIdentity extends Out {
  static final String CONSTANT = "a";

  public static void main(String[] args) throws Exception {
    String a = "ab", part = "a";
    final String fixed = "a";
    print(a == "ab", a == "a" + "b", a == part + "b", a == fixed + "b", a == CONSTANT + 'b', a.equals(part + "b"));
  }
}

class Widening extends Out {
  static double half(double value) { return value / 2; }
  static long same(int value) { return value; }
  static float field = 3;

  public static void main(String[] args) throws Exception {
    long l = 'a';
    double[] reals = {1, 2L, 'c', 1.5f};
    double d; d = 7;
    print(half(1), same(2147483647) + 1, field / 2, l, reals[0], reals[2], d / 2);
  }
}

class Precedence extends Out {
  public static void main(String[] args) throws Exception {
    int a = 6, b = 3;
    print(a - b - 1, a / b * 2, a + b << 1, a & b | 8 ^ 1, a > b == true, -a * -b, (a) - b, (int) 2.5 * 2.0, (double) a / 4, (long) -a);
    print(a > b ? a > 9 ? "x" : "y" : "z", a < b ? 1 : a < 7 ? 2 : 3, !(a > b) == false, (a) + (b), a < b || b < a && a != 0);
  }
}

class Escapes extends Out {
  public static void main(String[] args) throws Exception {
    print("tab\t|", "q\"q", "back\\slash", "\u00e9\uD83D\uDE00", "\0".length(), "\1011", "a\sb", "\477", "é€");
  }
}

class TextBlocks extends Out {
  public static void main(String[] args) throws Exception {
    String text = """
        one
          "two" \
        joined\tx  \s

        end""";
    print(text + "|");
    print("""
          indented \"""
        """ + "|");
  }
}
