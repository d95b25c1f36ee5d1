package java.time.chrono;

public enum IsoChronology { INSTANCE }

package java.beans;
import java.lang.reflect.Method;

public class IntrospectionException extends Exception {
  public IntrospectionException(String message) { super(message); }
}

public class PropertyDescriptor {
  private final String name;
  private final Method getter, setter;

  public PropertyDescriptor(String name, Class<?> owner) throws IntrospectionException {
    String suffix = name.substring(0, 1).toUpperCase() + name.substring(1);
    this.name = name;
    getter = java.util.Arrays.stream(owner.getMethods())
        .filter(it -> it.getParameterCount() == 0 && (it.getName().equals("is" + suffix) || it.getName().equals("get" + suffix)))
        .findFirst().orElseThrow(() -> new IntrospectionException("Method not found: is" + suffix));
    try {
      setter = owner.getMethod("set" + suffix, getter.getReturnType());
    } catch (NoSuchMethodException absent) {
      throw new IntrospectionException("Method not found: set" + suffix);
    }
  }

  public String getName() { return name; }
  public Class<?> getPropertyType() { return getter.getReturnType(); }
  public Method getReadMethod() { return getter; }
  public Method getWriteMethod() { return setter; }
}

package org.apache.commons.collections4.map;

public class HashedMap<K, V> extends java.util.HashMap<K, V> {}

package org.apache.commons.lang3;

public class ClassUtils {
  public static String getPackageName(String name) { return name.substring(0, Math.max(name.lastIndexOf('.'), 0)); }
  public static String getShortClassName(String name) { return name.substring(name.lastIndexOf('.') + 1).replace('$', '.'); }
}

package com.google.api.client.util;
import java.util.*;

public class Maps {
  public static <K, V> HashMap<K, V> newHashMap() { return new HashMap<>(); }
  public static <K, V> LinkedHashMap<K, V> newLinkedHashMap() { return new LinkedHashMap<>(); }
}

public class Lists {
  public static <E> ArrayList<E> newArrayList() { return new ArrayList<>(); }
}

package org.iban4j;
import java.math.BigInteger;
import java.util.regex.*;

public class Iban4jException extends RuntimeException {
  public Iban4jException(String message) { super(message); }
}

public class IbanFormatException extends Iban4jException {
  public IbanFormatException(String message) { super(message); }
}

public class InvalidCheckDigitException extends Iban4jException {
  public InvalidCheckDigitException(String message) { super(message); }
}

public class UnsupportedCountryException extends Iban4jException {
  public UnsupportedCountryException(String message) { super(message); }
}

public record CountryCode(String name) {
  public static CountryCode getByCode(String code) { return code != null && code.matches("[A-Za-z]{2}") ? new CountryCode(code.toUpperCase()) : null; }
  public String getAlpha2() { return name; }
}

public class IbanUtil {
  // From the IBAN registry: so many digits (n), capitals (a) or either (c).
  private static final String FORMS = " AD8n12c AT16n BE12n BG4a6n8c CH5n12c CY8n16c CZ20n DE18n DK14n EE16n ES20n FI14n"
      + " FR10n11c2n GB4a14n GI4a15c GR7n16c HR17n HU24n IE4a14n IS22n IT1a10n12c LI5n12c LT16n LU3n13c LV4a13c MC10n11c2n"
      + " MT4a5n18c NL4a10n NO11n PL24n PT21n RO4a16c SE20n SI15n SK20n SM1a10n12c TN20n TR6n16c ";

  public static String getCountryCode(String iban) { return iban.substring(0, 2); }
  public static String getCheckDigit(String iban) { return iban.substring(2, 4); }
  public static String getBban(String iban) { return iban.substring(4); }
  public static boolean isSupportedCountry(CountryCode country) { return form(country.name()) != null; }

  private static String form(String country) {
    Matcher found = Pattern.compile(" " + Pattern.quote(country) + "(\\w+)").matcher(FORMS);
    if (!found.find()) return greenroom.Platform.lacking("an IBAN of the country " + country);
    return found.group(1).replaceAll("(\\d+)([nac])", "$2{$1}").replace("n", "[0-9]").replace("a", "[A-Z]").replace("c", "[A-Za-z0-9]");
  }

  public static void validate(String iban) {
    if (iban == null || !iban.matches("[A-Z]{2}\\d{2}.*") || !getBban(iban).matches(form(getCountryCode(iban)))) {
      throw new IbanFormatException("[" + iban + "] does not have the form of an IBAN");
    }
    StringBuilder digits = new StringBuilder();
    for (char letter : (getBban(iban) + iban.substring(0, 4)).toCharArray()) digits.append(Character.digit(letter, 36));
    if (new BigInteger(digits.toString()).mod(BigInteger.valueOf(97)).intValue() != 1) {
      throw new InvalidCheckDigitException("[" + iban + "] has invalid check digit: " + getCheckDigit(iban));
    }
  }
}

package org.reflections.util;
import java.util.*;

public class ConfigurationBuilder {
  public final List<String> packages = new ArrayList<>();

  public ConfigurationBuilder forPackage(String name) { return forPackages(name); }
  public ConfigurationBuilder forPackages(String... names) { packages.addAll(List.of(names)); return this; }
}

package org.reflections;
import java.util.*;
import java.util.function.Predicate;
import org.reflections.util.ConfigurationBuilder;

public class Reflections {
  private final List<String> packages;

  public Reflections(String name) { packages = List.of(name); }
  public Reflections(ConfigurationBuilder configuration) { packages = configuration.packages; }

  public Set<Class<?>> getTypesAnnotatedWith(Class<?> annotation) { return those(it -> it.isAnnotationPresent(annotation)); }
  public Set<Class<?>> getSubTypesOf(Class<?> parent) { return those(it -> it != parent && parent.isAssignableFrom(it)); }

  private Set<Class<?>> those(Predicate<Class<?>> test) {
    Set<Class<?>> found = new LinkedHashSet<>();
    for (String name : packages) {
      for (String one : greenroom.Platform.classes(name + ".")) found.add(Class.forName(one));
    }
    found.removeIf(test.negate());
    return found;
  }
}

package org.apache.shiro.util;
import java.util.*;

public class CollectionUtils {
  public static boolean isEmpty(Collection<?> items) { return items == null || items.isEmpty(); }
  public static boolean isEmpty(Map<?, ?> entries) { return entries == null || entries.isEmpty(); }
}

package org.apache.commons.math3.exception;

public class TooManyIterationsException extends IllegalStateException {
  public TooManyIterationsException(Number most) { super("illegal state: maximal count (" + most + ") exceeded: iterations"); }
}

package org.apache.http;

public record NameValuePair(String name, String value) {
  public String getName() { return name; }
  public String getValue() { return value; }
}

package org.apache.http.client.utils;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.*;
import org.apache.http.NameValuePair;

public class URLEncodedUtils {
  public static List<NameValuePair> parse(String query, Charset charset) {
    List<NameValuePair> pairs = new ArrayList<>();
    for (String pair : Objects.toString(query, "").split("[&;]")) {
      String[] sides = pair.split("=", 2);
      if (sides[0].isBlank()) continue;
      pairs.add(new NameValuePair(URLDecoder.decode(sides[0], charset), sides.length == 1 ? null : URLDecoder.decode(sides[1], charset)));
    }
    return pairs;
  }
}
