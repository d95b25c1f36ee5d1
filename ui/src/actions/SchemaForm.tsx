// The package's index also pulls in its usual validator, for a test helper.
import Form from "@rjsf/core/lib/components/Form.js";
import BaseInput from "@rjsf/core/lib/components/templates/BaseInputTemplate.js";
import {
  ErrorSchemaBuilder,
  type BaseInputTemplateProps,
  type FieldTemplateProps,
  type IconButtonProps,
  type RJSFSchema,
  type TemplatesType,
} from "@rjsf/utils";
import { ArrowDown, ArrowUp, Plus, X, type LucideIcon } from "lucide-react";
import { useMemo } from "react";
import type { CallError, ParameterProblem } from "@/api";
import { Button, IconButton, sentence } from "@/components";
import styles from "./SchemaForm.module.css";
import { validator } from "./validator";

export type Values = Record<string, unknown>;

/** `dueOn` and `due_on` are "Due on". */
export function labelOf(name: string): string {
  const words = name.replace(/_/g, " ").replace(/(?<=[a-z])[A-Z](?=[a-z]|$)/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function isNumeric({ type }: RJSFSchema): boolean {
  return [type].flat().some((one) => one === "number" || one === "integer");
}

/** The browser's own number input drops a comma, which turns 3,50 into 350. As text, it is refused. */
function BaseInputTemplate(props: BaseInputTemplateProps) {
  return isNumeric(props.schema) ? <BaseInput {...props} type="text" inputMode="decimal" /> : <BaseInput {...props} />;
}

function FieldTemplate({
  id,
  label,
  displayLabel,
  required,
  rawDescription,
  rawErrors,
  hidden,
  children,
  ...rest
}: FieldTemplateProps) {
  const { WrapIfAdditionalTemplate } = rest.registry.templates;
  if (hidden) return null;
  const isMistyped = !!rawErrors?.length && isNumeric(rest.schema) && typeof rest.formData === "string";
  const example =
    rest.schema.type === "integer" ? "a whole number, such as 12" : "a number with a point, such as 1200.50";
  const errors = isMistyped ? [`Type ${example}.`] : rawErrors;
  return (
    <WrapIfAdditionalTemplate
      {...rest}
      {...{ id, label, required, displayLabel, rawDescription, rawErrors }}
      classNames={styles.field}
    >
      {displayLabel && (
        <label htmlFor={id} className={styles.label} data-required={required}>
          {labelOf(label)}
        </label>
      )}
      {children}
      {errors?.map((error) => (
        <span key={error} className={styles.error} role="alert">
          {sentence(error)}
        </span>
      ))}
      {displayLabel && rawDescription && <span className="muted small">{rawDescription}</span>}
    </WrapIfAdditionalTemplate>
  );
}

const iconButton = (label: string, icon: LucideIcon) =>
  function RowButton({ onClick, disabled }: IconButtonProps) {
    return <IconButton small {...{ label, icon, onClick, disabled }} />;
  };

const TEMPLATES = {
  BaseInputTemplate,
  FieldTemplate,
  TitleFieldTemplate: ({ title }) => <legend className={styles.label}>{labelOf(title)}</legend>,
  ButtonTemplates: {
    SubmitButton: () => null,
    AddButton: ({ onClick, disabled }: IconButtonProps) => (
      <Button small icon={Plus} onClick={onClick} disabled={disabled}>
        Add
      </Button>
    ),
    RemoveButton: iconButton("Remove", X),
    MoveUpButton: iconButton("Move up", ArrowUp),
    MoveDownButton: iconButton("Move down", ArrowDown),
  },
} satisfies Partial<Omit<TemplatesType, "ButtonTemplates">> & {
  ButtonTemplates: Partial<TemplatesType["ButtonTemplates"]>;
};

/** A refusal, unless the form shows all of it beside its fields. */
export function unplaced(error: CallError | null, schema: unknown): CallError | null {
  const fields = (schema as RJSFSchema).properties ?? {};
  const isPlaced = ({ path }: ParameterProblem) => path.slice(1) in fields;
  return error && error.problems.length > 0 && error.problems.every(isPlaced) ? null : error;
}

interface SchemaFormProps {
  /** Makes its fields' ids unique in the page. */
  id: string;
  schema: unknown;
  values: Values;
  onChange: (values: Values) => void;
  /** From a refusal of these values. */
  problems?: readonly ParameterProblem[];
}

/** The fields that a JSON Schema describes. The caller supplies the `<form>` around them. */
export function SchemaForm({ id, schema, values, onChange, problems }: SchemaFormProps) {
  const untitled = useMemo(() => ({ ...(schema as RJSFSchema), title: undefined, description: undefined }), [schema]);
  const errors = useMemo(() => {
    const builder = new ErrorSchemaBuilder();
    for (const { path, message } of problems ?? []) builder.addErrors(message, path.split("/").slice(1));
    return builder.ErrorSchema;
  }, [problems]);
  return (
    <Form
      tagName="div"
      idPrefix={id}
      className={styles.form}
      schema={untitled}
      formData={values}
      validator={validator}
      templates={TEMPLATES}
      extraErrors={errors}
      showErrorList={false}
      experimental_defaultFormStateBehavior={{ emptyObjectFields: "skipEmptyDefaults" }}
      onChange={({ formData }) => onChange(formData ?? {})}
    />
  );
}
