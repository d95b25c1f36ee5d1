// Generated from the action registry: UPDATE_BINDINGS=1 cargo test --test workbench bindings

export type AcceptReviewParams = { 
/**
 * Each as `name` or `skill/name`. By default, all.
 */
procedures?: Array<string>, };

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

/**
 * The call's events. Long texts, long lists and the middle of a long batch are cut.
 */
export type ActivityDetail = { execute: ActionStarted, 
/**
 * In the order in which they ended, so an action follows those that it called.
 */
ran: Array<ActionRan>, 
/**
 * How many more ran than are listed.
 */
left_out: number, };

export type ActivityList = { 
/**
 * The latest first.
 */
calls: Array<LoggedCall>, };

export type ActivityListParams = { 
/**
 * Keeps the calls that hold this text in an id, a label, a user, a parameter or an error.
 */
text?: string, };

export type ActivityReadParams = { id: number, };

export type AddProcedureParams = { 
/**
 * A `procedures.yaml` as it currently is in the editor.
 */
file: string, text: string, 
/**
 * The action-view, and a button of its form.
 */
action: string, button: string, };

export type AddedProcedure = { 
/**
 * The whole file.
 */
text: string, 
/**
 * The new procedure's name.
 */
at: Location, };

export type AddedStandIns = { added: Array<StandInKey>, };

export type Admission = { allowed: boolean, rule: number | null, reason: string | null, };

export type AiTool = { 
/**
 * The id in a form that every provider accepts.
 */
name: string, title: string, description: string, parameters: JsonValue, kind: ActionKind, 
/**
 * Null for the batch tool.
 */
actionId: string | null, };

export type AiTools = { tools: Array<AiTool>, };

export type AnswerEdit = { file: string, key: string, before: string, after: string, 
/**
 * How many cards wait on runs of this procedure. Once it has changed, those runs do not carry on.
 */
waiting: number, };

export type AnswerParams = { card: number, answer: CardAnswer, };

/**
 * The result of an answer.
 */
export type Answered = { "topic": "actions" } & ProposalOutcome | { "topic": "run" } & RunResult | { "topic": "submit" } & Submission | { "topic": "workflow" } & TaskOutcome;

export type ApplicationData = "init" | "demo";

export type ApplicationImport = { 
/**
 * `demo` unless given.
 */
data?: ApplicationData, 
/**
 * These `*-config.xml` files, in place of those that the modules have.
 */
configurations?: Array<string>, 
/**
 * The folder of CSV files to prefer: `en` unless given.
 */
language?: string, };

export type ApprovalSetback = { "kind": "declined", by: string, message: string, } | { "kind": "lines_changed" } | { "kind": "answers_changed" };

export type BatchStep = { action: string, params: { [key in string]: JsonValue }, 
/**
 * The name by which later steps refer to this one's result.
 */
as?: string, };

export type BundleChange = "replace" | "remove" | "create" | "unchanged";

export type BundleDiff = { 
/**
 * What someone could do, or see, that they cannot today. Each is a sentence.
 */
gained: Array<string>, lost: Array<string>, changes: Array<DeployedChange>, 
/**
 * What could not be compared.
 */
notes: Array<string>, };

export type BundleFile = { file: string, change: BundleChange, 
/**
 * In a preview: the text before and after, for a text file that changes.
 */
texts: [string, string] | null, };

export type BundleParams = { 
/**
 * The zip: absolute, or named from the workspace.
 */
file: string, };

export type BundlePlan = { files: Array<BundleFile>, 
/**
 * Entries that Greenroom does not read, and keeps for the next export.
 */
kept: Array<string>, 
/**
 * A sentence for each file that stays as it is.
 */
left_out: Array<string>, 
/**
 * Of the files that come in. None of them stops the import.
 */
diagnostics: Array<Problem>, 
/**
 * Once it is done: the folder that holds what was replaced or removed.
 */
backup: string | null, };

export type ButtonDigest = { 
/**
 * A procedure cannot click one that has none.
 */
name: string | null, title: string | null, prompt: string | null, conditions: Array<string>, client: Array<ClientExpression>, on_click: ChainDigest | null, source: ModulePlace, };

export type CallAttempt = { at: string, 
/**
 * A login, `agent` or `anonymous`.
 */
by: string, status: CallStatus, message: string | null, };

export type CallOutline = { name: string, tool: string, 
/**
 * The tasks whose lines it sends.
 */
sends: Array<string>, reads: Array<string>, per_line: boolean, reversible: boolean, risk: Risk | null, location: Location, };

export type CallStatus = "pending" | "unknown" | "done" | "failed" | "held" | "cancelled";

export type CallView = { 
/**
 * By which it is cancelled or settled.
 */
position: number, name: string, line: string | null, tool: string | null, 
/**
 * `POST /orders`.
 */
route: string | null, status: CallStatus, message: string | null, 
/**
 * Until it is sent, a result that it reads is shown as its source.
 */
args: JsonValue | null, output: { [key in string]: JsonValue } | null, risk: Risk | null, reversible: boolean, 
/**
 * Whether it is the cancellation of another.
 */
cancels: boolean, 
/**
 * Whether the tenant is told the action's key, and so would recognise a repeat.
 */
carries_key: boolean, 
/**
 * What the tenant makes of `args`, unless it refuses them.
 */
reading: TenantReading | null, 
/**
 * Each time that it was sent, oldest first.
 */
attempts: Array<CallAttempt>, };

/**
 * Who asks for an action, and from where.
 */
export type Caller = { 
/**
 * A login. Without one, the first administrator acts.
 */
user?: string | null, agent?: string | null, channel?: Channel, context?: ViewContext, 
/**
 * A screen reads in order to draw itself: no one asked, so the log leaves it out.
 */
redraw?: boolean, };

export type CancelCallParams = { room: number, 
/**
 * The call's `position` in the receipt.
 */
position: number, 
/**
 * As for the submit.
 */
by?: string | null, };

export type Candidate = { id: number, name: string, 
/**
 * A few of the columns of the model's grid.
 */
details: Array<string>, 
/**
 * False when the guard would refuse it, whatever the inputs.
 */
passes_guard: boolean, };

export type CandidateSearch = { 
/**
 * An action-view.
 */
action: string, 
/**
 * Whose guard is tried on each record.
 */
procedure?: string, text: string, 
/**
 * Also the records that the action-view's domain leaves out. A run can reach those.
 */
all?: boolean, };

export type Candidates = { records: Array<Candidate>, 
/**
 * The action-view's, as it is written.
 */
domain: string | null, 
/**
 * Why the domain could not be applied, if it could not.
 */
domain_failure: string | null, };

export type Card = { id: number, kind: CardKind, message: string, state: CardState, topic: string, run: number | null, user: string, agent: string | null, created_at: string, expires_at: string, title: string | null, 
/**
 * Where absent, an approval offers Approve and Decline, and a question Yes and No.
 */
accept_label: string | null, refuse_label: string | null, 
/**
 * As `skill/name`.
 */
procedure: string | null, 
/**
 * The action or the button that asks.
 */
source: string | null, record: CardRecord | null, summary: string | null, steps: Array<CardStep>, notes: Array<string>, };

export type CardAnswer = "accept" | "refuse";

export type CardChip = { name: string, value: string, };

export type CardKind = "approval" | "question";

export type CardRecord = { model: string, 
/**
 * Absent for a record that is not saved yet.
 */
id: number | null, name: string | null, 
/**
 * The field that names it, when the user may not read that.
 */
$hidden: Array<string>, };

export type CardState = "waiting" | "accepted" | "refused" | "expired" | "withdrawn";

export type CardStep = { title: string, chips: Array<CardChip>, };

/**
 * Distinct names, and distinct server expressions.
 */
export type Catalog = { models: number, forms: number, actions: number, expressions: CatalogExpressions, 
/**
 * In load order.
 */
modules: Array<CatalogModule>, 
/**
 * What loading found, then what compiling the forms found.
 */
diagnostics: Array<Problem>, };

export type CatalogExpressions = { total: number, unparsed: Array<string>, };

export type CatalogModule = { name: string, 
/**
 * The folder of its `domains/` and `views/`, named from the workspace.
 */
resources: string, };

export type CatalogueItem = { ref: string, kind: string | null, name: string, price: string | null, 
/**
 * Those that its kind presents.
 */
fields: { [key in string]: JsonValue }, };

/**
 * An exception that the application caught, and then showed or logged.
 */
export type CaughtException = { message: string, 
/**
 * The simple name of its class.
 */
exception: string, 
/**
 * Innermost first.
 */
stack: Array<StackFrame>, };

export type ChainDigest = { 
/**
 * `onSave`, `onChange`, `onClick`…
 */
trigger: string, text: string, steps: Array<OutlineNode>, 
/**
 * What it can reach, with every `if` taken as true.
 */
points: Array<ChainPoint>, 
/**
 * The action-view of a wizard that it can open, inside which no step can work.
 */
wizard: string | null, source: ModulePlace, };

export type ChainPoint = { kind: PointKind, action: string, message: string, conditions: Array<string>, };

export type ChangedRecord = { model: string, id: number, kind: WriteKind, 
/**
 * The fields that an update changed.
 */
fields: Array<string>, };

export type Channel = "window" | "command_line" | "mcp" | "chat";

export type ChatCall = { tool: string, 
/**
 * Text, for as long as it is not valid JSON.
 */
arguments: JsonValue, state: ChatCallState, 
/**
 * Of a run or a proposal.
 */
status: RunStatus | null, 
/**
 * The latest that it opened.
 */
card: Card | null, 
/**
 * Why it failed, or how its run or proposal ended.
 */
message: string | null, 
/**
 * Word for word what the model was given.
 */
reply: string | null, };

export type ChatCallState = "pending" | "waiting" | "done" | "invalid" | "failed" | "dropped";

export type ChatEntry = { "kind": "user", text: string, } | { "kind": "reply", text: string, } | { "kind": "call" } & ChatCall;

export type ChatFailure = { kind: ChatFailureKind, message: string, 
/**
 * How long the provider asked us to wait before retrying.
 */
retry_after_seconds: number | null, };

export type ChatFailureKind = "rate_limit" | "timeout" | "unreachable" | "key" | "provider" | "not_sent" | "step_limit" | "stopped";

export type ChatState = "idle" | "working" | "waiting" | "failed";

export type ChatView = { state: ChatState, entries: Array<ChatEntry>, 
/**
 * The reply that is coming in.
 */
draft: Array<ChatEntry>, failure: ChatFailure | null, };

export type CheckDraftParams = { 
/**
 * Named from the workspace. It need not exist yet.
 */
file: string, text: string, };

export type ClientExpression = { attribute: string, expression: string, };

/**
 * Each value is text, and empty for none.
 */
export type ComparedField = { path: string, before: string, rehearsal: string, server: string, verdict: FieldVerdict, };

/**
 * The result, or one record.
 */
export type ComparedGroup = { title: string, fields: Array<ComparedField>, };

export type Completions = { 
/**
 * The text before the cursor that a word replaces.
 */
typed: string, 
/**
 * The best first.
 */
words: Array<EditorWord>, };

export type CoveragePoint = { kind: "question" | "error", 
/**
 * The action, or the button of a prompt.
 */
source: string, message: string, conditions: Array<string>, location: Location, 
/**
 * The first scenario that meets it.
 */
test: string | null, };

export type CreateSkillParams = { name: string, description: string, };

export type CursorParams = { file: string, text: string, 
/**
 * From 1, as is the column, which counts characters.
 */
line: number, column: number, };

export type CustomisationPull = { server: string, 
/**
 * Only list the differences.
 */
dry_run?: boolean | null, };

export type DateOrder = "day-first" | "month-first";

export type DecimalMark = "point" | "comma";

export type DeleteSkillParams = { name: string, };

export type DeletedRecord = { id: number, 
/**
 * The record, its lines, and those that lost their link to it, as far as the user may read them.
 */
writes: Array<RecordWrite>, };

export type Deployed = "added" | "changed" | "removed" | "only_on_server";

