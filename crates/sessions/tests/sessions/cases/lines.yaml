- name: a new line takes its defaults, its onNew, then its seed with no onChange
  steps: [{ add: { jobs: { hours: 3, name: "eval: log + ' ' + _parent.mileage" } } }]
  expect: { record: { log: ">", jobs: [{ id: 11 }, { id: 12 }, { id: -1, name: new for Van 900, hours: 3, cost: "0*" }] } }

- name: a line is left once, when a step moves to another node
  steps:
    - set: { "jobs[#11].hours": 5, "jobs[0].name": Discs }
    - set: { "jobs[1].hours": 2 }
    - set: { name: Bus }
  expect: { record: { log: "> jobs jobs name", jobs: [{ cost: "200.00", log: "> name" }, { cost: "80.00" }] } }

- name: an unchanged line is left with no onChange, and a new one counts as changed
  steps: [{ set: { "jobs[#11].hours": 2 } }, { add: jobs }, { commit: "jobs[-1]" }, { commit: "jobs[-1]" }]
  expect: { record: { log: "> jobs" } }

- name: lines of lines are counted across collections, and left deepest first
  steps:
    - add: jobs
    - add: { "jobs[-1].parts": { name: Bolt } }
    - set: { "jobs[-1].parts[-2].count": "eval: count + 3" }
    - save: true
  expect:
    stored: { log: "> jobs", jobs: [{ id: 11 }, { id: 12 }, { log: new for Van parts, parts: [{ name: Bolt, count: 4 }] }] }
    record: { jobs: [{ id: 11 }, { id: 12 }, { id: 14, parts: [{ id: 112 }] }] }

- name: a change in a nested line changes the line that holds it
  steps: [{ set: { "jobs[#11].parts[#111].count": 2 } }, { save: true }]
  expect: { stored: { log: "> jobs", jobs: [{ log: "> parts", parts: [{ count: 2 }] }, { id: 12, version: 0 }] } }

- name: "[-1] is the first line that a step added, whatever actions made, and after a save too"
  hooks: onLoad="r"
  actions: |
    <action-attrs name="r"><attribute for="jobs" name="value:add" expr="eval: [name: 'Wash']" if="jobs.size() == 2"/></action-attrs>
  steps: [{ add: { jobs: { name: Mine } } }, { save: true }, { set: { "jobs[-1].hours": 7 } }, { save: true }]
  expect: { stored: { jobs: [{ id: 11 }, { id: 12 }, { name: Wash, hours: 0 }, { name: Mine, hours: 7 }] } }

- name: a new line keeps its name when an action sends the collection back
  widgets: <panel><button name="b" onClick="r"/></panel>
  actions: |
    <action-record name="r"><field name="jobs" expr="eval: jobs.each { it.rank = 9 }"/></action-record>
  steps: [{ add: jobs }, { click: b }, { set: { "jobs[-1].hours": 7 } }]
  expect: { record: { jobs: [{ rank: 9 }, { rank: 9 }, { id: -1, rank: 9, hours: 7 }] } }

- name: a line is named by an input
  inputs: { line: { integer: 12 } }
  steps: [{ set: { "jobs[@line].hours": "eval: hours + 1" } }]
  expect: { record: { jobs: [{ hours: 2 }, { hours: 2 }] } }

- name: another record's line is refused
  inputs: { line: { reference: { model: Job, id: 13 } } }
  steps: [{ remove: "jobs[@line]" }]
  expect: { status: refused, message: "`jobs` holds no line with the id 13." }

- name: a position past the end is refused
  steps: [{ set: { "jobs[2].hours": 1 } }]
  expect: { status: refused, message: "*no line at position 2*" }

- name: removing an open line runs its collection's onChange once
  steps: [{ set: { "jobs[0].hours": 9 } }, { remove: "jobs[0]" }, { save: true }]
  expect: { stored: { log: "> jobs", jobs: [{ id: 12 }] }, record: { jobs: [{ id: 12 }] } }

- name: onDelete runs before the line goes
  steps: [{ remove: "faults[#21]" }]
  expect: { record: { log: "> delete [21] of 1 faults", faults: [] }, cleared: {} }

- name: a popup runs onLoad each time that it opens, and never its onSave
  steps:
    - set: { "faults[0].name": Squeak }
    - add: faults
    - commit: "faults[-1]"
    - set: { "faults[-1].name": Leak }
    - save: true
  expect: { stored: { faults: [{ log: "> load" }, { log: new load }] } }

- name: a row's button opens no popup
  steps: [{ click: { at: "faults[0]", button: rowBtn } }]
  expect: { record: { faults: [{ log: "> rowBtn" }] } }

- name: close in a popup closes the popup
  steps: [{ click: { at: "faults[0]", button: closeBtn } }]
  expect: { record: { log: "> faults", faults: [{ log: "> load closeBtn" }] } }

- name: a save in a row's chain commits the row, saves the record, and carries on in the row
  steps: [{ add: jobs }, { click: { at: "jobs[-1]", button: doneBtn } }]
  expect:
    stored: { log: "> jobs", jobs: [{ id: 11 }, { id: 12 }, { log: new for Van doneBtn }] }
    record: { jobs: [{ id: 11 }, { id: 12 }, { log: new for Van doneBtn doneBtn }] }

- name: a many-to-many popup runs its onSave and saves at once
  steps: [{ set: { "crew[#1].name": Kit } }, { commit: "crew[#1]" }]
  expect: { saved: false, stored: { log: ">", crew: [{ name: KIT }] }, record: { log: "> crew" } }

- name: with canMove, the lines are numbered from 1
  widgets: <panel-related field="jobs" editable="true" canMove="true" orderBy="rank"><field name="name"/></panel-related>
  steps: [{ add: jobs }, { remove: "jobs[#12]" }]
  expect: { record: { jobs: [{ id: 11, rank: 1 }, { id: -1, rank: 2 }] } }
