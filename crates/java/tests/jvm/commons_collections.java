import java.util.*;
import org.apache.commons.collections4.*;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.*;
import org.apache.commons.lang3.mutable.*;
import org.apache.commons.lang3.tuple.*;

class Emptiness {
  public static void main(String[] args) throws Exception {
    Show.value(() -> CollectionUtils.isEmpty(null) + " " + CollectionUtils.isNotEmpty(Set.of(1)) + org.apache.commons.collections.CollectionUtils.isEmpty(new HashMap<>().values()) + MapUtils.isEmpty(null) + ListUtils.emptyIfNull(null) + CollectionUtils.size(null));
  }
}

class BagArithmetic {
  public static void main(String[] args) throws Exception {
    List<String> left = List.of("z", "a", "a", "k"), right = List.of("a", "k", "k", "b");
    Show.value(() -> CollectionUtils.union(left, right) + " " + CollectionUtils.intersection(left, right) + CollectionUtils.disjunction(left, right) + CollectionUtils.subtract(left, right));
    Show.value(() -> CollectionUtils.containsAny(left, right) + " " + CollectionUtils.isEqualCollection(left, List.of("a", "k", "z", "a")) + CollectionUtils.isSubCollection(right, left));
    Show.value(() -> ListUtils.union(left, right) + " " + ListUtils.intersection(left, right) + ListUtils.removeAll(left, right) + ListUtils.partition(left, 3));
  }
}

class Selecting {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
    Show.value(() -> CollectionUtils.select(list, x -> x > 1) + " " + CollectionUtils.collect(list, x -> -x) + CollectionUtils.addIgnoreNull(list, null) + CollectionUtils.filter(list, x -> x != 2) + list);
  }
}

class TypedMapValues {
  public static void main(String[] args) throws Exception {
    Map<String, Object> map = Map.of("n", 2.9, "t", "12", "b", "TRUE");
    Show.value(() -> MapUtils.getInteger(map, "n") + " " + MapUtils.getLong(map, "t") + MapUtils.getString(map, "n") + MapUtils.getString(map, "z", "d") + MapUtils.getBoolean(map, "b") + MapUtils.getObject(null, "a"));
  }
}

class MultiValueMaps {
  public static void main(String[] args) throws Exception {
    org.apache.commons.collections.MultiMap map = new org.apache.commons.collections.map.MultiValueMap();
    map.put("a", 1);
    map.put("a", 2);
    Show.value(() -> map.get("a") + " " + map.values() + map.size() + map);
  }
}

class Pairs {
  public static void main(String[] args) throws Exception {
    Pair<String, Integer> pair = Pair.of("a", null);
    Show.value(() -> pair + " " + pair.getKey() + pair.getRight() + pair.equals(new AbstractMap.SimpleEntry<>("a", null)) + pair.hashCode() + pair.compareTo(Pair.of("a", 1)));
    Show.value(() -> pair.setValue(1));
    MutablePair<String, Integer> open = MutablePair.of("x", 1);
    open.setLeft("y");
    Show.value(() -> open.setValue(2) + " " + open + Triple.of(1, 2, 3) + Triple.of(1, 2, 3).getMiddle() + Map.of(Pair.of(1, 2), "found").get(ImmutablePair.of(1, 2)));
  }
}

class MutableHolders {
  public static void main(String[] args) throws Exception {
    ImmutablePair<String, Integer> pair = ImmutablePair.of("a", 1);
    Show.value(() -> pair.getLeft() + pair.getValue());
    MutableInt count = new MutableInt();
    count.increment();
    count.add(4);
    Show.value(() -> count + " " + count.intValue() + new MutableObject<>("x").getValue());
  }
}

class ArrayHelpers {
  public static void main(String[] args) throws Exception {
    String[] letters = {"a", "b"};
    Show.value(() -> ArrayUtils.contains(letters, "b") + " " + ArrayUtils.contains((int[]) null, 1) + ArrayUtils.isEmpty(new long[0]) + Arrays.toString(ArrayUtils.addAll(letters, "c", "d")) + Arrays.toString(ArrayUtils.subarray(letters, -1, 1)) + Arrays.asList(ArrayUtils.toObject(new int[] {1, 2})));
    Show.value(() -> ArrayUtils.remove(letters, 2));
  }
}

class ExceptionHelpers {
  public static void main(String[] args) throws Exception {
    Exception chain = new RuntimeException("a", new java.io.IOException());
    Show.value(() -> ExceptionUtils.getMessage(chain) + "|" + ExceptionUtils.getRootCauseMessage(chain) + "|" + ExceptionUtils.getRootCause(chain) + ExceptionUtils.getMessage(null));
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
}