export type DeployedChange = { kind: DeployedKind, name: string, change: Deployed, details: Array<string>, };

export type DeployedKind = "agent" | "skill" | "procedure" | "guard" | "file";

export type DetailedStep = { 
/**
 * The first few, less the records that the user may not read.
 */
changes: Array<ChangedRecord>, id: number, label: string, user: string, at: string, 
/**
 * Null for a step that changed several.
 */
document: UndoDocument | null, undone: boolean, 
/**
 * How many records it changed.
 */
records: number, };

export type DiscardDraftParams = { file: string, id: string, };

export type DiscardedText = { 
/**
 * Of the file or the entry that it was written for.
 */
name: string, text: string, };

export type DisposableParams = { server: string, 
/**
 * The server's name, as the user typed it. Null takes the mark away.
 */
typed_name: string | null, };

export type DraftList = { drafts: Array<FileDraft>, };

export type EditorWord = { text: string, 
/**
 * A few words to show beside it.
 */
detail: string, 
/**
 * Lines that say more.
 */
explanation: Array<string>, definition: Location | null, 
/**
 * What to type after it, such as the colon of a key.
 */
suffix: string, };

export type EnableSkillParams = { name: string, enabled: boolean, };

export type EnterRoomParams = { room: number, task: string, };

/**
 * A line of the list of forms that a user can open.
 */
export type Entrance = { action: string, title: string, model: string, 
/**
 * The titles of its first menu, from the top.
 */
menu: Array<string>, };

export type EvaluateCasesParams = { cases: Array<ScriptCase>, };

export type EvaluateParams = { 
/**
 * With or without `eval:`.
 */
expression: string, 
/**
 * The model whose fields the expression reads: those of the record `id`, or else of a new one.
 */
model?: string | null, id?: number | null, };

export type EvaluatedCases = { outcomes: Array<ScriptOutcome>, };

export type Evaluation = { outcome: ScriptOutcome, 
/**
 * The value as `"${value}"` would write it, and its class.
 */
text: string | null, class: string | null, };

export type Event = { "type": "reloading" } | { "type": "reloaded", 
/**
 * Those that were added, changed or removed, named from the workspace.
 */
files: Array<string>, errors: number, warnings: number, duration_ms: number, } | { "type": "store_changed" } | { "type": "records_changed", models: Array<string>, } | { "type": "progress", action: string, label: string, done: number, total: number | null, } | { "type": "workflows_started", 
/**
 * The first few.
 */
runs: Array<WorkflowRun>, total: number, } | { "type": "actions_changed" } | { "type": "activity_logged" } | { "type": "chat_changed" } | { "type": "watch_failed", message: string, } | { "type": "actions/execute" } & ActionStarted | { "type": "actions/ran" } & ActionRan;

export type ExplainedWord = { at: Location, word: EditorWord, };

export type ExportedBundle = { entries: Array<string>, 
/**
 * A sentence for each file or key that is not in it.
 */
left_out: Array<string>, };

/**
 * From the least to the most.
 */
export type FieldAccess = "none" | "read" | "write";

export type FieldChoice = { value: string, label: string, };

export type FieldDigest = { name: string, title: string, type: FieldKind, target: string | null, origin: FieldSource, 
/**
 * By the model or the view.
 */
required: boolean, computed: boolean, 
/**
 * The server-side `if`s under which this widget exists.
 */
conditions: Array<string>, client: Array<ClientExpression>, on_change: ChainDigest | null, source: ModulePlace, };

export type FieldKind = "string" | "boolean" | "integer" | "long" | "decimal" | "date" | "time" | "datetime" | "binary" | "enum" | "uuid" | "one-to-one" | "many-to-one" | "one-to-many" | "many-to-many";

export type FieldShape = { 
/**
 * A custom field is `attrs.color`.
 */
name: string, label: string, kind: FieldKind, target: string | null, mapped_by: string | null, required: boolean, 
/**
 * The server works it out, or the user may not write it.
 */
readonly: boolean, large: boolean, 
/**
 * Added by the platform.
 */
implicit: boolean, 
/**
 * The path that a list sorts by, where it can.
 */
sort_by: string | null, choices: Array<FieldChoice>, };

export type FieldSource = "model" | "custom" | "dotted" | "editor" | "dummy";

export type FieldVerdict = "same" | "differs" | "untouched" | "own_number" | "own_clock";

/**
 * An edit of a file that is not saved yet.
 */
export type FileDraft = { file: string, text: string, 
/**
 * The text that the edit started from, as `files/read` gave it.
 */
base: string, 
/**
 * Tells this edit from one of the same file in another window.
 */
id: string, };

export type FileImport = { 
/**
 * Absolute, or relative to the workspace. It is read as JSON if its name ends in `.json`, else as CSV or `.xlsx`.
 */
file: string, model: string, 
/**
 * For a CSV file whose numbers are all ambiguous.
 */
decimal?: DecimalMark, 
/**
 * For a CSV file whose dates are all ambiguous.
 */
dates?: DateOrder, 
/**
 * For a CSV file that is not UTF-8, such as `windows-1252`.
 */
encoding?: string, };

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

export type FiredEvent = { 
/**
 * `action:<id>`.
 */
event: string, 
/**
 * What the gesture carries.
 */
payload?: JsonValue, 
/**
 * The command's or the widget's own payload, which supplies the defaults.
 */
defaults?: JsonValue, };

/**
 * An edit of the diagnostic's own file that fixes it.
 */
export type Fix = { title: string, location: Location, replacement: string, };

export type FollowedCard = { 
/**
 * The `id` of the card.
 */
card: number, };

export type ForgetParams = { part: PulledPart, };

export type FormAct = { form: string, gesture: FormGesture, };

export type FormAddress = { form: string, };

/**
 * What a field can be given, with the words for it.
 */
export type FormChoice = { value: JsonValue, label: string, };

export type FormChoices = { form: string, node: string, field: string, text: string, };

export type FormDigest = { name: string, title: string | null, kind: FormKind, model: string, 
/**
 * The group of users that gets this form, where not everyone does.
 */
group: string | null, hooks: Array<ChainDigest>, 
/**
 * One for each widget, in the form's order.
 */
fields: Array<FieldDigest>, buttons: Array<ButtonDigest>, 
/**
 * With those of its lines, whose targets read `items.price`.
 */
limits: Array<LimitDigest>, lines: Array<LinesDigest>, source: ModulePlace, extensions: Array<ModulePlace>, problems: Array<Problem>, };

/**
 * What a user does. `node` is a line's path as the screen gave it, and empty for the record.
 */
export type FormGesture = { "do": "set", node: string, field: string, value: JsonValue, } | { "do": "click", node: string, button: string, } | { "do": "add", node: string, collection: string, } | { "do": "enter", node: string, } | { "do": "discard" } | { "do": "remove", node: string, } | { "do": "save" } | { "do": "reload" } | { "do": "answer", accept: boolean, } | { "do": "close_wizard" } | { "do": "retry", skips: Skips, };

export type FormKind = "form" | "row" | "editor" | "generated";

export type FormMessage = { kind: FormMessageKind, title: string | null, text: string, };

export type FormMessageKind = "info" | "notify" | "error";

export type FormMoment = { form: string, trace: Trace, row: number, };

export type FormOpening = { 
/**
 * An action-view.
 */
action: string, 
/**
 * Without one, a new record.
 */
id?: number, skips?: Skips, 
/**
 * Records each step, until `recorder/stop`.
 */
record?: boolean, };

export type FormPart = { 
/**
 * Its position in the view, which stays the same while those beside it come and go.
 */
slot: number, 
/**
 * Of twelve columns.
 */
span: number, } & ({ "part": "panel", title: string | null, parts: Array<FormPart>, } | { "part": "tabs", parts: Array<FormPart>, } | { "part": "bar", parts: Array<FormPart>, } | { "part": "field", field: LaidField, } | { "part": "lines", field: LaidField, columns: Array<LaidField>, rows: Array<LaidRow>, in_place: boolean, can_add: boolean, can_remove: boolean, } | { "part": "button", button: LaidButton, } | { "part": "text", text: string, });

export type FormQuestion = { kind: FormQuestionKind, 
/**
 * The action's name, or the button's for a prompt.
 */
source: string, 
/**
 * The text as its definition writes it, which `interactions` match. Absent when code raised the alert.
 */
message: string | null, 
/**
 * The text that the user reads, with its templates filled.
 */
displayed: string, title: string | null, confirm_title: string | null, cancel_title: string | null, };

export type FormQuestionKind = "alert" | "prompt";

export type FormRun = { form: string, 
/**
 * The form gives its `open_form`.
 */
run: RunInvocation, 
/**
 * In a trial, the answer to each question in turn.
 */
answers?: Array<CardAnswer>, };

export type FormRunStarted = { result: RunResult, 
/**
 * With the form's edits, to retry it or to save it as a test.
 */
invocation: RunInvocation, 
/**
 * The result's own, where the activity log looks for them.
 */
status: RunStatus, effect: RunEffect, };

export type FormSheet = { kind: SheetKind, 
/**
 * The path that gestures on it take. A wizard's own record is the empty path too.
 */
node: string, title: string, 
/**
 * The view's.
 */
name: string, parts: Array<FormPart>, };

export type FormStatus = "done" | "error" | "cancelled" | "closed" | "refused" | "suspended" | "needs_stand_in";

export type FormStop = { status: FormStatus, message: string, needs: RunNeed | null, 
/**
 * Where Java threw or stopped, innermost first.
 */
stack: Array<StackFrame>, 
/**
 * It was recording, so the form is back as it was before the gesture.
 */
taken_back: boolean, };

export type FormSummary = { name: string, title: string | null, group: string | null, };

export type FoundRecords = { 
/**
 * How many match, whatever the limit.
 */
total: number, records: Array<{ [key in string]: JsonValue }>, };

/**
 * One of the form's questions, and what it was answered.
 */
export type GivenAnswer = { source: string, 
/**
 * As the user would read it.
 */
message: string, accepted: boolean, 
/**
 * The `interactions` key that answered it.
 */
by: string | null, 
/**
 * The card on which the user answered it. With neither, there was no one to ask.
 */
card: number | null, };

export type GivenApproval = { policy: string, by: string, };

export type GuardLimit = { 
/**
 * `readonlyIf="confirmed"`, with the panel that has it.
 */
source: string, 
/**
 * The server expression that holds when a user gets past it, where there is one.
 */
translation: string | null, location: Location, };

/**
 * The answer for one field or button that a step is on, and that the form can hide or lock.
 */
export type GuardProof = { 
/**
 * From 1. It is 0 for the domain, whose target is the action-view.
 */
step: number, 
/**
 * As the step names it: `confirmBtn`, `items[-1].price`.
 */
target: string, verdict: GuardVerdict, message: string, limits: Array<GuardLimit>, 
/**
 * For `not_covered`, values with which the guard passes. `{}` is any record, collection or date.
 */
example: { [key in string]: JsonValue }, 
/**
 * What the guard is not known to say, and could.
 */
clause: string | null, fix: Fix | null, location: Location, };

export type GuardVerdict = "covered" | "cannot_tell" | "not_covered";

export type HeldRight = { right: Right, refusal: string | null, 
/**
 * The user holds it, and the agent does not.
 */
withheld_by_agent: boolean, rows: Array<string>, };

export type HistoryScope = { 
/**
 * Only the steps that changed this record and its lines, and nothing else.
 */
document?: UndoDocument, 
/**
 * One step of the history, by its id.
 */
step?: number, };

export type ImportConfigurations = { init: Array<string>, 
/**
 * Those of `init` too.
 */
demo: Array<string>, };

export type ImportNote = { message: string, 
/**
 * How many rows it concerns; zero for the file as a whole.
 */
rows: number, };

export type ImportReport = { 
/**
 * Rows that made a record.
 */
created: number, 
/**
 * Rows that found their record, whether or not they changed it.
 */
updated: number, skipped: number, files: Array<ImportedFile>, };

