package com.axelor.auth;
import com.axelor.auth.db.User;
import java.util.Map;

// An import leaves passwords out, so it has none to hash.
public class AuthService {
  public static AuthService getInstance() { return new AuthService(); }
  public User encrypt(User user) { return user.getPassword() == null ? user : greenroom.Platform.<User>lacking("hashing a password"); }
  public Object encrypt(Object record, Map<String, Object> row) { return record instanceof User user ? encrypt(user) : record; }
}

package com.axelor.report;
import greenroom.*;
import java.io.File;
import java.util.*;

public class ReportGenerator {
  public File generate(String design, String format, Map<String, Object> parameters) { return generate(design, format, parameters, null); }

  public File generate(String design, String format, Map<String, Object> parameters, Locale locale) {
    Platform.outside("Would print the report " + new File(design).getName() + ".");
    return Placeholder.file("report." + format);
  }
}

package com.google.zxing;

public enum BarcodeFormat {
  AZTEC, CODABAR, CODE_39, CODE_93, CODE_128, DATA_MATRIX, EAN_8, EAN_13, ITF, MAXICODE, PDF_417, QR_CODE, RSS_14,
  RSS_EXPANDED, UPC_A, UPC_E, UPC_EAN_EXTENSION
}

package jakarta.mail;

public class MessagingException extends Exception {
  public MessagingException() {}
  public MessagingException(String message) { super(message); }
  public MessagingException(String message, Exception cause) { super(message, cause); }
}

package jakarta.mail.internet;

public class MimeUtility {
  public static String encodeText(String text, String... encodings) { return text; }
}

package com.axelor.mail;
import greenroom.Platform;
import java.util.*;

public interface MailConstants {
  String CHANNEL_SSL = "ssl", CHANNEL_STARTTLS = "starttls";
  String MESSAGE_TYPE_NOTIFICATION = "notification", MESSAGE_TYPE_COMMENT = "comment", MESSAGE_TYPE_EMAIL = "email";
}

public interface MailAccount {
  default void setTimeout(int milliseconds) {}
  default void setConnectionTimeout(int milliseconds) {}
}

public class SmtpAccount implements MailAccount {
  public SmtpAccount(String host, String port, String... credentials) {}
}

public class MailSender {
  public MailSender(MailAccount account) {}
  public MailBuilder compose() { return new MailBuilder(); }
}

public class MailBuilder {
  private final List<String> recipients = new ArrayList<>();
  private String subject = "";

  public MailBuilder to(String... addresses) { recipients.addAll(List.of(addresses)); return this; }
  public MailBuilder cc(String... addresses) { return to(addresses); }
  public MailBuilder bcc(String... addresses) { return to(addresses); }
  public MailBuilder subject(String subject) { this.subject = Objects.toString(subject, ""); return this; }
  public MailBuilder replyTo(String... addresses) { return this; }
  public MailBuilder from(String address) { return this; }
  public MailBuilder sender(String address) { return this; }
  public MailBuilder header(String name, String value) { return this; }
  public MailBuilder text(String text) { return this; }
  public MailBuilder html(String text) { return this; }
  public MailBuilder attach(String name, String... links) { return this; }
  public MailBuilder inline(String name, String link) { return this; }

  public Object send() {
    Platform.outside("Would send the email “" + subject + "” to " + String.join(", ", recipients) + ".");
    return null;
  }
}
