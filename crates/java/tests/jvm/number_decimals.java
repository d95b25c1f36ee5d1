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

class Constructing {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("1.50"));
    Show.of(() -> new BigDecimal(0.1));
    Show.of(() -> new BigDecimal(100.0));
    Show.of(() -> BigDecimal.valueOf(0.1));
    Show.of(() -> BigDecimal.valueOf(100.0));
    Show.of(() -> BigDecimal.valueOf(1e10));
    Show.of(() -> BigDecimal.valueOf(12345, 2));
    Show.of(() -> new BigDecimal(5L));
    Show.of(() -> new BigDecimal(BigInteger.TEN, -2));
    Show.of(() -> new BigDecimal(Double.NaN));
    Show.of(() -> new BigDecimal("1.2345", new MathContext(3)));
    Show.of(() -> new BigDecimal(-0.0));
  }
}

class Unparsable {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"", "abc", "1,5", " 1", "1.2.3", "-", ".", "1e", "+.5", "5.", "1E+3"}) {
      Show.of(() -> new BigDecimal(text));
    }
    Show.kind(() -> new BigDecimal((String) null));
  }
}

class Printing {
  public static void main(String[] args) throws Exception {
    for (String text : new String[] {"0E-8", "0.000001", "0.0000001", "1.2E+4", "-123.4500", "0E+2", "12345E-12"}) {
      Show.of(() -> new BigDecimal(text) + " " + new BigDecimal(text).toPlainString() + " " + new BigDecimal(text).stripTrailingZeros() + " " + new BigDecimal(text).precision() + " " + new BigDecimal(text).toEngineeringString());
    }
  }
}

class Scales {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("1.00").multiply(new BigDecimal("2.5")));
    Show.of(() -> new BigDecimal("1.10").add(new BigDecimal("0.000")));
    Show.of(() -> BigDecimal.ZERO.subtract(new BigDecimal("0.00")));
    Show.of(() -> new BigDecimal("0.00").multiply(new BigDecimal("3.1")));
    Show.of(() -> new BigDecimal("-1.50").abs());
    Show.of(() -> new BigDecimal("1.50").negate());
    Show.of(() -> new BigDecimal("1.1").pow(3));
    Show.of(() -> new BigDecimal("2").pow(-1));
    Show.of(() -> new BigDecimal("1.50").ulp());
  }
}

class Modes {
  public static void main(String[] args) throws Exception {
    for (RoundingMode mode : RoundingMode.values()) {
      Show.of(() -> new BigDecimal("2.5").setScale(0, mode) + " " + new BigDecimal("-0.015").setScale(2, mode) + " " + new BigDecimal("0.0004").setScale(2, mode) + " " + new BigDecimal("155").setScale(-1, mode));
    }
  }
}

class OldModes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("2.345").setScale(2, BigDecimal.ROUND_HALF_UP));
    Show.of(() -> new BigDecimal("2.345").setScale(2, 9));
    Show.of(() -> new BigDecimal("2.50").setScale(1));
    Show.of(() -> new BigDecimal("2.55").setScale(1));
    Show.of(() -> BigDecimal.TEN.divide(new BigDecimal(3), 2, BigDecimal.ROUND_UP));
    Show.of(() -> RoundingMode.valueOf("HALF_EVEN").ordinal());
    Show.of(() -> RoundingMode.valueOf(4));
  }
}

class ExactDivision {
  public static void main(String[] args) throws Exception {
    Show.of(() -> BigDecimal.ONE.divide(new BigDecimal(8)));
    Show.of(() -> new BigDecimal("10.00").divide(new BigDecimal(4)));
    Show.of(() -> new BigDecimal(100).divide(new BigDecimal("0.1")));
    Show.of(() -> BigDecimal.ONE.divide(new BigDecimal(3)));
    Show.of(() -> BigDecimal.ONE.divide(BigDecimal.ZERO));
    Show.of(() -> BigDecimal.ZERO.divide(BigDecimal.ZERO));
    Show.of(() -> new BigDecimal("0.00").divide(new BigDecimal("5.0")));
  }
}

class RoundedDivision {
  public static void main(String[] args) throws Exception {
    Show.of(() -> BigDecimal.TEN.divide(new BigDecimal(3), 4, RoundingMode.HALF_UP));
    Show.of(() -> new BigDecimal("-2.00").divide(new BigDecimal(3), RoundingMode.FLOOR));
    Show.of(() -> BigDecimal.ONE.divide(BigDecimal.ZERO, 2, RoundingMode.HALF_UP));
    Show.of(() -> BigDecimal.ONE.divide(new BigDecimal(3), 2, RoundingMode.UNNECESSARY));
    Show.of(() -> new BigDecimal("1e30").divide(BigDecimal.ZERO, 2, RoundingMode.UP));
    Show.of(() -> BigDecimal.ONE.divide(new BigDecimal(7), 40, RoundingMode.HALF_EVEN));
  }
}

