import { useEffect } from "react";
import { create } from "zustand";
import type { Caller, ViewContext } from "./bindings";

interface Acting {
  /** A login. */
  user?: string;
  agent?: string;
}

/** Who the window is acting as. */
export const useActing = create<Acting>(() => ({}));

/** The user and the agent as one text, to file under it what belongs to them. */
export function useActor(): string {
  return useActing(({ user = "", agent }) => (agent ? `${user} via ${agent}` : user));
}

export function actAs(acting: Acting) {
  useActing.setState(acting);
}

let viewId: string | undefined;
let selection: Omit<ViewContext, "viewId"> = {};

export function setViewId(id: string) {
  viewId = id;
}

/** Tells actions what is selected on this screen, and in which document (`Model#id`), while the screen is shown. */
export function useSelection(current: Omit<ViewContext, "viewId">) {
  useEffect(() => {
    selection = current;
    return () => {
      selection = {};
    };
  });
}

export function currentCaller(): Partial<Caller> {
  return { ...useActing.getState(), context: { viewId, ...selection } };
}
