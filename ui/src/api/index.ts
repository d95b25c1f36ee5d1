export type * from "./bindings";
export { call, CallError, callUntyped, type ActionId, type Params, type Result } from "./call";
export { actAs, useActing, useSelection } from "./caller";
export { useEvent } from "./events";
export { showError, useAction, useDebounced, useRead } from "./hooks";
