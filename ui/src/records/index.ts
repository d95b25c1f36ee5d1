export { Control } from "./Control";
export { useShape } from "./useShape";
export * from "./values";
