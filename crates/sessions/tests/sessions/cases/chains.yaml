- name: later actions see earlier values, and an unknown name is passed over
  chain: log-a, back, sync, log-b
  expect: { record: { log: "> a b" }, saved: false, notes: "*No action is named `back`*" }

- name: a group tests each item when its turn comes, keywords too
  chain: g
  actions: |
    <action-group name="g">
      <action name="log-a"/><action name="log-b" if="log == '> a'"/><action name="log-c" if="log == '> a'"/>
      <action name="save" if="urgent"/>
    </action-group>
  expect: { record: { log: "> a b" }, saved: false }

- name: a group may be entered at an index
  chain: g[1]
  actions: <action-group name="g"><action name="log-a"/><action name="log-b"/></action-group>
  expect: { record: { log: "> b" } }

- name: nested groups carry on after a pause, innermost first, with the same source
  chain: outer,log-source
  actions: |
    <action-group name="outer"><action name="inner"/><action name="log-c"/></action-group>
    <action-group name="inner"><action name="log-a"/><action name="ask"/><action name="log-b"/></action-group>
  answers: [accept]
  expect: { record: { log: "> a b c go" } }

- name: two alerts of one action are each asked once, in the form's words
  chain: v,log-a
  actions: |
    <action-validate name="v">
      <alert message="Is it ${name}?" title="Check" confirm-btn-title="It is" cancel-btn-title="Stop"/>
      <alert message="Sure?"/>
    </action-validate>
  answers: [accept, accept]
  expect:
    record: { log: "> a" }
    asked:
      - { source: v, message: "Is it ${name}?", displayed: Is it Van?, title: Check, confirm_title: It is, cancel_title: Stop }
      - { displayed: Sure? }

- name: values before an alert are on the form while it waits
  chain: log-a,ask,log-b
  expect: { status: suspended, message: Go on?, record: { log: "> a" } }

- name: No runs the alert's own action, and nothing after it
  chain: log-a,v,log-b
  actions: <action-validate name="v"><alert message="Sure?" action="log-c"/></action-validate>
  steps: [{ save: true }]
  answers: [refuse]
  expect: { status: cancelled, message: Sure?, saved: false, record: { log: "> a c" } }

- name: an error runs its own action, and hides a later alert
  chain: v,log-b
  actions: <action-validate name="v"><error message="No." action="log-c"/><alert message="Sure?"/></action-validate>
  expect: { status: error, message: No., asked: [], record: { log: "> c" }, messages: [{ kind: error, text: No. }] }

- name: the first info and every notify are shown, and the chain goes on
  chain: v,log-a
  actions: |
    <action-validate name="v"><notify message="1"/><info message="2"/><info message="3"/><notify message="4"/></action-validate>
  expect: { record: { log: "> a" }, messages: [{ kind: info, text: "2" }, { text: "1" }, { kind: notify, text: "4" }] }

- name: an error that comes with a message is lost when more is pending
  chain: v,log-a
  actions: &notice_then_error <action-validate name="v"><notify message="Hi"/><error message="No."/></action-validate>
  expect: { record: { log: "> a" }, notes: "*\"No.\" is never shown*" }

- name: that error is shown when nothing is pending
  chain: v
  actions: *notice_then_error
  expect: { status: error, messages: [{ text: Hi }, { text: No. }] }

- name: after a lone notify the outer list runs first, and the rest of the group is not dropped
  chain: g,log-c
  actions: |
    <action-group name="g"><action name="v"/><action name="log-a"/></action-group>
    <action-validate name="v"><notify message="Hi"/></action-validate>
  expect: { record: { log: "> c a" } }

- name: a failed condition stops its list
  chain: log-a,c,log-b
  actions: <action-condition name="c"><check field="dueOn,name,mileage"/></action-condition>
  expect: { status: error, record: { log: "> a" }, field_errors: { dueOn: Field is required., name: null, mileage: null } }

- name: the server runs on after a group whose condition failed, and the browser still does not save
  chain: g,log-b,save
  actions: |
    <action-group name="g"><action name="c"/><action name="log-a"/></action-group>
    <action-condition name="c"><check field="dueOn"/></action-condition>
  expect: { status: error, saved: false, record: { log: "> b" } }

- name: a failing `if` fails the request, whose earlier values are lost
  chain: log-a,r
  actions: <action-record name="r"><field name="bay" expr="1" if="dueOn.year"/></action-record>
  expect: { status: error, message: "`r` failed*", record: { log: ">" }, notes: "*never reached the form*" }

