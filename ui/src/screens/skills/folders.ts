export interface Entry {
  /** From the workspace. */
  path: string;
  name: string;
  /** Absent for a file. */
  entries?: Entry[];
}

const FIRST = ["skills", "skill.md", "procedures.yaml"];

function rank(entry: Entry): number {
  const index = FIRST.indexOf(entry.name.toLowerCase());
  return index >= 0 ? index : FIRST.length + (entry.entries ? 0 : 1);
}

function nestUnder(folder: string, paths: readonly string[], isKept: (folder: string) => boolean): Entry[] {
  const names = new Set(paths.map((path) => path.slice(folder.length).replace(/\/.*/, "/")));
  const entries = [...names].map((name): Entry => {
    if (!name.endsWith("/")) return { path: folder + name, name };
    const inside = nestUnder(
      folder + name,
      paths.filter((path) => path.startsWith(folder + name)),
      isKept,
    );
    const path = folder + name.slice(0, -1);
    const [only] = inside;
    if (inside.length === 1 && only?.entries && !isKept(only.path) && !isKept(path))
      return { ...only, name: name + only.name };
    return { path, name: name.slice(0, -1), entries: inside };
  });
  return entries.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
}

/** Files as a tree. A folder that only holds another shares its row, unless either is one of `kept`. */
export function nest(paths: readonly string[], kept: readonly string[]): Entry[] {
  return nestUnder("", paths, (folder) => kept.includes(folder));
}

export function proceduresFile(files: readonly string[]): string | undefined {
  return files.find((file) => /\/procedures\.ya?ml$/i.test(file));
}
