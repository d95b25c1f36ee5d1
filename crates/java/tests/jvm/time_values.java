import java.time.*;
import java.time.temporal.*;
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

class Dates {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalDate.of(2024, 2, 29));
    Show.of(() -> LocalDate.of(2023, 2, 29));
    Show.of(() -> LocalDate.of(2023, 4, 31));
    Show.of(() -> LocalDate.of(2023, 13, 1));
    Show.of(() -> LocalDate.of(2023, 1, 32));
    Show.of(() -> LocalDate.of(33, Month.MAY, 1));
    Show.of(() -> LocalDate.ofYearDay(2024, 60));
    Show.of(() -> LocalDate.ofYearDay(2023, 366));
    Show.of(() -> LocalDate.ofEpochDay(-1));
  }
}

class DateParts {
  public static void main(String[] args) throws Exception {
    LocalDate date = LocalDate.of(2024, 12, 30);
    Show.of(() -> date.getDayOfWeek());
    Show.of(() -> date.getMonth());
    Show.of(() -> date.getDayOfYear());
    Show.of(() -> date.lengthOfMonth());
    Show.of(() -> date.lengthOfYear());
    Show.of(() -> date.isLeapYear());
    Show.of(() -> date.toEpochDay());
    Show.of(() -> date.hashCode());
  }
}

class DateShifts {
  public static void main(String[] args) throws Exception {
    LocalDate date = LocalDate.of(2024, 1, 31);
    Show.of(() -> date.plusMonths(1));
    Show.of(() -> date.plusMonths(1).plusYears(1));
    Show.of(() -> date.minusMonths(2));
    Show.of(() -> date.plusWeeks(-5));
    Show.of(() -> date.plusDays(366));
    Show.of(() -> date.plus(2, ChronoUnit.DECADES));
    Show.of(() -> date.plus(1, ChronoUnit.HOURS));
    Show.of(() -> date.plus(Period.of(1, 1, 1)));
    Show.of(() -> date.plus(Duration.ofDays(1)));
    Show.of(() -> date.minus(Period.ofDays(31)));
  }
}

class DateChanges {
  public static void main(String[] args) throws Exception {
    LocalDate date = LocalDate.of(2024, 3, 31);
    Show.of(() -> date.withMonth(2));
    Show.of(() -> date.withDayOfMonth(1));
    Show.of(() -> date.withMonth(4).withDayOfMonth(31));
    Show.of(() -> date.withYear(2000));
    Show.of(() -> date.withDayOfYear(1));
    Show.of(() -> date.with(DayOfWeek.MONDAY));
    Show.of(() -> date.with(Month.JUNE));
    Show.of(() -> date.with(ChronoField.DAY_OF_WEEK, 3));
    Show.of(() -> date.withMonth(0));
  }
}

class Extremes {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalDate.MAX);
    Show.of(() -> LocalDate.MIN);
    Show.of(() -> LocalDateTime.MIN);
    Show.of(() -> LocalDate.MAX.isAfter(LocalDate.of(9999, 1, 1)));
    Show.of(() -> LocalDate.of(2024, 1, 1).isAfter(LocalDate.MIN));
    Show.of(() -> LocalTime.MAX);
    Show.of(() -> LocalDate.EPOCH);
  }
}

class Comparisons {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalDate.of(2024, 1, 1).compareTo(LocalDate.of(2020, 5, 5)));
    Show.of(() -> LocalDate.of(2024, 1, 1).compareTo(LocalDate.of(2024, 1, 21)));
    Show.of(() -> LocalTime.NOON.compareTo(LocalTime.MIN));
    Show.of(() -> LocalDate.of(2024, 1, 1).isEqual(LocalDate.parse("2024-01-01")));
    Show.kind(() -> LocalDate.EPOCH.isBefore(null));
    Show.of(() -> LocalDate.EPOCH.atStartOfDay().isBefore(LocalDate.EPOCH.atTime(0, 1)));
    Show.of(() -> LocalDate.EPOCH.equals(LocalDate.EPOCH.atStartOfDay()));
  }
}

