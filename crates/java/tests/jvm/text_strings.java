import java.nio.charset.*;
import java.text.Normalizer;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

class Show {
  static void of(Callable<Object> work) {
    try {
      System.out.println("[" + work.call() + "]");
    } catch (Exception e) {
      System.out.println(e.getClass().getName() + ": " + e.getMessage());
    }
  }

  /** For exceptions whose message describes the JDK's own code. */
  static void kind(Callable<Object> work) {
    try {
      System.out.println("[" + work.call() + "]");
    } catch (Exception e) {
      System.out.println(e.getClass().getName());
    }
  }
}

class Positions {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "a😀b".length());
    Show.of(() -> (int) "a😀b".charAt(1));
    Show.of(() -> "a😀b".codePointAt(1));
    Show.of(() -> "a😀b".indexOf("b"));
    Show.of(() -> "a😀b".substring(1, 3));
    Show.of(() -> "a😀b".codePointCount(0, 4));
    Show.of(() -> "été".lastIndexOf('é'));
  }
}

class Bounds {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "abc".charAt(3));
    Show.of(() -> "abc".charAt(-1));
    Show.of(() -> "abc".substring(4));
    Show.of(() -> "abc".substring(2, 1));
    Show.of(() -> "abc".substring(-1, 2));
    Show.of(() -> "abc".substring(3));
    Show.of(() -> "".charAt(0));
  }
}

class Searching {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "banana".indexOf("an", 2));
    Show.of(() -> "banana".indexOf("", 10));
    Show.of(() -> "banana".indexOf('n', -5));
    Show.of(() -> "banana".lastIndexOf("an", 2));
    Show.of(() -> "banana".lastIndexOf(""));
    Show.of(() -> "banana".lastIndexOf("a", -1));
    Show.of(() -> "banana".indexOf('z'));
    Show.of(() -> "banana".lastIndexOf('a', 100));
  }
}

class Prefixes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "abc".startsWith(""));
    Show.of(() -> "abc".startsWith("b", 1));
    Show.of(() -> "abc".startsWith("", 4));
    Show.of(() -> "abc".startsWith("a", -1));
    Show.of(() -> "abc".endsWith("bc"));
    Show.of(() -> "abc".contains(new StringBuilder("b")));
    Show.of(() -> "Hello".regionMatches(true, 1, "ELL", 0, 3));
    Show.of(() -> "Hello".regionMatches(1, "ell", 0, 9));
  }
}

class Nulls {
  public static void main(String[] args) throws Exception {
    Show.kind(() -> "a".contains(null));
    Show.kind(() -> "a".concat(null));
    Show.of(() -> "a".equals(null));
    Show.of(() -> "a".equalsIgnoreCase(null));
    Show.kind(() -> "a".compareTo(null));
    Show.of(() -> String.valueOf((Object) null));
    Show.kind(() -> "a".replace("a", null));
    Show.of(() -> String.join(",", "a", null));
  }
}

class Ordering {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "a".compareTo("B"));
    Show.of(() -> "abc".compareTo("ab"));
    Show.of(() -> "a".compareToIgnoreCase("B"));
    Show.of(() -> "\uffff".compareTo("😀"));
    Show.of(() -> "straße".equalsIgnoreCase("STRASSE"));
    Show.of(() -> "É".equalsIgnoreCase("é"));
    Show.of(() -> String.CASE_INSENSITIVE_ORDER.compare("b", "A"));
    Show.of(() -> "polygenelubricants".hashCode());
  }
}

class Cases {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "straße".toUpperCase());
    Show.of(() -> "ÉCOLE".toLowerCase());
    Show.of(() -> "title".toUpperCase(Locale.ROOT));
    Show.of(() -> "title".toUpperCase(Locale.forLanguageTag("tr")));
    Show.of(() -> "ΟΔΟΣ".toLowerCase());
  }
}

class Trimming {
  public static void main(String[] args) throws Exception {
    Show.of(() -> " \t a \n".trim());
    Show.of(() -> "\u2003a\u2003".trim());
    Show.of(() -> "\u2003a\u2003".strip());
    Show.of(() -> "\u00a0a".strip());
    Show.of(() -> " a ".stripLeading());
    Show.of(() -> " a ".stripTrailing());
    Show.of(() -> "\u00a0".isBlank());
    Show.of(() -> " \n".isBlank());
    Show.of(() -> "\u001f".isBlank());
  }
}

class Replacing {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "aaa".replace("aa", "b"));
    Show.of(() -> "abc".replace("", "-"));
    Show.of(() -> "a.b".replace('.', '/'));
    Show.of(() -> "ab".repeat(3));
    Show.of(() -> "ab".repeat(0));
    Show.of(() -> "ab".repeat(-1));
    Show.of(() -> "a".concat("b"));
  }
}

