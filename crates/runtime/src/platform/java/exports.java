package org.apache.commons.csv;
import java.io.Closeable;

// What an export writes goes nowhere, so its layout does not matter.
public class CSVFormat {
  public static final CSVFormat DEFAULT = new CSVFormat(), EXCEL = DEFAULT, RFC4180 = DEFAULT;

  public Builder builder() { return new Builder(); }

  public static class Builder {
    public static Builder create() { return new Builder(); }
    public Builder setDelimiter(Object delimiter) { return this; }
    public Builder setQuote(Character quote) { return this; }
    public Builder setHeader(String... titles) { return this; }
    public CSVFormat get() { return DEFAULT; }
    public CSVFormat build() { return DEFAULT; }
  }
}

public class CSVPrinter implements Closeable {
  public CSVPrinter(Object to, CSVFormat format) {
    if (to instanceof java.io.FileWriter file) file.forgetContent(); else greenroom.Platform.lacking("writing CSV anywhere but to a file");
  }

  public void print(Object cell) {}
  public void println() {}
  public void printRecord(Object... cells) {}
  public void printRecords(Object... rows) {}
  public void flush() {}
  public void close() {}
}

package com.axelor.common.csv;
import java.io.*;
import org.apache.commons.csv.*;

public class CSVFile {
  public static final CSVFile DEFAULT = new CSVFile(), EXCEL = DEFAULT;

  public CSVFile withDelimiter(char delimiter) { return this; }
  public CSVFile withEscape(char escape) { return this; }
  public CSVFile withQuoteAll() { return this; }
  public CSVFile withFirstRecordAsHeader() { return this; }
  public CSVFile withHeader(String... titles) { return this; }
  public CSVPrinter write(File file) { return new CSVPrinter(new FileWriter(file), CSVFormat.DEFAULT); }
}
