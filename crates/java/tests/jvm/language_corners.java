import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import java.math.*;
import java.time.*;

class Out {
  static void print(Object... values) {
    String line = "";
    for (int i = 0; i < values.length; i++) line += (i == 0 ? "" : " ") + values[i];
    System.out.println(line);
  }
}

class CastThenOperators extends Out {
  public static void main(String[] args) throws Exception {
    int i = 3;
    Object o = 4;
    double d = 2.5;
    print((int) d++ + d, (double) i / 2, (Integer) o + 1, (int) +d, (long) i << 33, (int) -d * 2, (char) i++ + 0, (Object) "a" instanceof String, (float) (i) / 8, (byte) ~i);
  }
}

class StepsInsideOperators extends Out {
  public static void main(String[] args) throws Exception {
    int a = 1, b = 5;
    int[] cells = {0, 0};
    print(a + b++, a * b--, a - --b, b++ * 2, ++cells[0] + cells[0]++, a++ < b--, -cells[1]--, a << b++, a, b, cells[0], cells[1]);
  }
}

class LessThanIsNotAGeneric extends Out {
  public static void main(String[] args) throws Exception {
    int a = 1, b = 2, c = 3, d = 0;
    print(a < b, c > d, a < b == c > d, a < (b) | c > (d), a < b >> d);
  }
}

class ChainedAssignments extends Out {
  public static void main(String[] args) throws Exception {
    int a, b;
    long wide;
    double real;
    real = wide = a = b = 'a';
    boolean flag;
    if (flag = a == b) print(a += b -= 7, wide, real, flag);
  }
}

class LambdaBodies extends Out {
  public static void main(String[] args) throws Exception {
    Function<Integer, Integer> sum = n -> n + 1 + 2, pick = n -> n > 0 ? 1 : -1, assign = n -> n += 5;
    Predicate<Object> test = o -> o instanceof String s && !s.isEmpty() || o == null;
    Supplier<Runnable> nested = () -> () -> print("nested");
    Runnable cast = (Runnable) () -> print("cast");
    nested.get().run();
    cast.run();
    print(sum.apply(1), pick.apply(0), assign.apply(1), test.test(""), test.test(null));
  }
}

class OverloadsOnResults extends Out {
  static String of(ToIntFunction<String> f) { return "int"; }
  static String of(ToDoubleFunction<String> f) { return "double"; }
  static String of(Function<String, ?> f) { return "object"; }

  public static void main(String[] args) throws Exception {
    print(of((String s) -> 1), of((String s) -> 1.5), of((String s) -> s), of(String::length));
  }
}

class StaticOrUnboundReference extends Out {
  record Amount(int cents) {
    static Amount sum(Amount a, Amount b) { return new Amount(a.cents + b.cents); }
    static String show(int cents) { return "static"; }
    String show() { return "own"; }
  }

  public static void main(String[] args) throws Exception {
    print(Stream.of(new Amount(1), new Amount(2)).reduce(Amount::sum).map(Amount::show).get(), IntStream.of(1).mapToObj(Amount::show).toList());
    print(Stream.of("1").map(Integer::valueOf).map(Integer::longValue).map(Long::intValue).reduce(0, Integer::sum) / 2, IntStream.of(5).mapToObj(Integer::toString).toList());
    print(Stream.of(2, 1).sorted(Integer::compare).map(Object::toString).map(BigDecimal::new).max(BigDecimal::compareTo).get(), Stream.of("a", null).filter(Objects::nonNull).filter("a"::equals).count());
  }
}

class WideningThroughReferences extends Out {
  public static void main(String[] args) throws Exception {
    Function<Integer, BigDecimal> decimal = BigDecimal::valueOf;
    BiFunction<Integer, Long, Long> larger = Math::max;
    ToDoubleFunction<Integer> real = Integer::intValue;
    print(decimal.apply(3), larger.apply(1, 2L), real.applyAsDouble(3) / 2, Stream.of(1, 2).mapToLong(n -> n).sum() << 40, Stream.of(1L).mapToDouble(Long::longValue).sum());
  }
}

class ReferenceToVariableArguments extends Out {
  static String join(String... parts) { return String.join("+", parts); }

  public static void main(String[] args) throws Exception {
    BinaryOperator<String> two = ReferenceToVariableArguments::join;
    Function<String[], String> all = ReferenceToVariableArguments::join;
    Function<String, List<String>> list = Arrays::asList;
    print(two.apply("a", "b"), all.apply(new String[] {"c", "d"}), list.apply("e"), Stream.<String[]>of(new String[] {"f", "g"}).flatMap(Arrays::stream).toList());
  }
}

