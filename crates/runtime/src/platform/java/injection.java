package com.axelor.app;
import com.google.inject.AbstractModule;

// Quick menus belong to the web client, and Hibernate's own listeners do not run here.
public abstract class AxelorModule extends AbstractModule {
  protected void addQuickMenu(Class<?> creator) {}
  protected void addHibernateListenerConfigurator(Class<?> configurator) {}
}

package com.axelor.event;

public class ObserverException extends RuntimeException {
  public ObserverException(Throwable cause) { super(cause); }
}

package com.google.inject;

public enum Scopes { SINGLETON, NO_SCOPE }

package com.google.inject.matcher;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;

public interface Matcher<T> {
  boolean matches(T subject);
  default Matcher<T> and(Matcher<? super T> other) { return subject -> matches(subject) && other.matches(subject); }
  default Matcher<T> or(Matcher<? super T> other) { return subject -> matches(subject) || other.matches(subject); }
}

public abstract class AbstractMatcher<T> implements Matcher<T> {}

public class Matchers {
  public static Matcher<Object> any() { return subject -> true; }
  public static <T> Matcher<T> not(Matcher<? super T> other) { return subject -> !other.matches(subject); }
  public static Matcher<Object> only(Object value) { return value::equals; }
  public static Matcher<Object> identicalTo(Object value) { return subject -> subject == value; }
  public static Matcher<AnnotatedElement> annotatedWith(Class<?> type) { return it -> it.isAnnotationPresent(type); }
  public static Matcher<Class<?>> subclassesOf(Class<?> parent) { return parent::isAssignableFrom; }
  public static Matcher<Class<?>> inSubpackage(String name) { return it -> it.getName().startsWith(name + "."); }
  public static Matcher<Method> returns(Matcher<Class<?>> type) { return it -> type.matches(it.getReturnType()); }
}

package com.google.inject.servlet;
import java.util.Map;
import java.util.concurrent.Callable;

// All that runs here is in one request's scope already.
public class ServletScopes {
  public static final com.google.inject.Scopes REQUEST = com.google.inject.Scopes.SINGLETON;
  public static RequestScoper scopeRequest(Map<?, ?> seeds) { return () -> () -> {}; }
  public static RequestScoper transferRequest() { return () -> () -> {}; }
  public static <T> Callable<T> scopeRequest(Callable<T> task, Map<?, ?> seeds) { return task; }
  public static <T> Callable<T> transferRequest(Callable<T> task) { return task; }
}

public interface RequestScoper {
  CloseableScope open();

  interface CloseableScope extends AutoCloseable {
    void close();
  }
}
