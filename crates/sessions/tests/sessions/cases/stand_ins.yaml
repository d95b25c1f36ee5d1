- name: Java with no stand-in stops the run and is named
  chain: m
  actions: &method <action-method name="m"><call class="example.Desk" method="work"/></action-method>
  expect:
    status: needs_stand_in
    needs: { stand_in: { section: java, key: example.Desk:work }, skip: example.Desk:work, in_load_hooks: false }

- name: Java whose `if` is false needs none
  chain: m
  actions: <action-method name="m"><call class="example.Desk" method="work" if="urgent"/></action-method>
  expect: { skipped: [], stand_ins: [] }

- name: skipped Java is listed
  chain: m,log-a
  actions: *method
  skips: { java: true }
  expect: { skipped: [example.Desk:work], record: { log: "> a" } }

- name: one step may be skipped, and the next still stops
  chain: m,example.Desk:other
  actions: *method
  skips: { steps: [example.Desk:work] }
  expect: { status: needs_stand_in, skipped: [example.Desk:work], needs: { skip: example.Desk:other } }

- name: a need in the load hooks says so
  hooks: onLoad="m"
  actions: *method
  expect: { status: needs_stand_in, needs: { in_load_hooks: true } }

- name: the load hooks may be skipped, after a save too
  hooks: onLoad="m"
  actions: *method
  skips: { load_hooks: true }
  steps: [{ save: true }]
  expect: { skipped: [repair-form:onLoad] }

- name: a stand-in's alert pauses the chain, as Java's does
  chain: m,log-a
  actions: *method
  stand_ins: { java: { example.Desk:work: "$response.setValue('bay', 'B'); $response.setAlert('Sure?')" } }
  answers: [refuse]
  expect: { status: cancelled, record: { bay: B, log: ">" }, asked: [{ source: m, message: null }], stand_ins: [example.Desk:work] }

- name: a stand-in's field error stops the chain
  chain: m,log-a
  actions: *method
  stand_ins: { java: { example.Desk:work: "$response.addError('bay', 'Taken')" } }
  expect: { status: error, field_errors: { bay: Taken }, record: { log: ">" } }

- name: what a stand-in stored stays after a later stop
  chain: m,fail
  actions: *method
  stand_ins: { java: { example.Desk:work: "__repo__(Driver).save(new Driver(name: 'Pia'))" } }
  expect: { status: error, saved: false, writes: [{ id: 3, kind: CREATED }], drivers: [{ id: 1 }, { id: 2 }, { name: Pia }] }

- name: a `call:` is not passed over like a failing field
  chain: r
  actions: &calling |
    <action-record name="r"><field name="bay" expr="call: example.Desk:pick(name)"/></action-record>
  expect: { status: needs_stand_in }

- name: a `call:` gives its stand-in's value
  chain: r
  actions: *calling
  stand_ins: { java: { example.Desk:pick: "args[0] + ' bay'" } }
  expect: { record: { bay: Van bay }, changed: [[bay, stand_in]] }

- name: what cannot be evaluated stops the run, and offers a stand-in for its action
  chain: r
  actions: &unsupported |
    <action-record name="r"><field name="bay" expr="eval: java.text.Collator.getInstance()"/></action-record>
  expect: { status: needs_stand_in, needs: { stand_in: { section: actions, key: r }, skip: r } }

- name: that action may be skipped
  chain: r,log-a
  actions: *unsupported
  skips: { steps: [r] }
  expect: { skipped: [r], record: { log: "> a" } }

- name: or replaced
  chain: r
  actions: *unsupported
  stand_ins: { actions: { r: "$response.setValue('bay', 'B')" } }
  expect: { stand_ins: [r], record: { bay: B } }

- name: a report needs a stand-in
  chain: print
  actions: <action-report name="print" design="repair.rptdesign"/>
  expect: { status: needs_stand_in, needs: { stand_in: { section: actions, key: print } } }

- name: an onLoad that reloads is stopped
  hooks: onLoad="m"
  actions: *method
  stand_ins: { java: { example.Desk:work: "$response.setReload(true)" } }
  expect: { status: error, message: "`m` keeps starting again*" }
