import clsx from "clsx";
import { Command as Menu } from "cmdk";
import { ChevronRight } from "lucide-react";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { bestMatches } from "@/components";
import styles from "@/components/Overlay.module.css";
import { offeredCommands, type Command, type CommandGroup } from "./commands";
import { shortcutLabel } from "./shortcuts";

const MOST_SHOWN = 40;

/** With no text, every group; otherwise one list, best first. */
function matchingGroups(groups: CommandGroup[], text: string): CommandGroup[] {
  if (!text.trim()) {
    const usual = groups.map((group) => ({ ...group, commands: group.commands.filter(({ onSearch }) => !onSearch) }));
    return usual.filter((group) => group.commands.length > 0);
  }
  const all = groups.flatMap((group) => group.commands);
  return [{ heading: "", commands: bestMatches(all, text, (command) => [command.title, command.detail]) }];
}

export function Palette({ onClose }: { onClose: () => void }) {
  const [groups] = useState(offeredCommands);
  const [opener] = useState(document.activeElement);
  const [text, setText] = useState("");

  function run(command: Command) {
    onClose();
    // After the focus has gone back, so that the command may move it.
    setTimeout(() => {
      if (opener instanceof HTMLElement) opener.focus();
      command.run();
    });
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={styles.scrim} />
        <Dialog.Content
          className={clsx(styles.dialog, styles.palette)}
          aria-describedby={undefined}
          onEscapeKeyDown={() => setTimeout(() => opener instanceof HTMLElement && opener.focus())}
        >
          <Dialog.Title className="visually-hidden">Commands</Dialog.Title>
          <Menu label="Command" shouldFilter={false} loop className={styles.command}>
            <Menu.Input
              value={text}
              onValueChange={setText}
              placeholder="Run a command, or go to a screen or a file…"
            />
            <Menu.List>
              <Menu.Empty>No command matches.</Menu.Empty>
              {matchingGroups(groups, text).map(({ heading, commands }, group) => (
                <Menu.Group key={group} heading={heading}>
                  {commands.slice(0, MOST_SHOWN).map((command, index) => {
                    const Icon = command.icon ?? ChevronRight;
                    const value = `${group} ${index} ${command.title}`;
                    return (
                      <Menu.Item key={value} value={value} className={styles.item} onSelect={() => run(command)}>
                        <Icon aria-hidden />
                        <span className="truncate">{command.title}</span>
                        <span className="truncate grow muted small">{command.detail}</span>
                        {command.shortcut && <kbd>{shortcutLabel(command.shortcut)}</kbd>}
                      </Menu.Item>
                    );
                  })}
                </Menu.Group>
              ))}
            </Menu.List>
          </Menu>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
