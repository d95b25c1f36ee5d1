import { Plus } from "lucide-react";
import { useRead, type FieldShape } from "@/api";
import { IconButton, Section, Table } from "@/components";
import { navigate } from "@/shell";
import { fieldColumn, listedFields } from "./columns";
import styles from "./Data.module.css";
import type { Values } from "@/records";

const MOST_COLUMNS = 3;

interface LinesProps {
  field: FieldShape;
  lines: Values[];
  /** What a new line refers to. */
  parent: Values;
  editable: boolean;
}

/** A line opens as a record of its own. */
export function Lines({ field, lines, parent, editable }: LinesProps) {
  const { target: model, mapped_by: backReference } = field;
  const shape = useRead("records/shape", model ? { model } : null, { refreshOn: ["reloaded"] }).data;
  if (!model || !shape) return null;
  const columns = listedFields(shape).filter(({ name }) => name !== backReference);
  const add = editable && shape.can_create && !field.readonly && backReference && (
    <IconButton
      small
      label={`Add to ${field.label}`}
      icon={Plus}
      onClick={() => navigate("data", { model, create: { [backReference]: parent } })}
    />
  );
  return (
    <div className={styles.lines}>
      <Section title={field.label} count={lines.length} actions={add}>
        {lines.length > 0 && (
          <div className={styles.lineTable}>
            <Table
              label={field.label}
              columns={columns
                .slice(0, MOST_COLUMNS)
                .map((column) => ({ ...fieldColumn(column), truncate: false, width: undefined }))}
              rows={lines}
              rowKey={(line) => Number(line.id)}
              onSelect={(line) => navigate("data", { model, id: Number(line.id) })}
            />
          </div>
        )}
      </Section>
    </div>
  );
}
