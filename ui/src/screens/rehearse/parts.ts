export { ResultView, STATUSES } from "./chat/ResultView";
export { RunTranscript } from "./chat/Transcript";