export type ImportedFile = { file: string, model: string, created: number, updated: number, skipped: Array<SkippedRow>, 
/**
 * What was left out of rows that were imported.
 */
notes: Array<ImportNote>, };

export type Inbox = { 
/**
 * The oldest first.
 */
cards: Array<WaitingCard>, 
/**
 * How many cards were left out for being other users'.
 */
others: number, 
/**
 * Why some procedures could not be loaded, so that their runs cannot carry on.
 */
unloaded: Array<Problem>, };

export type InboxParams = { 
/**
 * Leaves out other users' cards, which only an administrator is shown.
 */
own?: boolean, };

export type InspectProcessParams = { 
/**
 * A model's full name, or its simple name where that is unique.
 */
model?: string | null, 
/**
 * Only this form of the model.
 */
form?: string | null, 
/**
 * Only this button, field or hook of the form, with its chain. One of a line is `items.price`.
 */
button?: string | null, 
/**
 * A skill, whose procedures are checked.
 */
skill?: string | null, };

export type InspectableModel = { 
/**
 * How many procedures open one of its forms.
 */
procedures: number, name: string, model: string, 
/**
 * The first that declares it.
 */
module: string, forms: number, };

export type InspectedActionViewParams = { action: string, };

export type InspectedForm = { form: FormDigest, 
/**
 * What the workspace has for Java steps and actions.
 */
stand_ins: Array<KnownStandIn>, };

export type InspectedFormParams = { model: string, form: string, 
/**
 * As the model's list of forms gives it.
 */
group?: string | null, 
/**
 * Also what its Java can ask or refuse, which takes longer.
 */
java?: boolean | null, };

export type InspectedModelParams = { model: string, };

export type InspectedProcedure = { skill: string, 
/**
 * Those on what its steps touch, and on the panels around that.
 */
limits: Array<LimitDigest>, name: string, title: string, description: string | null, action: string, 
/**
 * The full name of the form's model.
 */
model: string | null, form: string | null, new: boolean, when: string | null, inputs: Array<ProcedureInput>, 
/**
 * Each step in a few words.
 */
steps: Array<string>, location: Location, 
/**
 * What makes a run refuse it.
 */
problems: Array<Problem>, warnings: Array<Problem>, 
/**
 * The questions that its `interactions` leave to the user.
 */
unanswered: Array<ReachedQuestion>, answered: Array<ReachedQuestion>, 
/**
 * The keys of the stand-ins that it may call for and that are missing or unfinished.
 */
stand_ins_needed: Array<string>, guard_proofs: Array<GuardProof>, };

export type InspectedProcess = { text: string, };

export type Interference = { model: string, id: number, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeptProviderKey = { 
/**
 * Why the keychain was left as it was.
 */
keychain_problem: string | null, };

export type KeptSecret = { server: ServerView, 
/**
 * Why it is only in memory, though the keychain was asked for.
 */
keychain_problem: string | null, };

export type KnownStandIn = { state: StandInState, section: StandInSection, key: string, };

export type LaidButton = { name: string, title: string, 
/**
 * Why the user cannot click it.
 */
locked: string | null, };

export type LaidField = { 
/**
 * What a gesture names: `quantity`, `attrs.color`, `site.street`.
 */
key: string, label: string, kind: FieldKind, target: string | null, 
/**
 * A selection's or an enum's.
 */
options: Array<FormChoice>, large: boolean, required: boolean, 
/**
 * Why the user cannot change it.
 */
locked: string | null, error: string | null, 
/**
 * A reference is `{id, label}`, and a many-to-many a list of those. Lines are in `rows` instead.
 */
value: JsonValue, };

export type LaidRow = { node: string, is_open: boolean, 
/**
 * One for each column, as in `LaidField::value`.
 */
values: Array<JsonValue>, 
/**
 * While it is edited in place, one for each column. Null where the row does not show it.
 */
fields: Array<LaidField | null>, buttons: Array<LaidButton>, };

export type LanguageModel = { code: string, name: string, provider: string, address: string, is_local: boolean, file: string, 
/**
 * In the environment or in memory. The keychain is opened only for a request.
 */
has_key: boolean, key_variable: string, 
/**
 * Must hold the address beside `key_variable`.
 */
address_variable: string, vendor_variable: string | null, };

export type LanguageModels = { models: Array<LanguageModel>, 
/**
 * The agent's model, else the default one, else the first.
 */
suggested: string | null, 
/**
 * Of the providers' files.
 */
problems: Array<Problem>, };

export type LimitDigest = { kind: LimitKind, target: string, attribute: string, expression: string, 
/**
 * The action-attrs that sets it, and under which `if`.
 */
action: string | null, condition: string | null, 
/**
 * For a container, the fields and buttons that inherit the Limit.
 */
covers: Array<string>, source: ModulePlace, };

export type LimitKind = "client_expression" | "static_attribute" | "attrs" | "select" | "widget";

export type LimitedField = { field: string, access: FieldAccess, };

/**
 * A one-to-many, and the form in which its lines are edited.
 */
export type LinesDigest = { field: string, form: FormDigest, };

export type ListedProcedure = { skill: string, 
/**
 * For each input that names a line of the record, as in `items[@line]`, its collection.
 */
line_inputs: { [key in string]: string }, name: string, title: string, description: string | null, action: string, 
/**
 * The full name of the form's model.
 */
model: string | null, form: string | null, new: boolean, when: string | null, inputs: Array<ProcedureInput>, 
/**
 * Each step in a few words.
 */
steps: Array<string>, location: Location, 
/**
 * What makes a run refuse it.
 */
problems: Array<Problem>, warnings: Array<Problem>, 
/**
 * The questions that its `interactions` leave to the user.
 */
unanswered: Array<ReachedQuestion>, answered: Array<ReachedQuestion>, 
/**
 * The keys of the stand-ins that it may call for and that are missing or unfinished.
 */
stand_ins_needed: Array<string>, guard_proofs: Array<GuardProof>, };

export type ListedSkill = { name: string, title: string, description: string, 
/**
 * Named from the workspace, as the files are.
 */
folder: string, files: Array<string>, enabled: boolean, procedures: Array<string>, errors: number, warnings: number, };

export type ListedStandIn = { state: StandInState, 
/**
 * Its entry in `stand-ins.yaml`.
 */
location: Location | null, 
/**
 * The first place that calls for it.
 */
called_at: Location | null, 
/**
 * Those that can reach it.
 */
procedures: Array<string>, 
/**
 * Whether they reach it only as a form loads, where Java mostly prepares what a browser shows.
 */
on_load: boolean, 
/**
 * The application's own Java would run without this entry, which wins over it.
 */
is_unnecessary: boolean, section: StandInSection, key: string, };

export type LiveScreen = { 
/**
 * Names the form in later calls.
 */
form: string, 
/**
 * The run whose card waits. Until it ends, the form takes no gesture.
 */
locked_by: number | null, 
/**
 * The stored record has changed, or gone, since the form read it.
 */
is_stale: boolean, 
/**
 * The record's form, then each popup over it.
 */
sheets: Array<FormSheet>, model: string, 
/**
 * Null for a new record that was never saved.
 */
id: number | null, 
/**
 * Whether the record holds unsaved edits.
 */
dirty: boolean, 
/**
 * Nothing else can be done until it is answered.
 */
question: FormQuestion | null, 
/**
 * These five describe the last gesture.
 */
messages: Array<FormMessage>, views: Array<OpenedView>, 
/**
 * What a server would have printed, sent or written to a file.
 */
outside: Array<string>, stop: FormStop | null, saved: boolean, 
/**
 * What a server would have run since the form was opened, and did not run here.
 */
omissions: Array<string>, stand_ins: Array<string>, recording: RecordingProgress | null, };

/**
 * A span as JSON. Lines and columns count from 1, in characters; the end is the first character after it.
 */
export type Location = { file: string, line: number, column: number, end_line: number, end_column: number, };

export type LoggedCall = { id: number, at: string, channel: Channel, user: string | null, agent: string | null, label: string, 
/**
 * Null for a batch.
 */
action_id: string | null, kind: ActionKind, status: RanStatus, 
/**
 * The `status` of its result, where it ran a procedure, submitted, proposed a change or answered a card.
 */
outcome: string | null, error: ActionError | null, duration_ms: number, 
/**
 * How many steps of a batch ran, whether it was the call or inside it.
 */
batch_steps: number, };

export type McpClientSettings = { 
/**
 * The `greenroom` beside this program, or else the bare name, for the client to find on its path.
 */
command: string, args: Array<string>, 
/**
 * The names of the tools that the client will be offered.
 */
tools: Array<string>, };

export type MergeParams = { 
/**
 * The text that both versions started from.
 */
base: string, mine: string, theirs: string, };

/**
 * Each has both sides' edits. They differ only where those overlap, so they are equal if none does.
 */
export type MergedTexts = { favouring_mine: string, favouring_theirs: string, };

export type ModelAccess = { model: string, rights: [HeldRight, HeldRight, HeldRight, HeldRight], fields: Array<LimitedField>, };

/**
 * A language model, with the address that the user was shown for it.
 */
export type ModelChoice = { 
/**
 * As `provider/model`.
 */
code: string, address: string, };

export type ModelDigest = { forms: Array<FormDigest>, name: string, model: string, extends: string | null, 
/**
 * One for each declaration, in module order.
 */
sources: Array<ModulePlace>, ways_in: Array<WayIn>, states: Array<StateField>, fields: Array<ModelField>, watchers: Array<Watcher>, 
/**
 * The forms that show it, the one that most menus open first.
 */
form_list: Array<FormSummary>, };

export type ModelDigestParams = { model: string, 
/**
 * Only this form, with what its Java can ask or refuse.
 */
form?: string | null, };

export type ModelField = { name: string, title: string, type: FieldKind, target: string | null, 
/**
 * `required`, `computed`, `default 1`…
 */
traits: Array<string>, source: ModulePlace, };

export type ModelOverview = { name: string, model: string, extends: string | null, 
/**
 * One for each declaration, in module order.
 */
sources: Array<ModulePlace>, ways_in: Array<WayIn>, states: Array<StateField>, fields: Array<ModelField>, watchers: Array<Watcher>, 
/**
 * The forms that show it, the one that most menus open first.
 */
form_list: Array<FormSummary>, };

export type ModelShape = { name: string, full_name: string, 
/**
 * Those that the user may read.
 */
fields: Array<FieldShape>, 
/**
 * The fields that a list shows.
 */
columns: Array<string>, name_field: string | null, defaults: { [key in string]: JsonValue }, can_create: boolean, can_update: boolean, can_delete: boolean, };

export type ModelText = { text: string, };

export type ModelToDescribe = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, };

export type ModelsToList = { 
/**
 * Only those whose name holds this text.
 */
search?: string, };

/**
 * A place in the application's files, with its module.
 */
export type ModulePlace = { module: string, file: string, line: number, column: number, end_line: number, end_column: number, };

export type NewRecord = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, 
/**
 * By field. A reference is an id or `{id}`, a decimal is best a string, and lines are a list of records.
 */
values: { [key in string]: JsonValue }, };

export type NewServer = { name: string, url: string, 
/**
 * The login that goes with a password. Without one, the secret is an API key.
 */
user?: string | null, tenant?: string | null, timeout_seconds?: number | null, };

/**
 * The parameters of an action that takes none.
 */
export type NoParams = Record<string, never>;

export type OfferedAction = { id: string, title: string, description: string, kind: ActionKind, 
/**
 * A JSON Schema.
 */
parameters: JsonValue, };

export type OfferedActions = { actions: Array<OfferedAction>, };

export type OpenFormUse = "used" | "stale";

export type OpenQuestion = { skill: string, procedure: string, title: string, kind: FormQuestionKind, 
/**
 * The action's name, or the button's for a prompt.
 */
source: string, 
/**
 * As its definition writes it. Absent when code raises it.
 */
message: string | null, 
/**
 * The words of each question in the source's Java. One key answers them all.
 */
in_java: Array<string>, location: Location | null, 
/**
 * Each `if` on the way to it.
 */
conditions: Array<string>, 
/**
 * The words that a user last read. They may hold a record's values, so only an administrator gets them.
 */
last_shown: string | null, tally: QuestionTally, };

