import java.util.*;
import java.util.function.*;

class Out {
  static void print(Object... values) {
    String line = "";
    for (int i = 0; i < values.length; i++) line += (i == 0 ? "" : " ") + values[i];
    System.out.println(line);
  }
}

class InitializationOrder extends Out {
  static int say(String what) { print(what); return 1; }
  static class Base {
    static { say("base static"); }
    int a = say("base field");
    Base() { say("base constructor"); show(); }
    void show() {}
  }
  static class Derived extends Base {
    static int s = say("derived static");
    int b = say("derived field");
    final int constant = 7;
    { say("derived block"); }
    Derived() { this(say("argument")); say("derived()"); }
    Derived(int n) { say("derived(int)"); }
    void show() { print(b, constant); }
  }

  public static void main(String[] args) throws Exception {
    new Derived().show();
    new Derived(1);
  }
}

class LazyStatics extends Out {
  static class Holder { static final int CONSTANT = 6 * 7; static final Integer BOXED = 1; static { print("loaded"); } }
  static class Parent { static int shared = 2; }
  static class Child extends Parent { static { print("child loaded"); } }

  public static void main(String[] args) throws Exception {
    print(Holder.CONSTANT, Child.shared, new Holder[1].length, Holder.class != null);
    print(Holder.BOXED);
  }
}

class CyclicStatics extends Out {
  static class A { static int x = B.y + 1; }
  static class B { static int y = A.x + 10; }
  static int early = late() + 1, value = 5;
  static int late() { return value; }

  public static void main(String[] args) throws Exception {
    print(A.x, B.y, early);
  }
}

class Defaults extends Out {
  byte b; short s; int i; long l; float f; double d; char c; boolean t; String text; int[] array;
  static long count;

  public static void main(String[] args) throws Exception {
    Defaults o = new Defaults();
    print(o.b, o.s, o.i, o.l, o.f, o.d, (int) o.c, o.t, o.text, o.array, count);
  }
}

class Hiding extends Out {
  static class A { String name = "a"; static String kind() { return "A"; } String own() { return name; } private String secret() { return "a"; } String tell() { return secret(); } }
  static class B extends A { String name = "b"; static String kind() { return "B"; } String both() { return name + super.name + ((A) this).name; } String secret() { return "b"; } }

  public static void main(String[] args) throws Exception {
    B b = new B();
    A a = b, none = null;
    print(a.name, b.name, a.kind(), b.kind(), none.kind(), b.own(), b.both(), b.tell());
  }
}

class SuperCalls extends Out {
  static class A { String who() { return "A" + tag(); } String tag() { return "a"; } }
  static class B extends A { String tag() { return "b" + super.tag(); } }
  static class C extends B { String who() { return "C" + super.who(); } String tag() { return "c" + super.tag(); } }

  public static void main(String[] args) throws Exception {
    A a = new C();
    print(a.who());
  }
}

class DefaultMethods extends Out {
  interface Named { String PREFIX = "<"; default String name() { return wrap("named"); } private String wrap(String s) { return PREFIX + s; } static String of() { return "static"; } }
  interface Titled extends Named { default String name() { return "titled"; } }
  interface Other { default String name() { return "other"; } }
  static class Plain implements Named {}
  static class Nearest extends Plain implements Titled, Named {}
  static class Both implements Named, Other { public String name() { return Named.super.name() + Other.super.name() + PREFIX; } }
  static class Parent { public String name() { return "class"; } }
  static class ClassWins extends Parent implements Titled {}

  public static void main(String[] args) throws Exception {
    for (Named n : new Named[] {new Plain(), new Nearest(), new Both(), new ClassWins()}) print(n.name());
    print(Named.of());
  }
}

class GenericOverrides extends Out {
  static abstract class Handler<T> { abstract String handle(T value); String run(T value) { return handle(value); } }
  static class Numbers<N extends Number> extends Handler<N> { String handle(N value) { return "number"; } String handle(String other) { return "overload"; } }
  static class Longs extends Numbers<Long> { String handle(Long value) { return "long " + super.handle(value); } }
  static class Inherited extends Numbers<Integer> {}

  public static void main(String[] args) throws Exception {
    Handler<Long> longs = new Longs();
    print(longs.run(1L), new Inherited().run(2), new Longs().handle("s"));
  }
}

class CovariantReturns extends Out {
  static class A { A self() { return this; } Object value() { return 1; } }
  static class B extends A { B self() { return this; } Integer value() { return 7; } }

  public static void main(String[] args) throws Exception {
    A a = new B();
    print(new B().self().value() / 2, a.self().value());
  }
}

class InnerClasses extends Out {
  int count = 1;
  class Inner {
    int count = 10;
    class Deep { int sum() { return count + InnerClasses.this.count + next(); } }
  }
  class Sub extends Inner { int outer() { return InnerClasses.this.count; } }
  private int next() { return ++count; }

