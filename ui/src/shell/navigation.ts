import { create } from "zustand";
import type { ActivityParams } from "@/screens/activity";
import type { AgentsParams } from "@/screens/agents";
import type { DataParams } from "@/screens/data";
import type { InboxParams } from "@/screens/inbox";
import type { InspectParams } from "@/screens/inspect";
import type { PlaybooksParams } from "@/screens/playbooks";
import type { RehearseParams } from "@/screens/rehearse";
import type { ServersParams } from "@/screens/servers";
import type { SkillsParams } from "@/screens/skills";
import type { TestsParams } from "@/screens/tests";

interface ScreenParams {
  skills: SkillsParams;
  inspect: InspectParams;
  rehearse: RehearseParams;
  playbooks: PlaybooksParams;
  inbox: InboxParams;
  tests: TestsParams;
  data: DataParams;
  agents: AgentsParams;
  activity: ActivityParams;
  servers: ServersParams;
}

export type ScreenId = keyof ScreenParams;

interface Place {
  screen: ScreenId;
  /** Of each screen that has been opened. */
  params: Partial<ScreenParams>;
}

const MOST_REMEMBERED = 50;

export const useNavigation = create<Place & { back: Place[]; forward: Place[] }>(() => ({
  screen: "skills",
  params: { skills: {} },
  back: [],
  forward: [],
}));

/** Shows a screen: with new parameters, or else as it was left. */
export function navigate<Id extends ScreenId>(to: Id, toParams?: ScreenParams[Id]) {
  useNavigation.setState(({ screen, params, back }) => ({
    screen: to,
    params: { ...params, [to]: toParams ?? params[to] ?? {} },
    back: [...back, { screen, params }].slice(-MOST_REMEMBERED),
    forward: [],
  }));
}

export function retrace(way: "back" | "forward") {
  useNavigation.setState((state) => {
    const { screen, params } = state;
    const place = state[way].at(-1);
    if (!place) return state;
    const other = way === "back" ? "forward" : "back";
    return {
      screen: place.screen,
      params: { ...params, [place.screen]: place.params[place.screen] },
      [way]: state[way].slice(0, -1),
      [other]: [...state[other], { screen, params }],
    };
  });
}

/** A screen's parameters. Keep its main selection there, with `navigate`, so that links to it and Back work. */
export function useParams<Id extends ScreenId>(screen: Id): Partial<ScreenParams[Id]> {
  return useNavigation(({ params }) => params[screen]) ?? {};
}
