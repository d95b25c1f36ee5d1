export { inputsOfKind, restoreInputs, setInput, unsavedInput, useDialogInput, useUnsavedInput } from "./inputs";
export { setAside } from "./setAside";
export { allWritten, inTurn, keepOnDisk } from "./writes";
