import clsx from "clsx";
import { BookOpen, FileCode, FileText, Folder } from "lucide-react";
import type { ListedSkill, Problem } from "@/api";
import { Badge, Tree, type TreeNode } from "@/components";
import { navigate } from "@/shell";
import { nest, type Entry } from "./folders";
import styles from "./Skills.module.css";

interface FileTreeProps {
  saved: string[];
  unsaved: string[];
  skills: ListedSkill[];
  problems: Problem[];
  selected: string | undefined;
}

export function FileTree({ saved, unsaved, skills, problems, selected }: FileTreeProps) {
  function toNode({ path, name, entries }: Entry): TreeNode {
    const skill = skills.find(({ folder }) => folder === path);
    const covers = (file: string) => file === path || (!!skill && file.startsWith(`${path}/`));
    const own = problems.filter(({ file }) => covers(file));
    const errors = own.filter(({ severity }) => severity === "error").length;
    const Icon = skill ? BookOpen : entries ? Folder : name.endsWith(".md") ? FileText : FileCode;
    return {
      id: path,
      children: entries?.map(toNode),
      label: (
        <>
          <Icon className={skill?.enabled ? styles.skillIcon : "muted"} aria-hidden />
          <span className={clsx("truncate grow", skill && styles.skillName)} title={path}>
            {name}
          </span>
          {skill && !skill.enabled && <Badge>off</Badge>}
          {unsaved.some(covers) && <span className={styles.unsaved} role="img" aria-label="unsaved" />}
          {own.length > 0 && <Badge tone={errors ? "danger" : "warning"}>{errors || own.length}</Badge>}
        </>
      ),
    };
  }

  const entries = nest(
    [...new Set([...saved, ...unsaved])],
    skills.map(({ folder }) => folder),
  );
  return (
    <Tree
      label="Files"
      nodes={entries.map(toNode)}
      openLevels={1}
      selected={selected}
      onSelect={(node) => !node.children && navigate("skills", { file: node.id })}
    />
  );
}
