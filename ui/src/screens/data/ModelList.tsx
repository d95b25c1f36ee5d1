import { useState, type ReactNode } from "react";
import type { StoredModel } from "@/api";
import { bestMatches, EmptyState, List, Pane, SearchInput } from "@/components";
import { navigate } from "@/shell";
import styles from "./Data.module.css";

interface ModelListProps {
  models: StoredModel[];
  selected: string | undefined;
  /** The buttons under the list. */
  children: ReactNode[];
}

/** The models that have records. A search looks among all of them. */
export function ModelList({ models, selected, children }: ModelListProps) {
  const [text, setText] = useState("");
  const shown = text
    ? bestMatches(models, text, (model) => [model.name])
    : models.filter((model) => model.records > 0 || model.full_name === selected);
  const others = models.length - shown.length;
  return (
    <Pane
      sunken
      title="Models"
      toolbar={
        <SearchInput label={others > 0 ? `Search all ${models.length}` : "Search"} value={text} onChange={setText} />
      }
      footer={children.some(Boolean) && <div className={styles.storeButtons}>{children}</div>}
    >
      {text && shown.length === 0 ? (
        <EmptyState title="No such model">Try a part of its name.</EmptyState>
      ) : (
        <List
          label="Models"
          items={shown}
          itemKey={(model) => model.full_name}
          selected={selected}
          onSelect={(model) => navigate("data", { model: model.full_name })}
        >
          {(model) => (
            <>
              <span className="truncate grow" title={model.full_name}>
                {model.name}
              </span>
              <span className={`muted small ${styles.figure}`}>{model.records.toLocaleString("en")}</span>
            </>
          )}
        </List>
      )}
    </Pane>
  );
}
