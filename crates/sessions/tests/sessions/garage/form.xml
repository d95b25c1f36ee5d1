<!-- Each case fills the four places in braces. The `log-` actions append a word to `log`, to show what ran, in order. -->
<object-views>
  <action-view name="repairs" title="Repairs" model="example.garage.db.Repair">
    <view type="form" name="repair-form"/>
    <context name="_shift" expr="early"/>
    {context}
  </action-view>

  <form name="repair-form" title="Repair" model="example.garage.db.Repair" {hooks}>
    {widgets}
    <panel>
      <field name="name" onChange="log-source"/>
      <field name="log"/>
      <field name="remark"/>
      <field name="stage"/>
      <field name="mileage" onChange="log-source"/>
      <field name="warranty"/>
      <field name="urgent"/>
      <field name="total"/>
      <field name="dueOn"/>
      <field name="driver"/>
      <field name="driver.name"/>
      <field name="$estimate" type="integer"/>
      <field name="crew" form-view="mechanic-form" onChange="log-source"/>
    </panel>
    <panel-related field="jobs" editable="true" onNew="job-new" onChange="log-source">
      <field name="name" onChange="job-log-source"/>
      <field name="hours" onChange="job-cost"/>
      <field name="cost"/>
      <field name="parts" form-view="part-form" onChange="job-log-source"/>
      <button name="doneBtn" onClick="job-log-source,save,job-log-source"/>
    </panel-related>
    <panel-related field="faults" form-view="fault-form" onChange="log-source" onDelete="log-ids">
      <field name="name"/>
      <button name="rowBtn" onClick="fault-row"/>
    </panel-related>
  </form>

  <form name="part-form" title="Part" model="example.garage.db.Part">
    <panel><field name="name"/><field name="count"/></panel>
  </form>

  <form name="fault-form" title="Fault" model="example.garage.db.Fault"
    onNew="fault-new" onLoad="fault-load" onSave="fault-save">
    <panel><field name="name"/><field name="log"/><button name="closeBtn" onClick="fault-row,close"/></panel>
  </form>

  <form name="mechanic-form" title="Mechanic" model="example.garage.db.Mechanic" onSave="mechanic-shout">
    <panel><field name="name"/></panel>
  </form>

  <action-record name="log-a"><field name="log" expr="eval: log + ' a'"/></action-record>
  <action-record name="log-b"><field name="log" expr="eval: log + ' b'"/></action-record>
  <action-record name="log-c"><field name="log" expr="eval: log + ' c'"/></action-record>
  <action-record name="log-source"><field name="log" expr="eval: log + ' ' + _source"/></action-record>
  <action-record name="log-ids"><field name="log" expr="eval: log + ' delete ' + _ids + ' of ' + faults.size()"/></action-record>
  <action-record name="job-new"><field name="log" expr="eval: 'new for ' + __parent__.name"/></action-record>
  <action-record name="job-log-source"><field name="log" expr="eval: log + ' ' + _source"/></action-record>
  <action-record name="job-cost"><field name="cost" expr="eval: hours * 40"/></action-record>
  <action-record name="fault-new"><field name="log" expr="new"/></action-record>
  <action-record name="fault-load"><field name="log" expr="eval: log + ' load'"/></action-record>
  <action-record name="fault-save"><field name="log" expr="eval: log + ' save'"/></action-record>
  <action-record name="fault-row"><field name="log" expr="eval: log + ' ' + _signal"/></action-record>
  <action-record name="mechanic-shout"><field name="name" expr="eval: name.toUpperCase()"/></action-record>
  <action-validate name="ask"><alert message="Go on?"/></action-validate>
  <action-validate name="fail"><error message="No."/></action-validate>

  {actions}
</object-views>
