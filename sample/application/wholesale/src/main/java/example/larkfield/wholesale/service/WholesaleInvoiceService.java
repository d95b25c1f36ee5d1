package example.larkfield.wholesale.service;

import example.larkfield.trade.db.Order;
import example.larkfield.trade.service.InvoiceServiceImpl;
import java.math.BigDecimal;

/** Gives a large order longer to pay. */
public class WholesaleInvoiceService extends InvoiceServiceImpl {

  private static final BigDecimal LARGE_ORDER = new BigDecimal("2000");
  private static final int EXTRA_DAYS = 15;

  @Override
  protected int daysToPay(Order order) {
    boolean isLarge = order.getNetAmount().compareTo(LARGE_ORDER) >= 0;
    return super.daysToPay(order) + (isLarge ? EXTRA_DAYS : 0);
  }
}
