import { useState } from "react";
import { useRead } from "@/api";
import { bestMatches, SearchInput, Section, simpleName } from "@/components";
import styles from "./Rehearse.module.css";

const MOST_SHOWN = 9;

export function useEntrances() {
  return useRead("rehearsal/forms", {}, { keepPrevious: true, refreshOn: ["reloaded"] }).data ?? [];
}

/** The application's forms, to work in or to record on without any procedure. */
export function FormChoices({ onPick }: { onPick: (action: string) => void }) {
  const [text, setText] = useState("");
  const all = useEntrances();
  const found = bestMatches(all, text, ({ title, action, model }) => [title, action, simpleName(model)]);
  if (all.length === 0) return null;
  return (
    <Section title="Open a form" count={all.length}>
      <p className="muted">Work in it as a user would, or record a new procedure there.</p>
      {all.length > MOST_SHOWN && (
        <div className={styles.search}>
          <SearchInput label="Search the forms" value={text} onChange={setText} />
        </div>
      )}
      <div className={styles.tiles}>
        {found.slice(0, MOST_SHOWN).map(({ action, title, menu }) => (
          <button key={action} type="button" className={styles.tile} aria-label={title} onClick={() => onPick(action)}>
            <strong>{title}</strong>
            <span className="muted small">
              <code>{action}</code>
              {menu.length > 1 && ` · ${menu.slice(0, -1).join(" › ")}`}
            </span>
          </button>
        ))}
      </div>
      {found.length > MOST_SHOWN && (
        <p className="muted small">{found.length - MOST_SHOWN} more: type to narrow the list.</p>
      )}
      {found.length === 0 && <p className="muted">Nothing matches.</p>}
    </Section>
  );
}
