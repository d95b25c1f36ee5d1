import type { RJSFSchema } from "@rjsf/utils";
import type { Values } from "./SchemaForm";

/** A text that cannot be parsed as the declared type is left as text, for the workbench to refuse by name. */
function typed(text: string, types: unknown[]): unknown {
  if (types.includes("string")) return text;
  const word = text.trim().toLowerCase();
  if (types.includes("boolean") && ["yes", "true", "no", "false"].includes(word))
    return word === "yes" || word === "true";
  const isNumeric = types.includes("number") || types.includes("integer");
  return isNumeric && /^-?\d{1,15}(\.\d+)?$/.test(word) ? Number(word) : text;
}

/** The cells of a creation row as values for an action with this schema. Empty cells are left out. */
export function cellValues(cells: Record<string, string>, schema: unknown): Values {
  const { properties } = schema as RJSFSchema;
  const typesOf = (name: string) => {
    const property = properties?.[name];
    return typeof property === "object" ? [property.type].flat() : [];
  };
  const filled = Object.entries(cells).filter(([, text]) => text !== "");
  return Object.fromEntries(filled.map(([name, text]) => [name, typed(text, typesOf(name))]));
}
