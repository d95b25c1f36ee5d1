export { WorkflowDetails, WORKFLOW_STATUSES, WorkflowRuns } from "./WorkflowRuns";
export { Workflows } from "./Workflows";
