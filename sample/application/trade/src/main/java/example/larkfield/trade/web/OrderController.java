package example.larkfield.trade.web;

import com.axelor.inject.Beans;
import com.axelor.rpc.ActionRequest;
import com.axelor.rpc.ActionResponse;
import com.google.inject.persist.Transactional;
import example.larkfield.trade.db.Invoice;
import example.larkfield.trade.db.Order;
import example.larkfield.trade.db.repo.InvoiceRepository;
import example.larkfield.trade.db.repo.OrderRepository;
import java.time.LocalDate;

/** Greenroom never runs this class. It shows each method beside the stand-in that takes its place. */
public class OrderController {

  @Transactional
  public void makeInvoice(ActionRequest request, ActionResponse response) {
    Order order = stored(request);
    Invoice invoice = new Invoice();
    invoice.setCustomer(order.getCustomer());
    invoice.setOrderReference(order.getReference());
    invoice.setIssuedOn(LocalDate.now());
    invoice.setDueOn(LocalDate.now().plusDays(order.getCustomer().getPaymentDays()));
    invoice.setTotalAmount(order.getTotalAmount());
    order.setInvoice(Beans.get(InvoiceRepository.class).save(invoice));
    response.setNotify("Invoice " + invoice.getNumber() + " was issued.");
    response.setReload(true);
  }

  public void emailCustomer(ActionRequest request, ActionResponse response) {
    Order order = stored(request);
    String address = order.getCustomer().getEmail();
    if (address == null) {
      response.setError(order.getCustomer().getName() + " has no email address.");
      return;
    }
    Beans.get(OrderMailer.class).send(order, address);
    response.setNotify("The order was sent to " + address + ".");
  }

  private Order stored(ActionRequest request) {
    return Beans.get(OrderRepository.class).find(request.getContext().asType(Order.class).getId());
  }
}
