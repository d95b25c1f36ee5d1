import java.math.*;
import java.util.*;
import java.util.concurrent.Callable;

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

class ParsingInts {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"12", "+7", "-0", "", " 1", "1.0", "2147483648", "-2147483648", null, "-", "1_0"}) {
      Show.of(() -> Integer.parseInt(text));
    }
    Show.of(() -> Integer.parseInt("ff", 16));
    Show.of(() -> Integer.parseInt("z", 16));
    Show.of(() -> Integer.valueOf("-101", 2));
  }
}

class ParsingLongs {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Long.parseLong("9223372036854775807"));
    Show.of(() -> Long.parseLong("9223372036854775808"));
    Show.of(() -> Long.valueOf("12"));
    Show.of(() -> Long.valueOf((String) null));
    Show.of(() -> Long.decode("0x1F"));
    Show.of(() -> Long.decode("-010"));
    Show.of(() -> Integer.decode("#ff"));
    Show.of(() -> Long.decode(""));
    Show.of(() -> Short.parseShort("40000"));
    Show.of(() -> Byte.parseByte("-128"));
    Show.of(() -> new Long("5"));
  }
}

class ParsingDoubles {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"1.5", " 2 ", "1e3", ".5", "5.", "1d", "NaN", "-Infinity", "inf", "", "1,5", "1e"}) {
      Show.of(() -> Double.parseDouble(text));
    }
    Show.of(() -> Float.parseFloat("0.1"));
    Show.kind(() -> Double.valueOf((String) null));
  }
}

class DoubleText {
  public static void main(String[] args) throws Exception {
    for (double number : new double[] {0.0, -0.0, 100, 1e7, 9999999.5, 0.001, 0.0001, 1.0 / 3, 1e21, Double.MAX_VALUE, Double.MIN_VALUE}) {
      Show.of(() -> Double.toString(number) + " " + (float) number);
    }
  }
}

class Radixes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Integer.toHexString(-1));
    Show.of(() -> Integer.toBinaryString(10));
    Show.of(() -> Long.toHexString(-2));
    Show.of(() -> Integer.toString(-255, 16));
    Show.of(() -> Long.toString(35, 36));
    Show.of(() -> Integer.toOctalString(8));
    Show.of(() -> Integer.toString(5, 99));
  }
}

class Bits {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Integer.bitCount(-1));
    Show.of(() -> Long.numberOfTrailingZeros(8));
    Show.of(() -> Integer.numberOfLeadingZeros(1));
    Show.of(() -> Integer.highestOneBit(100));
    Show.of(() -> Integer.reverse(1));
    Show.of(() -> Double.doubleToLongBits(1.5));
    Show.of(() -> Byte.toUnsignedInt((byte) -1));
  }
}

class Comparing {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Integer.compare(1, 2));
    Show.of(() -> Long.valueOf(5).compareTo(3L));
    Show.of(() -> Double.compare(0.0, -0.0));
    Show.of(() -> Double.compare(Double.NaN, 1));
    Show.of(() -> Boolean.compare(true, false));
    Show.of(() -> Long.valueOf(1).equals(1));
    Show.of(() -> Double.valueOf(Double.NaN).equals(Double.NaN));
    Show.of(() -> Integer.signum(-9));
    Show.of(() -> Integer.max(1, 2));
    Show.of(() -> Long.sum(1, 2));
    Show.of(() -> Short.compare((short) 1, (short) 9));
  }
}

class Hashes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Long.hashCode(-1L << 40));
    Show.of(() -> Double.hashCode(1.5));
    Show.of(() -> Boolean.TRUE.hashCode());
    Show.of(() -> Float.valueOf(1.5f).hashCode());
    Show.of(() -> new BigDecimal("12.50").hashCode());
    Show.of(() -> new BigInteger("-123456789012345678901").hashCode());
  }
}

class Narrowing {
  public static void main(String[] args) throws Exception {
    for (Number number : List.<Number>of(300, 5000000000L, -2.9, 1e30, new BigDecimal("4294967297.9"), new BigInteger("18446744073709551617"))) {
      Show.of(() -> number.intValue() + " " + number.longValue() + " " + number.doubleValue() + " " + number.byteValue() + " " + number.shortValue() + " " + number.floatValue());
    }
  }
}

class Booleans {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Boolean.parseBoolean("TRUE"));
    Show.of(() -> Boolean.parseBoolean(null));
    Show.of(() -> Boolean.valueOf("yes"));
    Show.of(() -> Boolean.TRUE.equals(null));
    Show.of(() -> Boolean.toString(false));
    Show.of(() -> Boolean.logicalXor(true, true));
    Show.of(() -> Boolean.FALSE.booleanValue());
  }
}

class Rounds {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Math.round(2.5));
    Show.of(() -> Math.round(-2.5));
    Show.of(() -> Math.round(0.49999999999999994));
    Show.of(() -> Math.round(2.5f));
    Show.of(() -> Math.round(Double.NaN));
    Show.of(() -> Math.rint(2.5));
    Show.of(() -> Math.ceil(-0.5));
    Show.of(() -> Math.floor(-0.5));
    Show.of(() -> Math.round(1e30));
  }
}

class Exacts {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Math.addExact(Integer.MAX_VALUE, 1));
    Show.of(() -> Math.multiplyExact(1L << 62, 2L));
    Show.of(() -> Math.toIntExact(1L << 31));
    Show.of(() -> Math.negateExact(Integer.MIN_VALUE));
    Show.of(() -> Math.subtractExact(5, 7));
    Show.of(() -> Math.abs(Integer.MIN_VALUE));
    Show.of(() -> Math.floorMod(-7, 3));
    Show.of(() -> Math.floorDiv(-7, 2));
    Show.of(() -> Math.floorMod(7L, -3L));
    Show.of(() -> Math.floorDiv(1, 0));
    Show.of(() -> Math.ceilDiv(7, 2));
    Show.of(() -> Math.floorMod(7L, 4));
  }
}

class Reals {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Math.pow(2, 10));
    Show.of(() -> Math.pow(1, Double.NaN));
    Show.of(() -> Math.sqrt(2));
    Show.of(() -> Math.max(0.0, -0.0));
    Show.of(() -> Math.min(1, Double.NaN));
    Show.of(() -> Math.max(1, 2L));
    Show.of(() -> Math.signum(-3.0));
    Show.of(() -> Math.log10(1000));
    Show.of(() -> Math.hypot(3, 4));
    Show.of(() -> Math.toDegrees(Math.PI));
    Show.of(() -> Math.abs(-1.5f));
    Show.of(() -> Math.clamp(15L, 1, 10));
  }
}

class OwnNumber extends Number {
  public int intValue() { return 300; }
  public long longValue() { return 300; }
  public float floatValue() { return 300; }
  public double doubleValue() { return 300.5; }

  public static void main(String[] args) throws Exception {
    Number number = new OwnNumber();
    Show.of(() -> number.byteValue() + " " + number.doubleValue());
  }
}
