import { useDeferredValue, useMemo } from "react";
import { EmptyState, Tree, type TreeNode } from "@/components";
import { filterPieces, type FoundPiece } from "./filtering";
import { PieceLabel } from "./PieceLabel";
import type { Piece, PieceKind } from "./pieces";

/** Opening a button or a field shows its whole chain, but for the lines of each action-attrs, which are many. */
const FOLDED: readonly PieceKind[] = ["button", "field", "limit", "attrs"];

interface PieceNode extends TreeNode {
  piece: Piece;
}

interface PieceTreeProps {
  label: string;
  pieces: readonly Piece[];
  query: string;
  /** The form's own. */
  module: string;
  selected?: string;
  onSelect: (node: PieceNode) => void;
}

export function PieceTree({ label, pieces, query, module, selected, onSelect }: PieceTreeProps) {
  const wanted = useDeferredValue(query);
  const nodes = useMemo(() => {
    const node = (found: FoundPiece): PieceNode => ({
      id: found.id,
      piece: found.piece,
      label: <PieceLabel found={found} module={module} />,
      open: found.leadsToMatch || !FOLDED.includes(found.piece.kind),
      children: found.children.map(node),
    });
    return filterPieces(pieces, wanted).map(node);
  }, [pieces, wanted, module]);

  if (nodes.length === 0) {
    return <EmptyState title="Nothing matches">Try a name, a word of a message or part of an expression.</EmptyState>;
  }
  // What was folded by hand must not hide what a new search finds.
  return <Tree key={wanted} label={label} nodes={nodes} selected={selected} onSelect={onSelect} />;
}
