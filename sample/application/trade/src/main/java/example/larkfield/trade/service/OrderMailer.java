package example.larkfield.trade.service;

import com.axelor.app.AppSettings;
import example.larkfield.trade.db.Order;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.util.Properties;

/** It needs a mail server, so a rehearsal stops here. The tutorial writes its stand-in. */
public class OrderMailer {

  public void send(Order order, String address) throws MessagingException {
    Properties server = new Properties();
    server.setProperty("mail.smtp.host", AppSettings.get().get("trade.mail.host"));
    MimeMessage message = new MimeMessage(Session.getInstance(server));
    message.setFrom("orders@larkfield.example");
    message.setRecipients(RecipientType.TO, address);
    message.setSubject("Your order " + order.getReference());
    message.setText("Thank you. Your order comes to " + order.getTotalAmount() + ".");
    Transport.send(message);
  }
}
