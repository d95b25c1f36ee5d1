import { Drama } from "lucide-react";
import { useRead, type FormDigest, type InspectedForm, type ModelOverview } from "@/api";
import { Button, Loaded, Pane, Select, Tabs } from "@/components";
import { navigate, useParams } from "@/shell";
import { Workflows } from "@/workflows";
import type { InspectParams } from ".";
import { Buttons, Fields, Hooks, Limits, procedureKey } from "./FormParts";
import styles from "./Inspect.module.css";
import { Overview } from "./Overview";

const ON_RELOAD = { refreshOn: ["reloaded"] } as const;

/** A form, then the forms of its lines, each under its path. */
function withLines(form: FormDigest, path = ""): { path: string; form: FormDigest }[] {
  const lines = form.lines.flatMap((of) => withLines(of.form, path ? `${path}.${of.field}` : of.field));
  return [{ path, form }, ...lines];
}

export function ModelPane({ model }: { model: string }) {
  const overview = useRead("inspect/overview", { model }, ON_RELOAD);
  return <Loaded query={overview}>{(loaded) => <ModelForms model={loaded} />}</Loaded>;
}

function ModelForms({ model }: { model: ModelOverview }) {
  const params = useParams("inspect");
  const forms = model.form_list;
  const named = forms.filter(({ name }) => name === params.form);
  const chosen = named.find(({ group }) => group === (params.group ?? null)) ?? named[0] ?? forms[0];
  const wanted = chosen ? { model: model.model, form: chosen.name, group: chosen.group } : null;
  const inspected = useRead("inspect/form", wanted, ON_RELOAD);
  // Following the Java takes longer, so the form is shown without it first.
  const withJava = useRead("inspect/form", wanted && inspected.data ? { ...wanted, java: true } : null, ON_RELOAD);
  const paths = inspected.data ? withLines(inspected.data.form).map(({ path }) => path) : [];
  const action = model.ways_in.find((way) => way.form === chosen?.name)?.action;
  const show = (next: InspectParams) => navigate("inspect", { ...params, model: model.model, ...next });

  return (
    <Pane
      title={<span className="truncate">{model.name}</span>}
      actions={
        <>
          <Select
            aria-label="Form"
            className={styles.choice}
            value={String(chosen && forms.indexOf(chosen))}
            options={forms.map(({ name, group }, index) => ({
              value: String(index),
              label: group ? `${name} (${group})` : name,
            }))}
            onChange={(index) => {
              const form = forms[Number(index)];
              show({ form: form?.name, group: form?.group ?? undefined, lines: undefined, procedure: undefined });
            }}
          />
          {paths.length > 1 && (
            <Select
              aria-label="Lines"
              className={styles.choice}
              value={paths.find((path) => path === params.lines) ?? ""}
              options={paths.map((path) => ({ value: path, label: path ? `Lines of ${path}` : "The record itself" }))}
              onChange={(lines) => show({ lines, procedure: undefined })}
            />
          )}
          {action && (
            <Button small icon={Drama} onClick={() => navigate("rehearse", { action })}>
              Open the form
            </Button>
          )}
        </>
      }
    >
      <Loaded query={inspected}>
        {(loaded) => <FormTabs model={model} inspected={withJava.data ?? loaded} show={show} />}
      </Loaded>
    </Pane>
  );
}

interface FormTabsProps {
  model: ModelOverview;
  inspected: InspectedForm;
  show: (next: InspectParams) => void;
}

function FormTabs({ model, inspected: { form: root, stand_ins: standIns }, show }: FormTabsProps) {
  const { tab = "overview", lines, procedure } = useParams("inspect");
  const listed = useRead("inspect/procedures", { model: model.model }, ON_RELOAD);
  const procedures = listed.data ?? [];
  const workflows = useRead("workflows/outline", { model: model.model }, ON_RELOAD).data;
  const { form, path } = withLines(root).find((one) => one.path === lines) ?? { form: root, path: "" };
  const wayIn = path ? undefined : model.ways_in.find((way) => way.form === root.name)?.action;
  const key = `${root.name} ${root.group} ${path}`;
  return (
    <Tabs
      label="Parts of the form"
      value={tab}
      onChange={(next) => show({ tab: next })}
      padded={tab === "overview" || tab === "workflows"}
      tabs={[
        { id: "overview", label: "Overview", count: form.problems.length, tone: "warning" },
        { id: "fields", label: "Fields", count: form.fields.length },
        { id: "buttons", label: "Buttons", count: form.buttons.length },
        { id: "hooks", label: "Hooks", count: form.hooks.length },
        { id: "limits", label: "Limits", count: form.limits.length },
        { id: "workflows", label: "Workflows", count: workflows?.length },
      ]}
    >
      {tab === "overview" && (
        <Overview
          {...{ model, form }}
          procedures={listed}
          onLimits={(one) =>
            show({ tab: "limits", form: one.form ?? undefined, lines: "", procedure: procedureKey(one) })
          }
        />
      )}
      {tab === "fields" && <Fields key={key} {...{ form, standIns }} />}
      {tab === "buttons" && <Buttons key={key} {...{ form, standIns, wayIn }} />}
      {tab === "hooks" && <Hooks key={key} {...{ form, standIns }} />}
      {tab === "workflows" && workflows && <Workflows workflows={workflows} />}
      {tab === "limits" && (
        <Limits
          key={key}
          {...{ form, procedure }}
          procedures={path ? [] : procedures.filter((one) => one.form === root.name)}
          onProcedure={(next) => show({ procedure: next })}
        />
      )}
    </Tabs>
  );
}
