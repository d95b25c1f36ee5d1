import { CloudDownload, Eye } from "lucide-react";
import { useAction, useRead, type PulledRecords } from "@/api";
import { Button, Field, Notice, Picker, plural, Row, Segmented, simpleName, Table, TextInput } from "@/components";
import { navigate } from "@/shell";
import { useUnsavedInput } from "@/unsaved";
import { Failure } from "./Failure";
import { parseIds } from "./ids";
import { Notes } from "./Notes";
import styles from "./Servers.module.css";
import { Working } from "./Working";

const WAYS = [
  { value: "ids", label: "By id" },
  { value: "search", label: "By a search" },
] as const;

interface Fields {
  model?: string;
  way: "ids" | "search";
  ids: string;
  search: string;
}

const BLANK: Fields = { way: "ids", ids: "", search: "" };

export function Records({ server }: { server: string }) {
  const models = useRead("records/models", {}).data?.models ?? [];
  const [typed = BLANK, setTyped] = useUnsavedInput<Fields>(`server ${server} records`);
  const { model, way } = typed;
  const preview = useAction("pull/preview", { quiet: true });
  const pull = useAction("pull/records", { quiet: true });

  const ids = parseIds(typed.ids);
  const which = way === "ids" ? !!ids?.length && { ids } : !!typed.search.trim() && { domain: typed.search };
  const wanted = model && which && { server, model, ...which };
  const isBusy = preview.isPending || pull.isPending;
  function reset() {
    preview.reset();
    pull.reset();
  }
  const edit =
    <Key extends keyof Fields>(key: Key) =>
    (value: Fields[Key]) => {
      setTyped({ ...typed, [key]: value });
      reset();
    };
  const bound = { value: typed[way], onChange: edit(way) };

  return (
    <>
      <p className="muted">
        A record comes with its lines, all that it refers to, and the small configuration tables, with the server’s ids.
        Passwords and encrypted fields never come. It all stays in the store, which git ignores.
      </p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          reset();
          if (wanted) preview.mutate(wanted);
        }}
      >
        <fieldset className={styles.form} disabled={isBusy}>
          <div>
            <Segmented label="Which records" value={way} options={WAYS} onChange={edit("way")} />
          </div>
          <div className={styles.search}>
            <Field label="Model">
              <Picker
                label="Model"
                value={model}
                options={models.map(({ name, full_name }) => ({ value: full_name, label: name, detail: full_name }))}
                onChange={edit("model")}
              />
            </Field>
            {way === "ids" ? (
              <Field label="Ids" error={!ids && "Write whole numbers, with commas between them."}>
                <TextInput placeholder="1432, 1433" {...bound} />
              </Field>
            ) : (
              <Field label="Condition, in JPQL">
                <TextInput className="mono" placeholder="self.status = 'DRAFT'" {...bound} />
              </Field>
            )}
          </div>
          <Row>
            <Button type="submit" variant={preview.data ? "default" : "primary"} icon={Eye} disabled={!wanted}>
              Preview
            </Button>
          </Row>
        </fieldset>
      </form>
      {isBusy && <Working action={preview.isPending ? "pull/preview" : "pull/records"} />}
      <Failure error={preview.error ?? pull.error} />
      {pull.data && <Pulled pulled={pull.data} />}
      {preview.data && wanted && pull.isIdle && (
        <Previewed preview={preview.data} onPull={() => pull.mutate({ ...wanted, preview: preview.data.preview })} />
      )}
    </>
  );
}

function Previewed({ preview, onPull }: { preview: PulledRecords; onPull: () => void }) {
  const { model, ids, total, counts } = preview;
  const replaced = counts.reduce((sum, count) => sum + count.replaced, 0);
  return (
    <>
      <Notice
        tone={replaced > 0 ? "warning" : "info"}
        title={`${plural(total, "record")} would come, for ${plural(ids.length, `${simpleName(model)} record`)}`}
        actions={
          <Button variant="primary" icon={CloudDownload} onClick={onPull}>
            Pull {plural(total, "record")}
          </Button>
        }
      >
        {replaced > 0 && `${plural(replaced, "record")} of the store would be replaced, having the same ids. `}
        One Undo, in Data, takes a pull back.
      </Notice>
      <Counts pulled={preview} />
    </>
  );
}

function Pulled({ pulled }: { pulled: PulledRecords }) {
  const { model, ids, total } = pulled;
  return (
    <>
      <Notice
        tone="success"
        title={`Pulled ${plural(total, "record")}`}
        actions={<Button onClick={() => navigate("data", { model, id: ids[0] })}>Show in Data</Button>}
      />
      <Counts pulled={pulled} />
    </>
  );
}

function Counts({ pulled: { counts, notes } }: { pulled: PulledRecords }) {
  return (
    <>
      <Notes notes={notes} />
      <div className={styles.framed}>
        <Table
          label="Records by model"
          rows={counts}
          columns={[
            { id: "model", header: "Model", cell: ({ model }) => <span title={model}>{simpleName(model)}</span> },
            { id: "records", header: "Records", numeric: true, cell: ({ records }) => records.toLocaleString("en") },
            { id: "replaced", header: "Replacing", numeric: true, cell: ({ replaced }) => replaced || "" },
          ]}
        />
      </div>
    </>
  );
}