export type OpenQuestions = { 
/**
 * Those that runs met most come first.
 */
questions: Array<OpenQuestion>, 
/**
 * The `interactions` keys that overlap, or no longer match a question.
 */
keys: Array<Problem>, 
/**
 * Why some procedures could not be loaded, so that their questions are not known.
 */
unloaded: Array<Problem>, };

export type OpenRoomParams = { playbook?: string | null, people: RoomPeople, };

export type OpenedTask = { title: string, 
/**
 * Each has a card, and the first answer counts.
 */
users: Array<string>, };

/**
 * A view that a browser would have opened. A run does not follow it.
 */
export type OpenedView = { 
/**
 * The action that opened it.
 */
action: string, title: string | null, model: string | null, 
/**
 * The first view's name and type.
 */
name: string | null, view_type: string | null, 
/**
 * A popup is a wizard: the work that it stands for has not been done.
 */
popup: boolean, domain: string | null, context: { [key in string]: JsonValue }, };

export type OutlineKind = "group" | "record" | "attrs" | "validate" | "condition" | "java" | "script" | "view" | "external" | "keyword" | "missing" | "cycle" | "cut" | "set" | "attribute" | "check" | "alert" | "error" | "info" | "notify";

export type OutlineNode = { kind: OutlineKind, 
/**
 * An action's name, the fields that a line sets, or a message as written.
 */
name: string, 
/**
 * The expression of a line, the method of a Java step, the model of a view.
 */
detail: string | null, condition: string | null, 
/**
 * For what cannot run here, the key of the stand-in that would replace it.
 */
stand_in: string | null, children: Array<OutlineNode>, source: ModulePlace, };

export type OutlineParams = { file: string, text: string, };

export type OutlinedProcedure = { name: string, title: string | null, action: string | null, at: Location, };

export type ParameterProblem = { 
/**
 * A JSON pointer into the parameters; empty for the whole.
 */
path: string, message: string, };

export type PastRun = { summary: RunSummary, invocation: RunInvocation, run: number, 
/**
 * As `skill/name`, or as it was asked for when no skill has it.
 */
procedure: string, 
/**
 * The full name of the record's model.
 */
model: string | null, status: RunStatus, 
/**
 * Why it stopped, or what its card asks.
 */
message: string | null, 
/**
 * Whether it got as far as its approval.
 */
asked: boolean, open_form: OpenFormUse | null, answers: Array<GivenAnswer>, 
/**
 * The card that waits.
 */
card: Card | null, 
/**
 * Every card so far, the waiting one last.
 */
cards: Array<Card>, 
/**
 * Those that its saves started, as they were then.
 */
workflows: Array<WorkflowRun>, effect: RunEffect, 
/**
 * Why it is incomplete, or why nothing changed.
 */
reasons: Array<string>, 
/**
 * Absent for a new record that was never saved.
 */
id: number | null, saved: boolean, 
/**
 * The fields that differ from the load: as stored once the record is saved, else as the form holds them.
 */
changes: { [key in string]: JsonValue }, 
/**
 * What `changes` and `unsaved` held at the load.
 */
previous: { [key in string]: JsonValue }, 
/**
 * What the form changed after its last save.
 */
unsaved: { [key in string]: JsonValue }, 
/**
 * Fields that no step set and that the form or the save emptied, with the values they had.
 */
cleared: { [key in string]: JsonValue }, field_errors: { [key in string]: string }, messages: Array<FormMessage>, writes: Array<RecordWrite>, views: Array<OpenedView>, stand_ins: Array<string>, skipped: Array<string>, 
/**
 * What a server would have printed, sent or written to a file.
 */
outside: Array<string>, 
/**
 * The exceptions that the application caught, and showed or logged.
 */
caught: Array<CaughtException>, 
/**
 * Where Java threw or stopped, innermost first, if that is what ended the run.
 */
stack: Array<StackFrame>, 
/**
 * What the steps did that the form would not have let a user do at that moment.
 */
warnings: Array<string>, needs: RunNeed | null, trace: Trace, };

export type PlaybookField = { name: string, label: string, type: PlaybookFieldType, required: boolean, 
/**
 * Where not empty, the only answers.
 */
options: Array<string>, };

export type PlaybookFieldType = "string" | "boolean" | "quantity" | "integer" | "decimal" | "phone" | "email" | "date" | "id";

export type PlaybookOutline = { name: string, description: string | null, location: Location, 
/**
 * Why it does not open.
 */
problem: string | null, tasks: Array<TaskOutline>, 
/**
 * In the order of execution.
 */
calls: Array<CallOutline>, };

export type PointKind = "alert" | "error" | "field_error" | "info" | "notify" | "java" | "script" | "view" | "keyword" | "external" | "missing";

export type PreparedAction = { action: OfferedAction, params: { [key in string]: JsonValue }, 
/**
 * Overrides for the window's context.
 */
context: ViewContext, 
/**
 * Whether to open the dialog first.
 */
prompt: boolean, };

export type PreviewSubmitParams = { room: number, 
/**
 * The answers to the submit's form, by field.
 */
form: { [key in string]: JsonValue }, };

/**
 * A diagnostic as JSON.
 */
export type Problem = { severity: Severity, code: string, message: string, label: string | null, help: string | null, fixes: Array<Fix>, file: string, line: number, column: number, end_line: number, end_column: number, };

/**
 * All that a model gives: it can neither approve nor skip a step.
 */
export type ProcedureCall = { 
/**
 * Its name, as the skill lists it.
 */
procedure: string, 
/**
 * The record's id. A procedure that creates a record takes none.
 */
id?: number, 
/**
 * The inputs that the procedure declares, by name.
 */
inputs?: { [key in string]: JsonValue }, };

export type ProcedureCoverage = { skill: string, name: string, title: string, location: Location, 
/**
 * How many scenarios take it past its approval.
 */
tests: number, points: Array<CoveragePoint>, };

export type ProcedureInput = { name: string, type: ProcedureInputType, 
/**
 * The model of a reference.
 */
model: string | null, required: boolean, };

export type ProcedureInputType = "string" | "integer" | "decimal" | "boolean" | "date" | "datetime" | "reference";

export type ProcedureReview = { 
/**
 * As `skill/name`.
 */
procedure: string, title: string, location: Location, state: ReviewState, 
/**
 * Whether its own steps have changed too, which may account for some of the changes.
 */
edited: boolean, 
/**
 * Whether it matches its form, and so still runs.
 */
runs: boolean, 
/**
 * How many things it depends on.
 */
dependencies: number, changes: Array<ReviewChange>, };

export type ProcedureRights = { name: string, title: string, 
/**
 * Absent when its action-view gives no form.
 */
model: string | null, right: Right, refusal: string | null, 
/**
 * The row conditions, of which a record must meet one.
 */
rows: Array<string>, };

export type ProceduresDraft = { file: string, text: string, };

export type ProductionEnding = "unanswered" | "answered_no" | "not_approved" | "declined" | "refused" | "failed";

export type ProductionGroup = { 
/**
 * Null where no enabled skill has the procedure, or several do.
 */
skill: string | null, procedure: string, 
/**
 * The question or the error. Null for an approval.
 */
words: string | null, 
/**
 * The action or the button that asks.
 */
source: string | null, count: number, endings: Array<[ProductionEnding, number]>, users: Array<string>, latest: ProductionRun, 
/**
 * Present where a standing answer can name the question.
 */
question: ProductionQuestion | null, };

export type ProductionParams = { server: string, 
/**
 * How far back to read.
 */
days: number, };

export type ProductionQuestion = { 
/**
 * As its definition writes it. Null where code raises it.
 */
message: string | null, 
/**
 * What the procedure answers now.
 */
answer: CardAnswer | null, };

export type ProductionReport = { groups: Array<ProductionGroup>, server: string, at: string, days: number, messages: number, 
/**
 * Of procedures, however they ended.
 */
runs: number, };

export type ProductionRun = { 
/**
 * As the agent named it.
 */
procedure: string, id: number | null, inputs: { [key in string]: JsonValue }, user: string | null, agent: string | null, at: string | null, ending: ProductionEnding, 
/**
 * The action or the button that asked.
 */
source: string | null, 
/**
 * The question as its definition writes it.
 */
written: string | null, 
/**
 * The question or the error, as the user read it.
 */
shown: string | null, };

export type ProposalOutcome = { status: RunStatus, 
/**
 * Once it is made.
 */
effect?: RunEffect, 
/**
 * It starts with the effect, and gives the reasons.
 */
message: string, result?: JsonValue, 
/**
 * A batch's, in order.
 */
results?: Array<JsonValue>, card?: Card, 
/**
 * Those that its saves started.
 */
workflows: Array<WorkflowRun>, };

export type ProposedBatch = { summary: string, steps: Array<JsonValue>, };

export type ProveParams = { 
/**
 * A `procedures.yaml` as it currently is in the editor. Without it, every skill's.
 */
draft?: ProceduresDraft | null, };

export type ProvedGuard = { file: string, procedure: string, 
/**
 * The worst of the proofs. None where the steps meet no Limit, or do not match the form.
 */
verdict: GuardVerdict | null, proofs: Array<GuardProof>, };

export type ProviderKeyParams = { model: ModelChoice, 
/**
 * Null forgets the key.
 */
key: string | null, 
/**
 * Otherwise it is forgotten when this process ends.
 */
keychain: boolean, };

export type PullStatus = { pulled: Array<PulledTally>, };

export type PulledCount = { model: string, records: number, 
/**
 * How many take the place of a record here that has their id and other values.
 */
replaced: number, };

export type PulledCustomisations = { differences: Array<ServerDifference>, notes: Array<string>, };

export type PulledData = { servers: Array<string>, 
/**
 * How many pulled records the test includes.
 */
records: number, 
/**
 * How many different values are masked.
 */
masked: number, };

export type PulledPart = "records" | "rights" | "customisations";

export type PulledRecords = { model: string, 
/**
 * Those that were asked for, or that the search found.
 */
ids: Array<number>, 
/**
 * That model first.
 */
counts: Array<PulledCount>, total: number, notes: Array<string>, 
/**
 * Of a preview: pass it to the pull.
 */
preview: string | null, };

export type PulledRights = { users: number, groups: number, roles: number, permissions: number, field_rules: number, notes: Array<string>, };

export type PulledTally = { server: string, part: PulledPart, records: number, };

export type QuestionTally = { met: number, accepted: number, refused: number, waiting: number, expired: number, 
/**
 * Runs that stopped for lack of anyone to ask.
 */
unattended: number, };

export type RanStatus = "done" | "refused" | "failed" | "rolled_back";

export type ReachedQuestion = { kind: FormQuestionKind, 
/**
 * The action's name, or the button's for a prompt.
 */
source: string, 
/**
 * As its definition writes it.
 */
message: string, 
/**
 * Then no key can name its message.
 */
is_from_java: boolean, 
/**
 * Each `if` on the way to it.
 */
conditions: Array<string>, location: Location, 
/**
 * What the procedure answers, and under which key.
 */
answer: CardAnswer | null, key: string | null, };

/**
 * What a submitter confirms, an approver approves, and a receipt keeps.
 */
export type Recap = { token: string, lines: Array<RecapLine>, total: string, 
/**
 * Each answer of the form, after its label.
 */
answers: Array<[string, JsonValue]>, };

export type RecapLine = { task: string, ref: string, name: string, quantity: number, fields: { [key in string]: JsonValue }, amount: string, };

export type Receipt = { by: string, 
/**
 * The guard's rule, from 1. None where it has no rules, or where a layer's rule named the submitter.
 */
rule: number | null, at: string, recap: Recap, approvals: Array<GivenApproval>, warnings: Array<string>, };

export type RecordAddress = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, id: number, };

export type RecordPull = { server: string, model: string, ids?: Array<number> | null, 
/**
 * A JPQL filter on `self`. A blank one finds every record.
 */
domain?: string | null, 
/**
 * What a preview of the same pull gave. Its records are then stored, and the server is not asked again.
 */
preview?: string | null, };

