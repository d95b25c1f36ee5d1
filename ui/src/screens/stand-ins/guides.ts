import type { StandInSection } from "@/api";

interface Guide {
  /** What one entry of the section is called. */
  noun: string;
  explanation: string;
  /** Each a label and the line that it adds. */
  snippets: [string, string][];
}

const STEP_SNIPPETS: Guide["snippets"] = [
  ["Set a field", "$response.setValue('field', value)"],
  ["Save this record", "__self__.field = value\n__repo__(__self__.class).save(__self__)\n$response.setReload(true)"],
  ["Create a record", "def created = __repo__(Model).save(new Model(field: value))"],
  ["Ask", "$response.setAlert('Go on?')"],
  ["Refuse", "$response.setError('Why not')"],
];

export const GUIDES: Record<StandInSection, Guide> = {
  java: {
    noun: "Java method",
    explanation:
      "It reads the form’s fields by name and the call’s arguments as args. Its last expression is what the method returns, and a controller’s method answers through $response.",
    snippets: STEP_SNIPPETS,
  },
  actions: {
    noun: "Action",
    explanation: "It replaces the whole action. It reads the form’s fields by name, and answers through $response.",
    snippets: STEP_SNIPPETS,
  },
  fields: {
    noun: "Computed field",
    explanation: "It reads its record’s fields by name. Its last expression is the field’s value.",
    snippets: [],
  },
  config: {
    noun: "Setting",
    explanation: "Its last expression is the value of this path of __config__. A call’s arguments are in args.",
    snippets: [],
  },
  after_save: {
    noun: "After a save",
    explanation: "It runs once the record is saved. What it sets on __this__ is saved too, and throw undoes the save.",
    snippets: [["Set a field", "__this__.field = value"]],
  },
};

/** `com.example.web.OrderController:confirm` is `OrderController:confirm`. */
export function shortKey(section: StandInSection, key: string): string {
  return section === "java" ? key.slice(key.lastIndexOf(".") + 1) : key;
}
