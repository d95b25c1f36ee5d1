import { useState } from "react";
import type { ImportedFile, ImportReport } from "@/api";
import {
  baseName,
  Button,
  Dialog,
  Message,
  Notice,
  plural,
  sentence,
  Stack,
  Table,
  Tabs,
  type Column,
} from "@/components";
import styles from "./Data.module.css";

interface Remark {
  file: ImportedFile;
  /** A line, or how many rows. Zero is the whole file. */
  figure: number;
  text: string;
}

const fileName = (file: ImportedFile) => <span title={file.file}>{baseName(file.file)}</span>;
const figure = (count: number) => (count > 0 ? count.toLocaleString("en") : "");

const FILE_COLUMNS: Column<ImportedFile>[] = [
  { id: "file", header: "File", truncate: true, cell: fileName },
  { id: "model", header: "Model", truncate: true, cell: (file) => file.model },
  { id: "created", header: "Created", numeric: true, width: 80, cell: (file) => figure(file.created) },
  { id: "updated", header: "Updated", numeric: true, width: 80, cell: (file) => figure(file.updated) },
  { id: "skipped", header: "Skipped", numeric: true, width: 80, cell: (file) => figure(file.skipped.length) },
];

function remarkColumns(figureHeader: string, textHeader: string): Column<Remark>[] {
  return [
    { id: "file", header: "File", truncate: true, width: 190, cell: (remark) => fileName(remark.file) },
    { id: "figure", header: figureHeader, numeric: true, width: 60, cell: (remark) => figure(remark.figure) || "all" },
    { id: "text", header: textHeader, cell: (remark) => <Message text={sentence(remark.text)} /> },
  ];
}

export function ImportOutcome({ report, onClose }: { report: ImportReport; onClose: () => void }) {
  const { created, updated, files } = report;
  const skipped = files.flatMap((file) =>
    file.skipped.map(({ line, reason }) => ({ file, figure: line, text: reason })),
  );
  const notes = files.flatMap((file) => file.notes.map(({ rows, message }) => ({ file, figure: rows, text: message })));
  const [tab, setTab] = useState(skipped.length > 0 ? "skipped" : notes.length > 0 ? "notes" : "files");
  const hasDetails = files.length > 1 || skipped.length + notes.length > 0;
  return (
    <Dialog
      wide={hasDetails}
      title="The import has finished"
      onClose={onClose}
      footer={
        <Button autoFocus variant="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      <Stack gap={3}>
        <Notice tone={skipped.length > 0 ? "warning" : "success"}>
          {plural(created, "record")} created, {updated.toLocaleString("en")} updated, {plural(skipped.length, "row")}{" "}
          skipped.
        </Notice>
        {hasDetails && (
          <div className={styles.report}>
            <Tabs
              label="Report"
              value={tab}
              onChange={setTab}
              tabs={[
                { id: "skipped", label: "Skipped rows", count: skipped.length, tone: "warning" },
                { id: "notes", label: "Left out", count: notes.length },
                { id: "files", label: "Files", count: files.length },
              ]}
            >
              {tab === "skipped" && (
                <Table
                  label="Skipped rows"
                  columns={remarkColumns("Row", "Why")}
                  rows={skipped}
                  empty="No row was skipped."
                />
              )}
              {tab === "notes" && (
                <Table
                  label="Left out"
                  columns={remarkColumns("Rows", "What")}
                  rows={notes}
                  empty="Nothing was left out."
                />
              )}
              {tab === "files" && <Table label="Files" columns={FILE_COLUMNS} rows={files} />}
            </Tabs>
          </div>
        )}
      </Stack>
    </Dialog>
  );
}
