# The application's Java runs from its source. Each entry here is Groovy that runs in place of a method that cannot.
java:
  # It calls a web service. `args` has the method's arguments, and the last line is what it returns.
  example.larkfield.trade.service.Ledger:book: |
    def issued = args[0]
    issued.totalAmount >= 0
