- name: a stored record is read, loaded, then seeded with no onChange
  hooks: onLoad="log-a" onNew="log-b"
  seed: { name: Bus, jobs: [{ id: 12, hours: 4 }, { name: Tyres }] }
  steps: [{ save: true }]
  expect: { stored: { name: Bus, log: "> a", jobs: [{ id: 12, hours: 4, cost: "40.00" }, { name: Tyres }] } }

- name: a new record takes its defaults, then onNew
  id: new
  hooks: onLoad="log-a" onNew="log-b"
  steps: [{ save: true }]
  expect: { id: 3, saved: true, stored: { stage: BOOKED, log: null b }, record: { id: 3 }, unsaved: { log: null b a } }

- name: a record that does not exist is refused
  id: 99
  expect: { status: refused }

- name: the guard is read again after the load hooks
  hooks: onLoad="log-a"
  when: log == '>'
  expect: { status: refused, message: "*once the form has loaded*" }

- name: the guard sees the action-view's context, enums and typed inputs
  inputs: { day: { date: 2026-01-31 }, who: { reference: { model: Driver, id: 2 } }, sum: { decimal: "0.10" }, none: "null" }
  when: >-
    _shift == 'early' && stage == Stage.BOOKED && stage != 'BOOKED' && inputs.day.plusDays(1).monthValue == 2
    && inputs.who.name == 'Omar' && inputs.sum * 3 == 0.3 && inputs.none == null
  expect: { status: done }

- name: a guard that throws refuses
  when: dueOn.year > 0
  expect: { status: refused, message: "*cannot be read*" }

- name: a set computes every value first, then writes each and runs its onChange, even for the same value
  steps: [{ set: { name: Van, mileage: "eval: log.size()" } }]
  expect: { record: { log: "> name mileage", mileage: 1 } }

- name: blank text is null, and a reference is an id
  steps: [{ set: { remark: "  ", driver: { id: 2 }, crew: [2] } }]
  expect: { record: { remark: null, driver: { name: Omar }, crew: [{ name: Lou }] }, cleared: {} }

- name: a value that does not fit stops the run
  steps: [{ set: { mileage: far } }]
  expect: { status: error, message: "`mileage` cannot take that value*" }

- name: a value that throws stops the run
  steps: [{ set: { remark: "eval: dueOn.year" } }]
  expect: { status: error, message: "The value for `remark`*" }

- name: a custom field answers to both its names
  steps: [{ set: { colour: red } }, { set: { attrs.colour: "eval: colour + '!'" } }, { save: true }]
  expect: { changes: { attrs: { colour: red! } }, previous: { attrs: { colour: null } }, unsaved: {} }

- name: a dotted field is only shown
  steps: [{ set: { driver.name: X } }]
  expect: { status: refused, message: "*only shows it*" }

- name: an editor changes the referenced record
  widgets: <panel><field name="driver"><editor><field name="phone"/></editor></field></panel>
  steps: [{ set: { driver.phone: "555 0199" } }, { save: true }]
  expect: { drivers: [{ name: Ines, phone: "555 0199" }, { name: Omar }, null] }

- name: an unknown field is refused with a suggestion
  steps: [{ set: { milage: 1 } }]
  expect: { status: refused, message: "*Did you mean `mileage`?" }

- name: a prompt comes before the onClick
  widgets: &prompting <toolbar><button name="b" prompt="Really?" onClick="log-source"/></toolbar>
  steps: [{ click: b }]
  answers: [accept]
  expect: { record: { log: "> b" }, asked: [{ kind: prompt, source: b, message: Really? }] }

- name: No to a prompt runs nothing
  widgets: *prompting
  steps: [{ click: b }]
  answers: [refuse]
  expect: { status: cancelled, record: { log: ">" } }

- name: of two buttons with one name, the one whose `if` holds is clicked
  widgets: |
    <panel if="_shift == 'late'"><button name="b" onClick="log-a"/></panel>
    <panel><button name="b" if="missing.thing" onClick="log-b"/><button name="b" if="_shift == 'early'" onClick="log-c"/></panel>
  steps: [{ click: b }]
  expect: { record: { log: "> c" } }

- name: a button whose `if` is false is not there
  widgets: <panel><button name="b" if="false" onClick="log-a"/></panel>
  steps: [{ click: b }]
  expect: { status: refused, message: "*its `if` is false*" }

- name: run takes a hook, or a chain as the form spells it
  hooks: onLoad="log-a"
  widgets: <panel><button name="b" prompt="Really?" onClick="log-b, log-c"/></panel>
  steps: [{ run: onLoad }, { run: "log-b,log-c" }, { run: log-b }]
  expect: { status: refused, message: "*declares no chain `log-b`*", record: { log: "> a a b c" } }

- name: a save runs onSave, stores, then runs onLoad
  hooks: onLoad="log-a" onSave="log-b"
  steps: [{ save: true }]
  expect: { changes: { log: "> a b" }, unsaved: { log: "> a b a" }, previous: { log: ">" } }

- name: a failing onSave cancels the save
  hooks: onSave="fail"
  steps: [{ set: { remark: New } }, { save: true }]
  expect: { status: error, saved: false, changes: { remark: New }, unsaved: {}, stored: { remark: Rattles } }

- name: the server's checks fail a save
  steps: [{ set: { name: A name of more than twenty letters } }, { save: true }]
  expect: { status: error, saved: false, message: "The save failed*", field_errors: { name: "*20*" } }
