export { inputsOfKind, restoreInputs, setInput, useUnsavedInput } from "./inputs";
export { setAside } from "./setAside";
export { allWritten, inTurn, keepOnDisk } from "./writes";
