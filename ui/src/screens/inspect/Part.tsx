import { useState, type ReactNode } from "react";
import { EmptyState, Pane, SearchInput, Split } from "@/components";
import { pieceAt } from "./filtering";
import type { Piece } from "./pieces";
import { PieceSource } from "./PieceSource";
import { PieceTree } from "./PieceTree";
import { useUnparsed } from "./unparsed";

interface PartProps {
  label: string;
  pieces: readonly Piece[];
  module: string;
  wayIn?: string;
  /** Beside the search box. */
  filters?: ReactNode;
  empty: [title: string, advice: string];
}

/** One searchable tree of a form, over the XML of the chosen row. */
export function Part({ label, pieces, module, wayIn, filters, empty }: PartProps) {
  const [title, advice] = useUnparsed().length > 0 ? [`The ${label} are not known`, "Fix the XML named above."] : empty;
  const [query, setQuery] = useState("");
  const [selected, setSelected] = useState<string>();
  // Looked up afresh, since a reload moves it in its file.
  const piece = selected === undefined ? undefined : pieceAt(pieces, selected);
  return (
    <Split id="inspect-source" vertical sizes={[null, 200]}>
      <Pane
        toolbar={
          <>
            <SearchInput label={`Search the ${label}`} value={query} onChange={setQuery} />
            {filters}
          </>
        }
      >
        {pieces.length === 0 ? (
          <EmptyState title={title}>{advice}</EmptyState>
        ) : (
          <PieceTree {...{ label, pieces, query, module, selected }} onSelect={({ id }) => setSelected(id)} />
        )}
      </Pane>
      {piece?.source && (
        <PieceSource piece={piece} source={piece.source} wayIn={wayIn} onClose={() => setSelected(undefined)} />
      )}
    </Split>
  );
}
