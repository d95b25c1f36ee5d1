import { Check, Minus } from "lucide-react";
import type { Admission, SubmitterRow, SubmitterTable } from "@/api";
import { sentence, Table } from "@/components";
import styles from "./Playbooks.module.css";

function Verdict({ admission }: { admission: Admission | undefined }) {
  if (!admission?.allowed) {
    return (
      <span className={styles.verdict} title={sentence(admission?.reason ?? "")}>
        <Minus aria-label="No" />
      </span>
    );
  }
  return (
    <span className={styles.verdict} data-allowed>
      <Check aria-label="Yes" />
      {admission.rule !== null && `rule ${admission.rule}`}
    </span>
  );
}

const canEver = (row: SubmitterRow) => [row.now, ...row.bands].some(({ allowed }) => allowed);

export function Submitters({ table }: { table: SubmitterTable }) {
  const never = table.rows.filter((row) => !table.rows.some((other) => other.by === row.by && canEver(other)));
  const who = (row: SubmitterRow) => (
    <>
      {row.name} {row.mode && <span className="muted">if {row.mode}</span>}
    </>
  );
  const bands = table.bands.length > 1 ? table.bands : [];
  return (
    <>
      <Table
        label="Who can submit"
        rows={table.rows.filter(canEver)}
        empty="No one can: see the room's people and the rules."
        columns={[
          { id: "who", header: "Who", cell: who },
          { id: "now", header: "Now", width: 76, cell: (row) => <Verdict admission={row.now} /> },
          ...bands.map((band, index) => ({
            id: band,
            header: <span className={styles.band}>{band}</span>,
            width: band.includes(",") ? 92 : 76,
            cell: (row: SubmitterRow) => <Verdict admission={row.bands[index]} />,
          })),
        ]}
      />
      {never.length > 0 && (
        <p className="muted small">
          {table.bands.length > 0 ? "Never" : "Not now"}: {never.map(({ by }) => by).join(", ")}.
        </p>
      )}
    </>
  );
}
