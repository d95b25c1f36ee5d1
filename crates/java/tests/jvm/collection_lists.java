import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

class ListBounds {
  public static void main(String[] args) throws Exception {
    List<String> list = new ArrayList<>(List.of("a", "b"));
    Show.value(() -> list.get(2));
    Show.value(() -> list.get(-1));
    Show.value(() -> list.set(2, "x"));
    Show.value(() -> list.remove(5));
    Show.effect(() -> list.add(3, "x"));
    Show.value(() -> list.addAll(-1, List.of("x")));
    Show.value(() -> new ArrayList<String>(-1));
    Show.value(() -> new LinkedList<>(list).get(2));
    Show.value(() -> Arrays.asList(1, 2).get(2));
    Show.value(() -> List.of(1, 2).get(2));
    Show.value(() -> List.of(1, 2, 3).get(3));
  }
}

class RemoveByIndexOrValue {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(5, 1, 0, 1));
    Show.value(() -> list.remove(1));
    Show.value(() -> list.remove(Integer.valueOf(1)));
    Show.value(() -> list.remove((Object) 9));
    Show.value(() -> list.remove((Object) 5L));
    Show.value(() -> list);
  }
}

class ListSearch {
  public static void main(String[] args) throws Exception {
    List<String> list = Arrays.asList("a", null, "b", "a", null);
    Show.value(() -> list.indexOf(null) + " " + list.lastIndexOf(null) + " " + list.lastIndexOf("a") + " " + list.indexOf("z"));
    Show.value(() -> list.containsAll(List.of("a", "b")));
    Show.value(() -> List.of("a").contains(null));
    Show.value(() -> Stream.of("a").toList().contains(null));
  }
}

class ListEquality {
  public static void main(String[] args) throws Exception {
    Show.value(() -> List.of(1, 2).equals(new LinkedList<>(List.of(1, 2))));
    Show.value(() -> List.of(1).equals(Set.of(1)));
    Show.value(() -> List.of(1).equals(List.of(1L)));
    Show.value(() -> new ArrayDeque<>(List.of(1)).equals(new ArrayDeque<>(List.of(1))));
    Show.value(() -> Arrays.asList("a", null, 2.5, 7L, 'c', true).hashCode());
    Show.value(() -> new ArrayList<>().hashCode());
  }
}

class ImmutableLists {
  public static void main(String[] args) throws Exception {
    List<Integer> list = List.of(3, 1);
    Show.value(() -> list.add(1));
    Show.value(() -> list.remove((Object) 7));
    Show.value(() -> list.removeIf(x -> false));
    Show.value(() -> list.addAll(List.of()));
    Show.effect(() -> list.sort(null));
    Show.effect(() -> list.clear());
    Show.value(() -> List.of(1, null));
    Show.value(() -> List.copyOf(Arrays.asList(1, null)));
    Show.value(() -> List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11).size());
    Show.value(() -> List.of(new String[] {"a", "b"}).size());
  }
}

class FixedSizeList {
  public static void main(String[] args) throws Exception {
    String[] array = {"b", "a"};
    List<String> list = Arrays.asList(array);
    list.set(0, "c");
    array[1] = "d";
    Show.value(() -> array[0] + list);
    Show.value(() -> list.add("x"));
    Show.value(() -> list.remove("zzz"));
    list.sort(Comparator.reverseOrder());
    Show.value(() -> Arrays.toString(array));
    Show.value(() -> Arrays.asList(new int[] {1, 2}).size());
  }
}

class UnmodifiableViewIsLive {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1));
    List<Integer> view = Collections.unmodifiableList(list);
    list.add(2);
    Show.value(() -> view);
    Show.value(() -> view.set(0, 5));
    Show.value(() -> view.equals(list));
    Show.value(() -> view.subList(0, 1).add(3));
  }
}

class SubLists {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(0, 1, 2, 3, 4, 5));
    List<Integer> middle = list.subList(1, 5);
    List<Integer> inner = middle.subList(1, 3);
    inner.add(9);
    inner.remove(0);
    Show.value(() -> inner + " " + middle + " " + list);
    middle.clear();
    Show.value(() -> list);
    list.add(7);
    Show.value(() -> middle.size());
    Show.value(() -> list.subList(2, 1));
    Show.value(() -> list.subList(-1, 1));
    Show.value(() -> list.subList(0, 9));
  }
}

