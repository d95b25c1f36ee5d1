- name: a save before a stop stays, and what followed is told apart
  chain: log-a,save,r,fail
  actions: <action-record name="r"><field name="urgent" expr="true"/></action-record>
  expect:
    status: error
    saved: true
    changes: { log: "> a", urgent: null, version: null, updatedOn: null }
    unsaved: { urgent: true, log: null }
    previous: { log: ">", urgent: false }
    writes: [{ model: "*Repair", id: 1, kind: UPDATED }]

- name: the same number at another scale is no change
  steps: [{ set: { total: 120 } }]
  expect: { changes: {} }

- name: what the form emptied is listed, and what a step emptied is not
  chain: r
  actions: |
    <action-record name="r"><field name="remark" expr="eval: null"/><field name="faults" expr="eval: []"/></action-record>
    <action-attrs name="t"><attribute for="jobs.name" name="value:set" expr="eval: null"/></action-attrs>
  hooks: onSave="t"
  steps: [{ set: { driver: null } }, { save: true }]
  expect: { cleared: { remark: Rattles, faults: [{ id: 21 }], "jobs[#11].name": Brakes, driver: null } }

- name: nothing is saved over a change made meanwhile
  chain: log-a,ask,save
  meanwhile: { Repair: [{ id: 1, remark: Theirs }] }
  answers: [accept]
  expect: { status: error, saved: false, stored: { log: ">", remark: Theirs } }

- name: nor over a line that was changed meanwhile
  hooks: onSave="ask"
  steps: [{ set: { "jobs[#12].hours": 3 } }, { save: true }]
  meanwhile: { Job: [{ id: 12, hours: 8 }] }
  answers: [accept]
  expect: { status: error, stored: { jobs: [{ id: 11 }, { hours: 8 }] } }

- name: nor is a line that was added meanwhile dropped
  hooks: onSave="ask"
  steps: [{ remove: "jobs[#12]" }, { save: true }]
  meanwhile: { Job: [{ id: 19, repair: 1 }] }
  answers: [accept]
  expect: { status: error, stored: { jobs: [{ id: 11 }, { id: 12 }, { id: 19 }] } }

- name: a record that an action saved is reported as stored, though the form never reloaded
  chain: log-a,example.Desk:work
  stand_ins: { java: { example.Desk:work: "def stored = __repo__(Repair).find(id); stored.bay = 'B'; __repo__(Repair).save(stored)" } }
  expect: { saved: true, changes: { bay: B, log: null }, unsaved: { log: "> a", bay: null } }

- name: what the user may not read is hidden, in the trace too
  as: apprentice
  chain: r
  actions: |
    <action-record name="r"><field name="total" expr="5"/><field name="remark" expr="eval: null"/></action-record>
  steps: [{ set: { "jobs[0].hours": 3 } }]
  expect:
    changes: { total: null, jobs: [{ cost: null, $hidden: [cost] }, { id: 12 }], $hidden: [remark, total] }
    cleared: { remark: null, $hidden: [remark] }
    trace: { record: { total: null } }
    changed: [["jobs[#11].hours", step]]

- name: the trace says who made each change
  seed: { remark: Typed }
  chain: log-a,example.Desk:work
  stand_ins: { java: { example.Desk:work: "$response.setValue('bay', 'B')" } }
  steps: [{ set: { urgent: true } }]
  expect: { changed: [[remark, open_form], [log, xml], [bay, stand_in], [urgent, step]] }
