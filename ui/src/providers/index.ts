export { ModelDialog } from "./ModelDialog";
export { NoProvider } from "./NoProvider";
export { useModels } from "./useModels";
