import { keepPreviousData, QueryClient, skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { call, type ActionId, type CallError, type Params, type Result } from "./call";
import { useActing } from "./caller";
import { subscribe, type EventType } from "./events";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The workbench says when an answer is out of date, and needs no network to give one.
    queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

const USUAL_CAUSES: readonly EventType[] = ["reloaded", "store_changed", "actions_changed"];
const RECORD_CAUSES: readonly EventType[] = ["reloaded", "records_changed"];
const FILE_CAUSES: readonly EventType[] = ["reloaded", "actions_changed"];
const BURST_MS = 40;

/** What outdates an action's answer. Records are read again only when a write reaches their model. */
function causesOf(id: string): readonly EventType[] {
  if (id.startsWith("records/") || id === "rehearsal/records") return RECORD_CAUSES;
  return /^(inspect|guards|editor|skills)\//.test(id) ? FILE_CAUSES : USUAL_CAUSES;
}

/** The model may be named in full or not. A read that names none may show any. */
function isAbout(params: unknown, models: ReadonlySet<string>): boolean {
  const model = params && typeof params === "object" && "model" in params ? params.model : undefined;
  return typeof model !== "string" || [...models].some((name) => name === model || name.endsWith(`.${model}`));
}

/** Refreshes the queries that an event outdates, once for each burst of events. */
export function refreshQueriesOnEvents() {
  const heard = new Set<EventType>();
  const written = new Set<string>();
  async function refresh() {
    const [causes, models] = [[...heard], new Set(written)];
    heard.clear();
    written.clear();
    const outdated = {
      predicate: ({ meta, queryKey }: { meta?: Record<string, unknown>; queryKey: readonly unknown[] }) =>
        causes.some(
          (cause) =>
            (meta?.refreshOn as EventType[] | undefined)?.includes(cause) &&
            (cause !== "records_changed" || isAbout(queryKey[1], models)),
        ),
    };
    // An answer already on its way may predate the event.
    await queryClient.cancelQueries(outdated);
    await queryClient.invalidateQueries(outdated);
  }
  subscribe((event) => {
    if (heard.size === 0) setTimeout(refresh, BURST_MS);
    heard.add(event.type);
    if (event.type === "records_changed") event.models.forEach((model) => written.add(model));
  });
}

interface ReadOptions {
  /** Keeps showing the last answer while the next one loads: for search boxes and paging. */
  keepPrevious?: boolean;
  /** The events that outdate the answer. By default, those that can change what the action reads. */
  refreshOn?: readonly EventType[];
  /** For an answer that can change with no event, such as one about a file outside the workspace. */
  uncached?: boolean;
}

/** The answer of a read action, kept up to date. With `null` for parameters, nothing is asked. */
export function useRead<Id extends ActionId>(id: Id, params: Params<Id> | null, options: ReadOptions = {}) {
  const { user, agent } = useActing();
  return useQuery<Result<Id>, CallError>({
    queryKey: [id, params, user, agent],
    queryFn: params === null ? skipToken : () => call(id, params, { redraw: true }),
    placeholderData: options.keepPrevious ? keepPreviousData : undefined,
    ...(options.uncached && { gcTime: 0 }),
    meta: { refreshOn: options.refreshOn ?? causesOf(id) },
  });
}

interface ActionOptions<Id extends ActionId> {
  onSuccess?: (result: Result<Id>, params: Params<Id>) => void;
  /** Leaves a refusal for the caller to show from `.error`, instead of in a toast. */
  quiet?: boolean;
}

/** An action to run on demand: `.mutate(params)`, `.isPending`, `.data`, `.error`. */
export function useAction<Id extends ActionId>(id: Id, { onSuccess, quiet }: ActionOptions<Id> = {}) {
  return useMutation<Result<Id>, CallError, Params<Id>>({
    mutationFn: (params) => call(id, params),
    onSuccess,
    onError: quiet ? undefined : showError,
  });
}

export function showError(error: unknown) {
  toast.error(error instanceof Error ? error.message : String(error), { duration: 10_000 });
}

/** `value`, once it has stopped changing. */
export function useDebounced<Value>(value: Value, delayMs = 150): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
