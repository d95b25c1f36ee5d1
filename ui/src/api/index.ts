export type * from "./bindings";
export { call, CallError, callUntyped, type ActionId, type Params, type Result } from "./call";
export { actAs, useActing, useActor, useSelection } from "./caller";
export { useEvent } from "./events";
export { showError, useAction, useDebounced, useRead } from "./hooks";