class ReversedList {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
    List<Integer> back = list.reversed();
    back.add(0);
    back.addFirst(4);
    Show.value(() -> list + " " + back + " " + back.subList(1, 3) + " " + back.indexOf(1));
    Show.value(() -> list.removeLast() + " " + list.getFirst());
    Show.value(() -> new ArrayList<Integer>().getLast());
  }
}

class ChangeWhileWalking {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4));
    Show.effect(() -> { for (int x : list) if (x == 1) list.remove(0); });
    Show.effect(() -> { for (int x : list) if (x == 3) list.remove(0); });
    Show.value(() -> list);
    Show.effect(() -> list.forEach(x -> list.add(x)));
    Show.effect(() -> { for (int x : list) list.set(0, x); });
    Show.value(() -> list);
  }
}

class IteratorRemove {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
    Iterator<Integer> it = list.iterator();
    Show.effect(() -> it.remove());
    it.next();
    it.remove();
    Show.effect(() -> it.remove());
    it.forEachRemaining(System.out::println);
    Show.value(() -> it.next());
    Show.value(() -> list);
  }
}

class ListIterators {
  public static void main(String[] args) throws Exception {
    List<String> list = new LinkedList<>(List.of("a", "b", "c"));
    ListIterator<String> it = list.listIterator(1);
    Show.value(() -> it.previousIndex() + " " + it.nextIndex() + it.next());
    it.set("B");
    it.add("x");
    Show.effect(() -> it.set("y"));
    Show.value(() -> it.previous() + it.previous());
    it.remove();
    Show.value(() -> list + " " + it.nextIndex() + it.hasPrevious());
    Show.value(() -> list.listIterator(9));
  }
}

class BulkChanges {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1, 2, 2, 3, 4, 5));
    Show.value(() -> list.removeAll(List.of(2, 9)) + " " + list.retainAll(Set.of(1, 3, 4, 5)) + " " + list.removeIf(x -> x > 4));
    list.replaceAll(x -> x * 10);
    list.addAll(1, List.of(7, 8));
    list.addAll(list);
    Show.value(() -> list);
  }
}

class StableSort {
  public static void main(String[] args) throws Exception {
    List<String> list = new ArrayList<>(List.of("bb", "a", "cc", "d", "aa", "B"));
    list.sort(Comparator.comparing(String::length));
    Show.value(() -> list);
    Collections.sort(list);
    Show.value(() -> list);
    Show.effect(() -> Arrays.asList("a", null).sort(null));
  }
}

class ToArray {
  public static void main(String[] args) throws Exception {
    List<String> list = List.of("a", "b");
    String[] roomy = {"1", "2", "3", "4"};
    Show.value(() -> (list.toArray(roomy) == roomy) + Arrays.toString(roomy));
    Show.value(() -> list.toArray(new String[0]).length + " " + list.toArray(String[]::new).getClass().getSimpleName());
    Show.value(() -> list.toArray() instanceof String[]);
  }
}

class Deques {
  public static void main(String[] args) throws Exception {
    Deque<Integer> deque = new ArrayDeque<>();
    Show.value(() -> deque.poll() + " " + deque.peekLast());
    Show.value(() -> deque.pop());
    Show.value(() -> deque.add(null));
    deque.push(1);
    deque.offer(2);
    deque.offerFirst(0);
    deque.add(1);
    Show.value(() -> deque.removeLastOccurrence(1) + " " + deque + deque.descendingIterator().next());
    Show.value(() -> deque.remove() + " " + deque.pollLast() + " " + deque.element());
  }
}

class LinkedListAsQueue {
  public static void main(String[] args) throws Exception {
    LinkedList<String> list = new LinkedList<>();
    list.add(null);
    list.push("a");
    list.addLast("z");
    Show.value(() -> list.peek() + list.getLast() + list.remove(1) + list.remove() + list);
    Show.value(() -> list instanceof Queue);
  }
}

