import java.math.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

class HashOrderOfStrings {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> map = new HashMap<>();
    for (String word : "the quick brown fox jumps over a lazy dog and runs far away from home é 😀".split(" ")) {
      map.put(word, word.length());
      System.out.println(map.keySet());
    }
  }
}

class HashOrderOfNumbers {
  public static void main(String[] args) throws Exception {
    Set<Object> set = new HashSet<>();
    for (long i = -40; i < 400; i += 37) {
      set.add(i * 100003L);
      set.add((int) i);
      set.add(i / 4.0);
    }
    Show.value(() -> set);
  }
}

class HashOrderOfDecimalsAndDates {
  public static void main(String[] args) throws Exception {
    Set<Object> set = new HashSet<>();
    for (int i = 1; i < 9; i++) {
      set.add(new BigDecimal(i * 17 + ".50"));
      set.add(LocalDate.of(2024, i, i * 3));
      set.add(List.of(i, "x"));
    }
    Show.value(() -> set);
  }
}

class HashOrderAfterCompute {
  public static void main(String[] args) throws Exception {
    Map<Integer, Integer> put = new HashMap<>(), computed = new HashMap<>(), merged = new HashMap<>();
    for (int i = 0; i < 15; i++) {
      int key = i % 3 * 16 + i / 3;
      put.put(key, 0);
      computed.computeIfAbsent(key, k -> 0);
      merged.merge(key, 1, Integer::sum);
      System.out.println(put.keySet() + " " + computed.keySet() + " " + merged.keySet());
    }
  }
}

class HashOrderWithCapacity {
  public static void main(String[] args) throws Exception {
    for (int capacity : new int[] {0, 1, 2, 3, 7, 100}) {
      Map<Integer, Integer> map = new HashMap<>(capacity);
      for (int key : new int[] {65, 7, 18, 4, 33}) map.put(key, 0);
      System.out.println(map.keySet());
    }
    Show.value(() -> new HashMap<>(-1));
  }
}

class HashOrderOfCopies {
  public static void main(String[] args) throws Exception {
    Map<Integer, Integer> source = new LinkedHashMap<>();
    for (int i = 14; i > 0; i--) {
      source.put(i * 7, 0);
      Map<Integer, Integer> filled = new HashMap<>();
      filled.putAll(source);
      System.out.println(new HashMap<>(source).keySet() + " " + filled.keySet() + new HashSet<>(source.keySet()));
    }
  }
}

class LongBucketsGrowTheTable {
  public static void main(String[] args) throws Exception {
    Set<Integer> set = new HashSet<>();
    for (int i = 0; i < 11; i++) {
      set.add(i * 16);
      System.out.println(set);
    }
  }
}

class ClearKeepsTheCapacity {
  public static void main(String[] args) throws Exception {
    Set<Integer> set = new HashSet<>();
    for (int i = 0; i < 40; i++) set.add(i);
    set.clear();
    set.addAll(List.of(17, 2, 33));
    Show.value(() -> set);
  }
}

class ConcurrentOrder {
  public static void main(String[] args) throws Exception {
    Map<Integer, Integer> map = new ConcurrentHashMap<>();
    for (int i = 0; i < 26; i++) {
      map.put(i % 4 * 16 + i / 4, 0);
      if (i % 6 == 0 || i == 11) System.out.println(map.keySet());
    }
    Show.value(() -> map.put(null, 1));
    Show.value(() -> map.put(1, null));
    for (int key : map.keySet()) map.remove(key);
    Show.value(() -> map);
  }
}

class NullKeysAndValues {
  public static void main(String[] args) throws Exception {
    Map<String, String> map = new HashMap<>();
    map.put(null, "n");
    map.put("k", null);
    Show.value(() -> map + " " + map.containsKey("k") + map.getOrDefault("k", "d") + map.getOrDefault("z", "d") + map.containsValue(null));
    Show.value(() -> map.putIfAbsent("k", "v") + map.get("k"));
    Show.value(() -> new TreeMap<String, String>().get(null));
    Show.value(() -> Map.of("a", 1).get(null));
  }
}

