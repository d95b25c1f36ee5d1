import { create } from "zustand";
import {
  call,
  callUntyped,
  showError,
  type JsonValue,
  type OfferedAction,
  type PreparedAction,
  type RunResult,
} from "@/api";
import { toast } from "@/components";
import type { Values } from "./SchemaForm";

interface Shown {
  /** An action that waits for its parameters. */
  asking?: PreparedAction & { close: (hasRun: boolean) => void };
  /** What a read action gave. */
  answer?: { action: OfferedAction; result: unknown };
}

export const useShownAction = create<Shown>(() => ({}));

/** What a command or a widget is bound to. */
export interface Binding {
  event: string | null;
  payload?: JsonValue;
}

export function prepare({ event, payload }: Binding, gesture: Values = {}): Promise<PreparedAction> {
  return call("actions/prepare", { event: event ?? "", payload: gesture as JsonValue, defaults: payload });
}

async function latestStep() {
  return (await call("history/list", {})).steps[0];
}

/** What an action of the application said, and what stood in for its Java. */
function remarksOf(result: unknown): string | undefined {
  const { messages, stand_ins } = (result ?? {}) as Partial<Pick<RunResult, "messages" | "stand_ins">>;
  if (!Array.isArray(messages) || !Array.isArray(stand_ins)) return undefined;
  const simulated = stand_ins.length > 0 ? [`Stand-ins used: ${stand_ins.join(", ")}.`] : [];
  return [...messages.map(({ text }) => text), ...simulated].join(" ") || undefined;
}

/** Why an action of the application did less than its title says, if it did. */
function shortfallOf(result: unknown): { headline: string; reasons: string[] } | undefined {
  const { effect, reasons } = (result ?? {}) as Partial<Pick<RunResult, "effect" | "reasons">>;
  if (!Array.isArray(reasons) || effect === "changed") return undefined;
  return { headline: effect === "incomplete" ? "Incomplete" : "Nothing changed", reasons };
}

/** Runs an action and reports its outcome. A refusal is thrown. */
export async function execute({ action, context }: PreparedAction, params: Values) {
  if (action.kind === "read") {
    return useShownAction.setState({ answer: { action, result: await callUntyped(action.id, params, { context }) } });
  }
  const before = await latestStep();
  const result = await callUntyped(action.id, params, { context });
  const made = await latestStep();
  const undo = (step: number) => call("history/undo", { step }).then(() => toast(`Undone: ${action.title}`), showError);
  const canUndo = made && made.id !== before?.id && !made.undone;
  const shortfall = shortfallOf(result);
  const tell = shortfall ? toast.warning : toast.success;
  tell(`${shortfall?.headline ?? "Done"}: ${action.title}`, {
    description: [...(shortfall?.reasons ?? []), remarksOf(result) ?? ""].join(" ").trim() || undefined,
    duration: 12_000,
    action: canUndo && { label: "Undo", onClick: () => undo(made.id) },
  });
}

function ask(prepared: PreparedAction): Promise<boolean> {
  useShownAction.getState().asking?.close(false);
  return new Promise((resolve) => {
    const close = (hasRun: boolean) => {
      useShownAction.setState({ asking: undefined });
      resolve(hasRun);
    };
    useShownAction.setState({ asking: { ...prepared, close } });
  });
}

/** Runs what a gesture is bound to, through the dialog if its payload is not enough. False if that is cancelled. */
export async function fire(binding: Binding, gesture?: Values): Promise<boolean> {
  const prepared = await prepare(binding, gesture);
  if (prepared.prompt) return ask(prepared);
  await execute(prepared, prepared.params);
  return true;
}
