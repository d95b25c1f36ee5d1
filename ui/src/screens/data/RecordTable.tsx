import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Plus } from "lucide-react";
import { useState } from "react";
import { useDebounced, useRead, type ModelShape, type StoredModel } from "@/api";
import { Button, IconButton, Loaded, Pane, Row, SearchInput, Segmented, Table, type Column } from "@/components";
import { navigate, useCommands } from "@/shell";
import type { DataParams } from ".";
import { fieldColumn, listedFields } from "./columns";
import styles from "./Data.module.css";
import type { Values } from "@/records";

const PAGE = 100;

const SEARCH_MODES = [
  { value: "text", label: "Text" },
  { value: "filter", label: "JPQL" },
] as const;

const ID_COLUMN: Column<Values> = {
  id: "id",
  header: "Id",
  width: 64,
  numeric: true,
  cell: (record) => <span className="muted">{String(record.id)}</span>,
};

interface RecordTableProps {
  model: StoredModel;
  selected: number | undefined;
  side: DataParams["side"];
}

export function RecordTable(props: RecordTableProps) {
  const shape = useRead("records/shape", { model: props.model.full_name }, { refreshOn: ["reloaded"] });
  return <Loaded query={shape}>{(loaded) => <Records {...props} shape={loaded} />}</Loaded>;
}

function Records({ shape, selected, side }: RecordTableProps & { shape: ModelShape }) {
  const model = shape.full_name;
  const [mode, setMode] = useState<"text" | "filter">("text");
  const [typed, setTyped] = useState({ text: "", filter: "" });
  const [sort, setSort] = useState({ column: "id", descending: false });
  const [offset, setOffset] = useState(0);

  const search = useDebounced(typed, 250)[mode];
  const fields = listedFields(shape);
  const sortPath = (column: string) => (column === "id" ? "id" : fields.find(({ name }) => name === column)?.sort_by);
  const order = [`${sort.descending ? "-" : ""}${sortPath(sort.column) ?? "id"}`];
  const found = useRead(
    "records/browse",
    { model, [mode]: search, order, limit: PAGE, offset },
    { keepPrevious: true },
  );
  const total = found.data?.total;
  // A search or a deletion can leave the page beyond the last.
  if (total !== undefined && offset > 0 && offset >= total) setOffset(0);

  function sortBy(column: string) {
    setSort({ column, descending: column === sort.column && !sort.descending });
    setOffset(0);
  }
  function type(text: string) {
    setTyped({ ...typed, [mode]: text });
    setOffset(0);
  }
  const create = () => navigate("data", { model, create: {} });
  useCommands("Data", [{ title: `New ${shape.name}`, icon: Plus, disabled: !shape.can_create, run: create }]);

  return (
    <Pane
      title={<span title={model}>{shape.name}</span>}
      actions={
        shape.can_create && (
          <Button small icon={Plus} onClick={create}>
            New record
          </Button>
        )
      }
      toolbar={
        <Row className={styles.search}>
          <SearchInput
            label={mode === "text" ? "Search the records" : "Filter, such as self.id > 10"}
            className={mode === "filter" ? "mono" : undefined}
            value={typed[mode]}
            onChange={type}
          />
          <Segmented label="Search by" value={mode} options={SEARCH_MODES} onChange={setMode} />
        </Row>
      }
      footer={!!total && <Pager total={total} offset={offset} onChange={setOffset} />}
    >
      <Loaded query={found}>
        {({ records }) => (
          <Table
            key={offset}
            label={`${shape.name} records`}
            columns={[ID_COLUMN, ...fields.map(fieldColumn)]}
            rows={records}
            rowKey={(record) => Number(record.id)}
            selected={selected}
            onSelect={(record) => navigate("data", { model, id: Number(record.id), side })}
            sort={sort}
            onSort={sortBy}
            empty={search ? "Nothing matches. Try fewer letters, or an id." : "No records yet. Create or import some."}
          />
        )}
      </Loaded>
    </Pane>
  );
}

function Pager({ total, offset, onChange }: { total: number; offset: number; onChange: (offset: number) => void }) {
  const last = Math.floor((total - 1) / PAGE) * PAGE;
  const figure = (count: number) => count.toLocaleString("en");
  const moves = [
    { label: "First page", icon: ChevronsLeft, to: 0 },
    { label: "Previous page", icon: ChevronLeft, to: Math.max(0, offset - PAGE) },
    { label: "Next page", icon: ChevronRight, to: Math.min(last, offset + PAGE) },
    { label: "Last page", icon: ChevronsRight, to: last },
  ];
  return (
    <Row gap={1} className={styles.pager}>
      <span className={`muted small grow ${styles.figure}`} role="status">
        {figure(offset + 1)}–{figure(Math.min(total, offset + PAGE))} of {figure(total)}
      </span>
      {last > 0 &&
        moves.map(({ label, icon, to }) => (
          <IconButton
            key={label}
            small
            label={label}
            icon={icon}
            data-repeats
            disabled={to === offset}
            onClick={() => onChange(to)}
          />
        ))}
    </Row>
  );
}
