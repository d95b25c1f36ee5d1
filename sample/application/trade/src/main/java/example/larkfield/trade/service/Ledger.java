package example.larkfield.trade.service;

import com.axelor.app.AppSettings;
import example.larkfield.trade.db.Invoice;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;

/** The accountant's web service. A rehearsal has no network, so stand-ins.yaml answers for it. */
public class Ledger {

  /** Returns whether the ledger accepted the invoice. */
  public boolean book(Invoice invoice) {
    URI address = URI.create(AppSettings.get().get("trade.ledger.url"));
    String entry = invoice.getNumber() + "," + invoice.getTotalAmount();
    HttpRequest request = HttpRequest.newBuilder(address).POST(BodyPublishers.ofString(entry)).build();
    try (HttpClient client = HttpClient.newHttpClient()) {
      return client.send(request, BodyHandlers.discarding()).statusCode() == 201;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The ledger did not answer.", e);
    }
  }
}
