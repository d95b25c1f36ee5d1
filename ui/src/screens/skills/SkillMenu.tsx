import { Ellipsis, FilePlus, Pencil, Power, Trash2 } from "lucide-react";
import { useState } from "react";
import { useAction, type ListedSkill } from "@/api";
import { IconButton, Menu, MenuItem, MenuSeparator } from "@/components";
import { useCommands } from "@/shell";
import { startFile } from "./NewFileDialog";
import { DeleteSkillDialog, RenameSkillDialog } from "./SkillDialogs";
import { TEMPLATES } from "./templates";

export function SkillMenu({ skill, file }: { skill: ListedSkill; file: string }) {
  const { name, folder, enabled } = skill;
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = () => setDialog(undefined);
  const enable = useAction("skills/enable");

  const additions = Object.entries(TEMPLATES)
    .filter(([added]) => !skill.files.includes(`${folder}/${added}`))
    .map(([added, text]) => ({
      title: `Add ${added}`,
      icon: FilePlus,
      run: () => startFile(`${folder}/${added}`, text),
    }));
  const changes = [
    { title: "Rename skill…", icon: Pencil, run: () => setDialog("rename") },
    {
      title: enabled ? "Disable skill" : "Enable skill",
      icon: Power,
      run: () => enable.mutate({ name, enabled: !enabled }),
    },
    { title: "Delete skill…", icon: Trash2, run: () => setDialog("delete") },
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
      {dialog === "rename" && <RenameSkillDialog skill={skill} file={file} onClose={close} />}
      {dialog === "delete" && <DeleteSkillDialog skill={skill} onClose={close} />}
    </>
  );
}
