import { Plus, Workflow, X } from "lucide-react";
import { useAction, type CatalogueItem, type RoomLine, type RoomTask, type RoomView, type StationOutline } from "@/api";
import {
  Button,
  confirm,
  ErrorNotice,
  Field,
  IconButton,
  Picker,
  Row,
  Stack,
  Table,
  TextInput,
  Tile,
} from "@/components";
import { useUnsavedInput } from "@/unsaved";
import styles from "./Playbooks.module.css";
import { showRoom } from "./Sidebar";
import { text, TypedField, type Answers } from "./TypedField";

interface TaskPanelProps {
  station: StationOutline;
  room: RoomView;
  task: RoomTask;
}

export function TaskPanel({ station, room, task }: TaskPanelProps) {
  const select = useAction("rooms/select", { quiet: true });
  const enter = useAction("rooms/enter", { onSuccess: showRoom });
  const choose = (lines: RoomLine[], onSuccess?: () => void) =>
    select.mutate({ room: room.id, task: task.name, lines }, { onSuccess });
  const abandon = useAction("rooms/abandon");
  async function askToAbandon() {
    const message = `Room ${task.room} is closed, and nothing more is sent from it. The task can then be skipped or started again.`;
    if (await confirm({ title: `Abandon ${task.playbook}?`, message, action: "Abandon it", danger: true })) {
      abandon.mutate({ room: room.id, task: task.name });
    }
  }
  const open = room.state !== "closed";
  const items = station.catalogue.filter(({ kind }) => kind !== null && kind === task.kind);

  if (task.waiting_for.length > 0) {
    return <p className="muted">This task opens after {task.waiting_for.join(" and ")}.</p>;
  }
  return (
    <Stack gap={3}>
      {task.lines.length > 0 && <Lines task={task} items={items} onChange={open ? choose : undefined} />}
      {open && task.kind && (
        <NewLine
          room={room.id}
          task={task}
          items={items}
          onAdd={(line, added) => choose([...task.lines, line], added)}
        />
      )}
      {task.playbook && (
        <p className="muted">
          This task is the playbook <code>{task.playbook}</code>, which has its own room and its own submit.
        </p>
      )}
      {!open && task.kind && task.lines.length === 0 && <p className="muted">No line was chosen.</p>}
      <ErrorNotice error={select.error} />
      <Row wrap>
        {task.playbook && (open || task.room !== null) && (
          <Button icon={Workflow} onClick={() => enter.mutate({ room: room.id, task: task.name })}>
            {task.room === null ? "Start the sub-playbook" : `Go to room ${task.room}`}
          </Button>
        )}
        {task.can_abandon && <Button onClick={() => void askToAbandon()}>Abandon the sub-playbook</Button>}
        {open && !task.done && task.room === null && (
          <Button onClick={() => choose([])}>{(task.kind ?? task.playbook) ? "Skip this task" : "Mark as done"}</Button>
        )}
      </Row>
    </Stack>
  );
}

interface LinesProps {
  task: RoomTask;
  items: CatalogueItem[];
  onChange?: (lines: RoomLine[]) => void;
}

function Lines({ task, items, onChange }: LinesProps) {
  const item = (line: RoomLine) => items.find(({ ref }) => ref === line.ref);
  const describe = (line: RoomLine) => (
    <>
      {item(line)?.name ?? line.ref} <span className="muted">{Object.values(line.fields).map(text).join(", ")}</span>
    </>
  );
  const remove = (line: RoomLine, index: number) =>
    onChange && (
      <IconButton
        small
        icon={X}
        label={`Remove ${line.ref}`}
        onClick={() => onChange(task.lines.toSpliced(index, 1))}
      />
    );
  return (
    <Table
      label={`Lines of ${task.name}`}
      rows={task.lines}
      columns={[
        { id: "item", header: "Item", cell: describe },
        { id: "quantity", header: "Quantity", numeric: true, width: 76, cell: (line) => line.quantity },
        { id: "price", header: "Price", numeric: true, width: 70, cell: (line) => item(line)?.price },
        { id: "remove", header: <span className="visually-hidden">Remove</span>, width: 40, cell: remove },
      ]}
    />
  );
}

interface TypedLine {
  ref?: string;
  quantity: string;
  fields: Answers;
}

interface NewLineProps {
  room: number;
  task: RoomTask;
  items: CatalogueItem[];
  onAdd: (line: RoomLine, onAdded: () => void) => void;
}

function NewLine({ room, task, items, onAdd }: NewLineProps) {
  const [typed, setTyped] = useUnsavedInput<TypedLine>(`line ${room} ${task.name}`);
  const { ref = items[0]?.ref, quantity = "1", fields = {} } = typed ?? {};
  const change = (more: Partial<TypedLine>) => setTyped({ ref, quantity, fields, ...more });
  const counted = /^\d{1,9}$/.test(quantity.trim());
  const options = items.map((item) => ({
    value: item.ref,
    label: item.name,
    detail: [...Object.values(item.fields).map(text), item.price ?? ""].filter(Boolean).join(" · "),
  }));
  const add = () => ref && onAdd({ ref, quantity: Number(quantity), fields }, () => change({ quantity: "1" }));

  if (items.length === 0) return <p className="muted">The catalogue has no item of the kind {task.kind}.</p>;
  return (
    <Tile>
      <Stack gap={3}>
        <Field label="Item">
          <Picker label="Item" value={ref} options={options} onChange={(next) => change({ ref: next })} />
        </Field>
        <div className={styles.fields}>
          {task.quantities && (
            <Field label="Quantity" error={counted ? undefined : "A whole number."}>
              <TextInput value={quantity} inputMode="numeric" onChange={(next) => change({ quantity: next })} />
            </Field>
          )}
          {task.line_fields.map((field) => (
            <TypedField key={field.name} field={field} answers={fields} onChange={(next) => change({ fields: next })} />
          ))}
        </div>
        <Row>
          <Button icon={Plus} disabled={!counted} onClick={add}>
            Add the line
          </Button>
        </Row>
      </Stack>
    </Tile>
  );
}
