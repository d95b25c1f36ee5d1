/** Ids as people type or paste them. Undefined where a word is no id. */
export function parseIds(text: string): number[] | undefined {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  return words.every((word) => /^#?\d{1,15}$/.test(word))
    ? words.map((word) => Number(word.replace("#", "")))
    : undefined;
}
