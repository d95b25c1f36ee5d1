import { useEffect } from "react";
import { call, showError, useActing, useRead, type Caller, type ChatView, type ModelChoice } from "@/api";

type Owner = Pick<Caller, "user" | "agent">;

/** The chats whose steps are being taken, each with whether it was asked to go on meanwhile. */
const driven = new Map<string, { again: boolean }>();

/** Takes the steps as the chat's owner, whichever screen is shown and whoever the window comes to act as. */
async function drive(owner: Owner) {
  const key = JSON.stringify(owner);
  const running = driven.get(key);
  if (running) return void (running.again = true);
  const own = { again: true };
  driven.set(key, own);
  try {
    while (own.again) {
      own.again = false;
      let view = await call("chat/read", {}, { ...owner, redraw: true });
      while (view.state === "working") view = await call("chat/step", {}, { ...owner, channel: "chat" });
    }
  } catch (error) {
    showError(error);
  } finally {
    driven.delete(key);
  }
}

export function useChat() {
  const { user, agent } = useActing();
  const owner = { user, agent };
  const query = useRead("chat/read", {}, { refreshOn: ["chat_changed", "store_changed"] });
  const isWorking = query.data?.state === "working";
  // Its card was answered, here or anywhere else.
  useEffect(() => {
    if (isWorking) void drive({ user, agent });
  }, [isWorking, query.dataUpdatedAt, user, agent]);

  const goOn = async (asked: Promise<ChatView>) => {
    await asked;
    void drive(owner);
  };
  return {
    query,
    say: (text: string, model: ModelChoice) => goOn(call("chat/say", { text, model }, owner)),
    retry: (model: ModelChoice) => void goOn(call("chat/retry", model, owner)).catch(showError),
    stop: () => void call("chat/stop", {}, owner).catch(showError),
    clear: () => void call("chat/clear", {}, owner).catch(showError),
  };
}
