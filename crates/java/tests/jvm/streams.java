import java.math.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class OneItemAtATime {
  public static void main(String[] args) throws Exception {
    Stream<Integer> stream = Stream.of(1, 2, 3, 4).peek(x -> System.out.println("see " + x)).filter(x -> x % 2 == 0).map(x -> x * 10);
    System.out.println("built");
    Show.value(() -> stream.findFirst());
  }
}

class SortingIsABarrier {
  public static void main(String[] args) throws Exception {
    Stream.of(2, 1).peek(x -> System.out.println("in " + x)).sorted().forEach(x -> System.out.println("out " + x));
  }
}

class CountSkipsKnownSizes {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of(1, 2).peek(System.out::println).count());
    Show.value(() -> Stream.of(1, 2).peek(System.out::println).filter(x -> true).count());
  }
}

class UsedOnce {
  public static void main(String[] args) throws Exception {
    Stream<Integer> stream = Stream.of(1);
    stream.map(x -> x);
    Show.value(() -> stream.count());
  }
}

class LateBinding {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1));
    Stream<Integer> stream = list.stream();
    list.add(2);
    Show.value(() -> stream.toList());
    Show.effect(() -> list.stream().forEach(x -> list.add(x)));
  }
}

class EndlessSources {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.iterate(1, x -> x * 2).skip(2).limit(4).toList());
    Show.value(() -> Stream.iterate(1, x -> x < 30, x -> x * 3).toList());
    Show.value(() -> Stream.generate(() -> "x").limit(2).toList());
    Show.value(() -> Stream.of(1).flatMap(x -> Stream.iterate(x, y -> y + 1)).filter(x -> x > 3).findFirst());
    Show.value(() -> Stream.of(1).limit(-1));
  }
}

class Slicing {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of(1, 2, 5, 1).takeWhile(x -> x < 3).toList() + " " + Stream.of(1, 2, 5, 1).dropWhile(x -> x < 3).toList());
    Show.value(() -> Stream.of("b", null, "b", "a", null).distinct().toList());
    Show.value(() -> Stream.concat(Stream.of(1), Stream.ofNullable(null)).toList() + " " + Stream.builder().add(1).add(2).build().toList());
  }
}

class FlatMapping {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of(List.of(1, 2), List.<Integer>of(), List.of(3)).flatMap(List::stream).toList());
    Show.value(() -> Stream.of(1, 2).flatMap(x -> x == 1 ? null : Stream.of(x, x)).toList());
    Show.value(() -> Stream.of("ab", "c").flatMapToInt(String::chars).sum());
    Show.value(() -> Stream.of(1, 2).<Integer>mapMulti((x, sink) -> { sink.accept(x); sink.accept(-x); }).toList());
  }
}

class Matching {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.<Integer>empty().allMatch(x -> false) + " " + Stream.<Integer>empty().anyMatch(x -> true) + Stream.of(1).noneMatch(x -> x == 1));
    Show.value(() -> Stream.of(1, 0).anyMatch(x -> 1 / x == 1));
    Show.value(() -> Stream.of((String) null).findFirst());
  }
}

class Reducing {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of("1.10", "2.205").map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add));
    Show.value(() -> Stream.<Integer>empty().reduce(Integer::sum) + " " + Stream.of(1, 2, 3).reduce((a, b) -> a - b));
    Show.value(() -> Stream.of("a", "bb").reduce(0, (n, s) -> n + s.length(), Integer::sum));
    Show.value(() -> Stream.of("a", "b").collect(StringBuilder::new, StringBuilder::append, StringBuilder::append));
  }
}

class FirstOfEqualsWins {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of("a", "bb", "cc", "d").max(Comparator.comparing(String::length)).get() + Stream.of("a", "bb", "d").min(Comparator.comparing(String::length)).get());
  }
}

class IntStreams {
  public static void main(String[] args) throws Exception {
    Show.value(() -> IntStream.range(3, 1).count() + " " + IntStream.rangeClosed(1, 5).sum() + IntStream.of(3, 1).min() + IntStream.empty().max() + IntStream.of(1, 2).average());
    Show.value(() -> IntStream.of(Integer.MAX_VALUE, 1).sum() + " " + IntStream.of(Integer.MAX_VALUE, 1).asLongStream().sum());
    Show.value(() -> IntStream.range(0, 3).mapToObj(i -> "n" + i).toList() + Arrays.toString(IntStream.of(2, 1, 2).distinct().sorted().toArray()) + IntStream.range(0, 2).boxed().toList());
    Show.value(() -> Arrays.stream(new int[] {1, 2, 3, 4}, 1, 3).map(x -> x * x).reduce(1, (a, b) -> a * b));
  }
}

