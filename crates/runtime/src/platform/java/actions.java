package com.axelor.quartz;

public class JobRunner {
  @com.axelor.meta.CallMethod
  public boolean isEnabled() { return com.axelor.app.AppSettings.get().getBoolean("quartz.enable", false); }
}

package com.axelor.auth.web;
import com.axelor.auth.db.*;
import com.axelor.db.Query;
import com.axelor.rpc.*;

public class UserController {
  // It has work to do only where the address that gets the user's sign-in codes has changed.
  public void onSave(ActionRequest request, ActionResponse response) {
    User user = request.getContext().asType(User.class);
    if (user.getId() == null) return;
    for (MFA codes : Query.of(MFA.class).filter("self.owner.id = ?1 AND self.isEmailValidated = true", user.getId()).fetch()) {
      if (!java.util.Objects.equals(codes.getEmail(), user.getEmail())) greenroom.Platform.lacking("resetting two-factor sign-in");
    }
  }
}
