import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import java.util.concurrent.Callable;
import java.math.BigDecimal;

class Out {
  static void print(Object... values) {
    String line = "";
    for (int i = 0; i < values.length; i++) line += (i == 0 ? "" : " ") + values[i];
    System.out.println(line);
  }
}

class OverloadsByStaticType extends Out {
  static class Model {}
  static class Order extends Model {}
  static String of(Object o) { return "object"; }
  static String of(Model m) { return "model"; }
  static String of(Order o) { return "order"; }

  public static void main(String[] args) throws Exception {
    Order order = new Order(), none = null;
    Model model = order;
    Object object = order;
    print(of(order), of(model), of(object), of(none), of((Model) null), of(null), of("text"), of(args.length == 0 ? order : model));
  }
}

class OverloadsOnPrimitives extends Out {
  static String of(int n) { return "int"; }
  static String of(long n) { return "long"; }
  static String of(double n) { return "double"; }
  static String of(Object n) { return "object"; }

  public static void main(String[] args) throws Exception {
    byte b = 1;
    Integer boxed = 1;
    print(of(b), of('c'), of(1), of(1L), of(1f), of(boxed), of(true), of(boxed + 1), of(b * 2L));
  }
}

class OverloadPhases extends Out {
  static String a(long n) { return "widened"; }
  static String a(Integer n) { return "boxed"; }
  static String b(Object n) { return "boxed"; }
  static String b(int... n) { return "packed"; }
  static String c(Long n) { return "Long"; }
  static String c(double n) { return "double"; }

  public static void main(String[] args) throws Exception {
    Integer boxed = 1;
    print(a(1), a(boxed), b(1), b(), b(1, 2), c(1), c(1L), c(boxed), c((Long) 1L));
  }
}

class VariableArguments extends Out {
  static String count(Object... items) { return items == null ? "null" : "" + items.length; }
  static long sum(int first, long... rest) { for (long n : rest) first += n; return first; }
  static String pick(String... texts) { return "texts"; }
  static String pick(Object... objects) { return "objects"; }

  public static void main(String[] args) throws Exception {
    print(count(), count((Object) null), count((Object[]) null), count(new String[] {"a", "b"}), count(new int[] {1, 2}), count(new String[0], 1));
    print(sum(1), sum(1, 2, 'a'), pick("a"), pick("a", 1), pick());
  }
}

class ConstructorOverloads extends Out {
  static class Problem {
    final String how;
    Problem(int category, String message, Object... values) { how = "plain" + values.length; }
    Problem(Throwable cause, int category, String message, Object... values) { how = "cause" + values.length; }
    Problem(Class<?> type, int category, String message, Object... values) { how = "class" + values.length; }
    Problem(Number model, int category, String message, Object... values) { how = "model" + values.length; }
    Problem(Throwable cause, int category) { how = "short"; }
  }

  public static void main(String[] args) throws Exception {
    Long none = null;
    print(new Problem(1, "m").how, new Problem(none, 1, "m", 1, 2).how, new Problem(String.class, 1, "m", "x").how, new Problem(new Error(), 1, "m").how, new Problem(null, 1).how);
  }
}

class InheritedOverloads extends Out {
  static class A { String of(Integer n) { return "A.Integer"; } String of(Object o) { return "A.Object"; } }
  static class B extends A { String of(Number n) { return "B.Number"; } String of(Object o) { return "B.Object"; } }

  public static void main(String[] args) throws Exception {
    A a = new B();
    print(new B().of(1), new B().of(1L), a.of(1L));
  }
}

class RemoveByIndexOrValue extends Out {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(3, 2, 1, 0));
    Integer boxed = 0;
    list.remove(boxed);
    list.remove(0);
    list.remove(list.get(1));
    print(list);
  }
}

class NativeOverloads extends Out {
  public static void main(String[] args) throws Exception {
    char c = 'a';
    Object letters = "xy";
    print(new StringBuilder().append(c).append(c + 1).append((char) (c + 1)).append(1f).append(letters).append(new char[] {'z'}), String.valueOf(c), Math.max(1, 2L), Math.abs(-1.5f), Math.round(2.5f) / 2);
  }
}

class OverloadsThroughGenerics extends Out {
  static String of(Object o) { return "object"; }
  static String of(String s) { return "string"; }
  static String of(Number n) { return "number"; }
  static <T> String any(T value) { return of(value); }
  static <T extends Number> String bounded(T value) { return of(value); }
  static <T> T same(T value) { return value; }