class LongStreams {
  public static void main(String[] args) throws Exception {
    Show.value(() -> LongStream.rangeClosed(1, 20).reduce(1, (a, b) -> a * b));
    Show.value(() -> Stream.of("a", "bcd").mapToLong(String::length).boxed().toList().equals(List.of(1L, 3L)));
    Show.value(() -> LongStream.of(5).mapToInt(x -> (int) x).asDoubleStream().boxed().toList());
  }
}

class DoubleSumsAreCompensated {
  public static void main(String[] args) throws Exception {
    Show.value(() -> DoubleStream.of(0.1, 0.2, 0.3).sum() + " " + DoubleStream.generate(() -> 0.1).limit(10).sum() + " " + DoubleStream.of(1e16, 1, 1, 1).sum());
    Show.value(() -> DoubleStream.of(1, Double.NaN).min() + " " + DoubleStream.of(Double.POSITIVE_INFINITY, 1).sum() + DoubleStream.empty().sum());
    Show.value(() -> Stream.of(0.1, 0.7, 0.2).collect(Collectors.summingDouble(x -> x)) + " " + Stream.of(0.1, 0.2).collect(Collectors.averagingDouble(x -> x)));
  }
}

class Statistics {
  public static void main(String[] args) throws Exception {
    Show.value(() -> IntStream.of(1, 2, 4).summaryStatistics());
    Show.value(() -> LongStream.empty().summaryStatistics());
    Show.value(() -> Stream.of(1.5, 2.0).collect(Collectors.summarizingDouble(x -> x)));
  }
}

class CollectedLists {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of(1).collect(Collectors.toList()).add(2));
    Show.value(() -> Stream.of(1).toList().add(2));
    Show.value(() -> Stream.of(1, null).collect(Collectors.toUnmodifiableList()));
    Show.value(() -> Stream.of(33, 1, 17, 2).collect(Collectors.toSet()) + " " + Stream.of(3, 1).collect(Collectors.toCollection(TreeSet::new)));
    Show.value(() -> Stream.of("a").toArray(String[]::new)[0]);
  }
}

class Joining {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of("a", null).collect(Collectors.joining()) + Stream.<String>empty().collect(Collectors.joining(",", "[", "]")) + Stream.of("a", "b").collect(Collectors.joining(", ")));
  }
}

class ToMap {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of("a", "bb", "cc").collect(Collectors.toMap(String::length, s -> s)));
    Show.value(() -> Stream.of("a").collect(Collectors.toMap(s -> s, s -> null)));
    Show.value(() -> Stream.of("bb", "a", "cc").collect(Collectors.toMap(String::length, Function.identity(), String::concat, LinkedHashMap::new)));
    Show.value(() -> Stream.of(1, 17, 33).collect(Collectors.toMap(x -> x, x -> 0)) + " " + Stream.of(1, 17, 33).collect(Collectors.toMap(x -> x, x -> 0, (a, b) -> a)));
  }
}

class Grouping {
  public static void main(String[] args) throws Exception {
    List<String> words = List.of("pear", "fig", "plum", "kiwi", "apple", "quince", "Apricot");
    Show.value(() -> words.stream().collect(Collectors.groupingBy(w -> w.charAt(0))));
    Show.value(() -> words.stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.counting())));
    Show.value(() -> words.stream().collect(Collectors.groupingBy(String::length, Collectors.groupingBy(w -> w.contains("p"), Collectors.mapping(String::toUpperCase, Collectors.joining("+"))))));
    Show.value(() -> words.stream().collect(Collectors.groupingBy(w -> null)));
  }
}

class Partitioning {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of(1, 2, 3).collect(Collectors.partitioningBy(x -> x > 5)));
    Show.value(() -> Stream.of(1, 2, 3).collect(Collectors.partitioningBy(x -> x > 1, Collectors.summingInt(x -> x))).get(true));
  }
}

class NestedCollectors {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of(1, 2, 3).collect(Collectors.teeing(Collectors.counting(), Collectors.summingLong(x -> x), (n, sum) -> sum + "/" + n)));
    Show.value(() -> Stream.of(1, 2, 3).collect(Collectors.collectingAndThen(Collectors.filtering(x -> x > 1, Collectors.toList()), List::size)));
    Show.value(() -> Stream.of(1, 2).collect(Collectors.flatMapping(x -> Stream.of(x, x), Collectors.reducing(0, Integer::sum))));
    Show.value(() -> Stream.of(1, 2).collect(Collectors.maxBy(Comparator.naturalOrder())) + " " + Stream.of("ab").collect(Collectors.reducing(1, String::length, (a, b) -> a + b)));
  }
}