class Computing {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> map = new TreeMap<>();
    Show.value(() -> map.computeIfAbsent("a", k -> null) + " " + map.computeIfPresent("a", (k, v) -> 1) + " " + map);
    Show.value(() -> map.compute("a", (k, v) -> v == null ? 1 : v + 1) + " " + map.merge("a", 5, Integer::sum));
    Show.value(() -> map.merge("a", 1, (x, y) -> null) + " " + map);
    Show.value(() -> map.merge("a", null, Integer::sum));
    Map<Integer, Integer> memo = new HashMap<>();
    Show.value(() -> memo.computeIfAbsent(1, k -> memo.computeIfAbsent(2, j -> 2)));
  }
}

class Replacing {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> map = new HashMap<>(Map.of("a", 1));
    Show.value(() -> map.replace("b", 2) + " " + map.replace("a", 2) + map.replace("a", 1, 3) + map.replace("a", 2, 3) + map.remove("a", 9));
    map.replaceAll((k, v) -> v * 2);
    Show.value(() -> map + " " + map.remove("a", 6) + map);
  }
}

class ViewsAreLive {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> map = new LinkedHashMap<>();
    Set<String> keys = map.keySet();
    Collection<Integer> values = map.values();
    for (String key : List.of("c", "a", "b", "d")) map.put(key, map.size());
    keys.remove("a");
    values.remove(0);
    Show.value(() -> map + " " + keys + values + values.contains(3));
    Show.value(() -> keys.add("z"));
    Show.value(() -> values.add(1));
    for (Map.Entry<String, Integer> entry : map.entrySet()) entry.setValue(entry.getValue() * 10);
    Show.value(() -> map.entrySet().removeIf(entry -> entry.getValue() > 20) + " " + map.entrySet() + map.entrySet().contains(Map.entry("b", 20)));
    Show.value(() -> values.equals(List.of(20)));
    values.clear();
    Show.value(() -> map);
  }
}

class ChangingAMapWhileWalking {
  public static void main(String[] args) throws Exception {
    Map<Integer, Integer> map = new HashMap<>(Map.of(1, 1, 2, 2, 3, 3));
    Show.effect(() -> { for (int key : map.keySet()) map.put(key, 0); });
    Show.effect(() -> { for (int key : map.keySet()) map.remove(key); });
    Show.effect(() -> map.forEach((k, v) -> map.remove(99)));
    Iterator<Integer> it = map.values().iterator();
    it.next();
    it.remove();
    Show.value(() -> map);
  }
}

class MapEquality {
  public static void main(String[] args) throws Exception {
    Map<String, Object> map = new TreeMap<>(Map.of("a", 1, "b", List.of(2)));
    Show.value(() -> map.equals(Map.of("b", Arrays.asList(2), "a", 1)) + " " + map.equals(Map.of("a", 1L, "b", List.of(2))) + map.hashCode());
    Show.value(() -> map.equals(Map.of(1, 1, 2, 2)));
    Show.value(() -> Set.of(1, 2).equals(new TreeSet<>(List.of(2, 1))) + " " + Set.of("a", "b").hashCode());
    map.put("c", map);
    Show.value(() -> map);
  }
}

class OwnKeys {
  public static void main(String[] args) throws Exception {
    record Point(int x, int y) {}
    class Odd {
      final int n;
      Odd(int n) {
        this.n = n;
      }
      public int hashCode() {
        return n % 2;
      }
      public boolean equals(Object o) {
        return o instanceof Odd odd && odd.n == n;
      }
      public String toString() {
        return "odd" + n;
      }
    }
    Set<Object> set = new HashSet<>(List.of(new Odd(1), new Odd(2), new Odd(3), new Odd(1)));
    Show.value(() -> set + " " + set.contains(new Odd(3)));
    Show.value(() -> new HashMap<>(Map.of(new Point(1, 2), "p")).get(new Point(1, 2)));
  }
}

