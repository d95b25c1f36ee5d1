export { useCommands, type Command } from "./commands";
export { navigate, useParams } from "./navigation";
export { pickFile } from "./pickFile";
export { shortcutLabel } from "./shortcuts";