class Splitting {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"a,b,,", ",a", "", ",", "abc"}) {
      Show.of(() -> Arrays.toString(text.split(",")) + text.split(",").length);
      Show.of(() -> Arrays.toString(text.split(",", -1)));
      Show.of(() -> Arrays.toString(text.split(",", 2)));
      Show.of(() -> Arrays.toString(text.split("")));
    }
    Show.of(() -> Arrays.toString("a.b".split(".")));
    Show.of(() -> Arrays.toString("a|b".split("\\|")));
    Show.of(() -> Arrays.toString(" a  b".split("\\s+")));
    Show.of(() -> Arrays.toString("aXbY".split("(?=[A-Z])")));
  }
}

class Joining {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.join(", ", List.of("a", "b")));
    Show.of(() -> String.join("-"));
    Show.of(() -> String.join("-", new String[] {"x", "y"}));
    Show.of(() -> String.join("", new TreeSet<>(Set.of("b", "a"))));
  }
}

class Conversions {
  public static void main(String[] args) throws Exception {
    Show.of(() -> String.valueOf('c'));
    Show.of(() -> String.valueOf(1.0f));
    Show.of(() -> String.valueOf(new char[] {'a', 'b'}));
    Show.of(() -> new String(new char[] {'a', 'b', 'c'}, 1, 2));
    Show.of(() -> String.valueOf(12L));
    Show.of(() -> Arrays.toString("hé".toCharArray()));
    Show.of(() -> "abc".chars().sum());
    Show.of(() -> new String("x"));
    Show.of(() -> String.valueOf(List.of(1, 2)));
  }
}

class Lines {
  public static void main(String[] args) throws Exception {
    Show.of(() -> "a\nb\r\nc\rd\n".lines().collect(Collectors.toList()));
    Show.of(() -> "".lines().count());
    Show.of(() -> "a\n b".indent(2));
    Show.of(() -> "  a\n b".indent(-1));
    Show.of(() -> "  a\n   b".stripIndent());
    Show.of(() -> "a".transform(text -> text + "!"));
  }
}

class Bytes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Arrays.toString("é€".getBytes(StandardCharsets.UTF_8)));
    Show.of(() -> Arrays.toString("é€".getBytes(StandardCharsets.ISO_8859_1)));
    Show.of(() -> Arrays.toString("é".getBytes("US-ASCII")));
    Show.of(() -> Arrays.toString("a".getBytes(StandardCharsets.UTF_16)));
    Show.of(() -> new String(new byte[] {-23}, StandardCharsets.ISO_8859_1));
    Show.of(() -> new String(new byte[] {97, -23}));
    Show.of(() -> Charset.forName("utf8"));
    Show.of(() -> StandardCharsets.UTF_8.name());
    Show.of(() -> Arrays.toString("€".getBytes("windows-1252")));
  }
}

class Builders {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new StringBuilder().append(1).append('c').append(2.5).append((String) null).append(true).append(new char[] {'x'}).append(3L));
    Show.of(() -> new StringBuilder("abc").insert(1, "é").insert(0, 5));
    Show.of(() -> new StringBuilder("a😀b").reverse());
    Show.of(() -> new StringBuilder(16).length());
    Show.of(() -> new StringBuffer("ab").append("cdef", 1, 3));
  }
}

class BuilderEdits {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new StringBuilder("abcdef").delete(1, 100));
    Show.of(() -> new StringBuilder("abc").deleteCharAt(3));
    Show.of(() -> new StringBuilder("abc").replace(1, 2, "XYZ"));
    Show.of(() -> new StringBuilder("abc").insert(4, "x"));
    Show.of(() -> new StringBuilder("abc").delete(2, 1));
    Show.of(() -> new StringBuilder("abcb").lastIndexOf("b"));
    Show.of(() -> new StringBuilder("abc").substring(1));
    Show.of(() -> new StringBuilder("a").equals(new StringBuilder("a")));
    StringBuilder text = new StringBuilder("héllo");
    text.setLength(3);
    text.setCharAt(0, 'H');
    Show.of(() -> text.append(text));
    Show.of(() -> text.charAt(1));
    Show.of(() -> text.isEmpty());
  }
}

class SurrogatesByHalves {
  public static void main(String[] args) throws Exception {
    StringBuilder copy = new StringBuilder();
    for (char unit : "a😀b".toCharArray()) copy.append(unit);
    Show.of(() -> copy);
    Show.of(() -> copy.length());
    Show.of(() -> new StringBuilder().appendCodePoint(0x1F600));
  }
}

class Joiners {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new StringJoiner(","));
    Show.of(() -> new StringJoiner(",", "[", "]").add("a").add(null));
    Show.of(() -> new StringJoiner(",", "[", "]").setEmptyValue("none"));
    Show.of(() -> new StringJoiner(",").add("").add("").length());
    Show.of(() -> new StringJoiner(",").add("a").merge(new StringJoiner("-", "<", ">").add("b").add("c")));
  }
}

class Tokens {
  public static void main(String[] args) throws Exception {
    StringTokenizer tokens = new StringTokenizer("a, b,,c", ", ");
    Show.of(() -> tokens.countTokens());
    Show.of(() -> tokens.nextToken() + tokens.nextToken() + tokens.nextToken());
    Show.of(() -> tokens.hasMoreTokens());
    Show.of(() -> tokens.nextToken());
    Show.of(() -> new StringTokenizer("a+b", "+", true).countTokens());
    Show.of(() -> new StringTokenizer(" a\tb ").countTokens());
  }
}

