import { FolderOpen } from "lucide-react";
import { useState } from "react";
import { showError, useAction, useEvent, useRead, type Params, type StoredModel } from "@/api";
import {
  Button,
  Checkbox,
  Dialog,
  ErrorNotice,
  Field,
  Notice,
  Picker,
  plural,
  Progress,
  Row,
  Segmented,
  sentence,
  Stack,
  TextInput,
} from "@/components";
import { pickFile } from "@/shell";
import styles from "./Data.module.css";
import { ImportOutcome } from "./ImportOutcome";

type Answers = Omit<Params<"imports/file">, "file" | "model">;

/** What settles each kind of ambiguous file. */
const ANSWERS: Record<string, [label: string, answer: Answers][]> = {
  decimal: [
    ["Decimal point: 1,234.50", { decimal: "point" }],
    ["Decimal comma: 1.234,50", { decimal: "comma" }],
  ],
  dates: [
    ["Day first: 31/12", { dates: "day-first" }],
    ["Month first: 12/31", { dates: "month-first" }],
  ],
  encoding: [["Read it as Windows-1252", { encoding: "windows-1252" }]],
};

const SOURCES = [
  { value: "application", label: "The application’s data" },
  { value: "file", label: "A CSV, Excel or JSON file" },
] as const;

interface ImportDialogProps {
  models: StoredModel[];
  model: string | undefined;
  onClose: () => void;
}

export function ImportDialog({ models, model: shownModel, onClose }: ImportDialogProps) {
  const configurations = useRead("imports/configurations", {}, { refreshOn: ["reloaded"] }).data;
  const [chosen, setChosen] = useState<"application" | "file">();
  const [withDemo, setWithDemo] = useState(true);
  const [file, setFile] = useState("");
  const [model, setModel] = useState(shownModel);
  const [progress, setProgress] = useState<{ label: string; share: number }>();
  useEvent("progress", ({ action, label, done, total }) => {
    if (action.startsWith("imports/") && total) setProgress({ label, share: done / total });
  });

  const source = chosen ?? (configurations?.demo.length ? "application" : "file");
  const fromApplication = useAction("imports/application", { quiet: true });
  const fromFile = useAction("imports/file", { quiet: true });
  const { data: report, error: refusal, isPending } = source === "file" ? fromFile : fromApplication;
  // A question about one file is not asked of the next.
  const isAboutAnother = fromFile.variables?.file !== file.trim() || fromFile.variables.model !== model;
  const error = source === "file" && isAboutAnother ? null : refusal;
  if (report) return <ImportOutcome report={report} onClose={onClose} />;

  const found = configurations?.[withDemo ? "demo" : "init"].length ?? 0;
  const isReady = source === "file" ? !!file.trim() && !!model : found > 0;
  function start() {
    setProgress(undefined);
    if (source === "application") fromApplication.mutate({ data: withDemo ? "demo" : "init" });
    else if (model) fromFile.mutate({ file: file.trim(), model });
  }
  const pick = () =>
    pickFile("Import a file", ["csv", "tsv", "txt", "xlsx", "json"]).then((path) => path && setFile(path), showError);
  const answers = ANSWERS[(error?.details as { option?: string } | undefined)?.option ?? ""];

  return (
    <Dialog
      title="Import records"
      description="A row that cannot be imported is skipped and reported. One Undo takes the whole import back."
      onClose={() => isPending || onClose()}
      onSubmit={() => isReady && !isPending && start()}
      footer={
        <>
          <Button disabled={isPending} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" disabled={!isReady} busy={isPending}>
            Start the import
          </Button>
        </>
      }
    >
      <Stack gap={3}>
        <Row>
          <Segmented
            label="Import from"
            value={source}
            options={SOURCES}
            onChange={(next) => isPending || setChosen(next)}
          />
        </Row>
        {source === "application" ? (
          <>
            <Checkbox label="With its demonstration records" value={withDemo} onChange={setWithDemo} />
            <p className="muted">
              {found > 0
                ? `The modules have ${plural(found, "import configuration")}. Their Java calls run only where they have a stand-in.`
                : "No module has such an import configuration. Import a file instead."}
            </p>
          </>
        ) : (
          <>
            <div className={styles.fileChoice}>
              <Field label="File">
                <TextInput
                  autoFocus
                  placeholder="customers.csv or .xlsx, or a saved reply of ws/rest"
                  value={file}
                  onChange={setFile}
                />
              </Field>
              <Button icon={FolderOpen} onClick={pick}>
                Browse…
              </Button>
            </div>
            <Field label="Model" hint="The header names the fields: name, price, customer.code.">
              <Picker
                label="Model"
                value={model}
                options={models.map(({ name, full_name }) => ({ value: full_name, label: name, detail: full_name }))}
                onChange={setModel}
              />
            </Field>
          </>
        )}
        {isPending && (
          <Stack gap={1}>
            <Progress label="Import" value={progress?.share} />
            <span className="muted small truncate">{progress?.label ?? "Reading…"}</span>
          </Stack>
        )}
        {error && answers ? (
          <Notice
            tone="warning"
            actions={answers.map(([label, answer]) => (
              <Button
                key={label}
                small
                onClick={() => fromFile.variables && fromFile.mutate({ ...fromFile.variables, ...answer })}
              >
                {label}
              </Button>
            ))}
          >
            {sentence(error.message)}.
          </Notice>
        ) : (
          <ErrorNotice error={error} />
        )}
      </Stack>
    </Dialog>
  );
}
