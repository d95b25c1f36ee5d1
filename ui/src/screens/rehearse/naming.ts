import { useRead, type ListedProcedure, type ModelShape } from "@/api";
import { isRecord, recordName, referenceName, type Values } from "@/screens/data/values";

export function fullName({ skill, name }: ListedProcedure): string {
  return `${skill}/${name}`;
}

export function useShape(model: string | null | undefined) {
  return useRead("records/shape", model ? { model } : null, { refreshOn: ["reloaded"] }).data;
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
