import { listen } from "@tauri-apps/api/event";
import { useEffect, useEffectEvent } from "react";
import type { Event } from "./bindings";

export type EventType = Event["type"];

const listeners = new Set<(event: Event) => void>();

export async function receiveEvents() {
  await listen<Event>("workbench", ({ payload }) => listeners.forEach((listener) => listener(payload)));
}

export function subscribe(listener: (event: Event) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Subscribes to the workbench's events of one type while the component is shown. */
export function useEvent<Type extends EventType>(type: Type, handler: (event: Extract<Event, { type: Type }>) => void) {
  const handle = useEffectEvent(handler);
  useEffect(() => subscribe((event) => event.type === type && handle(event as Extract<Event, { type: Type }>)), [type]);
}
