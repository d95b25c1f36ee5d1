import { useRead, type ListedProcedure, type LiveScreen, type ModelShape } from "@/api";
import { simpleName } from "@/components";
import { isRecord, recordName, referenceName, useShape, type Values } from "@/records";

export function fullName({ skill, name }: ListedProcedure): string {
  return `${skill}/${name}`;
}

/** A line seldom has a name of its own, and is known by the first thing that it refers to, such as its product. */
export function lineName(shape: ModelShape | undefined, line: Values, owner?: string | null): string {
  const fields = (shape?.fields ?? []).filter((field) => !field.implicit && field.name !== owner);
  const reference = fields.map((field) => line[field.name] ?? null).find(isRecord);
  return (shape && recordName(shape, line)) ?? (reference ? referenceName(reference) : `#${String(line.id)}`);
}

/** As a trace names a line. */
export function linePath(collection: string, line: Values): string {
  return `${collection}[${Number(line.id) > 0 ? "#" : ""}${String(line.id)}]`;
}

/** A Java step without its package. */
export function shortStep(key: string): string {
  return key.replace(/^(\w+\.)+(?=\w+:)/, "");
}

/** A frame's method with the simple name of its class. */
export function shortMethod(method: string): string {
  return method.split(".").slice(-2).join(".");
}

/** A form's record by its own name, and with its kind: `LR-0001`, `Order LR-0001`. */
export function useFormName(screen: LiveScreen | undefined) {
  const stored = useRead("records/open", screen?.id ? { model: screen.model, id: screen.id } : null).data;
  const [shape, kind] = [useShape(screen?.model), simpleName(screen?.model ?? "")];
  const own = screen?.id ? ((shape && stored && recordName(shape, stored)) ?? `#${screen.id}`) : undefined;
  return { stored, own, full: own ? `${kind} ${own}` : `New ${kind}` };
}