class Contexts {
  public static void main(String[] args) throws Exception {
    Show.of(() -> BigDecimal.ONE.divide(new BigDecimal(3), MathContext.DECIMAL64));
    Show.of(() -> new BigDecimal("999.9").round(new MathContext(3)));
    Show.of(() -> new BigDecimal("1.25").multiply(new BigDecimal("1.25"), new MathContext(3, RoundingMode.DOWN)));
    Show.of(() -> MathContext.DECIMAL128);
    Show.of(() -> new MathContext(-1));
    Show.of(() -> new BigDecimal(2).sqrt(MathContext.DECIMAL32));
    Show.of(() -> new BigDecimal("4.00").sqrt(MathContext.DECIMAL64));
    Show.of(() -> new BigDecimal("1.05").pow(-12, MathContext.DECIMAL64));
    Show.of(() -> new BigDecimal("1.005").pow(360, MathContext.DECIMAL32));
    Show.of(() -> BigDecimal.TEN.divide(new BigDecimal(4), MathContext.UNLIMITED));
  }
}

class Remainders {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("10.5").remainder(new BigDecimal(3)));
    Show.of(() -> new BigDecimal("-10").remainder(new BigDecimal("0.30")));
    Show.of(() -> new BigDecimal("10.50").divideToIntegralValue(new BigDecimal(3)));
    Show.of(() -> Arrays.toString(new BigDecimal(7).divideAndRemainder(new BigDecimal("2.0"))));
    Show.of(() -> BigDecimal.ONE.remainder(BigDecimal.ZERO));
  }
}

class Equality {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("1.0").equals(BigDecimal.ONE));
    Show.of(() -> new BigDecimal("1.0").compareTo(BigDecimal.ONE));
    Show.of(() -> new BigDecimal("1.0").max(BigDecimal.ONE));
    Show.of(() -> BigDecimal.ONE.min(new BigDecimal("1.00")));
    Show.of(() -> new BigDecimal("-0.1").signum());
    Show.kind(() -> BigDecimal.ONE.add(null));
    Show.kind(() -> BigDecimal.ONE.compareTo(null));
  }
}

class Points {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("1.5").movePointLeft(3));
    Show.of(() -> new BigDecimal("1.5").movePointRight(3));
    Show.of(() -> new BigDecimal("1.5").scaleByPowerOfTen(3));
    Show.of(() -> new BigDecimal("1.50").unscaledValue());
    Show.of(() -> new BigDecimal("1E+2").scale());
  }
}

class Wholes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> new BigDecimal("2.00").intValueExact());
    Show.of(() -> new BigDecimal("2.5").intValueExact());
    Show.of(() -> new BigDecimal("3000000000").intValueExact());
    Show.of(() -> new BigDecimal("1e30").longValueExact());
    Show.of(() -> new BigDecimal("-2.9").toBigInteger());
    Show.of(() -> new BigDecimal("2.9").toBigIntegerExact());
  }
}

class BigIntegers {
  public static void main(String[] args) throws Exception {
    Show.of(() -> BigInteger.TWO.pow(100));
    Show.of(() -> new BigInteger("-7").mod(BigInteger.valueOf(3)));
    Show.of(() -> new BigInteger("-7").remainder(BigInteger.valueOf(3)));
    Show.of(() -> new BigInteger("-7").divide(BigInteger.TWO));
    Show.of(() -> BigInteger.ONE.divide(BigInteger.ZERO));
    Show.of(() -> BigInteger.TEN.mod(BigInteger.ZERO));
    Show.of(() -> new BigInteger("ff", 16).toString(2));
    Show.of(() -> new BigInteger("1.5"));
    Show.of(() -> new BigInteger(""));
    Show.of(() -> BigInteger.valueOf(12).gcd(BigInteger.valueOf(-18)));
    Show.of(() -> BigInteger.TEN.pow(20).longValueExact());
  }
}

class BigBits {
  public static void main(String[] args) throws Exception {
    Show.of(() -> BigInteger.valueOf(-5).shiftRight(1));
    Show.of(() -> BigInteger.ONE.shiftLeft(70).bitLength());
    Show.of(() -> BigInteger.valueOf(-8).bitLength());
    Show.of(() -> BigInteger.valueOf(6).and(BigInteger.valueOf(3)));
    Show.of(() -> BigInteger.valueOf(5).testBit(2));
    Show.of(() -> BigInteger.valueOf(4).modPow(BigInteger.valueOf(13), BigInteger.valueOf(497)));
    Show.of(() -> new BigInteger(1, new byte[] {-1, 0}));
    Show.of(() -> Arrays.toString(BigInteger.valueOf(255).toByteArray()));
    Show.of(() -> BigInteger.valueOf(99).sqrt());
  }
}
