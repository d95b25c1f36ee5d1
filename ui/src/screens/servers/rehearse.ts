import { call, showError, type RunInvocation } from "@/api";
import { navigate } from "@/shell";

/** Starts the run on the store, and shows it in Rehearse, where its approval waits. */
export function rehearse(invocation: RunInvocation): Promise<void> {
  return call("runs/start", invocation).then(({ run }) => navigate("rehearse", { run }), showError);
}
