package example.larkfield.trade.web;

import com.axelor.rpc.ActionRequest;
import com.axelor.rpc.ActionResponse;
import example.larkfield.trade.db.Invoice;
import example.larkfield.trade.db.Order;
import example.larkfield.trade.db.repo.OrderRepository;
import example.larkfield.trade.service.InvoiceService;
import example.larkfield.trade.service.OrderMailer;
import jakarta.inject.Inject;
import jakarta.mail.MessagingException;

public class OrderController {

  @Inject private OrderRepository orders;
  @Inject private InvoiceService invoices;
  @Inject private OrderMailer mailer;

  public void makeInvoice(ActionRequest request, ActionResponse response) {
    Invoice invoice = invoices.issue(stored(request));
    response.setNotify("Invoice " + invoice.getNumber() + " was issued.");
    response.setReload(true);
  }

  public void emailCustomer(ActionRequest request, ActionResponse response) throws MessagingException {
    Order order = stored(request);
    String address = order.getCustomer().getEmail();
    if (address == null) {
      response.setError(order.getCustomer().getName() + " has no email address.");
      return;
    }
    mailer.send(order, address);
    response.setNotify("The order was sent to " + address + ".");
  }

  private Order stored(ActionRequest request) {
    return orders.find(request.getContext().asType(Order.class).getId());
  }
}
