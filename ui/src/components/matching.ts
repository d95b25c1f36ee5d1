function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * The items whose texts hold every word of `query`, whatever the case and accents.
 * An item whose first text is the query comes first, then those that start with it, then those that hold it.
 */
export function bestMatches<Item>(
  items: readonly Item[],
  query: string,
  textsOf: (item: Item) => (string | null | undefined)[],
): readonly Item[] {
  const wanted = fold(query.trim());
  if (!wanted) return items;
  const words = wanted.split(/\s+/);
  return items
    .flatMap((item) => {
      const texts = textsOf(item).map((text) => fold(text ?? ""));
      if (!words.every((word) => texts.some((text) => text.includes(word)))) return [];
      const name = texts[0] ?? "";
      return { item, rank: [name === wanted, name.startsWith(wanted), name.includes(wanted), true].indexOf(true) };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