  public static void main(String[] args) throws Exception {
    InnerClasses outer = new InnerClasses();
    InnerClasses.Inner.Deep deep = outer.new Inner().new Deep();
    print(deep.sum(), deep.sum(), outer.new Sub().outer(), outer.new Sub().new Deep().sum());
  }
}

class InnerOfAnother extends Out {
  static class Outer { String name; Outer(String name) { this.name = name; } class Inner { String owner() { return name; } } }
  static class Foreign extends Outer.Inner { Foreign(Outer outer) { outer.super(); } }
  static class Child extends Outer { Child() { super("child"); } Inner make() { return new Inner() { String owner() { return "<" + super.owner(); } }; } }

  public static void main(String[] args) throws Exception {
    print(new Foreign(new Outer("given")).owner(), new Child().make().owner());
  }
}

class AnonymousClasses extends Out {
  static abstract class Greeter { final String first; Greeter(String word) { first = greet(word); } abstract String greet(String word); }

  public static void main(String[] args) throws Exception {
    String name = "you" + args.length;
    Greeter greeter = new Greeter("hi") {
      int calls = 5;
      { calls++; }
      String greet(String word) { return word + name + calls; }
    };
    var counter = new Object() { int n; int next() { return ++n; } };
    counter.next();
    print(greeter.first, greeter.greet("bye"), counter.next(), counter.n, greeter.getClass().getName(), counter.getClass().getName());
  }
}

class LocalClasses extends Out {
  int field = 100;
  int run(int base) {
    class Adder {
      int add(int n) { return n == 0 ? base + field : new Adder().add(n - 1) + 1; }
    }
    class Doubler extends Adder { int add(int n) { return 2 * super.add(n) + base; } }
    Supplier<Adder> later = () -> new Doubler();
    return later.get().add(2);
  }

  public static void main(String[] args) throws Exception {
    print(new LocalClasses().run(10));
  }
}

class NestedCaptures extends Out {
  public static void main(String[] args) throws Exception {
    List<Supplier<Supplier<String>>> all = new ArrayList<>();
    for (String word : new String[] {"a", "b"}) {
      all.add(() -> new Supplier<>() {
        final String own = word + "!";
        public String get() {
          Supplier<Object> inner = () -> new Object() { public String toString() { return word + own; } };
          return inner.get().toString();
        }
      });
    }
    for (var each : all) print(each.get().get());
  }
}

class LocalTypes extends Out {
  public static void main(String[] args) throws Exception {
    record Pair(int a, String b) {}
    enum Side { LEFT, RIGHT }
    interface Sided { Side side(); }
    Sided sided = () -> Side.RIGHT;
    print(new Pair(1, "x"), sided.side(), Side.values().length, Side.valueOf("LEFT").ordinal());
  }
}

class Enums extends Out {
  enum Planet {
    SMALL(1), LARGE(10);
    static final Map<Integer, Planet> BY_SIZE = new HashMap<>();
    static { for (Planet p : values()) BY_SIZE.put(p.size, p); }
    final int size;
    Planet(int size) { this.size = size; }
  }

  public static void main(String[] args) throws Exception {
    Planet p = Planet.valueOf("LARGE");
    print(p, p.name(), p.ordinal(), p.size, p == Planet.LARGE, p.compareTo(Planet.SMALL), Planet.BY_SIZE.get(1), p.equals(Planet.SMALL), Enum.valueOf(Planet.class, "SMALL"));
    try { Planet.valueOf("none"); } catch (IllegalArgumentException e) { print(e.getMessage()); }
    print(Planet.values() == Planet.values(), p instanceof Comparable);
  }
}

class EnumBodies extends Out {
  enum Operation implements IntBinaryOperator {
    ADD("+") { public int applyAsInt(int a, int b) { return a + b; } },
    MAX("^") { public int applyAsInt(int a, int b) { return a > b ? a : b; } public String toString() { return "max" + sign; } };
    final String sign;
    Operation(String sign) { this.sign = sign; }
  }

  public static void main(String[] args) throws Exception {
    for (Operation o : Operation.values()) print(o, o.name(), o.applyAsInt(2, 3), o.getDeclaringClass().getSimpleName(), o.getClass() == Operation.class);
  }
}

class EnumSwitch extends Out {
  enum Light { RED, AMBER, GREEN }
  static final int RED = 9;

  public static void main(String[] args) throws Exception {
    for (Light light : Light.values()) {
      switch (light) { case RED: print("stop"); break; default: print("go"); }
      print(switch (light) { case RED, AMBER -> 0; case Light.GREEN -> RED; });
    }
  }
}