class ArraysAsVariableArguments extends Out {
  public static void main(String[] args) throws Exception {
    int[] numbers = {1, 2};
    Integer[] boxes = {1, 2};
    Object hidden = boxes;
    print(Arrays.asList(numbers).size(), Arrays.asList(boxes).size(), Arrays.asList(hidden).size(), List.of(boxes).size(), Stream.of(boxes).count(), String.format("%s%s", (Object[]) boxes));
  }
}

class MixedElements extends Out {
  public static void main(String[] args) throws Exception {
    var mixed = List.of(1, 2.5, 3L);
    double total = 0;
    for (var n : mixed) total += n.doubleValue();
    Map<String, Object> values = Map.of("a", 1, "b", "x");
    List<? super Integer> sink = new ArrayList<Object>(List.of("text"));
    Object first = sink.get(0);
    print(total, mixed.get(0), values.get("a"), first, Arrays.asList(1, "a", null), Objects.equals(1, 1L));
  }
}

class LowerBoundsAreNotCasts extends Out {
  static void feed(Consumer<? super String> sink, Function<? super String, ? super String> f, List<? super String> list) {
    sink.accept("a");
    print(f.apply("b"), "" + list.get(0), list.get(0).toString(), list.get(0).hashCode());
    for (var item : list) print(item);
  }

  public static void main(String[] args) throws Exception {
    feed(o -> print(o), (Function<String, Object>) s -> 1, new ArrayList<Object>(List.of(2)));
  }
}

class ReduceWidens extends Out {
  static class Node { public String toString() { return "node"; } }
  static class Leaf extends Node { public String toString() { return "leaf"; } }
  static <T> T either(T a, Supplier<T> b) { return b.get(); }

  public static void main(String[] args) throws Exception {
    Node node = either(new Leaf(), () -> new Node());
    Object object = either("text", () -> 1);
    Number number = Optional.<Number>empty().orElse(1);
    print(node, object, number, either(1, () -> "x").toString());
  }
}

class GenericConditional extends Out {
  static <T> T get(Object value) { return (T) value; }

  public static void main(String[] args) throws Exception {
    Map<String, Long> ids = new HashMap<>();
    boolean yes = args.length == 0;
    Long none = yes ? ids.get("x") : null;
    long zero = ids.get("x") == null ? 0 : ids.get("x");
    Object any = yes ? get(1) : "text";
    List<String> list = yes ? new ArrayList<>() : List.of();
    print(none, zero, any, list, yes ? ids.getOrDefault("x", 1L) : 0, (yes ? BigDecimal.ONE : null).add(BigDecimal.ONE));
  }
}

class ConstantsOfOtherClasses extends Out {
  interface Status { int DRAFT = 1, DONE = DRAFT << 1; long MASK = DONE; String NAME = "s" + DONE + 'c' + 1.0 + true; char LETTER = 'a' + 1; }

  public static void main(String[] args) throws Exception {
    switch (2) { case Status.DRAFT -> print("draft"); case Status.DONE -> print(Status.MASK << 40, Status.NAME, Status.LETTER); default -> {} }
    byte fits = Status.DONE;
    switch (Integer.MAX_VALUE) { case Integer.MAX_VALUE -> print(fits, Integer.MAX_VALUE + 1); default -> {} }
  }
}

class NativeEnums extends Out {
  public static void main(String[] args) throws Exception {
    DayOfWeek day = LocalDate.of(2026, 3, 2).getDayOfWeek();
    switch (day) { case MONDAY: print("monday"); break; default: print("other"); }
    print(day == DayOfWeek.MONDAY, day != DayOfWeek.FRIDAY, switch (RoundingMode.valueOf("UP")) { case UP, DOWN -> 1; default -> 2; });
  }
}

class AnonymousInConstructorCall extends Out {
  static class Base { final Supplier<String> source; Base(Supplier<String> source) { this.source = source; } }
  static class Derived extends Base {
    Derived(String word) { super(new Supplier<>() { public String get() { return word + "!"; } }); }
    Derived(int n) { super(() -> "n" + n); }
  }
  String name = "outer";
  class Inner extends Base { Inner() { super(() -> name); } }

  public static void main(String[] args) throws Exception {
    print(new Derived("a").source.get(), new Derived(1).source.get(), new AnonymousInConstructorCall().new Inner().source.get());
  }
}

