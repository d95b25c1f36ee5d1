import type {
  ButtonDigest,
  ChainDigest,
  FieldDigest,
  FormDigest,
  InspectedForm,
  LimitDigest,
  LimitKind,
  ModelField,
  ModulePlace,
  OutlineKind,
  OutlineNode,
  StandInKey,
  StandInState,
} from "@/api";
import { plural, simpleName } from "@/components/format";
import type { Tone } from "@/components/Status";

export type PieceKind = OutlineKind | "heading" | "field" | "button" | "hook" | "prompt" | "limit" | "client" | "fact";

export interface Mark {
  text: string;
  tone?: Tone;
}

/** One row of a digest's trees. */
export interface Piece {
  kind: PieceKind;
  name: string;
  /** Words that follow the name. */
  note?: string | null;
  /** An expression that follows the name. */
  code?: string | null;
  condition?: string | null;
  marks?: Mark[];
  source?: ModulePlace;
  /** The action-view of a wizard that a button can open. */
  wizard?: string | null;
  standIn?: StandInKey & { state: StandInState };
  children?: Piece[];
}

type StandIns = InspectedForm["stand_ins"];

const STEP_NOTES: Partial<Record<OutlineKind, string>> = {
  script: "Groovy script",
  missing: "not defined, and passed over",
  cycle: "calls itself",
  cut: "not written out, as the chain is too large",
};

const DETAIL_IS_CODE: readonly OutlineKind[] = ["set", "attribute", "java"];

/** A stand-in for a whole action comes before one for its method. */
function standInOf({ kind, name, stand_in: key }: OutlineNode, standIns: StandIns): Piece["standIn"] {
  const known = (section: StandInKey["section"], wanted: string) =>
    standIns.find((standIn) => standIn.section === section && standIn.key === wanted);
  const section = kind === "java" ? "java" : "actions";
  return known("actions", name) ?? (key ? (known(section, key) ?? { section, key, state: "missing" }) : undefined);
}

function stepPiece(step: OutlineNode, standIns: StandIns): Piece {
  const { kind, name, detail, condition, source } = step;
  const isCode = DETAIL_IS_CODE.includes(kind);
  return {
    kind,
    name,
    note: isCode ? undefined : (detail ?? STEP_NOTES[kind]),
    code: isCode && detail ? `${kind === "java" ? "" : "= "}${detail}` : undefined,
    condition,
    source,
    standIn: standInOf(step, standIns),
    children: step.children.map((child) => stepPiece(child, standIns)),
  };
}

/** What a chain can reach, in a few words. */
function chainMarks(chain: ChainDigest | null, prompts = 0): Mark[] {
  const count = (...kinds: string[]) => chain?.points.filter((point) => kinds.includes(point.kind)).length ?? 0;
  const [questions, errors, java] = [count("alert") + prompts, count("error", "field_error"), count("java")];
  const marks: (Mark | false)[] = [
    questions > 0 && { text: plural(questions, "question"), tone: "warning" },
    errors > 0 && { text: plural(errors, "error"), tone: "danger" },
    java > 0 && { text: `${java} Java`, tone: "simulated" },
    !!chain?.wizard && { text: "opens a wizard", tone: "warning" },
  ];
  return marks.filter((mark) => !!mark);
}

function chainPiece(chain: ChainDigest, standIns: StandIns): Piece {
  const children = chain.steps.map((step) => stepPiece(step, standIns));
  return { kind: "hook", name: chain.trigger, source: chain.source, children };
}

function behaviour({ conditions, client, source }: FieldDigest | ButtonDigest): Piece[] {
  return [
    ...conditions.map((code): Piece => ({ kind: "fact", name: "exists if", code, source })),
    ...client.map(({ attribute, expression }): Piece => ({
      kind: "client",
      name: attribute,
      code: expression,
      source,
    })),
  ];
}

/** The rules of the panels around a field or a button, which hold for it too. */
function inherited(form: FormDigest, name: string | null): Piece[] {
  const around = form.limits.filter(({ covers }) => name !== null && covers.includes(name));
  return around.map(({ attribute, expression, target, action, condition, source }) => ({
    kind: "client",
    name: attribute,
    note: `of ${target}${action ? `, set by ${action}` : ""}`,
    code: expression,
    condition,
    source,
  }));
}