class Times {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalTime.of(9, 5));
    Show.of(() -> LocalTime.of(9, 5, 1));
    Show.of(() -> LocalTime.of(9, 5, 0, 1000));
    Show.of(() -> LocalTime.of(24, 0));
    Show.of(() -> LocalTime.of(23, 0).plusHours(2));
    Show.of(() -> LocalTime.MIN.minusNanos(1));
    Show.of(() -> LocalTime.ofSecondOfDay(3661));
    Show.of(() -> LocalTime.of(1, 2, 3).toSecondOfDay());
    Show.of(() -> LocalTime.of(1, 2, 3).truncatedTo(ChronoUnit.MINUTES));
    Show.of(() -> LocalTime.NOON.plus(1, ChronoUnit.DAYS));
    Show.of(() -> LocalTime.NOON.withMinute(60));
    Show.of(() -> LocalTime.of(1, 2, 3).hashCode());
  }
}

class DateTimes {
  public static void main(String[] args) throws Exception {
    LocalDateTime moment = LocalDateTime.of(2024, 2, 28, 23, 30, 15);
    Show.of(() -> moment.plusMinutes(45));
    Show.of(() -> moment.toLocalDate());
    Show.of(() -> moment.toLocalTime());
    Show.of(() -> moment.withHour(0).withSecond(0));
    Show.of(() -> moment.truncatedTo(ChronoUnit.DAYS));
    Show.of(() -> moment.truncatedTo(ChronoUnit.MONTHS));
    Show.of(() -> moment.with(LocalTime.MAX));
    Show.of(() -> moment.with(LocalDate.EPOCH));
    Show.of(() -> moment.toEpochSecond(ZoneOffset.ofHours(2)));
    Show.of(() -> moment.plus(Duration.ofHours(25)));
    Show.of(() -> LocalDateTime.ofEpochSecond(86400, 5, ZoneOffset.UTC));
    Show.of(() -> moment.hashCode());
  }
}

class Between {
  public static void main(String[] args) throws Exception {
    for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS, ChronoUnit.YEARS, ChronoUnit.HOURS)) {
      Show.of(() -> unit.between(LocalDate.of(2023, 1, 31), LocalDate.of(2024, 2, 29)));
      Show.of(() -> unit.between(LocalDateTime.of(2024, 3, 1, 12, 0), LocalDateTime.of(2023, 3, 1, 12, 1)));
    }
    Show.of(() -> ChronoUnit.DAYS.between(LocalDate.EPOCH, LocalDateTime.of(1970, 1, 3, 5, 0)));
    Show.of(() -> ChronoUnit.DAYS.between(LocalDate.EPOCH.atStartOfDay(), LocalDate.EPOCH));
    Show.of(() -> LocalTime.NOON.until(LocalTime.MIN, ChronoUnit.MINUTES));
  }
}

class Adjusters {
  public static void main(String[] args) throws Exception {
    for (TemporalAdjuster adjuster : List.of(TemporalAdjusters.firstDayOfMonth(), TemporalAdjusters.lastDayOfMonth(), TemporalAdjusters.firstDayOfNextMonth(), TemporalAdjusters.firstDayOfYear(), TemporalAdjusters.lastDayOfYear(), TemporalAdjusters.firstDayOfNextYear())) {
      Show.of(() -> LocalDateTime.of(2024, 2, 14, 8, 0).with(adjuster));
    }
    Show.of(() -> LocalDate.EPOCH.with(date -> date.plus(3, ChronoUnit.DAYS)));
    Show.of(() -> LocalDate.EPOCH.with(TemporalAdjusters.ofDateAdjuster(date -> date.plusYears(1))));
  }
}