class ChangedKeyIsLost {
  public static void main(String[] args) throws Exception {
    List<Integer> key = new ArrayList<>(List.of(1));
    Set<List<Integer>> set = new HashSet<>();
    set.add(key);
    key.add(2);
    Show.value(() -> set.contains(key) + " " + set.add(key) + set);
  }
}

class DecimalKeys {
  public static void main(String[] args) throws Exception {
    List<BigDecimal> amounts = List.of(new BigDecimal("1.0"), new BigDecimal("1.00"));
    Show.value(() -> new HashSet<>(amounts).size() + " " + new TreeSet<>(amounts));
    Show.value(() -> new HashMap<>(Map.of(1L, "long")).get(1));
  }
}

class LinkedOrder {
  public static void main(String[] args) throws Exception {
    LinkedHashMap<String, Integer> map = new LinkedHashMap<>();
    for (String key : List.of("z", "a", "m", "z")) map.put(key, map.size());
    map.remove("a");
    map.put("a", 9);
    map.putFirst("m", 0);
    Show.value(() -> map + " " + map.reversed() + map.firstEntry() + map.pollLastEntry() + map.sequencedKeySet().getLast());
  }
}

class LeastRecentlyUsed {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> cache = new LinkedHashMap<>(16, 0.75f, true) {
      @Override protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
        return size() > 2;
      }
    };
    cache.put("a", 1);
    cache.put("b", 2);
    cache.get("a");
    cache.put("c", 3);
    Show.value(() -> cache);
  }
}

class DoubleBraces {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> map = new HashMap<>() {{ put("x", 1); put("y", 2); }};
    Show.value(() -> map + " " + new TreeMap<>(map) + map.equals(Map.of("x", 1, "y", 2)) + map.keySet());
  }
}

class TreeNavigation {
  public static void main(String[] args) throws Exception {
    TreeMap<Integer, String> map = new TreeMap<>(Map.of(10, "a", 20, "b", 30, "c"));
    Show.value(() -> map.floorKey(20) + " " + map.lowerKey(20) + " " + map.ceilingKey(21) + " " + map.higherKey(30) + " " + map.floorEntry(5) + map.lastEntry());
    Show.value(() -> map.descendingMap().floorKey(15) + " " + map.descendingKeySet() + map.pollFirstEntry() + map);
    Show.value(() -> map.firstEntry().setValue("x"));
    Show.value(() -> new TreeMap<>().firstKey());
  }
}

class TreeRanges {
  public static void main(String[] args) throws Exception {
    TreeMap<Integer, String> map = new TreeMap<>(Map.of(10, "a", 20, "b", 30, "c", 40, "d"));
    SortedMap<Integer, String> middle = map.subMap(20, 40);
    map.put(25, "x");
    Show.value(() -> middle + " " + map.headMap(20) + map.headMap(20, true) + map.tailMap(30, false) + middle.get(40) + middle.lastKey());
    Show.value(() -> middle.put(40, "y"));
    Show.value(() -> middle.headMap(50));
    Show.value(() -> map.subMap(3, 1));
    Show.value(() -> map.descendingMap().headMap(25));
    middle.clear();
    Show.value(() -> map);
  }
}

class TreeSets {
  public static void main(String[] args) throws Exception {
    TreeSet<String> set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    set.addAll(List.of("b", "A", "a", "C", "d"));
    Show.value(() -> set + " " + set.contains("B") + set.first() + set.ceiling("bb") + set.headSet("c") + set.descendingSet() + set.subSet("b", false, "d", true));
    Show.value(() -> set.pollLast() + set.descendingIterator().next() + new TreeSet<>(set).contains("c"));
    Show.value(() -> new TreeSet<String>().add(null));
    try {
      new TreeSet<Object>().add(new Object());
    } catch (ClassCastException e) {
      System.out.println("not comparable");
    }
  }
}

