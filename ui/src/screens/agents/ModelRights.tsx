import { useState } from "react";
import type { ModelAccess, Right } from "@/api";
import { Badge, Pane, Row, SearchInput, simpleName, Stack, Table, type Column } from "@/components";
import styles from "./Agents.module.css";
import { Verdict } from "./Verdict";

const RIGHTS: Record<Right, string> = { read: "Read", create: "Create", update: "Update", delete: "Delete" };

const COLUMNS: Column<ModelAccess>[] = [
  {
    id: "model",
    header: "Model",
    width: "26%",
    truncate: true,
    cell: ({ model }) => <span title={model}>{simpleName(model)}</span>,
  },
  ...Object.entries(RIGHTS).map(([right, header]) => ({
    id: right,
    header,
    width: 68,
    cell: ({ rights }: ModelAccess) =>
      rights.filter((held) => held.right === right).map((held) => <Verdict key={right} {...held} />),
  })),
  { id: "limits", header: "Restrictions", cell: (access) => <Limits {...access} /> },
];

function Limits({ rights, fields }: ModelAccess) {
  const rows = [...new Set(rights.flatMap((held) => held.rows))];
  const withheld = rights.filter((held) => held.withheld_by_agent).map((held) => held.right);
  return (
    <Stack gap={1}>
      {rows.length > 0 && (
        <span>
          Only where <code>{rows.join(" || ")}</code>
        </span>
      )}
      {fields.length > 0 && (
        <Row wrap gap={1}>
          {fields.map(({ field, access }) => (
            <Badge key={field} tone={access === "none" ? "warning" : "info"}>
              {field} is {access === "none" ? "hidden" : "read-only"}
            </Badge>
          ))}
        </Row>
      )}
      {withheld.length > 0 && <span className="muted">The agent withholds {withheld.join(", ")}</span>}
    </Stack>
  );
}

export function ModelRights({ models }: { models: ModelAccess[] }) {
  const [search, setSearch] = useState("");
  const shown = models.filter(({ model }) => model.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <div className={styles.models}>
      <Pane toolbar={<SearchInput label="Find a model" value={search} onChange={setSearch} />}>
        <Table
          label="Rights on models"
          columns={COLUMNS}
          rows={shown}
          rowKey={({ model }) => model}
          empty="No model has that name."
        />
      </Pane>
    </div>
  );
}