export function hookPieces(form: FormDigest, standIns: StandIns): Piece[] {
  return form.hooks.map((hook) => ({ ...chainPiece(hook, standIns), marks: chainMarks(hook) }));
}

export function buttonPieces(form: FormDigest, standIns: StandIns): Piece[] {
  return form.buttons.map((button) => {
    const { name, title, prompt, on_click: chain, source } = button;
    return {
      kind: "button",
      name: name ?? "",
      note: name ? title : `${title ?? "A button"} (no name, so no procedure can click it)`,
      marks: chainMarks(chain, prompt ? 1 : 0),
      wizard: chain?.wizard,
      source,
      children: [
        ...behaviour(button),
        ...inherited(form, name),
        ...(prompt ? [{ kind: "prompt", name: prompt, source } as const] : []),
        ...(chain ? [chainPiece(chain, standIns)] : []),
      ],
    };
  });
}

function typeText({ type, target }: FieldDigest | ModelField): string {
  return target ? `${type} ${simpleName(target)}` : type;
}

const ORIGINS: Partial<Record<FieldDigest["origin"], string>> = {
  custom: "custom",
  dotted: "only shown",
  dummy: "not stored",
};

/** The form's fields in its order, then the model's others, which a `set` may name too. */
export function fieldPieces(form: FormDigest, standIns: StandIns, declared: readonly ModelField[] = []): Piece[] {
  const byName = new Map(declared.map((field) => [field.name, field]));
  const shown = form.fields.map((field): Piece => {
    const own = byName.get(field.name);
    const traits = [field.required && "required", field.computed && "computed", ORIGINS[field.origin]];
    return {
      kind: "field",
      name: field.name,
      note: `${field.title} · ${typeText(field)}`,
      marks: [
        ...traits.flatMap((text) => (text ? { text } : [])),
        ...(field.on_change ? [{ text: "onChange", tone: "info" } as const, ...chainMarks(field.on_change)] : []),
      ],
      source: field.source,
      children: [
        ...(own ? [{ kind: "fact", name: "in the model:", note: traitsText(own), source: own.source } as const] : []),
        ...behaviour(field),
        ...inherited(form, field.name),
        ...(field.on_change ? [chainPiece(field.on_change, standIns)] : []),
      ],
    };
  });
  const onForm = new Set(form.fields.map((field) => field.name));
  const others = declared
    .filter((field) => !onForm.has(field.name))
    .map((field): Piece => {
      return { kind: "field", name: field.name, note: `${field.title} · ${traitsText(field)}`, source: field.source };
    });
  return others.length > 0 ? [...shown, { kind: "heading", name: "Not on this form", children: others }] : shown;
}

function traitsText(field: ModelField): string {
  return [typeText(field), ...field.traits].join(", ");
}

const LIMIT_KINDS: Record<LimitKind, [name: string, note: string]> = {
  client_expression: ["Client expressions", "The browser evaluates them, and a run goes past."],
  static_attribute: ["Static attributes", "Read-only, hidden or required in the view alone."],
  attrs: ["Set by action-attrs", "A run records them, and goes past."],
  select: ["onSelect", "A run does not test the domain."],
  widget: ["Widgets", "They do more than store a value."],
};

function limitPiece({ target, attribute, expression, action, condition, covers, source }: LimitDigest): Piece {
  return {
    kind: "limit",
    name: target,
    note: attribute,
    code: expression,
    condition,
    source,
    children: [
      ...(action ? [{ kind: "fact", name: "set by", code: action, source } as const] : []),
      ...(covers.length > 0 ? [{ kind: "fact", name: "covers", code: covers.join(", "), source } as const] : []),
    ],
    marks: covers.length > 0 ? [{ text: `covers ${covers.length}` }] : [],
  };
}

/** One heading for each kind that is present. */
export function limitPieces(limits: readonly LimitDigest[]): Piece[] {
  return Object.entries(LIMIT_KINDS).flatMap(([kind, [name, note]]): Piece[] => {
    const children = limits.filter((limit) => limit.kind === kind).map(limitPiece);
    return children.length > 0 ? [{ kind: "heading", name, note, children }] : [];
  });
}
