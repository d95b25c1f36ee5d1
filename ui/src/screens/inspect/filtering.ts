import type { Piece } from "./pieces";

export interface FoundPiece {
  /** The names on the way to it in the unfiltered tree, so that a selection outlives a search and a reload. */
  id: string;
  piece: Piece;
  /** Whether it is shown for the sake of something that it holds. */
  leadsToMatch: boolean;
  children: FoundPiece[];
}

function textOf({ name, note, code, condition, marks = [], source }: Piece): string {
  return [name, note, code, condition, source?.module, ...marks.map((mark) => mark.text)].join(" ").toLowerCase();
}

/** Siblings of one name are numbered. */
function withIds(siblings: readonly Piece[], parent: string): [id: string, piece: Piece][] {
  const counts = new Map<string, number>();
  return siblings.map((piece) => {
    const earlier = counts.get(piece.name) ?? 0;
    counts.set(piece.name, earlier + 1);
    return [`${parent}/${piece.name.replace(/[/#%]/g, encodeURIComponent)}${earlier ? `#${earlier}` : ""}`, piece];
  });
}

/** The pieces that hold every word of `query`, whole, and the way down to each. */
export function filterPieces(pieces: readonly Piece[], query: string): FoundPiece[] {
  const filter = (siblings: readonly Piece[], words: string[], parent: string): FoundPiece[] =>
    withIds(siblings, parent).flatMap(([id, piece]) => {
      const text = words.length > 0 ? textOf(piece) : "";
      const matches = words.every((word) => text.includes(word));
      const children = filter(piece.children ?? [], matches ? [] : words, id);
      return matches || children.length > 0 ? { id, piece, leadsToMatch: !matches, children } : [];
    });
  return filter(pieces, query.toLowerCase().match(/\S+/g) ?? [], "");
}

export function pieceAt(pieces: readonly Piece[], id: string, parent = ""): Piece | undefined {
  const [own, piece] = withIds(pieces, parent).find(([each]) => `${id}/`.startsWith(`${each}/`)) ?? [];
  return !piece || own === id ? piece : pieceAt(piece.children ?? [], id, own);
}
