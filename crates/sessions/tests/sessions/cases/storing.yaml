- name: a later action sees an unrounded decimal, and the form a rounded one
  chain: a,b
  actions: |
    <action-record name="a"><field name="total" expr="eval: 100 / 3"/></action-record>
    <action-record name="b"><field name="remark" expr="eval: total * 3"/></action-record>
  expect: { record: { total: "33.33", remark: "99.9999999999" } }

- name: the next request sees the rounded one
  chain: a,save,b
  actions: |
    <action-record name="a"><field name="total" expr="eval: 100 / 3"/></action-record>
    <action-record name="b"><field name="remark" expr="eval: total * 3"/></action-record>
  expect: { record: { remark: "99.99" } }

- name: text is rounded at once
  chain: a,b
  actions: |
    <action-record name="a"><field name="total" expr="1.005"/></action-record>
    <action-record name="b"><field name="remark" expr="eval: total * 100"/></action-record>
  expect: { record: { remark: "101.00" } }

- name: a script without a transaction cannot save
  chain: s
  actions: |
    <action-script name="s"><script language="groovy">__repo__(Driver).save(new Driver(name: 'Pia'))</script></action-script>
  expect: { status: error, message: "*needs a transaction*", drivers: [{ id: 1 }, { id: 2 }, null] }

- name: nor can an action-record's expression
  chain: a
  actions: |
    <action-record name="a"><field name="remark" expr="eval: __repo__(Driver).save(new Driver(name: 'Pia'))"/></action-record>
  expect: { notes: "*needs a transaction*", drivers: [{ id: 1 }, { id: 2 }, null] }

- name: what it changes or removes is not stored
  chain: s
  actions: |
    <action-script name="s"><script language="groovy">__repo__(Driver).find(1).name = 'Ida'; __repo__(Driver).remove(__repo__(Driver).find(2))</script></action-script>
  expect: { drivers: [{ name: Ines }, { name: Omar }, null] }

- name: unless a later transaction of the request flushes it
  chain: s,t
  actions: |
    <action-script name="s"><script language="groovy">__repo__(Driver).find(2).name = 'Otto'</script></action-script>
    <action-script name="t"><script language="groovy" transactional="true">1</script></action-script>
  expect: { drivers: [{ id: 1 }, { name: Otto }, null] }

- name: a transactional script that throws still commits
  chain: s
  actions: |
    <action-script name="s"><script language="groovy" transactional="true">__repo__(Driver).save(new Driver(name: 'Pia')); __repo__(Driver).find(2).name = 'Otto'; throw new IllegalStateException('Closed')</script></action-script>
  expect: { status: error, message: "*Closed*", drivers: [{ id: 1 }, { name: Otto }, { name: Pia }] }

- name: a failed assertion is no exception, and commits nothing
  chain: s
  actions: |
    <action-script name="s"><script language="groovy" transactional="true">__repo__(Driver).save(new Driver(name: 'Pia')); assert false</script></action-script>
  expect: { status: error, drivers: [{ id: 1 }, { id: 2 }, null] }

- name: a refused save rolls the transaction back, even when it is caught
  chain: s
  actions: |
    <action-script name="s"><script language="groovy" transactional="true">__repo__(Driver).save(new Driver(name: 'Pia')); try { __repo__(Job).save(new Job(hours: -1)) } catch (e) { }</script></action-script>
  expect: { drivers: [{ id: 1 }, { id: 2 }, null] }

- name: a script must round what it saves
  chain: s
  actions: |
    <action-script name="s"><script language="groovy" transactional="true">__repo__(Repair).find(1).total = 100 / 3</script></action-script>
  expect: { status: error, message: "*`total` may have 2 digits after the point*", stored: { total: "120.00" } }

- name: a query in a transaction sees what the script changed
  chain: s
  actions: |
    <action-script name="s"><script language="groovy" transactional="true">__repo__(Driver).find(2).name = 'Otto'; $response.setValue('mileage', __repo__(Driver).all().filter("self.name = 'Otto'").count())</script></action-script>
  expect: { record: { mileage: 1 } }

- name: a removal waits for the flush
  chain: s
  actions: |
    <action-script name="s"><script language="groovy" transactional="true">def repair = __repo__(Repair).find(1); __repo__(Driver).remove(repair.driver); repair.driver = null</script></action-script>
  expect: { drivers: [null, { id: 2 }, null] }

- name: a bulk delete does not take the lines
  chain: s
  actions: |
    <action-script name="s"><script language="groovy" transactional="true">__repo__(Repair).all().filter('self.id = 2').delete()</script></action-script>
  expect: { status: error, message: "*Job 13 refers to it*" }

- name: every way to change `$attrs` reaches `attrs`
  custom: [{ name: bolts, type: integer }]
  chain: a,save
  actions: |
    <action-record name="a"><field name="attrs" expr="eval: $attrs.put('x', 1); $attrs['colour'] = 'red'; $attrs.bolts = 4; $attrs.remove('x'); attrs"/></action-record>
  expect: { stored: { attrs: '{"colour":"red","bolts":4}' } }

- name: later actions see it, and the form does not unless one sends it
  chain: a,b
  actions: |
    <action-record name="a"><field name="bay" expr="eval: $attrs.colour = 'red'; 'B'"/></action-record>
    <action-record name="b"><field name="remark" expr="eval: colour"/></action-record>
  expect: { record: { remark: red, attrs: null } }

- name: a script's context has it too
  chain: s
  actions: |
    <action-script name="s"><script language="groovy">def it = $request.context; it['$attrs'].colour = 'red'; $response.setValue('attrs', it.attrs)</script></action-script>
  expect: { record: { attrs: { colour: red } } }

- name: a custom field set after `attrs` keeps the others
  custom: [{ name: bolts, type: integer }]
  chain: a,b,c
  actions: |
    <action-record name="a"><field name="attrs" expr="eval: $attrs.colour = 'red'; attrs"/></action-record>
    <action-record name="b"><field name="bolts" expr="eval: 2"/></action-record>
    <action-record name="c"><field name="remark" expr="eval: colour + bolts"/></action-record>
  expect: { record: { remark: red2 } }

- name: a new form takes the defaults of its custom fields
  custom: [{ name: bolts, type: integer, defaultValue: "4" }, { name: washed, type: boolean, defaultValue: "true" }]
  steps: [{ save: true }]
  id: null
  expect: { stored: { attrs: '{"bolts":4,"washed":true}' } }

- name: a stored record does not
  custom: [{ name: bolts, type: integer, defaultValue: "4" }, { name: washed, type: boolean, defaultValue: "true" }]
  steps: [{ save: true }]
  expect: { stored: { attrs: null } }

- name: a custom field's rules are a browser's
  custom:
    - { name: plate, type: string, regex: "^[A-Z]{2}$" }
    - { name: bolts, type: integer, maxSize: 8 }
    - { name: owner, type: string, required: true }
    - { name: tag, type: string, regex: "^[a-z]+$", minSize: 2 }
  steps: [{ set: { attrs.plate: soon, attrs.bolts: 9, attrs.tag: fine } }, { save: true }]
  expect:
    warnings: ["*`attrs.plate` does not match*", "*`attrs.bolts` must be at most 8.", "*`attrs.owner` is empty, and required."]
