import { useMemo } from "react";
import { useRead, type FormDigest, type InspectedForm, type InspectedProcedure } from "@/api";
import { Select } from "@/components";
import { Part } from "./Part";
import { buttonPieces, fieldPieces, hookPieces, limitPieces } from "./pieces";

interface FormPartProps {
  form: FormDigest;
  standIns: InspectedForm["stand_ins"];
}

export function Fields({ form, standIns }: FormPartProps) {
  const declared = useRead("inspect/overview", { model: form.model }, { refreshOn: ["reloaded"] }).data?.fields;
  const pieces = useMemo(() => fieldPieces(form, standIns, declared), [form, standIns, declared]);
  return <Part label="fields" pieces={pieces} module={form.source.module} empty={["No fields", "Try another form."]} />;
}

export function Buttons({ form, standIns, wayIn }: FormPartProps & { wayIn?: string }) {
  const pieces = useMemo(() => buttonPieces(form, standIns), [form, standIns]);
  return (
    <Part
      label="buttons"
      pieces={pieces}
      module={form.source.module}
      wayIn={wayIn}
      empty={["No buttons", "A procedure can still set this form’s fields and save."]}
    />
  );
}

export function Hooks({ form, standIns }: FormPartProps) {
  const pieces = useMemo(() => hookPieces(form, standIns), [form, standIns]);
  return (
    <Part
      label="hooks"
      pieces={pieces}
      module={form.source.module}
      empty={["No hooks", "Nothing runs when this form opens or saves. An onChange is under Fields."]}
    />
  );
}

interface LimitsProps {
  form: FormDigest;
  /** Those that open this form. */
  procedures: readonly InspectedProcedure[];
  /** `skill/name`: only the Limits that it touches are shown. */
  procedure?: string;
  onProcedure: (procedure: string | undefined) => void;
}

export function procedureKey({ skill, name }: InspectedProcedure): string {
  return `${skill}/${name}`;
}

export function Limits({ form, procedures, procedure, onProcedure }: LimitsProps) {
  const chosen = procedures.find((one) => procedureKey(one) === procedure);
  const limits = (chosen ?? form).limits;
  const pieces = useMemo(() => limitPieces(limits), [limits]);
  const options = procedures.map((one) => ({ value: procedureKey(one), label: `Touched by ${one.name}` }));
  return (
    <Part
      key={procedure}
      label="Limits"
      pieces={pieces}
      module={form.source.module}
      filters={
        options.length > 0 && (
          <Select
            aria-label="Procedure"
            value={chosen ? procedureKey(chosen) : ""}
            options={[{ value: "", label: "All Limits" }, ...options]}
            onChange={(key) => onProcedure(key || undefined)}
          />
        )
      }
      empty={
        chosen
          ? [`${chosen.name} touches no Limit`, "It needs no when on this form’s account."]
          : ["No Limits", "The browser does nothing on this form that a run does not."]
      }
    />
  );
}
