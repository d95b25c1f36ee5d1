- name: an action-record coerces, takes literals as text, and does not see its own lines
  chain: r
  actions: |
    <action-record name="r">
      <field name="mileage,warranty" expr="eval: 7.9"/>
      <field name="bay" expr="eval: mileage"/>
      <field name="remark" expr="${name}"/>
      <field name="stage" expr="STARTED"/>
      <field name="urgent" expr="eval: 1"/>
      <field name="total" expr="1.005"/>
    </action-record>
  expect: { record: { mileage: 7, warranty: 7, bay: "900", remark: "${name}", stage: STARTED, urgent: false, total: "1.01" } }

- name: a field whose value throws or does not fit is passed over
  chain: r
  actions: |
    <action-record name="r">
      <field name="remark" expr="eval: dueOn.year"/><field name="stage" expr="SCRAPPED"/><field name="bay" expr="B"/>
    </action-record>
  expect: { record: { remark: Rattles, stage: BOOKED, bay: B }, notes: "*`remark` is left*`stage` is left*" }

- name: "`action:` gives what a search finds, or else the filled record"
  chain: r,save
  actions: |
    <action-record name="r"><field name="driver" expr="action:omar"/><field name="crew" expr="action:max"/></action-record>
    <action-record name="omar" model="example.garage.db.Driver" search="self.name = :name"><field name="name" expr="Omar"/></action-record>
    <action-record name="max" model="example.garage.db.Mechanic" search="self.name = :name"><field name="name" expr="Max"/></action-record>
  expect: { stored: { driver: { id: 2 }, crew: [{ id: 3, name: Max }] } }

- name: "`ref` with `copy` gives a copy through `action:`, and nothing in a chain"
  chain: twin,r,save
  actions: |
    <action-record name="r"><field name="driver" expr="action:twin"/></action-record>
    <action-record name="twin" model="example.garage.db.Driver" ref="eval: driver" copy="true"><field name="name" expr="X"/></action-record>
  expect: { stored: { name: Van, driver: { id: 3, name: Ines } } }

- name: saveIf stores the listed fields, and not the form
  chain: log-a,r
  actions: |
    <action-record name="r"><field name="driver" expr="action:make"/></action-record>
    <action-record name="make" model="example.garage.db.Driver" saveIf="true"><field name="name" expr="Pia"/></action-record>
  expect: { saved: false, record: { driver: { id: 3 } }, writes: [{ id: 3, kind: CREATED }], stored: { log: ">" } }

- name: an action-record needs the right to write
  as: visitor
  chain: log-a
  expect: { status: error, record: { log: ">" } }

- name: a value that is the same JavaScript number is ignored, unless the view lacks the field
  seed: { remark: "01", bay: "01" }
  chain: r
  actions: |
    <action-record name="r"><field name="warranty" expr="0"/><field name="remark,bay" expr="1"/></action-record>
  expect: { record: { warranty: null, remark: "01", bay: "1" }, notes: "*`warranty` keeps its value*" }

- name: an action's value fires no onChange
  chain: r
  actions: <action-record name="r"><field name="name" expr="Bus"/></action-record>
  expect: { record: { name: Bus, log: ">" } }

- name: a dummy field is read by its bare name, survives a save and is never stored
  chain: r,s,save
  actions: |
    <action-record name="r"><field name="$estimate" expr="eval: 5"/></action-record>
    <action-record name="s"><field name="mileage" expr="eval: estimate + 1"/></action-record>
  expect: { record: { estimate: 5 }, stored: { mileage: 6, estimate: null }, changes: { estimate: null } }

- name: a dotted name is set in a custom field, and not through a reference
  chain: r,s,save
  actions: |
    <action-record name="r"><field name="attrs.colour" expr="red"/><field name="driver.name" expr="X"/></action-record>
    <action-record name="s"><field name="bay" expr="eval: colour + $attrs.colour"/></action-record>
  expect: { changes: { attrs: { colour: red }, bay: redred }, stored: { driver: { name: Ines } }, notes: "*`driver.name` is dropped*" }