class EnumsInCollections extends Out {
  enum Rank { LOW(1), HIGH(2); final int weight; Rank(int weight) { this.weight = weight; } }

  public static void main(String[] args) throws Exception {
    Map<Rank, String> names = new EnumMap<>(Rank.class);
    names.put(Rank.HIGH, "h");
    names.put(Rank.LOW, "l");
    for (Rank rank : names.keySet()) print(rank, rank.weight, rank == Rank.LOW);
    print(EnumSet.allOf(Rank.class), new TreeSet<>(List.of(Rank.HIGH, Rank.LOW)));
  }
}

class Records extends Out {
  record Point(int x, double y, String name) { static int made; Point(int x) { this(x, 0, null); made++; } int twice() { return x * 2; } }
  record Empty() {}

  public static void main(String[] args) throws Exception {
    Point p = new Point(1, 2, "p");
    print(p, p.x(), p.twice(), p.equals(new Point(1, 2.0, "p")), p.equals(new Point(1)), p.hashCode(), new Point(3), Point.made, new Empty(), p instanceof Record);
  }
}

class CompactConstructors extends Out {
  record Range(int low, int high) {
    Range { if (low > high) { int swap = low; low = high; high = swap; } }
    public int high() { return high + 100; }
  }
  record Words(String first, String... rest) {}

  public static void main(String[] args) throws Exception {
    print(new Range(5, 1), new Range(5, 1).high(), new Words("a", "b", "c").rest().length, new Words("a").rest().length);
  }
}

class ObjectMethods extends Out {
  static class Key {
    final int id;
    Key(int id) { this.id = id; }
    public boolean equals(Object o) { return o instanceof Key k && k.id == id; }
    public boolean equals(Key k) { return false; }
    public int hashCode() { return id; }
  }

  public static void main(String[] args) throws Exception {
    Object a = new Key(255), plain = new Object();
    print(a.equals(new Key(255)), new Key(1).equals(new Key(1)), a, new HashSet<>(List.of(a)).contains(new Key(255)), plain.equals(plain), plain.equals(new Object()));
  }
}

class Cloning extends Out {
  static class Sheep implements Cloneable { int age = 1; int[] wool = {1}; public Sheep clone() throws CloneNotSupportedException { return (Sheep) super.clone(); } }
  static class Goat { Object copy() throws CloneNotSupportedException { return clone(); } }

  public static void main(String[] args) throws Exception {
    Sheep first = new Sheep(), second = first.clone();
    second.age++;
    second.wool[0]++;
    print(first.age, second.age, first.wool[0]);
    try { new Goat().copy(); } catch (CloneNotSupportedException e) { print("refused"); }
  }
}

class ExtendingCollections extends Out {
  static class Counting extends ArrayList<String> {
    int added;
    @Override public boolean add(String item) { added++; return super.add(item + added); }
  }

  public static void main(String[] args) throws Exception {
    List<String> list = new Counting();
    list.add("a");
    list.add("b");
    Map<String, Integer> map = new HashMap<>() {{ put("one", 1); put("two", size() + 1); }};
    for (String item : list) print(item);
    print(list, list.size(), list.equals(List.of("a1", "b2")), map, map.get("two") / 2);
  }
}

class Comparing extends Out {
  record Version(int number) implements Comparable<Version> { public int compareTo(Version other) { return other.number - number; } }
  static <T extends Object & Comparable<T>> T larger(T a, T b) { return a.compareTo(b) > 0 ? a : b; }

  public static void main(String[] args) throws Exception {
    List<Version> versions = new ArrayList<>(List.of(new Version(1), new Version(3), new Version(2)));
    Collections.sort(versions);
    print(versions, larger(new Version(1), new Version(2)), larger("a", "b").length());
  }
}

class Casts extends Out {
  interface Flying {}
  static class Animal {}
  static class Bird extends Animal implements Flying {}

  public static void main(String[] args) throws Exception {
    Animal bird = new Bird(), other = new Animal();
    print(bird instanceof Flying, other instanceof Flying, (Flying) bird == bird);
    try { print((Bird) other); } catch (ClassCastException e) { print(e.getMessage().substring(0, 53)); }
  }
}

class InheritedMemberClasses extends Out {
  interface Config { class Entry { int size = 3; } enum Mode { ON } }
  static class User implements Config { Entry entry = new Entry(); Mode mode = Mode.ON; }

  public static void main(String[] args) throws Exception {
    print(new User().entry.size, new User().mode, new User.Entry().size, java.util.Map.entry(1, 2).getKey());
  }
}

class LongChain extends Out {
  LongChain next;

  public static void main(String[] args) throws Exception {
    LongChain head = null;
    for (int i = 0; i < 50_000; i++) { LongChain link = new LongChain(); link.next = head; head = link; }
    head = null;
    print("freed");
  }
}
