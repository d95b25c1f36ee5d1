import {
  Activity,
  BookOpen,
  Bot,
  Database,
  Drama,
  FlaskConical,
  Inbox,
  ScanSearch,
  Server,
  Workflow,
  type LucideIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import { ActivityScreen } from "@/screens/activity";
import { AgentsScreen } from "@/screens/agents";
import { DataScreen } from "@/screens/data";
import { InboxScreen } from "@/screens/inbox";
import { InspectScreen } from "@/screens/inspect";
import { PlaybooksScreen } from "@/screens/playbooks";
import { RehearseScreen } from "@/screens/rehearse";
import { ServersScreen } from "@/screens/servers";
import { SkillsScreen } from "@/screens/skills";
import { TestsScreen } from "@/screens/tests";
import type { ScreenId } from "./navigation";

interface Screen {
  id: ScreenId;
  title: string;
  question: string;
  icon: LucideIcon;
  View: ComponentType;
}

/** In the order of the rail, which is also that of their shortcuts. */
export const SCREENS: readonly Screen[] = [
  { id: "skills", title: "Skills", question: "Is this skill right?", icon: BookOpen, View: SkillsScreen },
  { id: "inspect", title: "Inspect", question: "How does this form work?", icon: ScanSearch, View: InspectScreen },
  { id: "rehearse", title: "Rehearse", question: "What will the user see?", icon: Drama, View: RehearseScreen },
  { id: "playbooks", title: "Playbooks", question: "What will be sent?", icon: Workflow, View: PlaybooksScreen },
  { id: "inbox", title: "Inbox", question: "What is unanswered?", icon: Inbox, View: InboxScreen },
  { id: "tests", title: "Tests", question: "Does it all still work?", icon: FlaskConical, View: TestsScreen },
  { id: "data", title: "Data", question: "What is in the store?", icon: Database, View: DataScreen },
  { id: "agents", title: "Agents", question: "What can this agent do?", icon: Bot, View: AgentsScreen },
  { id: "activity", title: "Activity", question: "What happened?", icon: Activity, View: ActivityScreen },
  { id: "servers", title: "Servers", question: "Does a real server agree?", icon: Server, View: ServersScreen },
];

/** The first ten have the digits, as they lie on the keyboard. */
export function screenShortcut(index: number): string | undefined {
  return index < 10 ? `Mod+${(index + 1) % 10}` : undefined;
}
