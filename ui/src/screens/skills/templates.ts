/** How each of a skill's optional files starts. */
export const TEMPLATES: Record<string, string> = {
  "procedures.yaml": `# Each procedure runs a form's own steps. Inspect lists the action-views, fields and buttons.
#
# approve_request:
#   title: Approve the request
#   action: the.action.view
#   when: "!approved"
#   steps:
#     - click: approveBtn
#     - save: true
`,
  "tests.yaml": `# Each scenario starts from the records of data/. "Save as test" in Rehearse writes one from a run.
#
# - name: a request is approved
#   run: approve_request
#   id: 1
#   expect: { status: done }
`,
  "ui.json": `{
  "actions": [],
  "commands": []
}
`,
};

/** The files that belong to no skill, each under its usual name. */
export const WORKSPACE_TEMPLATES = [
  {
    label: "An agent",
    file: "agents/assistant.md",
    text: `---
name: Assistant
tools: [use_skill, run_procedure]
skills: []
# These only narrow the user's own rights. A procedure needs \`write\` on its model.
permissions:
  "*": [read]
---
Say what this agent is for.
`,
  },
  {
    label: "Users and roles",
    file: "users.yaml",
    text: `users:
  admin: { name: Administrator, admin: true }
  reader: { name: Someone who only reads, roles: [readers] }

roles:
  readers:
    permissions:
      "*": [read]
`,
  },
  {
    label: "Starting records",
    file: "data/records.yaml",
    text: `# Each model's records. They fill an empty store, and every test starts from them.
#
# Customer:
#   - { id: 1, name: The Copper Kettle }
`,
  },
  {
    label: "The workspace’s settings",
    file: "greenroom.yaml",
    text: `# The folders searched for domains/ and views/.
application: [.]
timezone: UTC
`,
  },
];