class OwnCollector {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Stream.of("a", "b").collect(Collector.of(() -> new StringJoiner("|"), StringJoiner::add, StringJoiner::merge, StringJoiner::toString)));
  }
}

class ClosingAndIterating {
  public static void main(String[] args) throws Exception {
    try (Stream<Integer> stream = Stream.of(1, 2).onClose(() -> System.out.println("closed")).map(x -> x + 1)) {
      Iterator<Integer> it = stream.iterator();
      System.out.println(it.next() + " " + it.hasNext());
    }
  }
}

class Optionals {
  public static void main(String[] args) throws Exception {
    Optional<String> none = Optional.empty(), some = Optional.of("a");
    Show.value(() -> none + " " + some + some.map(s -> null) + some.filter(String::isEmpty) + none.or(() -> some) + some.flatMap(s -> Optional.of(s + s)));
    Show.value(() -> none.get());
    Show.value(() -> Optional.of(null));
    Show.value(() -> none.orElseThrow(() -> new IllegalStateException("missing")));
    Show.value(() -> none.orElse(null) + some.orElseGet(() -> "" + 1 / 0) + some.equals(Optional.of("a")) + some.hashCode() + none.stream().count());
    none.ifPresentOrElse(System.out::println, () -> System.out.println("else"));
  }
}

class PrimitiveOptionals {
  public static void main(String[] args) throws Exception {
    Show.value(() -> OptionalInt.of(1) + " " + OptionalLong.empty() + OptionalDouble.of(2).getAsDouble() + OptionalInt.empty().orElse(3));
    Show.value(() -> OptionalInt.empty().getAsInt());
  }
}

class Comparators {
  public static void main(String[] args) throws Exception {
    record Person(String name, int age) {}
    List<Person> people = Arrays.asList(new Person("b", 2), new Person(null, 2), new Person("a", 3), new Person("c", 1));
    people.sort(Comparator.comparingInt(Person::age).reversed().thenComparing(Person::name, Comparator.nullsLast(Comparator.naturalOrder())));
    Show.value(() -> people);
    people.sort(Comparator.comparing(Person::name, Comparator.nullsFirst(Comparator.reverseOrder())));
    Show.value(() -> people);
    Show.effect(() -> people.sort(Comparator.comparing(Person::name)));
    Show.value(() -> Comparator.<String>naturalOrder().compare("a", "d"));
  }
}

class OwnComparatorAndComparable {
  public static void main(String[] args) throws Exception {
    class Version implements Comparable<Version> {
      final int n;
      Version(int n) {
        this.n = n;
      }
      public int compareTo(Version o) {
        return n - o.n;
      }
      public String toString() {
        return "v" + n;
      }
    }
    Comparator<Version> byParity = new Comparator<>() {
      public int compare(Version a, Version b) {
        return a.n % 2 - b.n % 2;
      }
    };
    Show.value(() -> Stream.of(3, 2, 1, 4).map(Version::new).sorted(byParity.reversed().thenComparing(Comparator.naturalOrder())).toList());
  }
}

class ComposingFunctions {
  public static void main(String[] args) throws Exception {
    Function<Integer, Integer> twice = x -> x * 2, next = x -> x + 1;
    BiFunction<Integer, Integer, Integer> sum = Integer::sum;
    IntUnaryOperator negate = x -> -x;
    Show.value(() -> twice.andThen(next).apply(5) + " " + twice.compose(next).apply(5) + " " + sum.andThen(twice).apply(1, 2) + UnaryOperator.identity().apply("i") + negate.andThen(x -> x + 1).applyAsInt(3));
    Show.value(() -> BinaryOperator.maxBy(Comparator.comparing(String::length)).apply("a", "b"));
  }
}

class ComposingPredicates {
  public static void main(String[] args) throws Exception {
    Predicate<String> missing = Objects::isNull, empty = String::isEmpty;
    Show.value(() -> missing.or(empty).test(null) + " " + missing.negate().and(empty).test("") + Predicate.not(empty).test("") + Predicate.isEqual(null).test(null));
    Consumer<String> print = System.out::println;
    print.andThen(s -> System.out.println(s + s)).accept("x");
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
