import { useState } from "react";
import { create } from "zustand";
import { useDebounced, useRead, type Location } from "@/api";
import { EmptyState, List, Loaded, plural, SearchInput } from "@/components";
import styles from "./Skills.module.css";

const useSearchText = create(() => "");

const keyOf = ({ file, line, column }: Location) => `${file}:${line}:${column}`;

export function FileSearch({ onOpen }: { onOpen: (place: Location) => void }) {
  const typed = useSearchText();
  const text = useDebounced(typed);
  const [selected, setSelected] = useState<string>();
  const search = useRead("files/search", text ? { text } : null, { keepPrevious: true, refreshOn: ["reloaded"] });
  return (
    <>
      <div className={styles.searchBox}>
        <SearchInput
          autoFocus
          label="Text to find"
          value={typed}
          onChange={(next) => useSearchText.setState(next, true)}
        />
      </div>
      {text ? (
        <Loaded query={search}>
          {({ matches, more }) => (
            <>
              <p className={styles.searchCount} role="status">
                {more && "The first "}
                {plural(matches.length, "match", "matches")}
              </p>
              <List
                label="Matches"
                items={matches}
                itemKey={({ at }) => keyOf(at)}
                rowHeight={42}
                selected={selected}
                onSelect={({ at }) => {
                  setSelected(keyOf(at));
                  onOpen(at);
                }}
              >
                {({ at, before, found, after }) => (
                  <div className="grow" title={at.file}>
                    <div className="truncate mono">
                      {before}
                      <mark className={styles.found}>{found}</mark>
                      {after}
                    </div>
                    <div className="truncate muted small">
                      {at.file.split("/").slice(-2).join("/")}:{at.line}
                    </div>
                  </div>
                )}
              </List>
            </>
          )}
        </Loaded>
      ) : (
        <EmptyState title="Search the saved files">
          Skills, agents, tests, data and settings, then the application’s XML.
        </EmptyState>
      )}
    </>
  );
}
