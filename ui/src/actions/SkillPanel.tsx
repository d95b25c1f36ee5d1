import { useMutation } from "@tanstack/react-query";
import { Plus, Zap } from "lucide-react";
import { useId, useState } from "react";
import { showError, useRead, useSelection, type CallError, type SkillTrigger, type ViewContext } from "@/api";
import { Button, EmptyState, ErrorNotice, Loaded, Row, Section, Stack, Table, TextInput } from "@/components";
import { useUnsavedInput } from "@/unsaved";
import { cellValues } from "./cells";
import { fire } from "./running";
import { labelOf, SchemaForm, unplaced, type Values } from "./SchemaForm";
import { inBrief } from "./ValueView";
import styles from "./SkillPanel.module.css";

const MOST_ROWS = 200;

/** What is typed in a widget stays until its action has run. */
function useFiring<Typed>(widget: SkillTrigger) {
  const [typed, setTyped] = useUnsavedInput<Typed>(`widget ${widget.skill} ${widget.title} ${widget.event}`);
  const firing = useMutation<boolean, CallError, Values>({
    mutationFn: (values) => fire(widget, { values }),
    onSuccess: (hasRun) => hasRun && setTyped(undefined),
  });
  return { typed, setTyped, firing };
}

function ButtonWidget({ widget }: { widget: SkillTrigger }) {
  const firing = useMutation({ mutationFn: () => fire(widget), onError: showError });
  return (
    <Row>
      <Button icon={Zap} title={widget.action?.description} busy={firing.isPending} onClick={() => firing.mutate()}>
        {widget.title}
      </Button>
    </Row>
  );
}

function FormWidget({ widget }: { widget: SkillTrigger }) {
  const id = useId();
  const { typed: values = widget.payload, setTyped: setValues, firing } = useFiring<Values>(widget);
  const schema = widget.action?.parameters;
  return (
    <Section title={widget.title}>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          firing.mutate(values);
        }}
      >
        <Stack>
          <SchemaForm id={id} schema={schema} values={values} onChange={setValues} problems={firing.error?.problems} />
          <ErrorNotice error={unplaced(firing.error, schema)} />
          <Row>
            <Button type="submit" busy={firing.isPending}>
              {widget.action?.title}
            </Button>
          </Row>
        </Stack>
      </form>
    </Section>
  );
}

interface TableWidgetProps {
  widget: SkillTrigger;
  selected: ViewContext;
  onSelect: (selected: ViewContext) => void;
}

function TableWidget({ widget, selected, onSelect }: TableWidgetProps) {
  const model = widget.model ?? "";
  const found = useRead("records/browse", { model, order: ["-id"], limit: MOST_ROWS }, { keepPrevious: true });
  const { typed: cells = {}, setTyped: setCells, firing } = useFiring<Record<string, string>>(widget);
  const create = () => firing.isPending || firing.mutate(cellValues(cells, widget.action?.parameters));
  const documentOf = (record: Values) => `${model}#${inBrief(record.id)}`;

  const creationRow = widget.action && (
    <tr>
      {widget.columns.map((name) => (
        <td key={name}>
          <TextInput
            aria-label={`New ${name}`}
            placeholder={labelOf(name)}
            value={cells[name] ?? ""}
            onChange={(text) => setCells({ ...cells, [name]: text })}
            onKeyDown={(event) => event.key === "Enter" && create()}
          />
        </td>
      ))}
    </tr>
  );
  const add = widget.action && (
    <Button small icon={Plus} busy={firing.isPending} onClick={create}>
      {widget.action.title}
    </Button>
  );
  return (
    <Section title={widget.title} count={found.data?.total} actions={add}>
      <div className={styles.table}>
        <Loaded query={found}>
          {({ records }) => (
            <Table<Values>
              label={widget.title}
              columns={widget.columns.map((id) => ({
                id,
                header: labelOf(id),
                cell: (record) => inBrief(record[id]),
              }))}
              rows={records}
              rowKey={documentOf}
              selected={selected.docId}
              onSelect={(record) => onSelect({ docId: documentOf(record), selection: [Number(record.id)] })}
              empty="No records yet."
              footer={creationRow}
            />
          )}
        </Loaded>
      </div>
      {!!found.data && found.data.total > MOST_ROWS && (
        <p className="muted small">The {MOST_ROWS} newest. Data has them all.</p>
      )}
      <ErrorNotice error={firing.error} />
    </Section>
  );
}

/** What a skill's ui.json declares, ready to try. The row selected in a table is its actions' context. */
export function SkillPanel({ skill }: { skill: string }) {
  const declared = useRead("actions/commands", {}, { keepPrevious: true, refreshOn: ["reloaded", "actions_changed"] });
  const [selected, setSelected] = useState<ViewContext>({});
  useSelection(selected);
  const own = (triggers: SkillTrigger[] = []) => triggers.filter((trigger) => trigger.skill === skill);
  const [widgets, commands] = [own(declared.data?.widgets), own(declared.data?.commands)];

  if (declared.data && widgets.length + commands.length === 0) {
    return (
      <EmptyState icon={Zap} title="No command or widget">
        Those of <code>ui.json</code> appear here once the file is saved and its skill is on.
      </EmptyState>
    );
  }
  return (
    <div className={styles.panel}>
      {widgets.map((widget, index) => {
        const key = `${index} ${widget.event}`;
        if (widget.type === "table") return <TableWidget key={key} {...{ widget, selected }} onSelect={setSelected} />;
        return widget.type === "form" ? (
          <FormWidget key={key} widget={widget} />
        ) : (
          <ButtonWidget key={key} widget={widget} />
        );
      })}
      {commands.length > 0 && (
        <Section title="Commands, also in the palette">
          <Row wrap>
            {commands.map((command, index) => (
              <ButtonWidget key={index} widget={command} />
            ))}
          </Row>
        </Section>
      )}
    </div>
  );
}