export type RecordSearch = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, 
/**
 * A JPQL condition, such as `self.customer.name = :name AND self.total > 100`.
 */
filter?: string, 
/**
 * The values of the filter's `:names`.
 */
parameters?: { [key in string]: JsonValue }, 
/**
 * Text to look for, in any letter case, in the name, the code and other main fields; or an id.
 */
text?: string, 
/**
 * Fields to sort by. `-total` descends.
 */
order?: Array<string>, 
/**
 * How many records to return: 40 unless given.
 */
limit?: number, 
/**
 * How many records to pass over.
 */
offset?: number, };

export type RecordUpdate = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, id: number, 
/**
 * The fields to change. A list replaces the collection: give the `id` of each line to keep. With `version`, the
 * update fails if the record has changed since that version was read.
 */
values: { [key in string]: JsonValue }, };

export type RecordWrite = { 
/**
 * The full name of the record's own class.
 */
model: string, id: number, kind: WriteKind, };

export type RecordedAnswer = { 
/**
 * As `interactions` writes it.
 */
key: string, message: string, answer: CardAnswer, };

export type RecordedTrial = { invocation: RunInvocation, answers: Array<CardAnswer>, as_of: number, };

/**
 * A typed value or a chosen line, which could be an input.
 */
export type RecordedValue = { key: string, label: string, value: JsonValue, type: ProcedureInputType, model: string | null, 
/**
 * A name that no other value of the recording is offered.
 */
suggested_name: string, };

/**
 * What the user decides once the recording has stopped.
 */
export type RecordingChoices = { name: string, title: string, 
/**
 * A value's `key`, to the name of the input that takes its place.
 */
inputs: { [key in string]: string }, 
/**
 * The `key` of each answer to write down.
 */
interactions: Array<string>, };

export type RecordingDraft = { 
/**
 * The entry of `procedures.yaml`.
 */
text: string, values: Array<RecordedValue>, answers: Array<RecordedAnswer>, 
/**
 * What the user did that no step can express.
 */
flags: Array<string>, problems: Array<Problem>, replay: Replay, };

export type RecordingDraftParams = { form: string, choices: RecordingChoices, };

export type RecordingProgress = { steps: Array<string>, 
/**
 * What the user did that no step can express.
 */
flags: Array<string>, is_over: boolean, };

export type RecordingSaveParams = { form: string, choices: RecordingChoices, 
/**
 * Made if there is none of that name.
 */
skill: string, };

export type RecordsToCreate = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, 
/**
 * By field. A relation is an id or `{id}`, a decimal is best a string, and lines are a list of records.
 */
data?: { [key in string]: JsonValue }, 
/**
 * In place of `data`, to create several.
 */
records?: Array<{ [key in string]: JsonValue }>, };

export type RecordsToDelete = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, id?: number, 
/**
 * In place of `id`, to delete several.
 */
ids?: Array<number>, };

export type RecordsToRead = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, id?: number, 
/**
 * In place of `id`, to read several.
 */
ids?: Array<number>, 
/**
 * The fields to return. A path such as customer.name is one too.
 */
fields?: Array<string>, };

export type RecordsToSearch = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, 
/**
 * Conditions that must all hold, such as [{"fieldName": "customer.name", "operator": "like", "value": "kettle"}].
 */
criteria?: JsonValue, 
/**
 * The fields to return. A path such as customer.name is one too.
 */
fields?: Array<string>, 
/**
 * How many records to return: 20 unless given.
 */
limit?: number, 
/**
 * How many records to pass over.
 */
offset?: number, 
/**
 * Fields to sort by, between commas. `-total` descends.
 */
orderBy?: string, };

export type RecordsToUpdate = { 
/**
 * Its full name, or its simple name where that is unique.
 */
model: string, id?: number, 
/**
 * As you last read it. The update fails if the record has changed since.
 */
version?: number, 
/**
 * The fields to change. A list replaces the collection: give the `id` of each line to keep.
 */
data?: { [key in string]: JsonValue }, 
/**
 * In place of `id`, `version` and `data`, to update several.
 */
records?: Array<VersionedEdit>, };

export type RenameSkillParams = { name: string, to: string, };

export type Repertoire = { procedures: Array<ListedProcedure>, 
/**
 * Each `procedures.yaml` that cannot be parsed, and so gives none.
 */
unreadable: Array<Location>, };

export type ReplacedCode = { location: Location, text: string, };

export type Replay = { 
/**
 * It took every step, and stored what the form had.
 */
is_same: boolean, result: RunResult, differences: Array<ReplayDifference>, };

/**
 * Names alone, since the values may be hidden from whoever recorded.
 */
export type ReplayDifference = { model: string, id: number, 
/**
 * Empty where only one side has the record.
 */
fields: Array<string>, };

export type RetryParams = { room: number, 
/**
 * As for the submit.
 */
by?: string | null, };

export type ReviewChange = { section: ReviewSection, kind: "added" | "removed" | "changed", 
/**
 * Such as "a new question from `check-credit`".
 */
summary: string, 
/**
 * An action or a method is kept only as a digest, so its change has neither.
 */
before: string | null, after: string | null, 
/**
 * Absent for what is gone.
 */
location: Location | null, };

/**
 * In the order in which changes are shown.
 */
export type ReviewSection = "form" | "questions" | "errors" | "code" | "methods" | "limits" | "chains" | "actions";

export type ReviewState = "unrecorded" | "unchanged" | "changed";

export type ReviewedAgent = { 
/**
 * Its roles, groups and users.
 */
open_to: Array<string>, location: Location, };

export type ReviewedPair = { 
/**
 * A login. By default, the first administrator.
 */
user?: string, 
/**
 * An agent's code. Without one, the user's own rights.
 */
agent?: string, };

export type ReviewedUser = { login: string, admin: boolean, roles: Array<string>, };

export type Right = "read" | "create" | "update" | "delete";

export type RightsReview = { user: ReviewedUser, agent: ReviewedAgent | null, 
/**
 * Why this user cannot use this agent at all.
 */
refusal: string | null, skills: Array<SkillRights>, tools: Array<ToolRights>, 
/**
 * The ids of the actions that the agent is offered.
 */
actions: Array<string>, 
/**
 * Those with a restriction or a right to write come first.
 */
models: Array<ModelAccess>, 
/**
 * What the model is given before it loads a skill.
 */
instructions: string, };

export type Risk = "low" | "medium" | "high";

export type RoomLine = { 
/**
 * An item of the catalogue.
 */
ref: string, quantity: number, fields: { [key in string]: JsonValue }, };

export type RoomList = { rooms: Array<RoomSummary>, };

/**
 * A room's badge.
 */
export type RoomOutcome = "submitted" | "unknown" | "failed" | "held" | "cancelled" | "partly_cancelled" | "declined" | "abandoned";

export type RoomParams = { room: number, };

export type RoomPeople = { 
/**
 * The login of the person whom the room serves.
 */
owner: string | null, 
/**
 * The login of the person who sent the agent.
 */
principal: string | null, 
/**
 * What conditions read as `agent.mode`.
 */
agent_mode: string | null, 
/**
 * The station's layers that apply on top of the playbook's rules.
 */
layers: Array<string>, };

export type RoomState = "open" | "waiting" | "closed";

export type RoomSummary = { id: number, playbook: string | null, parent: number | null, opened_at: string, state: RoomState, outcome: RoomOutcome | null, 
/**
 * The login of the person whom the room serves.
 */
owner: string | null, 
/**
 * The login of the person who sent the agent.
 */
principal: string | null, 
/**
 * What conditions read as `agent.mode`.
 */
agent_mode: string | null, 
/**
 * The station's layers that apply on top of the playbook's rules.
 */
layers: Array<string>, };

export type RoomTask = { done: boolean, 
/**
 * The tasks that keep it closed.
 */
waiting_for: Array<string>, lines: Array<RoomLine>, 
/**
 * The room of its sub-playbook, once started.
 */
room: number | null, 
/**
 * What became of that room.
 */
outcome: RoomOutcome | null, 
/**
 * Whether nothing that it sent is in effect.
 */
can_abandon: boolean, name: string, skill: string | null, playbook: string | null, 
/**
 * The kind of the items that it chooses, if it chooses any.
 */
kind: string | null, quantities: boolean, line_fields: Array<PlaybookField>, 
/**
 * The tasks that it waits for, whether by `after` or by `params`.
 */
after: Array<string>, 
/**
 * How many tasks come before it, however indirectly.
 */
rank: number, };

export type RoomView = { 
/**
 * Why it cannot go on with the files as they are now.
 */
problem: string | null, tasks: Array<RoomTask>, form: Array<PlaybookField>, 
/**
 * To the form, as they were last typed or submitted.
 */
answers: { [key in string]: JsonValue }, waiting: Array<WantedApproval>, 
/**
 * Whose submit waits.
 */
submitter: string | null, 
/**
 * Why the last submit no longer waits for its approval.
 */
setback: ApprovalSetback | null, 
/**
 * Once it is closed.
 */
submission: Submission | null, id: number, playbook: string | null, parent: number | null, opened_at: string, state: RoomState, outcome: RoomOutcome | null, 
/**
 * The login of the person whom the room serves.
 */
owner: string | null, 
/**
 * The login of the person who sent the agent.
 */
principal: string | null, 
/**
 * What conditions read as `agent.mode`.
 */
agent_mode: string | null, 
/**
 * The station's layers that apply on top of the playbook's rules.
 */
layers: Array<string>, };

/**
 * A run's overall effect, however it ended.
 */
export type RunEffect = "changed" | "nothing_changed" | "incomplete";

export type RunInvocation = { 
/**
 * Its name, or `skill/name` where two skills share it.
 */
procedure: string, 
/**
 * The record. A procedure that starts a new one takes none.
 */
id?: number | null, inputs?: { [key in string]: JsonValue }, 
/**
 * The form that the user has open on the record.
 */
open_form?: RunOpenForm | null, skips?: Skips, 
/**
 * The approval is given with the call. It never answers the form's questions.
 */
approve?: boolean, 
/**
 * There is no one to ask: a question that the procedure does not answer stops the run.
 */
unattended?: boolean, 
/**
 * An earlier run of the same request, whose saves are undone first.
 */
retry?: number, };

export type RunList = { 
/**
 * The latest first.
 */
runs: Array<RunSummary>, };

export type RunListParams = { limit?: number, };

/**
 * The stand-in that would let a stopped run go on.
 */
export type RunNeed = { stand_in: StandInKey, 
/**
 * What to add to `Skips::steps` to pass over the step that needs it; absent for a guard or a step's own value.
 */
skip: string | null, 
/**
 * Whether the form's onNew or onLoad needs it, so that `Skips::load_hooks` would get past it.
 */
in_load_hooks: boolean, location: Location | null, };

export type RunOpenForm = { 
/**
 * Its unsaved edits.
 */
values: { [key in string]: JsonValue }, 
/**
 * The version of the record that it shows. If the store has another, the form is stale and is set aside.
 */
version?: number | null, };

export type RunParams = { run: number, };

export type RunPull = { server: string, procedure: string, id?: number | null, inputs?: { [key in string]: JsonValue } | null, };

