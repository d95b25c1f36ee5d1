import { Moon, Sun } from "lucide-react";
import { Logo } from "./Logo";
import { navigate, useNavigation } from "./navigation";
import { SCREENS, screenShortcut } from "./screens";
import styles from "./Shell.module.css";
import { shortcutLabel } from "./shortcuts";
import { switchTheme, useTheme } from "./theme";

function hint(question: string, shortcut: string | undefined): string {
  return shortcut ? `${question} (${shortcutLabel(shortcut)})` : question;
}

export function Rail() {
  const current = useNavigation((state) => state.screen);
  const dark = useTheme() === "dark";
  const themeLabel = dark ? "Use the light theme" : "Use the dark theme";
  return (
    <nav className={styles.rail} aria-label="Screens">
      <div className={styles.logo}>
        <Logo />
      </div>
      {SCREENS.map(({ id, title, question, icon: Icon }, index) => (
        <button
          key={id}
          type="button"
          title={hint(question, screenShortcut(index))}
          aria-current={id === current ? "page" : undefined}
          onClick={() => navigate(id)}
        >
          <Icon aria-hidden />
          {title}
        </button>
      ))}
      <button type="button" className={styles.theme} aria-label={themeLabel} title={themeLabel} onClick={switchTheme}>
        {dark ? <Sun aria-hidden /> : <Moon aria-hidden />}
      </button>
    </nav>
  );
}
