package example.larkfield.trade.service;

import com.google.inject.persist.Transactional;
import example.larkfield.trade.db.Invoice;
import example.larkfield.trade.db.Order;
import example.larkfield.trade.db.repo.InvoiceRepository;
import jakarta.inject.Inject;
import java.time.LocalDate;

public class InvoiceServiceImpl implements InvoiceService {

  @Inject private InvoiceRepository invoices;
  @Inject private Ledger ledger;

  @Override
  @Transactional
  public Invoice issue(Order order) {
    LocalDate today = LocalDate.now();
    Invoice invoice = new Invoice();
    invoice.setCustomer(order.getCustomer());
    invoice.setOrderReference(order.getReference());
    invoice.setIssuedOn(today);
    invoice.setDueOn(today.plusDays(daysToPay(order)));
    invoice.setTotalAmount(order.getTotalAmount());
    order.setInvoice(invoices.save(invoice));

    if (!ledger.book(invoice)) {
      throw new IllegalStateException("The ledger refused " + invoice.getNumber() + ".");
    }
    return invoice;
  }

  protected int daysToPay(Order order) {
    return order.getCustomer().getPaymentDays();
  }
}