class Characters {
  public static void main(String[] args) throws Exception {
    for (char c : "aZ5 _é٣\u00a0$ß".toCharArray()) {
      Show.of(() -> "" + Character.isLetter(c) + Character.isDigit(c) + Character.isLetterOrDigit(c) + Character.isWhitespace(c) + Character.isUpperCase(c) + Character.isLowerCase(c) + Character.isSpaceChar(c) + Character.isJavaIdentifierStart(c) + Character.toUpperCase(c) + Character.toLowerCase(c) + Character.getNumericValue(c));
    }
  }
}

class Digits {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Character.digit('f', 16));
    Show.of(() -> Character.digit('9', 8));
    Show.of(() -> Character.forDigit(11, 16));
    Show.of(() -> Character.toString('x'));
    Show.of(() -> Character.toString(0x1F600));
    Show.of(() -> Character.compare('a', 'c'));
    Show.of(() -> Character.valueOf('a').compareTo('b'));
    Show.of(() -> (int) Character.MAX_VALUE);
    Show.of(() -> Character.toUpperCase(97));
    Show.of(() -> Character.isHighSurrogate("😀".charAt(0)));
  }
}

class Normalizing {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Normalizer.normalize("Crème brûlée", Normalizer.Form.NFD).replaceAll("\\p{InCombiningDiacriticalMarks}+", ""));
    Show.of(() -> Normalizer.normalize("é", Normalizer.Form.NFD).length());
    Show.of(() -> Normalizer.normalize("ﬁ²", Normalizer.Form.NFKC));
    Show.of(() -> Normalizer.isNormalized("é", Normalizer.Form.NFC));
    Show.of(() -> Normalizer.normalize("ñ", Normalizer.Form.NFD).replaceAll("[^\\p{ASCII}]", ""));
  }
}

class Locales {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Locale.FRANCE);
    Show.of(() -> Locale.forLanguageTag("fr-ca"));
    Show.of(() -> Locale.forLanguageTag("fr_FR"));
    Show.of(() -> new Locale("FR", "be").toLanguageTag());
    Show.of(() -> Locale.ROOT.toLanguageTag());
    Show.of(() -> Locale.US.getCountry());
    Show.of(() -> Locale.getDefault());
    Show.of(() -> Locale.of("de").equals(Locale.GERMAN));
    Show.of(() -> Locale.UK.getLanguage());
    Show.of(() -> new Locale("fr_FR"));
  }
}

class Encoding64 {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Base64.getEncoder().encodeToString("héllo?>".getBytes()));
    Show.of(() -> Base64.getUrlEncoder().withoutPadding().encodeToString("héllo?>".getBytes()));
    Show.of(() -> new String(Base64.getDecoder().decode("YQ")));
    Show.of(() -> new String(Base64.getDecoder().decode("YWI=")));
    Show.of(() -> Base64.getDecoder().decode("a b="));
    Show.of(() -> Base64.getMimeEncoder().encodeToString(new byte[60]).length());
    Show.of(() -> new String(Base64.getMimeDecoder().decode("YW\r\nJj")));
  }
}

class Uuids {
  public static void main(String[] args) throws Exception {
    Show.of(() -> UUID.fromString("123e4567-e89b-12d3-a456-426614174000").getMostSignificantBits());
    Show.of(() -> new UUID(1, -1));
    Show.of(() -> UUID.fromString("x"));
    Show.of(() -> UUID.randomUUID().version());
    Show.of(() -> UUID.randomUUID().equals(UUID.randomUUID()));
    Show.of(() -> UUID.randomUUID().toString().length());
    Show.of(() -> new UUID(5, 9).hashCode());
  }
}

class Randoms {
  public static void main(String[] args) throws Exception {
    Random random = new Random(42);
    Show.of(() -> random.nextInt());
    Show.of(() -> random.nextInt(10));
    Show.of(() -> random.nextInt(16));
    Show.of(() -> random.nextLong());
    Show.of(() -> random.nextDouble());
    Show.of(() -> random.nextBoolean());
    Show.of(() -> random.nextFloat());
    Show.of(() -> random.nextInt(0));
  }
}

class Urls {
  public static void main(String[] args) throws Exception {
    Show.of(() -> java.net.URLEncoder.encode("a b&é*~", StandardCharsets.UTF_8));
    Show.of(() -> java.net.URLDecoder.decode("a+b%26%C3%A9", "UTF-8"));
  }
}

class PartsOfArrays {
  public static void main(String[] args) throws Exception {
    char[] target = "....".toCharArray();
    "héllo".getChars(1, 3, target, 1);
    Show.of(() -> new String(target));
    Show.of(() -> new String("héllo".getBytes(), 1, 3, StandardCharsets.UTF_8));
  }
}