export type RunResult = { run: number, 
/**
 * As `skill/name`, or as it was asked for when no skill has it.
 */
procedure: string, 
/**
 * The full name of the record's model.
 */
model: string | null, status: RunStatus, 
/**
 * Why it stopped, or what its card asks.
 */
message: string | null, 
/**
 * Whether it got as far as its approval.
 */
asked: boolean, open_form: OpenFormUse | null, answers: Array<GivenAnswer>, 
/**
 * The card that waits.
 */
card: Card | null, 
/**
 * Every card so far, the waiting one last.
 */
cards: Array<Card>, 
/**
 * Those that its saves started, as they were then.
 */
workflows: Array<WorkflowRun>, effect: RunEffect, 
/**
 * Why it is incomplete, or why nothing changed.
 */
reasons: Array<string>, 
/**
 * Absent for a new record that was never saved.
 */
id: number | null, saved: boolean, 
/**
 * The fields that differ from the load: as stored once the record is saved, else as the form holds them.
 */
changes: { [key in string]: JsonValue }, 
/**
 * What `changes` and `unsaved` held at the load.
 */
previous: { [key in string]: JsonValue }, 
/**
 * What the form changed after its last save.
 */
unsaved: { [key in string]: JsonValue }, 
/**
 * Fields that no step set and that the form or the save emptied, with the values they had.
 */
cleared: { [key in string]: JsonValue }, field_errors: { [key in string]: string }, messages: Array<FormMessage>, writes: Array<RecordWrite>, views: Array<OpenedView>, stand_ins: Array<string>, skipped: Array<string>, 
/**
 * What a server would have printed, sent or written to a file.
 */
outside: Array<string>, 
/**
 * The exceptions that the application caught, and showed or logged.
 */
caught: Array<CaughtException>, 
/**
 * Where Java threw or stopped, innermost first, if that is what ended the run.
 */
stack: Array<StackFrame>, 
/**
 * What the steps did that the form would not have let a user do at that moment.
 */
warnings: Array<string>, needs: RunNeed | null, trace: Trace, };

export type RunStatus = "done" | "error" | "cancelled" | "closed" | "refused" | "suspended" | "declined" | "expired" | "needs_stand_in" | "running" | "interrupted";

export type RunSummary = { run: number, 
/**
 * Empty when no skill has the procedure that was asked for.
 */
skill: string, procedure: string, title: string, model: string | null, 
/**
 * The record's.
 */
id: number | null, user: string, agent: string | null, status: RunStatus, effect: RunEffect, message: string | null, started_at: string, };

export type RunTestsParams = { 
/**
 * Part of a file's path or of a test's name.
 */
filter?: string, 
/**
 * Only these tests.
 */
only?: Array<TestName>, 
/**
 * Leaves out the `actual` of the tests that pass.
 */
brief?: boolean, 
/**
 * Also tells which procedures, questions and errors these tests reach.
 */
coverage?: boolean, 
/**
 * Plays the conversations with this language model. Without one, they are skipped.
 */
model?: ModelChoice, };

export type SaveTestParams = { from: TestOrigin, 
/**
 * By default, one that says what was done and how it ended.
 */
name?: string, 
/**
 * Keep the names, emails, phones and bank details of pulled records as they are.
 */
unmasked?: boolean, };

export type SavedRecording = { 
/**
 * As `skill/name`.
 */
procedure: string, location: Location, 
/**
 * The `trial` that `tests/save` takes to keep the recording as a test.
 */
trial: RecordedTrial, };

export type SavedSkill = { 
/**
 * Those that were written, named from the workspace.
 */
files: Array<string>, };

export type SavedTest = { name: string, location: Location, passed: boolean, pulled: PulledData | null, };

export type SayParams = { text: string, model: ModelChoice, };

/**
 * Other keys, such as what the case expects, are the caller's own.
 */
export type ScriptCase = { expr: string, context: { [key in string]: JsonValue }, };

export type ScriptOutcome = { "value": JsonValue } | { "error": ScriptStop } | { "unsupported": ScriptStop };

export type ScriptStop = { code: string, message: string, };

export type SecretParams = { server: string, 
/**
 * Or the API key.
 */
password: string, 
/**
 * Otherwise it is forgotten when this process ends.
 */
keychain: boolean, };

export type SecretPlace = "keychain" | "environment" | "memory" | "missing";

export type SelectLinesParams = { room: number, task: string, lines: Array<RoomLine>, };

export type ServedPair = { user: string, agent?: string, };

export type ServerChange = "added" | "changed" | "missing";

export type ServerCheck = { 
/**
 * Null for an API key whose owner may not read their own record.
 */
login: string | null, application: string | null, platform: string | null, };

export type ServerDifference = { kind: ServerDifferenceKind, name: string, change: ServerChange, 
/**
 * The lines that only the checkout has.
 */
checkout: Array<string>, 
/**
 * The lines that only the server has. Where neither has any, their order differs.
 */
server: Array<string>, };

export type ServerDifferenceKind = "custom_field" | "selection" | "attribute_rule" | "view" | "action";

export type ServerList = { servers: Array<ServerView>, };

export type ServerParams = { server: string, };

export type ServerView = { name: string, url: string, user: string | null, tenant: string | null, disposable: boolean, secret: SecretPlace, 
/**
 * The environment's variables for the secret, and for the address that it belongs to.
 */
variables: [string, string], };

export type SetAside = { 
/**
 * Named from the workspace.
 */
copy: string, };

export type SetFaultParams = { tool: string, fault?: TenantFault | null, };

export type SettleCallParams = { room: number, 
/**
 * The call's `position` in the receipt.
 */
position: number, arrived: boolean, 
/**
 * As for the submit.
 */
by?: string | null, };

export type Severity = "error" | "warning";

export type ShapeRequest = { model: string, };

export type SheetKind = "record" | "line" | "wizard";

export type SkillActionRights = { id: string, title: string, kind: ActionKind, };

export type SkillFolder = { 
/**
 * Where the skill's files now are, named from the workspace.
 */
folder: string, };

export type SkillList = { skills: Array<ListedSkill>, };

export type SkillReport = { name: string, title: string, enabled: boolean, 
/**
 * The errors that belong to no one procedure, such as a file that cannot be parsed.
 */
problems: Array<Problem>, procedures: Array<InspectedProcedure>, };

export type SkillReportParams = { skill: string, };

export type SkillRights = { name: string, title: string, refusal: string | null, procedures: Array<ProcedureRights>, 
/**
 * It gives the agent the tools that choose a playbook's lines and submit them.
 */
selects_lines: boolean, 
/**
 * Those of its `ui.json` that the agent is offered.
 */
actions: Array<SkillActionRights>, 
/**
 * What the model is given when it loads the skill, if it can.
 */
text: string | null, };

export type SkillToLoad = { 
/**
 * The skill's name.
 */
skill: string, 
/**
 * One of its references, to read in place of its instructions.
 */
reference?: string, };

export type SkillToSave = { 
/**
 * The skill's name: lower-case letters, digits and hyphens.
 */
code: string, title?: string, 
/**
 * When to use the skill. A new skill needs one.
 */
description?: string, 
/**
 * In Markdown.
 */
instructions?: string, 
/**
 * Markdown texts by file name, such as `credit.md`.
 */
references?: { [key in string]: string }, 
/**
 * The whole text of procedures.yaml.
 */
procedures?: string, };

export type SkillTrigger = { skill: string, type: SkillTriggerType, title: string, event: string | null, payload: { [key in string]: JsonValue }, 
/**
 * What the event runs. Null for a table that only lists.
 */
action: OfferedAction | null, model: string | null, columns: Array<string>, };

export type SkillTriggerType = "command" | "button" | "form" | "table";

export type SkillTriggers = { commands: Array<SkillTrigger>, widgets: Array<SkillTrigger>, };

export type SkillUses = { 
/**
 * The agents that link it. A rename changes these.
 */
agents: Array<Location>, 
/**
 * The playbooks, workflows and tests that name it. A rename leaves these.
 */
by_name: Array<Location>, 
/**
 * The tests in other folders that run one of its procedures without naming it.
 */
by_procedure: Array<Location>, };

export type SkillUsesParams = { name: string, };

export type SkippedRow = { 
/**
 * The line where the row starts; in JSON, the record's place. Zero stands for the whole file.
 */
line: number, reason: string, };

export type SkippedStandIns = { skipped: Array<StandInKey>, };

/**
 * What the administrator chose to leave out of one run. All of it is listed in the result.
 */
export type Skips = { 
/**
 * Skip every Java step that has no stand-in.
 */
java: boolean, 
/**
 * Skip these steps, each named as a result's `needs` names it.
 */
steps: Array<string>, 
/**
 * Do not run the form's onNew and onLoad.
 */
load_hooks: boolean, };

export type StackFrame = { 
/**
 * With the full name of its class.
 */
method: string, location: Location | null, 
/**
 * The stand-in that would take this method's place.
 */
stand_in: StandInKey | null, };

export type StandInDetail = { state: StandInState, 
/**
 * Empty where it is missing or unfinished.
 */
script: string, location: Location | null, 
/**
 * What it stands in for, where the checkout has it: Java methods, a field's body or an action's script.
 */
sources: Array<ReplacedCode>, };

export type StandInDraft = { script: string, };

export type StandInEntry = { section: StandInSection, key: string, 
/**
 * Groovy, or `skip`.
 */
script: string, };

export type StandInKey = { section: StandInSection, key: string, };

export type StandInListing = { stand_ins: Array<ListedStandIn>, 
/**
 * Why some procedures could not be loaded, so that what they reach is not listed.
 */
unloaded: Array<Problem>, };

export type StandInProblems = { 
/**
 * Placed within the script.
 */
diagnostics: Array<Problem>, };

export type StandInScope = { 
/**
 * Only those of this skill's procedures.
 */
skill?: string, 
/**
 * Only those of this procedure: `name` or `skill/name`.
 */
procedure?: string, };

export type StandInSection = "java" | "actions" | "fields" | "config" | "after_save";

export type StandInState = "written" | "default" | "skip" | "source" | "unfinished" | "broken" | "missing";

export type StandInsToSkip = { 
/**
 * Only those of this skill's procedures.
 */
skill?: string, 
/**
 * Only those of this procedure: `name` or `skill/name`.
 */
procedure?: string, 
/**
 * True for only those that run as a form loads, false for only the steps' own.
 */
on_load?: boolean, };

export type StandingAnswer = { skill: string, procedure: string, source: string, 
/**
 * As its definition writes it. Without it, every question of the source is answered.
 */
message?: string | null, answer: CardAnswer, };

/**
 * An enum field, or a selection that is named or drawn like a status.
 */
export type StateField = { field: string, title: string, values: Array<StateValue>, source: ModulePlace, };

export type StateValue = { value: string, title: string, 
/**
 * How a guard tests for it: `status == OrderStatus.DRAFT`.
 */
test: string, };

export type StationOutline = { 
/**
 * Why the station does not open.
 */
problem: string | null, playbooks: Array<PlaybookOutline>, 
/**
 * How lines are chosen outside any playbook.
 */
outside: PlaybookOutline, catalogue: Array<CatalogueItem>, tools: Array<TenantTool>, layers: Array<string>, 
/**
 * The agent modes that some condition names.
 */
modes: Array<string>, };

export type StoreReset = { 
/**
 * How many starting records were loaded.
 */
records: number, };

export type StoredModel = { name: string, full_name: string, records: number, };

export type StoredModels = { 
/**
 * Those that the user may read, by name.
 */
models: Array<StoredModel>, is_administrator: boolean, };

export type Submission = { room: number, status: SubmitStatus, message: string, field_errors: { [key in string]: string }, 
/**
 * What is to be confirmed.
 */
recap: Recap | null, receipt: Receipt | null, calls: Array<CallView>, 
/**
 * How many requests the tenant carried out for this room.
 */
effects: number, 
/**
 * Whether a retry would send anything that the tenant could accept.
 */
can_retry: boolean, 
/**
 * The approvals that it waits for.
 */
waiting: Array<WantedApproval>, };

export type SubmitParams = { room: number, 
/**
 * The answers to the submit's form, by field.
 */
form: { [key in string]: JsonValue }, 
/**
 * The `token` of the recap, where the guard asks for it to be confirmed.
 */
confirmed?: string | null, 
/**
 * For a person who rehearses as someone else: a login, `agent` or `anonymous`. An agent leaves it out.
 */
by?: string | null, };

export type SubmitPreview = { recap: Recap, field_errors: { [key in string]: string }, 
/**
 * Why no one can submit.
 */
obstacle: string | null, warnings: Array<string>, approvals: Array<WantedApproval>, 
/**
 * In the order in which they would be sent.
 */
calls: Array<CallView>, submitters: SubmitterTable, };