class Stacks {
  public static void main(String[] args) throws Exception {
    Stack<Integer> stack = new Stack<>();
    Show.value(() -> stack.pop());
    stack.push(1);
    stack.push(2);
    Show.value(() -> stack + " " + stack.peek() + stack.search(1) + stack.search(7) + stack.empty());
    Show.value(() -> Collections.list(stack.elements()));
  }
}

class PriorityQueues {
  public static void main(String[] args) throws Exception {
    PriorityQueue<Integer> queue = new PriorityQueue<>();
    for (int x : new int[] {5, 9, 1, 7, 3, 8, 2}) queue.add(x);
    Show.value(() -> queue);
    Show.value(() -> queue.poll() + " " + queue.remove(7) + queue);
    Show.value(() -> new PriorityQueue<>(List.of(9, 4, 7, 1, 8, 2)));
    PriorityQueue<String> longest = new PriorityQueue<>((a, b) -> b.length() - a.length());
    longest.addAll(List.of("a", "ccc", "bb"));
    Show.value(() -> longest.peek() + longest.size() + longest.contains("a"));
  }
}

class CopyOnWrite {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new CopyOnWriteArrayList<>(List.of(1, 2));
    for (int x : list) list.add(x * 10);
    Show.value(() -> list);
  }
}

class SelfContainingList {
  public static void main(String[] args) throws Exception {
    List<Object> list = new ArrayList<>();
    list.add(list);
    Show.value(() -> list);
    try {
      list.hashCode();
    } catch (StackOverflowError e) {
      System.out.println("overflow");
    }
  }
}

class ExtendingArrayList {
  public static void main(String[] args) throws Exception {
    class Loud extends ArrayList<String> {
      @Override public boolean add(String item) {
        return super.add(item.toUpperCase());
      }
    }
    Loud list = new Loud();
    list.add("a");
    list.addAll(List.of("b"));
    for (String item : list) System.out.println(item);
    Show.value(() -> list + " " + list.size() + List.of("A", "b").equals(list) + list.equals(List.of("A", "b")) + list.stream().count());
  }
}

class OwnIterable {
  public static void main(String[] args) throws Exception {
    Iterable<Integer> three = () -> new Iterator<Integer>() {
      int next = 0;
      public boolean hasNext() {
        return next < 3;
      }
      public Integer next() {
        return next++;
      }
    };
    three.forEach(System.out::println);
    Show.value(() -> StreamSupport.stream(three.spliterator(), false).map(x -> x * 2).toList());
    Show.effect(() -> three.iterator().remove());
  }
}

class OwnAbstractList {
  public static void main(String[] args) throws Exception {
    List<Integer> squares = new AbstractList<Integer>() {
      public Integer get(int i) {
        return i * i;
      }
      public int size() {
        return 4;
      }
    };
    Show.value(() -> squares + " " + squares.contains(4) + squares.isEmpty() + new ArrayList<>(squares));
  }
}

class CollectionsOrdering {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4, 5));
    Collections.rotate(list, -2);
    Collections.swap(list, 0, 4);
    Collections.reverse(list);
    Show.value(() -> list + " " + Collections.max(list) + Collections.min(list, Comparator.reverseOrder()));
    Show.value(() -> Collections.binarySearch(List.of(1, 3, 5), 4) + " " + Collections.binarySearch(List.of(1, 3, 5), 5));
    Show.value(() -> Collections.max(new ArrayList<Integer>()));
    Collections.shuffle(list, new Random(42));
    Show.value(() -> list);
  }
}

class CollectionsFactories {
  public static void main(String[] args) throws Exception {
    Show.value(() -> Collections.nCopies(3, "x") + " " + Collections.singletonList(null) + Collections.singletonMap(1, null) + Collections.emptySet());
    Show.value(() -> Collections.emptyList().add(1));
    Show.value(() -> Collections.nCopies(-1, 1));
    Show.value(() -> Collections.frequency(Arrays.asList(1, null, 1), 1) + " " + Collections.disjoint(List.of(1), Set.of(2)));
    Show.value(() -> Collections.indexOfSubList(List.of(1, 2, 3), List.of(2, 3)));
  }
}