  public static void main(String[] args) throws Exception {
    List<?> unknown = List.of("a");
    List<? extends Number> numbers = List.of(1);
    List raw = List.of("a");
    Map<String, List<String>> nested = Map.of("k", List.of("v"));
    print(any("a"), bounded(1), of(same("a")), of(unknown.get(0)), of(numbers.get(0)), of(raw.get(0)), of(nested.get("k").get(0)));
  }
}

class DivisionThroughGenerics extends Out {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> counts = Map.of("a", 7);
    Optional<Long> total = Optional.of(7L);
    var reals = List.of(7.0);
    print(counts.get("a") / 2, total.get() / 2, reals.get(0) / 2, total.map(n -> n / 2.0).get() / 2, counts.entrySet().iterator().next().getValue() / 2);
  }
}

class HeapPollution extends Out {
  @SuppressWarnings("unchecked")
  static <T> T read(Object value) { return (T) value; }

  public static void main(String[] args) throws Exception {
    Object fine = HeapPollution.<Long>read(1);
    print(fine);
    try { Long id = read(1); print(id); } catch (ClassCastException e) { print("assigned"); }
    List<String> texts = read(List.of(1));
    try { for (String text : texts) print(text); } catch (ClassCastException e) { print("iterated"); }
    try { print(texts.get(0).length()); } catch (ClassCastException e) { print("called"); }
  }
}

class LambdaCaptures extends Out {
  int field = 1;
  Supplier<String> make(int n) { int twice = n * 2; return () -> n + ":" + twice + ":" + field++ + ":" + (this instanceof LambdaCaptures); }

  public static void main(String[] args) throws Exception {
    Supplier<String> s = new LambdaCaptures().make(2);
    print(s.get(), s.get());
    List<IntSupplier> all = new ArrayList<>();
    for (int i = 0; i < 3; i++) { int copy = i; all.add(() -> copy); }
    print(all.get(0).getAsInt(), all.get(2).getAsInt());
  }
}

class Currying extends Out {
  public static void main(String[] args) throws Exception {
    Function<Integer, Function<Integer, IntUnaryOperator>> f = a -> b -> c -> (a + b) / c;
    print(f.apply(3).apply(4).applyAsInt(2));
  }
}

class LambdaConversions extends Out {
  interface Halver { double half(long n); }

  public static void main(String[] args) throws Exception {
    Halver halver = n -> n / 2;
    ToLongFunction<Integer> widen = n -> n;
    Supplier<Byte> small = () -> 1;
    Halver block = (long n) -> { if (n > 0) return 1; return 'a'; };
    print(halver.half(5), widen.applyAsLong(1) << 40, small.get(), block.half(1), block.half(0));
  }
}

class OwnFunctionalInterfaces extends Out {
  interface Rule<T> {
    boolean test(T value);
    boolean equals(Object other);
    default Rule<T> not() { return value -> !test(value); }
  }
  interface TextRule extends Rule<String> { default String name() { return "text"; } }

  public static void main(String[] args) throws Exception {
    TextRule empty = String::isEmpty;
    Object object = empty;
    print(empty.test(""), empty.not().test(""), empty.name(), object instanceof Rule, object instanceof Runnable, empty.equals(empty));
  }
}

class MethodReferences extends Out {
  String prefix = ">";
  String mark(String s) { return prefix + s; }
  static String twice(String s) { return s + s; }

  public static void main(String[] args) throws Exception {
    Function<String, String> bound = new MethodReferences()::mark, statics = MethodReferences::twice, unbound = String::toUpperCase;
    BiFunction<MethodReferences, String, String> both = MethodReferences::mark;
    Function<Long, String> overloaded = String::valueOf;
    Consumer<Object> out = System.out::println;
    out.accept(bound.andThen(statics).andThen(unbound).apply("a") + both.apply(new MethodReferences(), "b") + overloaded.apply(1L));
  }
}

class ConstructorReferences extends Out {
  record Name(String text) { Name() { this("none"); } }

  public static void main(String[] args) throws Exception {
    Supplier<Name> blank = Name::new;
    Function<String, Name> named = Name::new;
    IntFunction<int[][]> rows = int[][]::new;
    Supplier<List<String>> list = ArrayList::new;
    print(blank.get(), named.apply("x"), rows.apply(2).length, list.get(), Stream.of("a").toArray(String[]::new)[0].length());
  }
}

class BoundReceiverIsEvaluatedOnce extends Out {
  static String current = "first";

