package example.larkfield.trade;

import com.axelor.app.AxelorModule;
import example.larkfield.trade.db.repo.InvoiceManagementRepository;
import example.larkfield.trade.db.repo.InvoiceRepository;
import example.larkfield.trade.service.InvoiceService;
import example.larkfield.trade.service.InvoiceServiceImpl;

public class TradeModule extends AxelorModule {

  @Override
  protected void configure() {
    bind(InvoiceService.class).to(InvoiceServiceImpl.class);
    bind(InvoiceRepository.class).to(InvoiceManagementRepository.class);
  }
}
