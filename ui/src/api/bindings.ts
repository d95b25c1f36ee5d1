// Generated from the action registry: UPDATE_BINDINGS=1 cargo test --test workbench bindings

/**
 * Why an action was refused or failed.
 *
 * It does not implement `std::error::Error`, so that `?` can turn any error into one.
 */
export type ActionError = { code: string, message: string, problems: Array<ParameterProblem>, 
/**
 * Whatever else helps the caller to recover, such as the diagnostics of a refused save.
 */
details?: JsonValue, };

/**
 * An effect as tools and reports name it.
 */
export type ActionKind = "action" | "read";

/**
 * `actions/ran`: how one action ended.
 */
export type ActionRan = { actionId: string, kind: ActionKind, 
/**
 * With defaults filled in.
 */
params: JsonValue, status: RanStatus, error?: ActionError, durationMs: number, 
/**
 * Whether it was a step of a batch.
 */
batch: boolean, 
/**
 * How many running actions it was called from.
 */
depth: number, };

/**
 * `actions/execute`: a caller asks for an action or a batch.
 */
export type ActionStarted = { label: string, actionId?: string, params?: JsonValue, steps?: Array<BatchStep>, };

export type BatchStep = { action: string, params: { [key in string]: JsonValue }, 
/**
 * The name by which later steps refer to this one's result.
 */
as?: string, };

/**
 * Who asks for an action, and from where.
 */
export type Caller = { 
/**
 * A login. Without one, the first administrator acts.
 */
user?: string | null, agent?: string | null, channel?: Channel, context?: ViewContext, };

export type Channel = "window" | "command_line" | "mcp";

export type CheckDraftParams = { 
/**
 * Named from the workspace. It need not exist yet.
 */
file: string, text: string, };

export type CreateSkillParams = { name: string, description: string, };

export type DeleteSkillParams = { name: string, };

export type DraftList = { drafts: Array<FileDraft>, };

export type EnableSkillParams = { name: string, enabled: boolean, };

export type Event = { "type": "reloading" } | { "type": "reloaded", 
/**
 * Those that were added, changed or removed, named from the workspace.
 */
files: Array<string>, errors: number, warnings: number, duration_ms: number, } | { "type": "store_changed" } | { "type": "progress", action: string, label: string, done: number, total: number | null, } | { "type": "actions_changed" } | { "type": "activity_logged" } | { "type": "watch_failed", message: string, } | { "type": "actions/execute" } & ActionStarted | { "type": "actions/ran" } & ActionRan;

/**
 * An edit of a file that is not saved yet.
 */
export type FileDraft = { file: string, text: string, 
/**
 * The text that the edit started from, as `files/read` gave it.
 */
base: string, };

export type FileList = { files: Array<string>, };

export type FileMatch = { at: Location, before: string, found: string, after: string, };

export type FileParams = { 
/**
 * Named from the workspace.
 */
file: string, };

export type FileSearch = { matches: Array<FileMatch>, 
/**
 * Whether there are more than those given.
 */
more: boolean, };

export type FileSearchParams = { 
/**
 * Found as it is written, in any letter case.
 */
text: string, };

export type FileText = { 
/**
 * With `\n` endings and no byte-order mark; empty where the file does not exist.
 */
text: string, exists: boolean, editable: boolean, };

/**
 * An edit of the diagnostic's own file that mends it.
 */
export type Fix = { title: string, location: Location, replacement: string, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type ListedSkill = { name: string, title: string, description: string, 
/**
 * Named from the workspace, as the files are.
 */
folder: string, files: Array<string>, enabled: boolean, procedures: Array<string>, errors: number, warnings: number, };

/**
 * A span as JSON. Lines and columns count from 1, in characters; the end is the first character after it.
 */
export type Location = { file: string, line: number, column: number, end_line: number, end_column: number, };

/**
 * The parameters of an action that takes none.
 */
export type NoParams = Record<string, never>;

export type ParameterProblem = { 
/**
 * A JSON pointer into the parameters; empty for the whole.
 */
path: string, message: string, };

/**
 * A diagnostic as JSON.
 */
export type Problem = { severity: Severity, code: string, message: string, label: string | null, help: string | null, fixes: Array<Fix>, file: string, line: number, column: number, end_line: number, end_column: number, };

export type RanStatus = "done" | "refused" | "failed" | "rolled_back";

export type RenameSkillParams = { name: string, to: string, };

export type Severity = "error" | "warning";

export type SkillFolder = { 
/**
 * Where the skill's files now are, named from the workspace.
 */
folder: string, };

export type SkillList = { skills: Array<ListedSkill>, };

/**
 * Where in the window an action was asked for.
 */
export type ViewContext = { viewId?: string, selection?: JsonValue, docId?: string, };

export type WorkspaceAgent = { code: string, name: string, };

export type WorkspaceCheck = { diagnostics: Array<Problem>, };

export type WorkspaceStatus = { root: string, name: string, errors: number, warnings: number, load_ms: number, users: Array<WorkspaceUser>, agents: Array<WorkspaceAgent>, };

export type WorkspaceUser = { login: string, name: string, admin: boolean, };

export type Actions = {
  "drafts/discard": { params: FileParams, result: null },
  "drafts/keep": { params: FileDraft, result: null },
  "drafts/list": { params: NoParams, result: DraftList },
  "files/list": { params: NoParams, result: FileList },
  "files/read": { params: FileParams, result: FileText },
  "files/save": { params: FileDraft, result: FileText },
  "files/search": { params: FileSearchParams, result: FileSearch },
  "skills/create": { params: CreateSkillParams, result: SkillFolder },
  "skills/delete": { params: DeleteSkillParams, result: SkillFolder },
  "skills/enable": { params: EnableSkillParams, result: SkillFolder },
  "skills/list": { params: NoParams, result: SkillList },
  "skills/rename": { params: RenameSkillParams, result: SkillFolder },
  "workspace/check": { params: NoParams, result: WorkspaceCheck },
  "workspace/check_draft": { params: CheckDraftParams, result: WorkspaceCheck },
  "workspace/reload": { params: NoParams, result: WorkspaceStatus },
  "workspace/status": { params: NoParams, result: WorkspaceStatus },
};
