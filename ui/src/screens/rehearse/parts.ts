export { headline, ResultView } from "./chat/ResultView";
export { RunTranscript } from "./chat/Transcript";