class LinkedSets {
  public static void main(String[] args) throws Exception {
    LinkedHashSet<Integer> set = new LinkedHashSet<>(List.of(3, 1, 2, 3));
    set.addFirst(2);
    Show.value(() -> set + " " + set.add(1) + set.reversed() + set.removeLast() + set.getFirst() + set.clone());
  }
}

class ImmutableMapsAndSets {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Map.of("a", 1, "a", 2));
    Show.value(() -> Set.of(1, 1));
    Show.value(() -> Map.of("a", null));
    Show.value(() -> Map.of("a", 1).put("b", 2));
    Show.value(() -> Set.copyOf(List.of(1, 1)));
    Show.value(() -> Map.ofEntries(Map.entry("k", 1)));
    Show.value(() -> Set.of(1).remove(2));
    Map<String, Integer> view = Collections.unmodifiableMap(new HashMap<>(Map.of("a", 1)));
    Show.value(() -> view.keySet().remove("a"));
    Show.value(() -> view.entrySet().iterator().next().setValue(2));
    Show.value(() -> view.computeIfAbsent("a", k -> 1));
  }
}

class Entries {
  public static void main(String[] args) throws Exception {
    Map.Entry<String, Integer> entry = new AbstractMap.SimpleEntry<>("a", null);
    Show.value(() -> entry.setValue(1) + " " + entry + entry.equals(Map.entry("a", 1)) + entry.hashCode());
    Show.value(() -> Map.of("a", 3, "b", 1, "c", 2).entrySet().stream().sorted(Map.Entry.<String, Integer>comparingByValue().reversed()).toList());
  }
}

class EnumCollections {
  public static void main(String[] args) throws Exception {
    enum Size {
      S, M, L, XL
    }
    Map<Size, Integer> map = new EnumMap<>(Size.class);
    map.put(Size.L, 1);
    map.put(Size.S, 2);
    Show.value(() -> map + " " + map.get(null) + EnumSet.of(Size.XL, Size.M) + EnumSet.allOf(Size.class) + EnumSet.range(Size.M, Size.L) + EnumSet.complementOf(EnumSet.of(Size.S)));
    Show.value(() -> Enum.valueOf(Size.class, "M").compareTo(Size.XL) + " " + Size.L.getDeclaringClass().getSimpleName());
  }
}

class IdentityMaps {
  public static void main(String[] args) throws Exception {
    Map<List<Integer>, Integer> map = new IdentityHashMap<>();
    List<Integer> key = new ArrayList<>();
    map.put(key, 1);
    map.put(new ArrayList<>(), 2);
    Show.value(() -> map.size() + " " + map.get(key) + map.get(new ArrayList<Integer>()));
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Show.value(() -> seen.add(key) + " " + seen.add(key));
  }
}

class PropertiesAsAMap {
  public static void main(String[] args) throws Exception {
    Properties properties = new Properties();
    properties.setProperty("a", "1");
    properties.put("n", 2);
    Show.value(() -> properties.getProperty("a") + properties.getProperty("n") + properties.getProperty("z", "d") + properties.stringPropertyNames());
  }
}

class RemovingFromSets {
  public static void main(String[] args) throws Exception {
    Set<String> loose = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    loose.addAll(List.of("a", "b"));
    Show.value(() -> loose.removeAll(List.of("A", "B")) + " " + loose.removeAll(List.of("A")) + loose);
    Set<Integer> set = new HashSet<>(List.of(1, 2, 3));
    Show.value(() -> set.retainAll(List.of(2, 3)) + " " + set.removeIf(x -> x == 3) + set.addAll(Set.of(2)) + set);
  }
}

class MapsOfCollections {
  public static void main(String[] args) throws Exception {
    Map<String, List<Integer>> groups = new HashMap<>();
    for (int i = 0; i < 30; i++) groups.computeIfAbsent("k" + i * i % 17, key -> new ArrayList<>()).add(i);
    Show.value(() -> groups);
    groups.values().removeIf(group -> group.size() < 4);
    Show.value(() -> groups.keySet());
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
