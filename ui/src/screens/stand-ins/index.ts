export { StandInDialog } from "./StandInDialog";
export { StandInList } from "./StandInList";
