import { invoke } from "@tauri-apps/api/core";
import type { ActionError, Actions, Caller } from "./bindings";
import { currentCaller } from "./caller";

export type ActionId = keyof Actions;
export type Params<Id extends ActionId> = Actions[Id]["params"];
export type Result<Id extends ActionId> = Actions[Id]["result"];

/** What every failed call throws. */
export class CallError extends Error {
  readonly code: string;
  readonly problems: ActionError["problems"];
  readonly details: ActionError["details"];

  constructor(refusal: ActionError | string) {
    const error = typeof refusal === "string" ? { code: "failed", message: refusal, problems: [] } : refusal;
    super(error.message);
    this.code = error.code;
    this.problems = error.problems;
    this.details = "details" in error ? error.details : undefined;
  }
}

export async function invokeDesktop<Answer>(command: string, args?: Record<string, unknown>): Promise<Answer> {
  try {
    return await invoke<Answer>(command, args);
  } catch (refusal) {
    throw new CallError(refusal as ActionError | string);
  }
}

/** The Playbooks screen chooses who submits, the agent included, so its calls are always the person's own. */
const STAGING = /^(rooms|tenant)\//;

/** For an action that is only known at run time, such as one from a skill's ui.json. */
export function callUntyped(id: string, params: unknown, overrides?: Partial<Caller>): Promise<unknown> {
  const caller = { ...currentCaller(), ...(STAGING.test(id) && { agent: undefined }) };
  const context = { ...caller.context, ...overrides?.context };
  return invokeDesktop("call", { id, params, caller: { ...caller, ...overrides, context } });
}

/** Runs an action as whoever the window is acting as, unless `overrides` names someone else. */
export function call<Id extends ActionId>(
  id: Id,
  params: Params<Id>,
  overrides?: Partial<Caller>,
): Promise<Result<Id>> {
  return callUntyped(id, params, overrides) as Promise<Result<Id>>;
}
