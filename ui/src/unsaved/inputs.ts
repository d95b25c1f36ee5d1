import { create } from "zustand";
import { call, type JsonValue } from "@/api";
import { keepOnDisk } from "./writes";

/** What has been typed outside any file and is not saved, by a key that starts with its kind. */
const useInputs = create<Record<string, unknown>>(() => ({}));

export async function restoreInputs() {
  const inputs = await call("drafts/inputs", {});
  useInputs.setState(Object.fromEntries(inputs.map(({ key, value }) => [key, value])));
}

/** `value` is anything that JSON can hold. Undefined forgets it. */
export function setInput(key: string, value: unknown) {
  if (useInputs.getState()[key] === value) return;
  useInputs.setState({ [key]: value });
  const current = () => (useInputs.getState()[key] ?? null) as JsonValue;
  keepOnDisk(`input ${key}`, () => call("drafts/keep_input", { key, value: current() }));
}

export function unsavedInput<Value>(key: string): Value | undefined {
  return useInputs.getState()[key] as Value | undefined;
}

export function inputsOfKind<Value>(kind: string): [key: string, value: Value][] {
  const entries = Object.entries(useInputs.getState());
  return entries.filter(([key, value]) => key.startsWith(`${kind} `) && value !== undefined) as [string, Value][];
}

/** Like `useState`, for typed text: it outlasts the component, and the window. */
export function useUnsavedInput<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  return [useInputs((inputs) => inputs[key]) as Value | undefined, (value) => setInput(key, value)];
}

/** A dialog's fields, never a secret. `close` forgets them, so they come back only if the window closed on them. */
export function useDialogInput<Value>(key: string, blank: Value, onClose: () => void) {
  const [typed = blank, setTyped] = useUnsavedInput<Value>(`dialog ${key}`);
  function close() {
    setTyped(undefined);
    onClose();
  }
  return [typed, setTyped, close] as const;
}
