import { Database, RotateCcw, Upload } from "lucide-react";
import { useState } from "react";
import { showError, useAction, useRead, useSelection, type StoredModel, type StoredModels } from "@/api";
import { Button, EmptyState, Loaded, Pane, plural, Split, Tabs, toast } from "@/components";
import { navigate, useCommands, useParams } from "@/shell";
import { discardAllEdits } from "./edits";
import { History, UndoButtons } from "./History";
import { ImportDialog } from "./ImportDialog";
import { ModelList } from "./ModelList";
import { RecordPanel } from "./RecordPanel";
import { RecordTable } from "./RecordTable";
import { confirmReset } from "./reset";
import type { Values } from "@/records";

export interface DataParams {
  model?: string;
  id?: number;
  /** Opens a new record that starts with these values. */
  create?: Values;
  side?: "record" | "history";
}

export function DataScreen() {
  const models = useRead("records/models", {}, { keepPrevious: true });
  return <Loaded query={models}>{(stored) => <Data {...stored} />}</Loaded>;
}

/** The platform's own records are seldom what one comes to see. */
function firstModel(models: StoredModel[]): StoredModel | undefined {
  const used = models.filter((model) => model.records > 0);
  return used.find((model) => !/^com\.axelor\.(auth|meta)\./.test(model.full_name)) ?? used[0];
}

function Data({ models, is_administrator: isAdministrator }: StoredModels) {
  const params = useParams("data");
  const [importing, setImporting] = useState(false);
  const named = models.find((model) => model.full_name === params.model || model.name === params.model);
  const model = named ?? firstModel(models);
  const { id, create } = named ? params : ({} as DataParams);
  const side = params.side ?? "record";
  useSelection(model && id ? { selection: [id], docId: `${model.name}#${id}` } : {});

  const reset = useAction("records/reset", {
    onSuccess: ({ records }) => {
      discardAllEdits();
      navigate("data", {});
      toast.success(`The store was reset, and holds ${plural(records, "starting record")}.`);
    },
  });
  async function askToReset() {
    if (await confirmReset(models).catch(showError)) reset.mutate({});
  }
  const startImport = () => setImporting(true);
  useCommands("Data", [
    { title: "Import records…", icon: Upload, disabled: !isAdministrator, run: startImport },
    { title: "Reset the store…", icon: RotateCcw, disabled: !isAdministrator, run: askToReset },
  ]);

  const importButton = isAdministrator && (
    <Button icon={Upload} onClick={startImport}>
      Import
    </Button>
  );
  const resetButton = isAdministrator && (
    <Button icon={RotateCcw} busy={reset.isPending} onClick={askToReset}>
      Reset
    </Button>
  );
  return (
    <>
      <Split id="data" sizes={[210, null, 370]}>
        <ModelList models={models} selected={model?.full_name}>
          {importButton}
          {resetButton}
        </ModelList>
        {model ? (
          <RecordTable key={model.full_name} model={model} selected={id} side={side} />
        ) : (
          <Pane>
            <EmptyState icon={Database} title="No records to show" actions={importButton}>
              Import the application’s demonstration data or a file, write starting records in <code>data/</code>, or
              find a model at the left and create one.
            </EmptyState>
          </Pane>
        )}
        <Pane>
          <Tabs
            label="Details"
            value={side}
            onChange={(next) => navigate("data", { ...params, side: next })}
            tabs={[
              { id: "record", label: "Record" },
              { id: "history", label: "History" },
            ]}
            actions={<UndoButtons />}
          >
            {side === "history" ? (
              <History document={model && id ? { model: model.full_name, id } : undefined} />
            ) : model && (id || create) ? (
              <RecordPanel key={`${model.full_name}#${id}`} model={model.full_name} id={id} preset={create} />
            ) : (
              <EmptyState title="No record is open">
                Choose a row to see its fields and lines, and change them.
              </EmptyState>
            )}
          </Tabs>
        </Pane>
      </Split>
      {importing && <ImportDialog models={models} model={model?.full_name} onClose={() => setImporting(false)} />}
    </>
  );
}
