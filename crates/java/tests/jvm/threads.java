import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

class AtomicNumbers {
  public static void main(String[] args) throws Exception {
    AtomicInteger count = new AtomicInteger(Integer.MAX_VALUE);
    Show.value(() -> count.incrementAndGet() + " " + count.getAndSet(5) + " " + count.getAndAdd(2) + count.updateAndGet(x -> x * 2) + count.compareAndSet(1, 2) + count.accumulateAndGet(3, Math::max) + count);
    Show.value(() -> new AtomicLong().decrementAndGet() + " " + count.doubleValue() + count.equals(new AtomicInteger(14)));
  }
}

class AtomicReferences {
  public static void main(String[] args) throws Exception {
    List<Integer> first = new ArrayList<>();
    AtomicReference<List<Integer>> reference = new AtomicReference<>(first);
    Show.value(() -> reference.compareAndSet(new ArrayList<>(), null) + " " + reference.compareAndSet(first, List.of(1)) + reference.getAndUpdate(x -> null) + reference);
    Show.value(() -> new AtomicBoolean().getAndSet(true));
  }
}

class ThreadLocals {
  public static void main(String[] args) throws Exception {
    ThreadLocal<List<String>> local = ThreadLocal.withInitial(ArrayList::new);
    local.get().add("main");
    Thread other = new Thread(() -> System.out.println(Thread.currentThread().getName() + local.get()), "other");
    other.start();
    other.join();
    Show.value(() -> local.get());
    local.remove();
    Show.value(() -> local.get() + " " + new ThreadLocal<String>().get());
    Show.effect(() -> other.start());
  }
}

class Executing {
  public static void main(String[] args) throws Exception {
    ExecutorService executor = Executors.newSingleThreadExecutor();
    Show.value(() -> executor.submit(() -> 6 * 7).get(1, TimeUnit.SECONDS));
    Callable<Integer> failing = () -> {
      throw new IllegalStateException("no");
    };
    Show.value(() -> executor.submit(failing).get());
    executor.shutdown();
    Show.value(() -> executor.awaitTermination(1, TimeUnit.SECONDS));
  }
}

class Futures {
  public static void main(String[] args) throws Exception {
    Show.value(() -> CompletableFuture.supplyAsync(() -> 2).thenApply(x -> x + 1).join());
    Show.value(() -> CompletableFuture.<String>supplyAsync(() -> { throw new IllegalStateException("no"); }).exceptionally(e -> e.getMessage()).get());
  }
}

class Locks {
  public static void main(String[] args) throws Exception {
    ReentrantLock lock = new ReentrantLock();
    lock.lock();
    Show.value(() -> lock.tryLock() + " " + lock.getHoldCount());
    lock.unlock();
    lock.unlock();
    Show.effect(() -> lock.unlock());
  }
}

class TimeUnits {
  public static void main(String[] args) throws Exception {
    Show.value(() -> TimeUnit.HOURS.toMillis(2) + " " + TimeUnit.DAYS.convert(-47, TimeUnit.HOURS) + " " + TimeUnit.DAYS.toNanos(Long.MAX_VALUE) + TimeUnit.valueOf("SECONDS"));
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
