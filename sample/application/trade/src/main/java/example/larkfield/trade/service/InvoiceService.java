package example.larkfield.trade.service;

import example.larkfield.trade.db.Invoice;
import example.larkfield.trade.db.Order;

public interface InvoiceService {

  /** Stores an invoice for the whole order, and books it in the ledger. */
  Invoice issue(Order order);
}