export type SubmitStatus = "submitted" | "partial" | "cancelled" | "partly_cancelled" | "refused" | "suspended";

export type SubmitterRow = { 
/**
 * A login, `agent` or `anonymous`.
 */
by: string, name: string, 
/**
 * The agent's mode, where this row assumes one other than the room's.
 */
mode: string | null, 
/**
 * With the lines as they are.
 */
now: Admission, bands: Array<Admission>, };

/**
 * Who can submit as the total and the agent's mode change.
 */
export type SubmitterTable = { 
/**
 * Ranges of totals in which the answers are the same. There are none where a condition computes with the total.
 */
bands: Array<string>, rows: Array<SubmitterRow>, };

/**
 * The result of answering a task.
 */
export type TaskOutcome = { 
/**
 * Of the task's own workflow.
 */
status: WorkflowStatus, message: string, 
/**
 * That workflow, and then those that its saves started.
 */
workflows: Array<WorkflowRun>, };

export type TaskOutline = { name: string, skill: string | null, playbook: string | null, 
/**
 * The kind of the items that it chooses, if it chooses any.
 */
kind: string | null, quantities: boolean, line_fields: Array<PlaybookField>, 
/**
 * The tasks that it waits for, whether by `after` or by `params`.
 */
after: Array<string>, 
/**
 * How many tasks come before it, however indirectly.
 */
rank: number, };

/**
 * How a tool is made to behave in place of its usual reply.
 */
export type TenantFault = { "reply": JsonValue } | { "fail": string } | "timeout";

/**
 * What the real tenant would make of a request.
 */
export type TenantReading = { understood: JsonValue, 
/**
 * The paths of keys that it does not know.
 */
ignored: Array<string>, 
/**
 * The paths of keys that took their default.
 */
defaulted: Array<string>, };

/**
 * A request that the tenant carried out.
 */
export type TenantRequest = { key: string, tool: string, route: string, at: string, sent: JsonValue, reply: JsonValue, understood: JsonValue, 
/**
 * The paths of keys that it does not know.
 */
ignored: Array<string>, 
/**
 * The paths of keys that took their default.
 */
defaulted: Array<string>, };

export type TenantState = { 
/**
 * By tool.
 */
faults: { [key in string]: TenantFault }, 
/**
 * Newest first.
 */
requests: Array<TenantRequest>, };

export type TenantTool = { name: string, route: string, risk: Risk | null, 
/**
 * The tool that cancels it.
 */
reversal: string | null, };

export type TestDifference = { 
/**
 * From `expect`, as `changes.totalAmount` or `records.Order[0].status`.
 */
path: string, expected: JsonValue, actual: JsonValue, 
/**
 * What is wrong, where the two values do not show it.
 */
reason: string | null, location: Location, };

export type TestDraft = { name: string, file: string, 
/**
 * The scenario, as YAML.
 */
text: string, 
/**
 * How many records it adds on top of `data/`.
 */
records: number, 
/**
 * What it would copy from a server into a tracked file.
 */
pulled: PulledData | null, 
/**
 * Where it would fail on a fresh store.
 */
differences: Array<TestDifference>, };

export type TestName = { file: string, name: string, };

export type TestOrigin = { "run": number } | { "trial": { invocation: RunInvocation, answers: Array<CardAnswer>, 
/**
 * On the records as they were at that step of the undo history.
 */
as_of?: number, } } | { "verification": string } | { "room": number } | { "attempt": { room: number, by: string, form: { [key in string]: JsonValue }, } } | "chat";

export type TestReport = { name: string, file: string, location: Location, passed: boolean, status: TestStatus, 
/**
 * Of a conversation that was played.
 */
tries?: TestTries, 
/**
 * Null for a scenario that could not be played.
 */
actual: JsonValue, differences: Array<TestDifference>, 
/**
 * Why it could not be played.
 */
problems: Array<Problem>, duration_ms: number, };

export type TestRun = { tests: Array<TestReport>, coverage?: Array<ProcedureCoverage>, 
/**
 * Why some procedures could not be loaded, and count in no coverage.
 */
unloaded: Array<Problem>, duration_ms: number, };

export type TestStatus = "passed" | "failed" | "error" | "skipped";

export type TestTries = { model: string, repeat: number, threshold: number, passed: number, missed: number, };

export type TextInputsParams = { procedure: string, texts: { [key in string]: string }, };

export type ToolCall = { 
/**
 * Its function name, or the id of its action.
 */
tool: string, arguments: { [key in string]: JsonValue }, };

export type ToolRights = { name: string, title: string, 
/**
 * Why the agent is not offered it.
 */
refusal: string | null, changes: boolean, 
/**
 * Whether a call waits for the user's approval.
 */
asks: boolean, 
/**
 * The agent's file lists it, or the agent has it anyway.
 */
expected: boolean, };

export type Trace = { 
/**
 * The record before anything ran.
 */
record: { [key in string]: JsonValue }, 
/**
 * In the order in which they began. A row names its parent by its position here.
 */
rows: Array<TraceRow>, };

export type TraceAuthor = "step" | "xml" | "java" | "stand_in" | "open_form" | "store";

export type TraceChange = { 
/**
 * A field, as `items[#12].price`, or a line that came (`before` is null) or went (`after` is null).
 */
path: string, before: JsonValue, after: JsonValue, by: TraceAuthor, 
/**
 * The entry that gave the value, where that is more exact than the row's place.
 */
location?: Location, };

/**
 * An `if` or a guard, as it was evaluated.
 */
export type TraceCondition = { 
/**
 * What it decides: a field, a message, a widget. Empty for the row itself.
 */
subject: string, text: string, holds: boolean, };

export type TraceNote = { kind: TraceNoteKind, text: string, };

export type TraceNoteKind = "event" | "passed_over" | "skipped" | "limit" | "stop";

export type TraceRow = { parent?: number, kind: TraceRowKind, label: string, 
/**
 * A step's number, an action's element, a question's source.
 */
detail?: string, 
/**
 * Its place in the YAML, the XML or the Java.
 */
location?: Location, conditions: Array<TraceCondition>, changes: Array<TraceChange>, 
/**
 * The paths of the changes that the user may not read.
 */
$hidden?: Array<string>, notes: Array<TraceNote>, stand_ins: Array<TraceStandIn>, writes: Array<RecordWrite>, 
/**
 * Where its Java threw or stopped, innermost first.
 */
stack: Array<StackFrame>, };

export type TraceRowKind = "open" | "guard" | "step" | "edit" | "chain" | "action" | "java" | "question" | "save" | "reload";

export type TraceStandIn = { key: StandInKey, location: Location | null, };

export type TrialParams = { 
/**
 * Its approval is taken as given.
 */
run: RunInvocation, 
/**
 * For each question in turn. When they run out, the trial ends at the question.
 */
answers?: Array<CardAnswer>, };

/**
 * A root record with its lines.
 */
export type UndoDocument = { model: string, id: number, };

export type UndoHistory = { 
/**
 * The one last made, undone or redone comes first.
 */
steps: Array<DetailedStep>, };

export type UnsavedInput = { 
/**
 * What it was typed in.
 */
key: string, 
/**
 * Null forgets it.
 */
value: JsonValue, };

export type UpgradeReview = { file: string, procedures: Array<ProcedureReview>, 
/**
 * Why some procedures could not be loaded, and are not reviewed.
 */
unloaded: Array<Problem>, };

export type Verification = { 
/**
 * Why the verdict is unknown.
 */
problem: string | null, groups: Array<ComparedGroup>, 
/**
 * What the rehearsal left out, and what could not be compared.
 */
notes: Array<string>, rehearsal_ms: number, server_ms: number, id: string, at: string, server: string, 
/**
 * The login with which the server was reached. Both runs act as it.
 */
user: string, 
/**
 * As `skill/name`.
 */
procedure: string, title: string, model: string, record: number | null, verdict: VerificationVerdict, differences: number, };

export type VerificationList = { 
/**
 * The latest first.
 */
verifications: Array<VerificationSummary>, };

export type VerificationParams = { verification: string, };

export type VerificationSummary = { id: string, at: string, server: string, 
/**
 * The login with which the server was reached. Both runs act as it.
 */
user: string, 
/**
 * As `skill/name`.
 */
procedure: string, title: string, model: string, record: number | null, verdict: VerificationVerdict, differences: number, };

export type VerificationVerdict = "agrees" | "differs" | "unknown";

export type VerifyOutcome = { "kind": "asks", card: Card, } | { "kind": "verified", verification: Verification, };

export type VerifyParams = { server: string, procedure: string, 
/**
 * The record's id on the server.
 */
id?: number | null, inputs: { [key in string]: JsonValue }, 
/**
 * For each of the form's questions in turn.
 */
answers: Array<CardAnswer>, };

export type VersionedEdit = { id: number, version: number, data: { [key in string]: JsonValue }, };

/**
 * Where in the window an action was asked for.
 */
export type ViewContext = { viewId?: string, selection?: JsonValue, docId?: string, };

export type WaitingCard = { seconds_left: number, 
/**
 * Why its run would not carry on if it were accepted now.
 */
obstacle: string | null, id: number, kind: CardKind, message: string, state: CardState, topic: string, run: number | null, user: string, agent: string | null, created_at: string, expires_at: string, title: string | null, 
/**
 * Where absent, an approval offers Approve and Decline, and a question Yes and No.
 */
accept_label: string | null, refuse_label: string | null, 
/**
 * As `skill/name`.
 */
procedure: string | null, 
/**
 * The action or the button that asks.
 */
source: string | null, record: CardRecord | null, summary: string | null, steps: Array<CardStep>, notes: Array<string>, };

export type WantedApproval = { policy: string, message: string, 
/**
 * Any one of them may answer.
 */
approvers: Array<string>, 
/**
 * Each approver's card, once they are asked.
 */
cards: Array<number>, };

/**
 * What acts on a record when it is saved.
 */
export type Watcher = { kind: WatcherKind, name: string, 
/**
 * What it does on a server, and what Greenroom does with it.
 */
note: string, source: ModulePlace, };

export type WatcherKind = "listener" | "repository" | "tracking" | "stand_in" | "workflow";

/**
 * An action-view on the model, which a procedure names as its `action`.
 */
export type WayIn = { action: string, title: string | null, 
/**
 * None when it opens no form.
 */
form: string | null, 
/**
 * Each as its titles from the top.
 */
menus: Array<Array<string>>, domain: string | null, 
/**
 * `name = expression`
 */
context: Array<string>, source: ModulePlace, };

export type WorkflowEdge = { to: string, 
/**
 * When it is taken.
 */
label: string | null, };

export type WorkflowNode = { id: string, 
/**
 * Its element's name.
 */
kind: string, title: string | null, 
/**
 * Its main properties, in a few words.
 */
detail: string | null, is_simulated: boolean, edges: Array<WorkflowEdge>, location: Location, };

export type WorkflowOutline = { name: string, title: string | null, description: string | null, 
/**
 * What starts it, as a sentence.
 */
trigger: string, 
/**
 * Whether an `after_save` stand-in takes its place.
 */
is_replaced: boolean, nodes: Array<WorkflowNode>, problems: Array<Problem>, location: Location, };

export type WorkflowOutlineParams = { model: string, };

/**
 * What a workflow did from its start, or from a task's answer, until it ended or waited.
 */
export type WorkflowRun = { name: string, 
/**
 * The full name of the record's model.
 */
model: string, 
/**
 * Absent where the user may not read the record.
 */
id: number | null, record: string | null, status: WorkflowStatus, 
/**
 * Why it did not go to its end.
 */
message: string | null, 
/**
 * The node at which that happened.
 */
location: Location | null, 
/**
 * The ids of the nodes that it went through. Those of a called workflow are `workflow/node`.
 */
steps: Array<string>, tasks: Array<OpenedTask>, 
/**
 * The template of each email that a server would have sent.
 */
emails: Array<string>, log: Array<string>, writes: Array<RecordWrite>, 
/**
 * What a server could still do while it waits.
 */
notes: Array<string>, };

