export { useCommands, type Command } from "./commands";
export { navigate, useParams } from "./navigation";
export { shortcutLabel } from "./shortcuts";
