import com.google.common.base.Predicates;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.cache.*;
import com.google.common.collect.*;
import java.util.*;

class GuavaLists {
  public static void main(String[] args) throws Exception {
    List<Integer> list = Lists.newArrayList(1, 2, 3, 4, 5);
    Show.value(() -> Lists.partition(list, 2) + " " + Lists.reverse(list) + Lists.transform(list, x -> x * 2) + Lists.newArrayList(Set.of(1)) + Lists.newArrayList());
    Show.value(() -> Lists.partition(list, 0));
    Show.value(() -> Lists.newArrayList(list.iterator()).add(1));
  }
}

class TransformedLists {
  public static void main(String[] args) throws Exception {
    List<String> texts = Lists.transform(Lists.newArrayList(1, null), x -> "n" + x);
    Show.value(() -> texts + " " + texts.get(0) + texts.equals(List.of("n1", "nnull")));
    Show.value(() -> texts.add("x"));
  }
}

class GuavaSets {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Sets.newHashSet(9, 4, 17) + " " + Sets.newHashSet(5, 2) + Sets.newHashSet(List.of(9, 4, 17)) + Sets.newHashSet("x", "b", "k", "zz"));
    Set<Integer> left = Sets.newLinkedHashSet(List.of(3, 1, 2)), right = Sets.newTreeSet(List.of(4, 2));
    Show.value(() -> Sets.union(left, right) + " " + Sets.intersection(left, right) + Sets.difference(left, right).immutableCopy() + Sets.symmetricDifference(left, right) + Sets.filter(left, x -> x > 1));
  }
}

class GuavaMaps {
  public static void main(String[] args) throws Exception {
    Map<String, Integer> map = Maps.newLinkedHashMap();
    map.put("b", 1);
    map.put("a", 2);
    Show.value(() -> Maps.newHashMap(map) + " " + Maps.filterValues(map, v -> v > 1) + Maps.transformValues(map, v -> -v) + Maps.uniqueIndex(List.of("xx", "y"), String::length));
  }
}

class GuavaIterables {
  public static void main(String[] args) throws Exception {
    List<Integer> list = List.of(1, 2, 3);
    Show.value(() -> Iterables.getLast(list) + " " + Iterables.getFirst(List.of(), 0) + Iterables.concat(list, list) + Iterables.filter(list, Predicates.not(Predicates.equalTo(2))) + Iterables.any(list, x -> x > 2) + Iterables.size(Iterables.skip(list, 1)));
    Show.value(() -> Iterables.getOnlyElement(list));
    Show.value(() -> Iterables.find(list, x -> x > 5));
  }
}

class GuavaImmutables {
  public static void main(String[] args) throws Exception {
    Show.value(() -> ImmutableSet.of(3, 1, 3) + " " + ImmutableMap.of("z", 1, "a", 2) + ImmutableList.builder().add(1).add(2, 3).addAll(List.of(4)).build().reverse() + ImmutableList.of(1).contains(null));
    Show.value(() -> ImmutableMap.builder().put("a", 1).put("a", 2).build());
    Show.value(() -> ImmutableList.of(1).add(2));
    Show.value(() -> ImmutableMap.of("a", 1).get(null) + " " + List.of(2, 1).stream().collect(ImmutableSet.toImmutableSet()));
  }
}

class Multimaps {
  public static void main(String[] args) throws Exception {
    Multimap<String, Integer> map = HashMultimap.create();
    Show.value(() -> map.put("b", 9) + " " + map.put("b", 9) + map.put("b", 2) + map.putAll("a", List.of(1)) + map + map.size() + map.get("z"));
    map.get("c").add(3);
    map.remove("a", 1);
    Show.value(() -> map.keySet() + " " + map.entries() + map.containsKey("a") + map.removeAll("b") + map.asMap());
    ListMultimap<Integer, String> lists = ArrayListMultimap.create();
    lists.put(1, "x");
    lists.put(1, "x");
    Show.value(() -> lists.get(1).get(1) + lists.values());
  }
}

class Caches {
  public static void main(String[] args) throws Exception {
    LoadingCache<String, Integer> cache = CacheBuilder.newBuilder().maximumSize(10).build(new CacheLoader<String, Integer>() { public Integer load(String key) { System.out.println("load " + key); return key.isEmpty() ? null : 10 / (key.length() - 1); } });
    Show.value(() -> cache.get("ab") + " " + cache.getUnchecked("ab") + cache.getIfPresent("zz") + cache.size());
    Show.value(() -> cache.get("a"));
    Show.value(() -> cache.get(""));
    cache.invalidateAll();
    Show.value(() -> cache.get("ab", () -> 7));
  }
}

class GuavaThrowables {
  public static void main(String[] args) throws Exception {
    Exception chain = new RuntimeException("a", new java.io.IOException("b", new Error("c")));
    Show.value(() -> Throwables.getRootCause(chain) + " " + Throwables.getCausalChain(chain).size());
    Show.effect(() -> Throwables.throwIfUnchecked(chain));
    java.util.function.Supplier<Integer> once = Suppliers.memoize(() -> { System.out.println("made"); return 1; });
    Show.value(() -> once.get() + once.get());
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