- name: a script's alert does not stop the server
  chain: s,log-a,save
  actions: <action-script name="s"><script language="groovy">$response.setAlert('Sure?')</script></action-script>
  answers: [refuse]
  expect: { status: cancelled, saved: false, record: { log: "> a" }, asked: [{ source: s, message: null }] }

- name: a save in a chain runs neither onSave nor onLoad
  hooks: onLoad="log-b" onSave="log-c"
  chain: log-a,save
  expect: { stored: { log: "> b a" }, record: { log: "> b a" } }

- name: a save in a chain writes nothing for an unchanged record, whatever its dummy fields
  chain: r,save
  actions: |
    <action-record name="r"><field name="$estimate" expr="eval: 3"/></action-record>
  expect: { saved: false, writes: [], record: { estimate: 3 } }

- name: a reload drops edits, and onLoad waits for the end of the chain
  hooks: onLoad="log-c"
  chain: log-a,s,log-b
  actions: &reloading <action-script name="s"><script language="groovy">$response.setReload(true)</script></action-script>
  expect: { record: { log: "> b c" } }

- name: a reload starts an unsaved record over
  id: new
  hooks: onNew="log-c"
  steps: [{ set: { remark: Gone } }, { click: b }]
  widgets: <panel><button name="b" onClick="s"/></panel>
  actions: *reloading
  expect: { record: { log: "null c", remark: null } }

- name: close ends the run, and validate passes
  chain: validate,log-a,close
  steps: [{ save: true }]
  expect: { status: closed, saved: false, record: { log: "> a" } }

- name: close must come last, or nothing runs
  chain: log-a,close,log-b
  expect: { status: error, message: "`close` must come last*", record: { log: ">" } }

- name: new takes a browser
  chain: log-a,save,new
  expect: { status: refused, saved: true }

- name: a group that calls itself is named
  chain: g
  actions: |
    <action-group name="g"><action name="h"/></action-group><action-group name="h"><action name="g"/></action-group>
  expect: { status: error, message: "`g` calls itself without end: g → h → g." }

- name: a group may call itself until its condition fails
  chain: g
  actions: <action-group name="g"><action name="log-a"/><action name="g" if="log.size() &lt; 6"/></action-group>
  expect: { record: { log: "> a a a" } }

- name: a group that calls itself after a keyword is stopped
  chain: g
  actions: <action-group name="g"><action name="validate"/><action name="g"/></action-group>
  expect: { status: error, message: "`g` keeps starting again*" }

- name: an error whose own action raises it again is stopped
  chain: v
  actions: <action-validate name="v"><error message="No." action="v"/></action-validate>
  expect: { status: error, message: "`v` keeps starting again*" }

- name: a value that is computed by its own action is stopped
  chain: r
  actions: <action-record name="r"><field name="driver" expr="action:r"/></action-record>
  expect: { status: error, message: "`r` calls itself without end*" }

- name: a notify in the middle of a group drops nothing, not even the save
  chain: g
  actions: |
    <action-group name="g"><action name="log-a"/><action name="v"/><action name="log-b"/><action name="save"/></action-group>
    <action-validate name="v"><notify message="Hi"/></action-validate>
  expect: { stored: { log: "> a b" }, messages: [{ kind: notify, text: Hi }] }

- name: two alerts in one group are each asked once, and nothing between them runs twice
  chain: g
  actions: &two_alerts |
    <action-group name="g">
      <action name="log-a"/><action name="ask"/><action name="log-b"/><action name="v"/><action name="log-c"/>
    </action-group>
    <action-validate name="v"><alert message="Sure?"/></action-validate>
  answers: [accept, accept]
  expect: { record: { log: "> a b c" }, asked: [{ source: ask }, { source: v }] }

- name: Yes to the first of them does not answer the second
  chain: g
  actions: *two_alerts
  answers: [accept, refuse]
  expect: { status: cancelled, message: Sure?, record: { log: "> a b" } }

- name: the values of several actions all apply, whatever their kinds, and the last wins a field
  chain: r,t,s,example.Desk:work,save
  actions: |
    <action-record name="r"><field name="name" expr="Bus"/><field name="remark" expr="First"/></action-record>
    <action-attrs name="t"><attribute for="mileage" name="value" expr="eval: 12"/></action-attrs>
    <action-script name="s"><script language="groovy">$response.setValue('urgent', true)</script></action-script>
  stand_ins: { java: { example.Desk:work: "$response.setValue('remark', 'Last')" } }
  expect: { stored: { name: Bus, mileage: 12, urgent: true, remark: Last } }
