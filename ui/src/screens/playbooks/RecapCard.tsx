import type { Recap } from "@/api";
import { Facts, Stack, Table } from "@/components";
import styles from "./Playbooks.module.css";
import { text } from "./TypedField";

export function RecapCard({ recap }: { recap: Recap }) {
  const total = (
    <tr className={styles.total}>
      <td colSpan={2}>Total</td>
      <td>{recap.total}</td>
    </tr>
  );
  return (
    <Stack gap={3}>
      <Table
        label="Recap"
        rows={recap.lines}
        footer={total}
        columns={[
          {
            id: "item",
            header: "Item",
            cell: (line) => (
              <>
                {line.name} <span className="muted">{Object.values(line.fields).map(text).join(", ")}</span>
              </>
            ),
          },
          { id: "quantity", header: "Quantity", numeric: true, width: 80, cell: (line) => line.quantity },
          { id: "amount", header: "Amount", numeric: true, width: 90, cell: (line) => line.amount },
        ]}
      />
      <Facts items={recap.answers.map(([label, value]) => [label, value === true ? "Yes" : text(value)])} />
    </Stack>
  );
}
