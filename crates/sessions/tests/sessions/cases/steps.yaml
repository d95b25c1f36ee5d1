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

- name: a display copy of a field does not take its onChange away
  widgets: <panel><field name="mileage" readonly="true"/></panel>
  steps: [{ set: { mileage: 5 } }]
  expect: { record: { log: "> mileage" } }

- name: of two buttons with one name, the one that is shown is clicked
  widgets: >-
    <panel><button name="go" showIf="mileage == 1" onClick="log-a"/>
    <button name="go" showIf="mileage == 900" onClick="log-b"/></panel>
  steps: [{ click: go }]
  expect: { record: { log: "> b" }, warnings: [] }

- name: a chain that a row's button declares can be run
  steps: [{ run: { at: "faults[0]", chain: fault-row } }]
  expect: { record: { faults: [{ log: "> load null" }] } }

- name: no step gives the record another id
  steps: [{ set: { id: 2 } }, { save: true }]
  expect: { status: refused, id: 1, saved: false }

- name: an action that changes the id does not send the save to another record
  chain: other,save
  actions: <action-record name="other"><field name="id" expr="2"/><field name="name" expr="Lost"/></action-record>
  expect: { status: error, id: 1, saved: false, message: "*would save Repair 2, not 1." }

- name: an editor's onChange runs on the referenced record, and the result lists what changed there
  widgets: <panel><field name="driver"><editor><field name="phone" onChange="tag"/></editor></field></panel>
  actions: >-
    <action-record name="tag"><field name="name" expr="eval: [name, _source, __parent__.name].join(' ')"/></action-record>
  steps: [{ set: { driver.phone: "1" } }, { save: true }, { set: { driver.phone: "2" } }]
  expect:
    record: { name: Van }
    drivers: [{ name: Ines phone Van, phone: "1" }, { name: Omar }, null]
    changes: { driver.phone: "1", driver.name: Ines phone Van }
    unsaved: { driver.phone: "2" }
    previous: { driver.phone: "555 0101", driver.name: Ines }

- name: an editor on an empty reference starts a record with its onNew
  id: 2
  widgets: <panel><field name="driver"><editor onNew="unnamed"><field name="phone"/></editor></field></panel>
  actions: <action-record name="unnamed"><field name="name" expr="Unnamed"/></action-record>
  steps: [{ set: { driver.phone: "1" } }, { save: true }]
  expect: { stored: { name: Bike }, drivers: [{ name: Ines }, { name: Omar }, { name: Unnamed, phone: "1" }] }

- name: a transactional script has the entity manager
  chain: hire
  actions: >-
    <action-script name="hire"><script language="groovy" transactional="true">
    $em.persist(new Driver(name: $em.find(Driver, 2).name + ' Junior'))</script></action-script>
  expect: { drivers: [{ name: Ines }, { name: Omar }, { name: Omar Junior }] }

- name: what the entity manager cannot do here needs a stand-in
  chain: ask-sql
  actions: >-
    <action-script name="ask-sql"><script language="groovy" transactional="true">
    $em.createStoredProcedureQuery('tidy')</script></action-script>
  expect: { status: needs_stand_in, message: "*createStoredProcedureQuery*" }
