import { Bot } from "lucide-react";
import { Activity, useState, type ReactNode } from "react";
import { useActing } from "@/api";
import { Segmented } from "@/components";
import { useCommands } from "@/shell";
import { AgentChat } from "./AgentChat";
import type { RunHandlers } from "./CallView";

type Mode = "hand" | "model";

const MODES = [
  { value: "hand", label: "By hand" },
  { value: "model", label: "With a model" },
] as const;

interface ChatsProps extends RunHandlers {
  /** A past run that another screen has opened here. */
  reopened: number | undefined;
  /** The chat in which the user runs procedures, given the control that leaves it. */
  children: (modes: ReactNode) => ReactNode;
}

/** Rehearse's two chats: the user picks the procedure, or a language model does. */
export function Chats({ reopened, children, ...handlers }: ChatsProps) {
  const [mode, setMode] = useState<Mode>("hand");
  const [shown, setShown] = useState(reopened);
  if (shown !== reopened) {
    setShown(reopened);
    if (reopened !== undefined) setMode("hand");
  }
  const { user, agent } = useActing();
  useCommands("Rehearse", [
    { title: "Chat with a model", icon: Bot, disabled: mode === "model", run: () => setMode("model") },
  ]);
  const modes = <Segmented<Mode> label="Who picks the procedure" value={mode} options={MODES} onChange={setMode} />;
  return (
    <>
      <Activity mode={mode === "hand" ? "visible" : "hidden"}>{children(mode === "hand" && modes)}</Activity>
      {mode === "model" && <AgentChat key={JSON.stringify([user, agent])} modes={modes} {...handlers} />}
    </>
  );
}
