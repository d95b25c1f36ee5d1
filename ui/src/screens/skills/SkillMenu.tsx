import { Ellipsis, FilePlus, Pencil, Power, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction, type ListedSkill } from "@/api";
import { confirm, IconButton, Menu, MenuItem, MenuSeparator, toast } from "@/components";
import { useCommands } from "@/shell";
import { startFile } from "./NewFileDialog";
import { RenameSkillDialog } from "./SkillDialogs";
import { TEMPLATES } from "./templates";

export function SkillMenu({ skill, file }: { skill: ListedSkill; file: string }) {
  const { name, folder, enabled } = skill;
  const [renaming, setRenaming] = useState(false);
  const enable = useAction("skills/enable");
  const remove = useAction("skills/delete", {
    onSuccess: (aside) => toast.success(`Deleted ${name}`, { description: `Its files are in ${aside.folder}.` }),
  });

  async function askToDelete() {
    const message =
      "Agents lose it at once. Its folder is moved to .greenroom/deleted, from where you can take it back.";
    if (await confirm({ title: `Delete the skill ${name}?`, message, action: "Delete", danger: true }))
      remove.mutate({ name });
  }

  const additions = Object.entries(TEMPLATES)
    .filter(([added]) => !skill.files.includes(`${folder}/${added}`))
    .map(([added, text]) => ({
      title: `Add ${added}`,
      icon: FilePlus,
      run: () => startFile(`${folder}/${added}`, text),
    }));
  const changes = [
    { title: "Rename skill…", icon: Pencil, run: () => setRenaming(true) },
    {
      title: enabled ? "Disable skill" : "Enable skill",
      icon: Power,
      run: () => enable.mutate({ name, enabled: !enabled }),
    },
    { title: "Delete skill…", icon: Trash2, run: askToDelete },
  ];
  useCommands(`The skill ${name}`, [...additions, ...changes]);

  const item = ({ title, icon, run }: (typeof changes)[number]) => (
    <MenuItem key={title} icon={icon} danger={icon === Trash2} onSelect={run}>
      {title}
    </MenuItem>
  );
  return (
    <>
      <Menu trigger={<IconButton label="Skill actions" icon={Ellipsis} />}>
        {additions.map(item)}
        {additions.length > 0 && <MenuSeparator />}
        {changes.map(item)}
      </Menu>
      {renaming && <RenameSkillDialog skill={skill} file={file} onClose={() => setRenaming(false)} />}
    </>
  );
}