class WeekdayAdjusters {
  public static void main(String[] args) throws Exception {
    for (DayOfWeek day : List.of(DayOfWeek.WEDNESDAY, DayOfWeek.SUNDAY)) {
      Show.of(() -> LocalDate.of(2024, 2, 14).with(TemporalAdjusters.next(day)));
      Show.of(() -> LocalDate.of(2024, 2, 14).with(TemporalAdjusters.nextOrSame(day)));
      Show.of(() -> LocalDate.of(2024, 2, 14).with(TemporalAdjusters.previous(day)));
      Show.of(() -> LocalDate.of(2024, 2, 14).with(TemporalAdjusters.previousOrSame(day)));
      Show.of(() -> LocalDate.of(2024, 2, 14).with(TemporalAdjusters.lastInMonth(day)));
      Show.of(() -> LocalDate.of(2024, 2, 14).with(TemporalAdjusters.dayOfWeekInMonth(5, day)));
      Show.of(() -> LocalDate.of(2024, 2, 14).with(TemporalAdjusters.dayOfWeekInMonth(-2, day)));
    }
  }
}

class Fields {
  public static void main(String[] args) throws Exception {
    for (ChronoField field : ChronoField.values()) {
      Show.of(() -> field + " " + field.range() + " " + LocalDate.EPOCH.isSupported(field) + " " + ZonedDateTime.of(2024, 2, 14, 13, 5, 7, 123456789, ZoneOffset.ofHours(1)).getLong(field));
    }
    Show.of(() -> LocalDate.EPOCH.get(ChronoField.HOUR_OF_DAY));
    Show.of(() -> LocalDate.EPOCH.get(ChronoField.EPOCH_DAY));
    Show.of(() -> LocalDate.of(2024, 2, 1).range(ChronoField.DAY_OF_MONTH).getMaximum());
  }
}

class Weeks {
  public static void main(String[] args) throws Exception {
    for (LocalDate date : List.of(LocalDate.of(2021, 1, 3), LocalDate.of(2024, 12, 30), LocalDate.of(2023, 7, 16))) {
      Show.of(() -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) + " " + date.get(IsoFields.WEEK_BASED_YEAR) + " " + date.get(IsoFields.QUARTER_OF_YEAR) + " " + date.get(IsoFields.DAY_OF_QUARTER));
      Show.of(() -> date.with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 10));
      Show.of(() -> date.with(IsoFields.DAY_OF_QUARTER, 1));
      Show.of(() -> date.plus(1, IsoFields.QUARTER_YEARS));
    }
  }
}

class LocalWeeks {
  public static void main(String[] args) throws Exception {
    for (WeekFields weeks : List.of(WeekFields.ISO, WeekFields.of(Locale.US), WeekFields.of(Locale.FRANCE), WeekFields.of(DayOfWeek.MONDAY, 1))) {
      Show.of(() -> weeks);
      Show.of(() -> LocalDate.of(2021, 1, 3).get(weeks.weekOfYear()));
      Show.of(() -> LocalDate.of(2021, 1, 3).get(weeks.weekOfMonth()));
      Show.of(() -> LocalDate.of(2024, 12, 30).get(weeks.weekOfWeekBasedYear()));
      Show.of(() -> LocalDate.of(2024, 12, 30).get(weeks.weekBasedYear()));
      Show.of(() -> LocalDate.of(2021, 1, 3).with(weeks.dayOfWeek(), 1));
    }
  }
}

class Enums {
  public static void main(String[] args) throws Exception {
    Show.of(() -> DayOfWeek.of(7).plus(2));
    Show.of(() -> DayOfWeek.of(8));
    Show.of(() -> Month.of(13));
    Show.of(() -> Month.FEBRUARY.length(true));
    Show.of(() -> Month.JANUARY.minus(1));
    Show.of(() -> Month.MAY.firstMonthOfQuarter());
    Show.of(() -> Month.FEBRUARY.maxLength());
    Show.of(() -> DayOfWeek.valueOf("FRIDAY").getValue());
    Show.of(() -> DayOfWeek.from(LocalDate.EPOCH));
    Show.of(() -> ChronoUnit.HALF_DAYS);
    Show.of(() -> ChronoUnit.DAYS.name());
    Show.of(() -> ChronoUnit.MONTHS.getDuration());
    Show.of(() -> ChronoUnit.FOREVER.isDateBased());
  }
}