class InheritedNamesWin extends Out {
  static class Base { String name = "inherited"; private String secret = "hidden"; String say() { return "base"; } }
  String name = "outer";
  String say() { return "outer"; }
  String tell() { return "told"; }
  String run(String name, String secret) {
    return new Base() { String all() { return name + secret + say() + InheritedNamesWin.this.say() + tell() + InheritedNamesWin.this.name; } }.all();
  }

  public static void main(String[] args) throws Exception {
    print(new InheritedNamesWin().run("local", "captured"));
  }
}

class SameLocalNameTwice extends Out {
  static Object first() { class Item { public String toString() { return "first"; } } return new Item(); }
  static Object second() { class Item { public String toString() { return "second"; } } return new Item(); }

  public static void main(String[] args) throws Exception {
    print(second(), first(), first().getClass().getName(), second().getClass().getName());
  }
}

class EnumWithAnonymousFields extends Out {
  enum Mode {
    A(() -> "lambda"), B(new Supplier<>() { public String get() { return "anonymous"; } }) { int size = 2; int size() { return size + helper(); } };
    final Supplier<String> text;
    Mode(Supplier<String> text) { this(text, 0); }
    Mode(Supplier<String> text, int... unused) { this.text = text; }
    int size() { return switch (this) { case A -> 1; case B -> 0; }; }
    static int helper() { return 10; }
  }

  public static void main(String[] args) throws Exception {
    for (Mode mode : Mode.values()) print(mode.text.get(), mode.size());
  }
}

class AbstractNatives extends Out {
  static class Squares extends AbstractList<Integer> { public Integer get(int i) { return i * i; } public int size() { return 3; } }
  static class Recent extends LinkedHashMap<String, Integer> { protected boolean removeEldestEntry(Map.Entry<String, Integer> e) { return size() > 1; } }

  public static void main(String[] args) throws Exception {
    Map<String, Integer> recent = new Recent();
    recent.put("a", 1);
    recent.put("b", 2);
    print(recent);
    print(new Squares(), new Squares().contains(4), new Squares().stream().mapToInt(n -> n).sum());
  }
}

class OwnImplementationsOfNatives extends Out {
  static class ByLength implements Comparator<String> { public int compare(String a, String b) { return a.length() - b.length(); } }
  static class Twice implements UnaryOperator<String> { public String apply(String s) { return s + s; } }
  static final ThreadLocal<Integer> COUNT = new ThreadLocal<>() { protected Integer initialValue() { return 7; } };

  public static void main(String[] args) throws Exception {
    print(Stream.of("ccc", "a", "bb").sorted(new ByLength().reversed()).map(new Twice().andThen(String::length)).toList(), COUNT.get() / 2);
  }
}

class FunctionsFromNatives extends Out {
  public static void main(String[] args) throws Exception {
    Function<String, String> same = Function.identity();
    Comparator<String> order = Comparator.naturalOrder();
    Iterable<Integer> iterable = () -> List.of(1, 2).iterator();
    Predicate<String> blank = Predicate.not(String::isEmpty).and(String::isBlank);
    for (int n : iterable) print(n);
    print(same.andThen(String::length).apply("ab"), order.reversed().compare("a", "b"), blank.test(" "), order instanceof Comparator);
  }
}

class TryInSwitchInLoop extends Out {
  public static void main(String[] args) throws Exception {
    int total = 0;
    for (int i = 0; i < 4; i++) {
      total += switch (i) {
        case 0 -> { try { yield 1 / i; } catch (ArithmeticException e) { yield 100; } finally { total = 1000; } }
        default -> { switch (i) { case 1: break; case 2: yield 20; default: } yield 1; }
      };
    }
    print(total);
  }
}

class AnnotatedEverywhere extends Out {
  @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE) @interface Checked {}
  static <T extends @Checked Comparable<@Checked T>> @Checked int first(final @Checked List<? extends @Checked T> items, int rest[]) { return items.size() + rest.length; }
  int own(AnnotatedEverywhere this) { return 1; }
  int[] old()[] { return new int[1][2]; }

  public static void main(String[] args) throws Exception {
    final @Checked String text = (@Checked String) new @Checked String("a");
    for (final var item : new @Checked int[] {1}) print(text, first(List.of("a"), new int[item]), new AnnotatedEverywhere().own(), new AnnotatedEverywhere().old()[0].length);
  }
}
