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