  public static void main(String[] args) throws Exception {
    Supplier<Integer> length = current::length;
    current = null;
    print(length.get());
    try { length = current::length; } catch (NullPointerException e) { print("at once"); }
  }
}

class SuperReference extends Out {
  static class A { String name() { return "a"; } }
  static class B extends A { String name() { Supplier<String> parent = super::name, again = () -> super.name(); return "b" + parent.get() + again.get(); } }

  public static void main(String[] args) throws Exception {
    print(new B().name());
  }
}

class OverloadsOnLambdas extends Out {
  static String run(Runnable task) { return "runnable"; }
  static String run(Callable<?> task) { return "callable"; }
  static String arity(Supplier<String> f) { return "none"; }
  static String arity(Function<String, String> f) { return "one"; }
  static String arity(BinaryOperator<String> f) { return "two"; }
  static void nothing() {}

  public static void main(String[] args) throws Exception {
    print(run(() -> {}), run(() -> 1), run(() -> nothing()), run(() -> "a".length()), run(() -> { return; }), run(OverloadsOnLambdas::nothing));
    print(arity(() -> ""), arity(a -> a), arity((a, b) -> a), arity(String::concat));
  }
}

class LambdasInOtherPlaces extends Out {
  static final UnaryOperator<Integer> NEXT = n -> n + 1;
  final Supplier<Integer> own = () -> NEXT.apply(this.base);
  int base = 4;

  public static void main(String[] args) throws Exception {
    IntBinaryOperator chosen = args.length > 0 ? (a, b) -> a : (a, b) -> a / b;
    Object cast = (Supplier<String> & java.io.Serializable) () -> "cast";
    Runnable[] tasks = {() -> print("in an array")};
    tasks[0].run();
    print(new LambdasInOtherPlaces().own.get(), chosen.applyAsInt(7, 2), ((Supplier<?>) cast).get());
  }
}

class RecursiveLambda extends Out {
  static IntUnaryOperator factorial;

  public static void main(String[] args) throws Exception {
    factorial = n -> n < 2 ? 1 : n * factorial.applyAsInt(n - 1);
    print(factorial.applyAsInt(13));
  }
}

class InferenceInStreams extends Out {
  record Line(String product, int quantity, BigDecimal price) {}
  static String of(Object o) { return "object"; }
  static String of(Line l) { return "line"; }
  static String of(Integer n) { return "integer"; }

  public static void main(String[] args) throws Exception {
    var lines = List.of(new Line("a", 3, BigDecimal.ONE), new Line("b", 5, BigDecimal.TEN), new Line("a", 4, BigDecimal.ONE));
    var groups = lines.stream().collect(Collectors.groupingBy(line -> line.product(), TreeMap::new, Collectors.toList()));
    groups.forEach((product, group) -> print(product, of(group.get(0)), group.stream().mapToInt(Line::quantity).sum() / 2));
    print(lines.stream().map(Line::price).reduce(BigDecimal.ZERO, BigDecimal::add), lines.stream().map(l -> l.quantity()).map(InferenceInStreams::of).findFirst().get());
    print(lines.stream().collect(Collectors.toMap(Line::product, l -> l.quantity(), (a, b) -> (a + b) / 2)));
  }
}

class ComparatorChains extends Out {
  record Person(String name, int age) {}

  public static void main(String[] args) throws Exception {
    List<Person> people = new ArrayList<>(List.of(new Person("b", 2), new Person("a", 2), new Person("c", 1)));
    people.sort(Comparator.comparing(Person::age).reversed().thenComparing(Person::name));
    print(people);
    people.sort(Comparator.<Person>comparingInt(p -> p.age() / 2).thenComparing((x, y) -> y.name().compareTo(x.name())));
    print(people);
  }
}

class GenericClasses extends Out {
  static class Box<T> { T value; Box(T value) { this.value = value; } <R> Box<R> map(Function<? super T, ? extends R> f) { return new Box<>(f.apply(value)); } }
  static class Counter extends Box<Integer> { Counter() { super(7); } int half() { return value / 2; } }
  static abstract class Builder<B extends Builder<B>> { String text = ""; @SuppressWarnings("unchecked") B add(String s) { text += s; return (B) this; } }
  static class Fancy extends Builder<Fancy> { Fancy star() { return add("*"); } }

  public static void main(String[] args) throws Exception {
    Counter counter = new Counter();
    counter.value++;
    print(new Box<>("abc").map(String::length).map(n -> n / 2).value, counter.half(), new Fancy().add("a").star().add("b").text);
  }
}
