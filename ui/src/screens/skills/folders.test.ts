import { expect, test } from "vitest";
import { nest } from "./folders";

const outline = (entries) => entries.map(({ name, entries }) => (entries ? { [name]: outline(entries) } : name));

test("skills come first, with their instructions before their other files", () => {
  const paths = ["agents/a.md", "skills/x/SKILL.md", "skills/x/assets/b.txt", "skills/x/procedures.yaml", "users.yaml"];
  expect(outline(nest(paths, ["skills/x"]))).toEqual([
    { skills: [{ x: ["SKILL.md", "procedures.yaml", { assets: ["b.txt"] }] }] },
    { agents: ["a.md"] },
    "users.yaml",
  ]);
});

test("folders that only lead to others share a row, and files keep their whole path", () => {
  const [folder] = nest(["/srv/app/ai/x/SKILL.md"], ["/srv/app/ai/x"]);
  expect(outline([folder])).toEqual([{ "/srv/app/ai": [{ x: ["SKILL.md"] }] }]);
  expect(folder.entries[0].entries[0].path).toBe("/srv/app/ai/x/SKILL.md");
});