export type WorkflowStatus = "done" | "waiting" | "failed" | "stopped" | "skipped";

export type WorkspaceAgent = { code: string, name: string, };

export type WorkspaceCheck = { diagnostics: Array<Problem>, };

export type WorkspaceStatus = { root: string, name: string, errors: number, warnings: number, load_ms: number, watch_failure: string | null, users: Array<WorkspaceUser>, agents: Array<WorkspaceAgent>, };

export type WorkspaceUser = { login: string, name: string, admin: boolean, };

export type WriteKind = "CREATED" | "UPDATED" | "DELETED";

export type WrittenStandIn = { state: StandInState, location: Location | null, };

export type Actions = {
  "actions/commands": { params: NoParams, result: SkillTriggers },
  "actions/list": { params: NoParams, result: OfferedActions },
  "actions/prepare": { params: FiredEvent, result: PreparedAction },
  "actions/tools": { params: NoParams, result: AiTools },
  "activity/list": { params: ActivityListParams, result: ActivityList },
  "activity/read": { params: ActivityReadParams, result: ActivityDetail },
  "assistant/call": { params: ToolCall, result: JsonValue },
  "assistant/create_record": { params: RecordsToCreate, result: JsonValue },
  "assistant/delete_record": { params: RecordsToDelete, result: JsonValue },
  "assistant/describe_model": { params: ModelToDescribe, result: ModelText },
  "assistant/follow": { params: FollowedCard, result: JsonValue },
  "assistant/list_models": { params: ModelsToList, result: ModelText },
  "assistant/propose_batch": { params: ProposedBatch, result: JsonValue },
  "assistant/read_record": { params: RecordsToRead, result: JsonValue },
  "assistant/run_procedure": { params: ProcedureCall, result: JsonValue },
  "assistant/save_skill": { params: SkillToSave, result: SavedSkill },
  "assistant/search_records": { params: RecordsToSearch, result: JsonValue },
  "assistant/set_up": { params: ServedPair, result: McpClientSettings },
  "assistant/tools": { params: NoParams, result: AiTools },
  "assistant/update_record": { params: RecordsToUpdate, result: JsonValue },
  "bundle/diff": { params: BundleParams, result: BundleDiff },
  "bundle/export": { params: BundleParams, result: ExportedBundle },
  "bundle/import": { params: BundleParams, result: BundlePlan },
  "bundle/preview": { params: BundleParams, result: BundlePlan },
  "chat/clear": { params: NoParams, result: ChatView },
  "chat/models": { params: NoParams, result: LanguageModels },
  "chat/read": { params: NoParams, result: ChatView },
  "chat/retry": { params: ModelChoice, result: ChatView },
  "chat/say": { params: SayParams, result: ChatView },
  "chat/set_key": { params: ProviderKeyParams, result: KeptProviderKey },
  "chat/step": { params: NoParams, result: ChatView },
  "chat/stop": { params: NoParams, result: ChatView },
  "defaults/preview": { params: NoParams, result: BundlePlan },
  "defaults/reload": { params: NoParams, result: BundlePlan },
  "drafts/discard": { params: DiscardDraftParams, result: null },
  "drafts/inputs": { params: NoParams, result: Array<UnsavedInput> },
  "drafts/keep": { params: FileDraft, result: null },
  "drafts/keep_input": { params: UnsavedInput, result: null },
  "drafts/list": { params: NoParams, result: DraftList },
  "drafts/merge": { params: MergeParams, result: MergedTexts },
  "drafts/set_aside": { params: DiscardedText, result: SetAside },
  "editor/add_procedure": { params: AddProcedureParams, result: AddedProcedure },
  "editor/complete": { params: CursorParams, result: Completions },
  "editor/explain": { params: CursorParams, result: ExplainedWord | null },
  "editor/outline": { params: OutlineParams, result: Array<OutlinedProcedure> },
  "files/list": { params: NoParams, result: FileList },
  "files/read": { params: FileParams, result: FileText },
  "files/save": { params: FileDraft, result: FileText },
  "files/search": { params: FileSearchParams, result: FileSearch },
  "form/act": { params: FormAct, result: LiveScreen },
  "form/choices": { params: FormChoices, result: Array<FormChoice> },
  "form/close": { params: FormAddress, result: null },
  "form/forget": { params: FormAddress, result: null },
  "form/keep": { params: FormAddress, result: null },
  "form/moment": { params: FormMoment, result: Array<FormSheet> },
  "form/open": { params: FormOpening, result: LiveScreen },
  "form/resume": { params: FormAddress, result: LiveScreen },
  "form/run": { params: FormRun, result: FormRunStarted },
  "form/screen": { params: FormAddress, result: LiveScreen },
  "form/try": { params: FormRun, result: FormRunStarted },
  "guards/prove": { params: ProveParams, result: Array<ProvedGuard> },
  "history/list": { params: HistoryScope, result: UndoHistory },
  "history/redo": { params: HistoryScope, result: DetailedStep },
  "history/undo": { params: HistoryScope, result: DetailedStep },
  "imports/application": { params: ApplicationImport, result: ImportReport },
  "imports/configurations": { params: NoParams, result: ImportConfigurations },
  "imports/file": { params: FileImport, result: ImportReport },
  "inbox/answer": { params: AnswerParams, result: Answered },
  "inbox/list": { params: InboxParams, result: Inbox },
  "inbox/preview": { params: StandingAnswer, result: AnswerEdit },
  "inbox/questions": { params: NoParams, result: OpenQuestions },
  "inbox/remember": { params: StandingAnswer, result: AnswerEdit },
  "inspect/action_view": { params: InspectedActionViewParams, result: InspectedForm },
  "inspect/catalog": { params: NoParams, result: Catalog },
  "inspect/form": { params: InspectedFormParams, result: InspectedForm },
  "inspect/model": { params: ModelDigestParams, result: ModelDigest },
  "inspect/models": { params: NoParams, result: Array<InspectableModel> },
  "inspect/overview": { params: InspectedModelParams, result: ModelOverview },
  "inspect/procedures": { params: InspectedModelParams, result: Array<InspectedProcedure> },
  "inspect/process": { params: InspectProcessParams, result: InspectedProcess },
  "inspect/skill": { params: SkillReportParams, result: SkillReport },
  "playbooks/list": { params: NoParams, result: StationOutline },
  "production/last": { params: ServerParams, result: ProductionReport | null },
  "production/read": { params: ProductionParams, result: ProductionReport },
  "pull/customisations": { params: CustomisationPull, result: PulledCustomisations },
  "pull/for_run": { params: RunPull, result: PulledRecords },
  "pull/forget": { params: ForgetParams, result: PullStatus },
  "pull/preview": { params: RecordPull, result: PulledRecords },
  "pull/records": { params: RecordPull, result: PulledRecords },
  "pull/rights": { params: ServerParams, result: PulledRights },
  "pull/status": { params: NoParams, result: PullStatus },
  "recorder/draft": { params: RecordingDraftParams, result: RecordingDraft },
  "recorder/save": { params: RecordingSaveParams, result: SavedRecording },
  "recorder/stop": { params: FormAddress, result: LiveScreen },
  "records/browse": { params: RecordSearch, result: FoundRecords },
  "records/create": { params: NewRecord, result: { [key in string]: JsonValue } },
  "records/delete": { params: RecordAddress, result: DeletedRecord },
  "records/models": { params: NoParams, result: StoredModels },
  "records/open": { params: RecordAddress, result: { [key in string]: JsonValue } },
  "records/read": { params: RecordAddress, result: { [key in string]: JsonValue } },
  "records/reset": { params: NoParams, result: StoreReset },
  "records/search": { params: RecordSearch, result: FoundRecords },
  "records/shape": { params: ShapeRequest, result: ModelShape },
  "records/update": { params: RecordUpdate, result: { [key in string]: JsonValue } },
  "rehearsal/forms": { params: NoParams, result: Array<Entrance> },
  "rehearsal/interfere": { params: Interference, result: null },
  "rehearsal/procedures": { params: NoParams, result: Repertoire },
  "rehearsal/records": { params: CandidateSearch, result: Candidates },
  "review/accept": { params: AcceptReviewParams, result: UpgradeReview },
  "review/read": { params: NoParams, result: UpgradeReview },
  "rights/instructions": { params: NoParams, result: ModelText },
  "rights/review": { params: ReviewedPair, result: RightsReview },
  "rights/use_skill": { params: SkillToLoad, result: ModelText },
  "rooms/abandon": { params: EnterRoomParams, result: RoomView },
  "rooms/answer": { params: PreviewSubmitParams, result: null },
  "rooms/cancel": { params: CancelCallParams, result: Submission },
  "rooms/enter": { params: EnterRoomParams, result: RoomView },
  "rooms/list": { params: NoParams, result: RoomList },
  "rooms/open": { params: OpenRoomParams, result: RoomView },
  "rooms/preview": { params: PreviewSubmitParams, result: SubmitPreview },
  "rooms/read": { params: RoomParams, result: RoomView },
  "rooms/retry": { params: RetryParams, result: Submission },
  "rooms/select": { params: SelectLinesParams, result: RoomView },
  "rooms/settle": { params: SettleCallParams, result: Submission },
  "rooms/submit": { params: SubmitParams, result: Submission },
  "runs/inputs": { params: TextInputsParams, result: { [key in string]: JsonValue } },
  "runs/list": { params: RunListParams, result: RunList },
  "runs/read": { params: RunParams, result: PastRun },
  "runs/start": { params: RunInvocation, result: RunResult },
  "runs/try": { params: TrialParams, result: RunResult },
  "scripts/evaluate": { params: EvaluateParams, result: Evaluation },
  "scripts/evaluate_cases": { params: EvaluateCasesParams, result: EvaluatedCases },
  "servers/add": { params: NewServer, result: ServerView },
  "servers/cancel": { params: NoParams, result: null },
  "servers/check": { params: ServerParams, result: ServerCheck },
  "servers/list": { params: NoParams, result: ServerList },
  "servers/mark_disposable": { params: DisposableParams, result: ServerView },
  "servers/remove": { params: ServerParams, result: ServerList },
  "servers/set_secret": { params: SecretParams, result: KeptSecret },
  "skills/create": { params: CreateSkillParams, result: SkillFolder },
  "skills/delete": { params: DeleteSkillParams, result: SkillFolder },
  "skills/enable": { params: EnableSkillParams, result: SkillFolder },
  "skills/list": { params: NoParams, result: SkillList },
  "skills/rename": { params: RenameSkillParams, result: SkillFolder },
  "skills/uses": { params: SkillUsesParams, result: SkillUses },
  "stand_ins/add_missing": { params: StandInScope, result: AddedStandIns },
  "stand_ins/check": { params: StandInDraft, result: StandInProblems },
  "stand_ins/list": { params: StandInScope, result: StandInListing },
  "stand_ins/read": { params: StandInKey, result: StandInDetail },
  "stand_ins/skip_missing": { params: StandInsToSkip, result: SkippedStandIns },
  "stand_ins/write": { params: StandInEntry, result: WrittenStandIn },
  "tenant/read": { params: NoParams, result: TenantState },
  "tenant/set_fault": { params: SetFaultParams, result: TenantState },
  "tests/draft": { params: SaveTestParams, result: TestDraft },
  "tests/run": { params: RunTestsParams, result: TestRun },
  "tests/save": { params: SaveTestParams, result: SavedTest },
  "tests/stop": { params: NoParams, result: null },
  "verify/list": { params: NoParams, result: VerificationList },
  "verify/read": { params: VerificationParams, result: Verification },
  "verify/run": { params: VerifyParams, result: VerifyOutcome },
  "workflows/outline": { params: WorkflowOutlineParams, result: Array<WorkflowOutline> },
  "workspace/check": { params: NoParams, result: WorkspaceCheck },
  "workspace/check_draft": { params: CheckDraftParams, result: WorkspaceCheck },
  "workspace/reload": { params: NoParams, result: WorkspaceStatus },
  "workspace/status": { params: NoParams, result: WorkspaceStatus },
};
