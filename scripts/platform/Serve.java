import com.sun.net.httpserver.HttpServer;
import jakarta.mail.Address;
import jakarta.mail.Message;
import jakarta.mail.Provider;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.URLName;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.scan.StandardJarScanner;

/** Serves the application on a free port of loopback, and writes its address to `url` in the folder that it is given. */
public class Serve {
  private static final String LOOPBACK = "127.0.0.1";

  public static void main(String[] args) throws Exception {
    Path home = Path.of(args[0]);
    System.setProperty("axelor.config.trade.ledger.url", startLedger());

    if (!(Session.getInstance(new Properties()).getTransport("smtp") instanceof NoMail)) {
      throw new IllegalStateException("Mail would be sent.");
    }

    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(home.resolve("tomcat").toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", LOOPBACK);
    tomcat.setAddDefaultWebXmlToWebapp(false);
    Context context = tomcat.addWebapp("", home.resolve("webapp").toString());
    Tomcat.addServlet(context, "default", "org.apache.catalina.servlets.DefaultServlet");
    context.addServletMappingDecoded("/", "default");
    context.addServletContainerInitializer(new org.apache.tomcat.websocket.server.WsSci(), null);
    ((StandardJarScanner) context.getJarScanner()).setScanClassPath(false);
    tomcat.start();
    if (!context.getState().isAvailable()) {
      System.exit(1);
    }

    Files.writeString(home.resolve("url"), "http://" + LOOPBACK + ":" + tomcat.getConnector().getLocalPort());
    tomcat.getServer().await();
  }

  /** The accountant's web service. It answers as the sample's stand-in does. */
  private static String startLedger() throws IOException {
    HttpServer ledger = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
    ledger.createContext("/", exchange -> {
      String amount = new String(exchange.getRequestBody().readAllBytes()).split(",")[1];
      exchange.sendResponseHeaders(new BigDecimal(amount).signum() >= 0 ? 201 : 422, -1);
      exchange.close();
    });
    ledger.start();
    return "http://" + LOOPBACK + ":" + ledger.getAddress().getPort() + "/entries";
  }

  /** Takes the place of SMTP, so that no mail leaves. */
  public static class NoMailProvider extends Provider {
    public NoMailProvider() {
      super(Type.TRANSPORT, "smtp", NoMail.class.getName(), "Greenroom", null);
    }
  }

  public static class NoMail extends Transport {
    public NoMail(Session session, URLName name) {
      super(session, name);
    }

    @Override
    protected boolean protocolConnect(String host, int port, String user, String password) {
      return true;
    }

    @Override
    public void sendMessage(Message message, Address[] recipients) {}
  }
}