- name: a list replaces the members of a collection, and merges those that it keeps
  chain: r,save
  actions: |
    <action-record name="r"><field name="jobs" expr="eval: [[id: 12, hours: 9], [name: 'Tyres']]"/></action-record>
  expect: { stored: { jobs: [{ id: 12, name: Oil, hours: 9 }, { name: Tyres }] } }

- name: attributes are told and not enforced, and a `value` counts as a value
  chain: t,log-a
  actions: |
    <action-attrs name="t">
      <attribute for="remark,name" name="readonly" expr="mileage > 5"/>
      <attribute for="log" name="value" expr="!"/>
      <attribute for="mileage" name="value" expr="12"/>
    </action-attrs>
  steps: [{ set: { remark: Typed } }]
  expect: { record: { log: "! a", mileage: 12, remark: Typed }, notes: "*Sets `readonly` of `name` to true*" }

- name: value:set loses to a plain value, assigns directly, and reaches every line
  chain: log-a,t
  actions: |
    <action-attrs name="t">
      <attribute for="log" name="value:set" expr="lost"/>
      <attribute for="warranty" name="value:set" expr="eval: 0"/>
      <attribute for="jobs.hours" name="value:set" expr="eval: 5"/>
    </action-attrs>
  expect: { record: { log: "> a", warranty: 0, jobs: [{ hours: 5 }, { hours: 5 }] } }

- name: only the last value:add survives, and later actions do not see it
  chain: t,u,r
  actions: |
    <action-attrs name="t"><attribute for="crew" name="value:add" expr="eval: [name: 'Lost']"/></action-attrs>
    <action-attrs name="u">
      <attribute for="crew" name="value:add" expr="eval: 2"/><attribute for="jobs" name="value:del" expr="eval: jobs[0]"/>
    </action-attrs>
    <action-record name="r"><field name="mileage" expr="eval: crew.size() * 10 + jobs.size()"/></action-record>
  expect: { record: { crew: [{ id: 1 }, { name: Lou }], jobs: [{ id: 12 }], mileage: 12 } }

- name: a passing check erases an earlier failure, and one without a field does nothing
  chain: c,log-a
  actions: |
    <action-condition name="c"><check field="name" if="true"/><check field="name" if="false"/><check if="true"/></action-condition>
  expect: { record: { log: "> a" }, field_errors: {} }

- name: a check's own message is a template
  chain: c
  actions: <action-condition name="c"><check field="mileage" if="mileage > 5" error="$mileage is too far"/></action-condition>
  expect: { status: error, field_errors: { mileage: 900 is too far } }

- name: a view is reported and not followed
  chain: w,form:part-form,log-a
  actions: |
    <action-view name="w" title="Parts of ${name}" model="example.garage.db.Part">
      <view type="grid" name="hidden" if="urgent"/><view type="form" name="part-form"/>
      <view-param name="popup" value="reload"/>
      <context name="_one" expr="true"/><context name="_two" expr="eval: _one + '!'"/>
    </action-view>
  expect:
    record: { log: "> a" }
    views:
      - { title: Parts of Van, name: part-form, view_type: form, popup: true, context: { _one: "true", _two: true!, _id: 1 } }
      - { name: part-form, popup: false }

- name: a check's message is built even where the check passes
  chain: c
  actions: <action-condition name="c"><check field="total" if="false" error="For ${nobody.name}."/></action-condition>
  expect: { status: error }

- name: saveIf with an id and a version empties what it does not list
  chain: r
  actions: |
    <action-record name="r" saveIf="true">
      <field name="id" expr="eval: id"/><field name="version" expr="eval: version"/><field name="urgent" expr="true"/>
    </action-record>
  expect: { stored: { urgent: true, remark: null, driver: null, jobs: [] } }

- name: two actions of one request each keep their edit of a line
  chain: a,b
  actions: |
    <action-attrs name="a"><attribute for="jobs" name="value" expr="eval: jobs.collect { [id: it.id, name: 'Checked'] }"/></action-attrs>
    <action-attrs name="b"><attribute for="jobs" name="value" expr="eval: [[id: 12, hours: 9]]"/></action-attrs>
  expect: { record: { jobs: [{ id: 12, name: Checked, hours: 9 }] } }
