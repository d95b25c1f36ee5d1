import type { Piece } from "./pieces";

export interface FoundPiece {
  /** Its place in the unfiltered tree, so that a selection outlives a search. */
  id: string;
  piece: Piece;
  /** Whether it is shown for the sake of something that it holds. */
  leadsToMatch: boolean;
  children: FoundPiece[];
}

function textOf({ name, note, code, condition, marks = [], source }: Piece): string {
  return [name, note, code, condition, source?.module, ...marks.map((mark) => mark.text)].join(" ").toLowerCase();
}

/** The pieces that hold every word of `query`, whole, and the way down to each. */
export function filterPieces(pieces: readonly Piece[], query: string): FoundPiece[] {
  const filter = (siblings: readonly Piece[], words: string[], parent: string): FoundPiece[] =>
    siblings.flatMap((piece, index) => {
      const id = `${parent}/${index}`;
      const text = words.length > 0 ? textOf(piece) : "";
      const matches = words.every((word) => text.includes(word));
      const children = filter(piece.children ?? [], matches ? [] : words, id);
      return matches || children.length > 0 ? { id, piece, leadsToMatch: !matches, children } : [];
    });
  return filter(pieces, query.toLowerCase().match(/\S+/g) ?? [], "");
}

export function pieceAt(pieces: readonly Piece[], id: string): Piece | undefined {
  const [first, ...rest] = id.split("/").slice(1).map(Number);
  return rest.reduce((piece, index) => piece?.children?.[index], pieces[first ?? -1]);
}