class Durations {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Duration.ofSeconds(3661));
    Show.of(() -> Duration.ofMillis(-1500));
    Show.of(() -> Duration.ZERO);
    Show.of(() -> Duration.ofDays(2));
    Show.of(() -> Duration.ofMillis(-1500).getSeconds());
    Show.of(() -> Duration.ofMillis(-1500).getNano());
    Show.of(() -> Duration.ofMinutes(135).toHours());
    Show.of(() -> Duration.ofMinutes(135).toMinutesPart());
    Show.of(() -> Duration.ofHours(1).dividedBy(7));
    Show.of(() -> Duration.ofHours(1).dividedBy(Duration.ofMinutes(7)));
    Show.of(() -> Duration.ofHours(1).minusMinutes(90).abs());
    Show.of(() -> Duration.of(1, ChronoUnit.MONTHS));
    Show.of(() -> Duration.ofHours(1).dividedBy(0));
    Show.of(() -> Duration.ofHours(1).compareTo(Duration.ZERO));
    Show.of(() -> Duration.ofMillis(-500));
  }
}

class DurationSpans {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Duration.between(LocalTime.NOON, LocalTime.of(9, 30)));
    Show.of(() -> Duration.between(LocalDate.EPOCH, LocalDate.EPOCH));
    Show.of(() -> Duration.between(LocalDateTime.of(2024, 1, 1, 0, 0), LocalDateTime.of(2024, 3, 1, 6, 0)).toDays());
    Show.of(() -> Duration.parse("P1DT2H3M4.5S"));
    Show.of(() -> Duration.parse("-PT5M"));
    Show.of(() -> Duration.parse("5m"));
    Show.of(() -> Duration.ofSeconds(90).truncatedTo(ChronoUnit.MINUTES));
  }
}

class Periods {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Period.between(LocalDate.of(2020, 1, 31), LocalDate.of(2024, 3, 1)));
    Show.of(() -> Period.between(LocalDate.of(2024, 3, 15), LocalDate.of(2023, 1, 20)));
    Show.of(() -> Period.between(LocalDate.of(2024, 3, 31), LocalDate.of(2024, 2, 29)));
    Show.of(() -> Period.ZERO);
    Show.of(() -> Period.of(1, 14, 3).normalized());
    Show.of(() -> Period.ofWeeks(2));
    Show.of(() -> Period.parse("P1Y2W3D"));
    Show.of(() -> Period.of(1, 2, 3).multipliedBy(-2));
    Show.of(() -> Period.ofMonths(14).toTotalMonths());
    Show.of(() -> Period.ofDays(1).plus(Period.ofYears(1)).withMonths(2));
    Show.of(() -> Period.parse("x"));
    Show.of(() -> LocalDate.EPOCH.until(LocalDate.of(1971, 2, 2)).getMonths());
  }
}

class Zones {
  public static void main(String[] args) throws Exception {
    Show.of(() -> ZoneId.of("Europe/Paris"));
    Show.of(() -> ZoneId.of("UTC"));
    Show.of(() -> ZoneId.of("Z"));
    Show.of(() -> ZoneId.of("+2"));
    Show.of(() -> ZoneId.of("GMT+01:00"));
    Show.of(() -> ZoneId.of("Mars/Base"));
    Show.of(() -> ZoneId.of("europe/paris"));
    Show.of(() -> ZoneOffset.ofHoursMinutes(-5, -30));
    Show.of(() -> ZoneOffset.of("+0530").getTotalSeconds());
    Show.of(() -> ZoneOffset.ofHours(19));
    Show.of(() -> ZoneId.systemDefault());
    Show.of(() -> ZoneId.of("UTC").equals(ZoneOffset.UTC));
    Show.of(() -> ZoneId.of("Europe/Paris").getRules().getOffset(Instant.EPOCH));
  }
}

class ClockChanges {
  public static void main(String[] args) throws Exception {
    ZoneId paris = ZoneId.of("Europe/Paris");
    Show.of(() -> LocalDateTime.of(2024, 3, 31, 2, 30).atZone(paris));
    Show.of(() -> LocalDateTime.of(2024, 10, 27, 2, 30).atZone(paris));
    Show.of(() -> LocalDateTime.of(2024, 10, 27, 2, 30).atZone(paris).plusHours(1).withMinute(5));
    Show.of(() -> LocalDate.of(2024, 3, 31).atStartOfDay(paris).plusDays(1));
    Show.of(() -> LocalDate.of(2024, 3, 31).atStartOfDay(paris).plusHours(24));
    Show.of(() -> Duration.between(LocalDate.of(2024, 3, 31).atStartOfDay(paris), LocalDate.of(2024, 4, 1).atStartOfDay(paris)));
  }
}

