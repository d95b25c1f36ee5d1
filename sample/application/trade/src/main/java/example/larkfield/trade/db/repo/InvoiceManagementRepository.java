package example.larkfield.trade.db.repo;

import example.larkfield.trade.db.Invoice;
import jakarta.persistence.PersistenceException;
import java.time.LocalDate;

/** Every save of an invoice passes through here, whether a form or a service asks for it. */
public class InvoiceManagementRepository extends InvoiceRepository {

  @Override
  public Invoice save(Invoice invoice) {
    LocalDate dueOn = invoice.getDueOn();
    if (dueOn != null && dueOn.isBefore(invoice.getIssuedOn())) {
      throw new PersistenceException("An invoice cannot be due before it is issued.");
    }
    return super.save(invoice);
  }
}
