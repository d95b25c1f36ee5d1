package example.larkfield.wholesale;

import com.axelor.app.AxelorModule;
import example.larkfield.trade.service.InvoiceServiceImpl;
import example.larkfield.wholesale.service.WholesaleInvoiceService;

public class WholesaleModule extends AxelorModule {

  @Override
  protected void configure() {
    // Guice refuses a second binding of the interface, so a later module binds the implementation.
    bind(InvoiceServiceImpl.class).to(WholesaleInvoiceService.class);
  }
}
