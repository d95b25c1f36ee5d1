import type { ListedProcedure, ProcedureInput } from "@/api";
import { Field, TextInput } from "@/components";
import { Control, recordsIn, useShape, type Value, type Values, type ValueType } from "@/records";
import { lineName } from "../naming";

const TRUTHS = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

interface InputFieldProps {
  procedure: ListedProcedure;
  record: Values | undefined;
  input: ProcedureInput;
  value: Value;
  onChange: (value: Value) => void;
}

/** A boolean is a choice, since an input that is left out is neither true nor false. So is a line of the record. */
export function InputField({ procedure, record, input, value, onChange }: InputFieldProps) {
  const collection = useShape(procedure.model)?.fields.find(({ name }) => name === procedure.line_inputs[input.name]);
  const lineShape = useShape(collection?.target);
  const lines = recordsIn(collection && record?.[collection.name]).flatMap((line, position) =>
    line.id == null
      ? []
      : [{ value: String(line.id), label: `${position + 1}. ${lineName(lineShape, line, collection?.mapped_by)}` }],
  );
  const plain = { label: input.name, target: null, choices: [], large: false };
  let field: ValueType;
  if (lines.length > 0) field = { ...plain, kind: "integer", choices: lines };
  else if (input.type === "boolean") field = { ...plain, kind: "string", choices: TRUTHS };
  else if (input.type === "reference") field = { ...plain, kind: "many-to-one", target: input.model };
  else field = { ...plain, kind: input.type };
  return (
    <Field label={input.name} required={input.required}>
      {input.name in procedure.line_inputs && lines.length === 0 ? (
        <TextInput disabled value="" placeholder={record ? "It has no line" : "Choose a record"} onChange={onChange} />
      ) : (
        <Control {...{ field, value, onChange }} />
      )}
    </Field>
  );
}
