- name: a step goes past a client expression, and says why a user could not
  widgets: &hidden_button <panel><button name="b" showIf="stage == 'STARTED'" onClick="log-a"/></panel>
  steps: [{ click: b }]
  expect:
    record: { log: "> a" }
    warnings: ["A user could not click `b` now: it is hidden, because `stage` is BOOKED (showIf `stage == 'STARTED'`)."]

- name: the expression is read on the form as it is when the step runs
  widgets: *hidden_button
  steps: [{ set: { stage: STARTED } }, { click: b }]
  expect: { warnings: [] }

- name: a field and a button inherit read-only from their panel
  widgets: <panel readonlyIf="mileage > 5"><field name="bay"/><button name="b" onClick="log-a"/></panel>
  steps: [{ set: { bay: B } }, { click: b }]
  expect: { warnings: ["*change `bay` now: it is read-only, because `mileage` is 900*", "*click `b` now: it is read-only*"] }

- name: the form's own readonlyIf locks no button
  hooks: readonlyIf="mileage > 5"
  widgets: <panel><field name="bay"/><button name="b" onClick="log-a"/></panel>
  steps: [{ set: { bay: B } }, { click: b }]
  expect: { warnings: ["*change `bay` now: it is read-only*"] }

- name: one usable widget is enough
  widgets: <panel><field name="remark" readonly="true"/></panel>
  steps: [{ set: { remark: New } }]
  expect: { warnings: [] }

- name: an action overrides the view, and an expression overrides an action
  hooks: onLoad="t"
  widgets: <panel><field name="bay" hidden="true"/><button name="b" hideIf="urgent" onClick="log-a"/></panel>
  actions: |
    <action-attrs name="t">
      <attribute for="bay" name="hidden" expr="false"/><attribute for="b,remark" name="hidden" expr="true"/>
    </action-attrs>
  steps: [{ set: { bay: B, remark: New } }, { click: b }]
  expect: { warnings: ["*`remark` now: it is hidden, because an action has made it so."] }

- name: a line is locked by its column or by its collection
  hooks: onLoad="t"
  actions: <action-attrs name="t"><attribute for="jobs.hours,faults" name="readonly" expr="true"/></action-attrs>
  steps: [{ set: { "jobs[0].hours": 1, "jobs[0].name": Discs, "faults[0].name": Leak } }, { add: faults }]
  expect: { warnings: ["*`jobs[#11].hours`*", "*`faults`*"] }

- name: an expression sees dotted fields, dummy fields and the action-view's context
  widgets: |
    <panel>
      <field name="driver.phone"/>
      <button name="b" showIf="driver.phone &amp;&amp; $estimate == 2 &amp;&amp; _shift == 'early'" onClick="log-a"/>
    </panel>
  steps: [{ set: { estimate: 2 } }, { click: b }]
  expect: { warnings: [] }

- name: the form's own readonlyIf locks its fields
  hooks: readonlyIf="mileage > 5"
  steps: [{ set: { remark: New } }]
  expect: { warnings: ["*`remark` now: it is read-only, because `mileage` is 900*"] }

- name: a seed is warned of like a set
  hooks: onLoad="t"
  actions: <action-attrs name="t"><attribute for="jobs.hours" name="hidden" expr="true"/></action-attrs>
  steps: [{ add: { jobs: { hours: 1 } } }]
  expect: { warnings: ["*`jobs[-1].hours` now: it is hidden*"] }

- name: a save goes past requiredIf and validIf, unless the field is hidden
  widgets: |
    <panel>
      <field name="bay" requiredIf="mileage > 5"/>
      <field name="mileage" validIf="mileage &lt; 100"/>
      <field name="urgent" validIf="false" hidden="true"/>
    </panel>
  steps: [{ set: { bay: null } }, { save: true }]
  expect:
    saved: true
    warnings:
      - "A user could not save now: `bay` is empty, and required, because `mileage` is 900 (requiredIf `mileage > 5`)."
      - "A user could not save now: `mileage` is not valid, because *"

- name: a line's button is out of reach while its collection is hidden
  widgets: <panel><field name="urgent" onChange="hide-faults"/></panel>
  actions: <action-attrs name="hide-faults"><attribute for="faults" name="hidden" expr="eval:true"/></action-attrs>
  steps: [{ set: { urgent: true } }, { click: { at: "faults[0]", button: rowBtn } }]
  expect: { warnings: ["A user could not click `faults[#21].rowBtn` now: `faults` is hidden, because*"] }