class EmptyCollectionsTolerateNoChange {
  public static void main(String[] args) throws Exception {
    List<Integer> empty = Collections.emptyList();
    Show.value(() -> empty.removeIf(x -> true));
    Show.value(() -> empty.remove((Object) 1));
    Show.value(() -> empty.addAll(List.of()));
    Show.value(() -> empty.removeAll(List.of(1)));
    Show.effect(() -> empty.sort(null));
    Show.effect(() -> empty.clear());
    Show.effect(() -> Collections.singletonList(1).sort(null));
    Show.value(() -> Collections.emptyMap().remove("a"));
    Show.value(() -> Collections.emptySet().remove("a"));
    Show.value(() -> empty.get(0));
  }
}

class ArraysBasics {
  public static void main(String[] args) throws Exception {
    int[] numbers = {3, 1, 2};
    Arrays.sort(numbers);
    Show.value(() -> Arrays.toString(Arrays.copyOf(numbers, 5)) + Arrays.toString(Arrays.copyOfRange(numbers, 1, 4)) + Arrays.binarySearch(numbers, 3));
    Show.value(() -> Arrays.equals(numbers, new int[] {1, 2, 3}) + " " + numbers.equals(numbers.clone()) + Arrays.hashCode(numbers));
    Show.value(() -> Arrays.copyOfRange(numbers, 2, 1));
    Show.value(() -> Arrays.copyOf(numbers, -1));
    Show.value(() -> Arrays.toString((int[]) null) + Arrays.toString(new boolean[1]) + Arrays.toString(new double[1]));
  }
}

class ArraysRanges {
  public static void main(String[] args) throws Exception {
    char[] letters = "dcba".toCharArray();
    Arrays.sort(letters, 1, 4);
    Arrays.fill(letters, 0, 1, 'z');
    Show.value(() -> new String(letters));
    Show.effect(() -> Arrays.fill(letters, 1, 9, 'x'));
    double[] odd = {0.0, Double.NaN, -0.0, -1};
    Arrays.sort(odd);
    Show.value(() -> Arrays.toString(odd));
    long[] squares = new long[3];
    Arrays.setAll(squares, i -> i * i);
    Show.value(() -> Arrays.toString(squares));
  }
}

class DeepArrays {
  public static void main(String[] args) throws Exception {
    int[][] grid = {{1, 2}, {3}, null};
    Show.value(() -> Arrays.deepToString(grid) + Arrays.deepHashCode(grid));
    Show.value(() -> Arrays.equals(grid, new int[][] {{1, 2}, {3}, null}) + " " + Arrays.deepEquals(grid, new int[][] {{1, 2}, {3}, null}));
  }
}

class ArrayCopy {
  public static void main(String[] args) throws Exception {
    int[] numbers = {1, 2, 3, 4, 5};
    System.arraycopy(numbers, 0, numbers, 1, 4);
    Show.value(() -> Arrays.toString(numbers));
    Show.effect(() -> System.arraycopy(numbers, 3, numbers, 0, 4));
    Show.effect(() -> System.arraycopy(numbers, 0, new long[5], 0, 1));
    Show.effect(() -> System.arraycopy(numbers, 0, numbers, -1, 1));
  }
}

class UnboxedItems {
  public static void main(String[] args) throws Exception {
    List<Long> ids = new ArrayList<>(List.of(7L, 1L));
    Show.value(() -> ids.contains(1) + " " + ids.contains(1L) + ids.indexOf(7) + ids.remove(1L) + ids);
    List<Character> letters = new ArrayList<>(List.of('a', 'b'));
    Show.value(() -> letters.remove('a'));
  }
}

class LongLists {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>();
    for (int i = 0; i < 3000; i++) list.add(i * 7919 % 3001);
    Collections.sort(list);
    list.removeIf(x -> x % 3 != 0);
    Show.value(() -> list.size() + " " + list.hashCode() + " " + new HashSet<>(list).toString().hashCode());
  }
}

class Vectors {
  public static void main(String[] args) throws Exception {
    Vector<String> vector = new Vector<>(List.of("a"));
    vector.addElement("b");
    Show.value(() -> vector.firstElement() + vector.elementAt(1) + vector.removeElement("a") + vector);
    Show.value(() -> vector.get(3));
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