class Zoned {
  public static void main(String[] args) throws Exception {
    ZonedDateTime moment = ZonedDateTime.parse("2024-06-01T10:00+02:00[Europe/Paris]");
    Show.of(() -> moment.withZoneSameInstant(ZoneId.of("UTC")));
    Show.of(() -> moment.withZoneSameInstant(ZoneOffset.UTC));
    Show.of(() -> moment.withZoneSameLocal(ZoneId.of("Asia/Tokyo")));
    Show.of(() -> moment.toInstant());
    Show.of(() -> moment.toOffsetDateTime());
    Show.of(() -> moment.getOffset());
    Show.of(() -> moment.toEpochSecond());
    Show.of(() -> moment.isEqual(moment.withZoneSameInstant(ZoneOffset.UTC)));
    Show.of(() -> moment.equals(moment.withZoneSameInstant(ZoneOffset.UTC)));
    Show.of(() -> LocalDate.from(moment));
    Show.of(() -> OffsetDateTime.parse("2024-06-01T10:00:00-03:00").plusDays(1).withOffsetSameInstant(ZoneOffset.UTC));
  }
}

class Instants {
  public static void main(String[] args) throws Exception {
    Show.of(() -> Instant.ofEpochMilli(1700000000120L));
    Show.of(() -> Instant.parse("2024-01-01T00:00:00Z").toEpochMilli());
    Show.of(() -> Instant.ofEpochSecond(-1, 5).getEpochSecond());
    Show.of(() -> Instant.EPOCH.plus(1, ChronoUnit.DAYS));
    Show.of(() -> Instant.EPOCH.plus(1, ChronoUnit.MONTHS));
    Show.of(() -> Instant.EPOCH.plusMillis(1).isAfter(Instant.EPOCH));
    Show.of(() -> LocalDateTime.ofInstant(Instant.EPOCH, ZoneId.of("America/New_York")));
    Show.of(() -> Instant.EPOCH.atZone(ZoneId.systemDefault()));
    Show.of(() -> LocalDate.from(Instant.EPOCH));
    Show.of(() -> LocalDate.now(Clock.fixed(Instant.EPOCH, ZoneOffset.ofHours(-1))));
  }
}

class YearsAndMonths {
  public static void main(String[] args) throws Exception {
    Show.of(() -> YearMonth.of(2024, 2).atEndOfMonth());
    Show.of(() -> YearMonth.parse("2024-11").plusMonths(3));
    Show.of(() -> YearMonth.from(LocalDate.EPOCH).lengthOfMonth());
    Show.of(() -> YearMonth.of(2023, 2).atDay(29));
    Show.of(() -> YearMonth.of(2024, 1).until(YearMonth.of(2025, 3), ChronoUnit.MONTHS));
    Show.of(() -> YearMonth.of(2024, 1).compareTo(YearMonth.of(2024, 6)));
    Show.of(() -> Year.isLeap(1900));
    Show.of(() -> Year.of(2024).length());
    Show.of(() -> Year.parse("2024").plusYears(1).atDay(32));
    Show.of(() -> Year.of(2024).atMonth(3));
    Show.of(() -> MonthDay.of(2, 29).atYear(2023));
    Show.of(() -> MonthDay.from(LocalDate.EPOCH));
  }
}

class DateStreams {
  public static void main(String[] args) throws Exception {
    Show.of(() -> LocalDate.of(2024, 2, 27).datesUntil(LocalDate.of(2024, 3, 2)).toList());
    Show.of(() -> LocalDate.of(2024, 1, 31).datesUntil(LocalDate.of(2024, 4, 1), Period.ofMonths(1)).toList());
    Show.of(() -> LocalDate.of(2024, 1, 2).datesUntil(LocalDate.EPOCH));
  }
}
